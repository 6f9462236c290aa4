#include "grader/actions/internal/trial.hpp"

#include "grader/gradebook/settings.hpp"

#include <algorithm>

namespace stepjudge::grader {
namespace {

/// The public examples, or the student's own input, as the only cases.
CaseSet trialCases(const GradeRequest& request, const Problem& problem, const ProblemSettings& settings) {
    CaseSet set = emptyCaseSet(problem, settings);
    if (request.board) {
        Case own{.name = "own", .group = "own", .arguments = argumentsIn(problem, *request.board)};
        own.expected = problem.rules->answers({&own.arguments, 1}).at(0);
        set.groups = {{.name = own.group, .examples = true}};
        set.cases = {std::move(own)};
    } else {
        set.cases = exampleCases(problem);
    }
    std::erase_if(set.groups,
                  [&](const Group& group) { return std::ranges::count(set.cases, group.name, &Case::group) == 0; });
    if (set.cases.empty()) {
        throw InputError(problem.info.name + " has no public example to run");
    }
    return set;
}

} // namespace

GradeResult gradeTrial(Workspace& workspace, const GradeRequest& request, const Problem& problem,
                       std::span<const Job> jobs, Audience audience) {
    std::optional<Store> course = workspace.presentStore();
    const auto stored = course ? findSettings(*course, problem.info.name) : std::nullopt;
    ProblemSettings settings{.problem = problem.info, .seed = std::string(publishedSeed)};
    settings.timeLimitMs = request.timeLimitMs || !stored ? request.timeLimitMs : stored->timeLimitMs;
    CaseSet set = trialCases(request, problem, settings);

    Store store = Store::temporary();
    saveSettings(store, settings, set);
    GradeResult result = gradeInto(store, workspace, request, problem, set, jobs, audience);
    result.stored = false;
    for (const Case& tested : result.submissions.size() == 1 ? set.cases : std::vector<Case>()) {
        if (auto observation = findObservation(store, result.submissions.front(), tested.arguments)) {
            result.observations.emplace(tested.name, std::move(*observation));
        }
    }
    return result;
}

} // namespace stepjudge::grader
