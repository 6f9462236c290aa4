// From a problem and a course's settings to the cases that count.
#include "grader/gradebook/settings.hpp"
#include "support/error.hpp"

#include <algorithm>

namespace stepjudge::grader {
namespace {

constexpr int wallPerCpu = 3;

void append(std::vector<Case>& cases, std::vector<Case> more) {
    std::ranges::move(more, std::back_inserter(cases));
}

/// In a group that the manifest lacks, each case weighs as much as the manifest's do on average.
void addGroups(CaseSet& set, std::size_t ownCases) {
    const std::size_t ownGroups = set.groups.size();
    double total = 0;
    for (const Group& group : set.groups) {
        total += group.weight;
    }
    for (const Case& tested : set.cases) {
        const auto place = std::ranges::find(set.groups, tested.group, &Group::name) - set.groups.begin();
        if (place == std::ssize(set.groups)) {
            set.groups.push_back({.name = tested.group, .weight = 0});
        }
        if (static_cast<std::size_t>(place) >= ownGroups) {
            set.groups[place].weight += total / static_cast<double>(std::max<std::size_t>(ownCases, 1));
        }
    }
}

} // namespace

CaseSet emptyCaseSet(const Problem& problem, const ProblemSettings& settings) {
    CaseSet set{
        .seed = settings.seed, .limits = problem.limits, .groups = problem.groups, .signature = problem.info.signature};
    if (settings.timeLimitMs) {
        set.limits.cpuMs = *settings.timeLimitMs;
        set.limits.wallMs = wallPerCpu * *settings.timeLimitMs;
    }
    return set;
}

CaseSet caseSetFor(const Problem& problem, const ProblemSettings& settings, int jobs) {
    CaseSet set = emptyCaseSet(problem, settings);
    set.cases = fixedCases(problem, jobs);
    append(set.cases, seededCases(problem, settings.seed, jobs));
    const std::size_t ownCases = set.cases.size();
    // The reference has the last word on an added case too, should the problem's rules have been corrected since.
    for (const Case& added : settings.added) {
        set.cases.emplace_back(added).expected =
            problem.info.parts.reference ? problem.rules->answers({&added.arguments, 1}).at(0) : added.expected;
    }
    std::erase_if(set.cases, [&](const Case& tested) { return std::ranges::count(settings.retired, tested.name) > 0; });
    if (set.cases.empty()) {
        throw InputError(problem.info.name + " would have no case left to grade with");
    }
    addGroups(set, ownCases);
    std::ranges::stable_partition(set.cases, std::logical_not(), &Case::secret);
    return set;
}

} // namespace stepjudge::grader
