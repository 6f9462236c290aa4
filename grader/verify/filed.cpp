#include "grader/verify/filed.hpp"

#include "grader/pipeline/grade_source.hpp"
#include "grader/problem/tool.hpp"
#include "support/parallel.hpp"
#include "support/sentences.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stepjudge::grader {
namespace {

FiledResult gradeOne(const Problem& problem, const CaseSet& set, Builder& builder, const FiledSubmission& filed) {
    SourceResults results;
    gradeSource(problem, set, readSource(filed.file), builder, results);
    if (!results.warning.empty()) {
        throw GraderError(results.warning);
    }
    const Grade grade = gradeOf(set, results);
    FiledResult result{.filed = filed, .verdict = grade.verdict, .message = english(results.message)};
    if (results.diagnosis) {
        result.mistake = results.diagnosis->mistake;
    }
    const auto failing = std::ranges::find(grade.cases, grade.verdict, &CaseResult::verdict);
    if (grade.verdict != Verdict::accepted && failing != grade.cases.end()) {
        const Outcome& outcome = failing->outcome;
        result.message = fmt::format("on {}: {}", failing->tested->name,
                                     outcome.answer ? fmt::format("{} in place of {}", valueText(*outcome.answer),
                                                                  valueText(failing->tested->expected))
                                                    : english(outcome.message));
    }
    for (const auto& [place, observation] : results.observations) {
        if (!observation.trial.failed() && observation.difference) {
            result.differing.push_back(set.cases.at(place).name);
        }
    }
    return result;
}

} // namespace

std::vector<FiledResult> gradeFiled(const Problem& problem, const CaseSet& set, Builder& builder, int jobs) {
    const std::vector<FiledSubmission> filed = filedSubmissions(problem);
    std::vector<FiledResult> results(filed.size());
    forEachInParallel(filed.size(), jobs, [&](std::size_t i) {
        try {
            results[i] = gradeOne(problem, set, builder, filed[i]);
        } catch (const ToolError& error) {
            results[i] = {.filed = filed[i], .message = error.inFull()};
        } catch (const GraderError& error) {
            results[i] = {.filed = filed[i], .message = error.what()};
        }
    });
    return results;
}

std::optional<std::string> findMisfiling(const FiledResult& result) {
    const FiledSubmission& filed = result.filed;
    if (result.verdict != filed.verdict) {
        return fmt::format("{}: it is filed as {}, but gets {}{}", filed.file.string(), nameOf(filed.verdict),
                           nameOf(result.verdict), result.message.empty() ? "" : " (" + result.message + ")");
    }
    if (!filed.mistake.empty() && result.mistake != filed.mistake) {
        return fmt::format("{}: it is filed as the mistake {}, but {}", filed.file.string(), filed.mistake,
                           result.mistake.empty()
                               ? "gets no name: no model gives its answers, or those of two mistakes do"
                               : "is named " + result.mistake);
    }
    return std::nullopt;
}

} // namespace stepjudge::grader
