// Brings a store's settings and cases for a problem up to date, before anything is graded or listed.
#pragma once

#include "grader/gradebook/settings.hpp"

#include <functional>

namespace stepjudge::grader {

struct UpdatedSettings {
    ProblemSettings settings;
    CaseSet set;
    std::vector<std::string> notes; ///< For the instructor: a seed was made, or a new case set begins.
};

/// Applies `change` to the stored settings, or to new ones with a random seed, and stores the case set that results.
/// The problem's programs run with no lock held. If another command stored other settings meanwhile, `change` is
/// called again on those, so two graders that start together end up with one seed.
UpdatedSettings updateSettings(Store& store, const Problem& problem,
                               const std::function<void(ProblemSettings&)>& change, int jobs = 1);

} // namespace stepjudge::grader
