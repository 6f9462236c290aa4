#pragma once

#include "support/namespaces.hpp"

#include <cstddef>
#include <functional>

namespace stepjudge::support {

/// Calls `work` with 0 to `count` - 1, begun in that order, on up to `jobs` threads of which the caller's is one.
/// After an exception nothing more is begun. Once the rest have ended, that of the lowest number is thrown again, as a
/// plain loop would throw it.
void forEachInParallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

} // namespace stepjudge::support
