// Tells, without the linker, whether the standard libraries have all that a program needs. Reading their symbols takes
// most of a link's time.
#pragma once

#include "system.hpp"

namespace stepjudge::cpp {

/// The symbols that mean the same to a program whether or not it was linked with the libraries, a line each. Those are
/// the ones with a single version. Empty if `nm` can't list them.
std::string listLibrarySymbols(const std::string& compiler);

/// Whether that list has every symbol that the shared object must find elsewhere.
bool needsOnly(std::string_view librarySymbols, std::string_view sharedObject);

} // namespace stepjudge::cpp
