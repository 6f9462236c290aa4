// A problem folder, loaded: what its manifest says, its rules, and its cases.
#pragma once

#include "grader/problem/info.hpp"
#include "grader/sandbox/limits.hpp"
#include "solver/rules.hpp"

#include <filesystem>

namespace stepjudge::grader {

class Builder;
class Tool;
struct Outcome;

/// A problem's fixed and seeded cases together, not counting pairs of .in and .out files.
constexpr int mostCases = 100;

struct Problem {
    ProblemInfo info;
    std::filesystem::path folder;
    bool shipped = false;
    Limits limits;
    std::vector<Group> groups;
    std::shared_ptr<const Rules> rules;
    std::string rulesKey; ///< Changes with the manifest, and with the folder's programs and filed mistakes.
    std::vector<std::string> unsearchedGroups; ///< Those whose generators make cases too large or slow for searching.
    std::shared_ptr<const Tool> checker;       ///< Null if it has none.

    [[nodiscard]] StepOrder order() const { return {.fixed = info.fixedOrder, .legalSteps = rules->legalSteps()}; }
};

std::vector<std::string> shippedProblems();

/// Whether the folder has a manifest, or pairs of NAME.in and NAME.out.
bool isProblemFolder(const std::filesystem::path& folder);

/// A shipped problem's name, or a folder. Throws InputError with the file and the cause. Runs nothing: a problem's
/// own programs are built on first use, in `builder`, which must outlive the problem.
Problem loadProblem(const std::string& nameOrFolder, Builder& builder);

/// The folder's public cases, group by group.
std::vector<Case> fixedCases(const Problem& problem, int jobs = 1);

/// Those of them that the statement shows; all, if no group is marked as examples.
std::vector<Case> exampleCases(const Problem& problem);

/// The secret cases of a course: those in the folder, then those that the seed gives, group by group.
std::vector<Case> seededCases(const Problem& problem, std::string_view seed, int jobs = 1);

/// Numbers `first` onward of the endless stream of legal inputs that a seed gives, for searching: mostly small, and
/// from every generator of the problem. None if it has no generator.
std::vector<Arguments> freshInputs(const Problem& problem, std::string_view seed, std::size_t first, std::size_t count);

/// A legal input, from a file's bytes as people type or paste them: the judge's input text, a row a line, an array,
/// or an argument list. Throws InputError with the row, column and cause.
Arguments parseInput(const Problem& problem, std::string_view bytes);

/// Whether `answer` is right: equal to `expected`, within the problem's tolerance, or taken by its checker.
/// Throws GraderError if the checker fails. It may be called from several threads at once.
bool acceptsAnswer(const Problem& problem, const Arguments& arguments, const Value& expected, const Value& answer);

/// `outcome` with `equivalent` set. Every outcome of a student's program must pass through here before `verdictOn`.
Outcome judged(const Problem& problem, const Arguments& arguments, const Value& expected, Outcome outcome);

} // namespace stepjudge::grader
