// A store's settings and cases for each problem.
#pragma once

#include "grader/gradebook/gradebook.hpp"
#include "grader/problem/problem.hpp"

namespace stepjudge::grader {

/// Makes `set` the course's current one, and fills in the ids of the set and of its cases.
void saveSettings(Store& store, const ProblemSettings& settings, CaseSet& set);

/// The problem's groups and limits under these settings, with no case yet.
CaseSet emptyCaseSet(const Problem& problem, const ProblemSettings& settings);

/// The problem's fixed and seeded cases under these settings: their seed, limit, additions and withdrawals.
/// It may run the problem's own programs, on `jobs` cases at once.
CaseSet caseSetFor(const Problem& problem, const ProblemSettings& settings, int jobs = 1);

/// The settings and the current cases, and nothing of any student.
void copySettings(Store& from, Store& to, std::string_view problem);

std::shared_ptr<const CaseSet> loadCaseSet(Store& store, Id id);

/// Equal for two sets that give every program the same score.
std::string caseSetKey(std::string_view problem, const CaseSet& set);

Id saveCase(Store& store, const ProblemInfo& problem, const Case& tested);

} // namespace stepjudge::grader
