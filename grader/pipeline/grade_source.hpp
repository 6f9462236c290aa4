// Grades one source: builds it, runs the cases, traces some of them and diagnoses a failure. No store is involved.
#pragma once

#include "grader/gradebook/score.hpp"
#include "grader/judge/builder.hpp"
#include "grader/problem/problem.hpp"

namespace stepjudge::grader {

/// Stands for all that a trace or a diagnosis depends on beyond a verdict: the language's probe, the analyser, and the
/// problem's reference and mistake models.
std::string analysisKeyOf(const Problem& problem, const Toolchain& toolchain);

struct SourceOptions {
    TraceLevel level = TraceLevel::small;
    bool fullLimits = false; ///< No case is stopped early.
    bool spareCore = false;  ///< The traced build may be made and studied there, while the cases run.
    /// Hears of the results once every verdict is known, before any trace or diagnosis. `gradeOf` gives the grade.
    /// That costs a second sandbox, since the open cases are then traced after the secret ones have run.
    std::function<void(const SourceResults&)> onVerdict;
};

/// Adds to `results` whatever they lack, and builds nothing if they lack nothing. Throws GraderError.
void gradeSource(const Problem& problem, const CaseSet& set, const Source& source, Builder& builder,
                 SourceResults& results, const SourceOptions& options = {});

} // namespace stepjudge::grader
