#include "grader/problem/case_files.hpp"
#include "grader/problem/folder_rules.hpp"
#include "grader/problem/problem.hpp"
#include "grader/problem/tool.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace stepjudge::grader {
namespace {

/// One-way, so that a case's recipe gives away neither the course's seed nor another case.
std::uint64_t drawNumber(std::string_view seed, std::string_view purpose, std::size_t number) {
    return std::stoull(contentKey({seed, purpose, std::to_string(number)}).substr(0, 16), nullptr, 16);
}

std::vector<Arguments> generateLegal(const Problem& problem, const std::vector<Recipe>& recipes) {
    std::vector<Arguments> inputs = problem.rules->generate(recipes);
    const auto causes = objectionsTo(problem, inputs);
    for (std::size_t i = 0; i < causes.size(); ++i) {
        if (const auto& cause = causes[i]) {
            throw ToolError(fmt::format("{}: the generator \"{}\" made a case that the validator refuses: {}",
                                        problem.folder.string(), recipes[i].generator, *cause),
                            inputs[i]);
        }
    }
    return inputs;
}

/// A reference that disagrees with a stated answer stops the grading, since one of the two is wrong.
Case caseIn(const Problem& problem, const CaseFile& file) {
    TypedInput input = readCase(problem.info.signature, file);
    const auto refuse = [&](std::string_view cause) {
        throw InputError(fmt::format("{}: {}", file.file.string(), cause));
    };
    if (const auto cause = objectionsTo(problem, {&input.arguments, 1}).front()) {
        refuse(*cause);
    }
    const Value expected = problem.info.parts.reference ? problem.rules->answers({&input.arguments, 1}).front()
                                                        : input.statedAnswer.value_or(0);
    if (!problem.info.parts.reference && !input.statedAnswer) {
        refuse("it states no answer, and the problem has no reference to give one: add a line `# answer: ...`");
    }
    if (const auto cause = findMisstatement(problem, input, expected)) {
        refuse(file.secret
                   ? fmt::format("the reference does not give the answer in {}", file.answerFile.filename().string())
                   : *cause);
    }
    return {.name = file.name,
            .group = file.group,
            .secret = file.secret,
            .arguments = std::move(input.arguments),
            .expected = expected};
}

std::vector<Case> folderCases(const Problem& problem, const std::function<bool(const CaseFile&)>& wanted,
                              int jobs = 1) {
    std::vector<CaseFile> files = caseFiles(problem);
    std::erase_if(files, std::not_fn(wanted));
    std::vector<Case> cases(files.size());
    forEachInParallel(files.size(), jobs, [&](std::size_t i) { cases[i] = caseIn(problem, files[i]); });
    return cases;
}

bool isLarge(const Signature& signature, const Arguments& input) {
    constexpr int smallArea = 100;
    constexpr std::size_t smallSize = 2000;
    return boardArea(signature, input) > smallArea || inputSize(input) > smallSize;
}

/// The stream takes the generators in turn. A redraw takes any of them.
Recipe freshRecipe(const std::vector<Group>& groups, std::string_view seed, std::size_t number, int redraw) {
    const std::uint64_t drawn = drawNumber(seed, fmt::format("fresh {}", redraw), number);
    const Group& group = groups[(redraw == 0 ? number : drawn) % groups.size()];
    const std::size_t variants = std::max(group.generated, 1);
    return {.generator = group.generator, .seed = drawn, .index = static_cast<int>(number / groups.size() % variants)};
}

} // namespace

std::vector<Case> fixedCases(const Problem& problem, int jobs) {
    return folderCases(problem, std::not_fn(&CaseFile::secret), jobs);
}

std::vector<Case> exampleCases(const Problem& problem) {
    return folderCases(problem, [&](const CaseFile& file) {
        const auto isItsOwn = [&](const Group& group) { return group.examples && group.name == file.group; };
        return !file.secret && (std::ranges::none_of(problem.groups, &Group::examples) ||
                                std::ranges::any_of(problem.groups, isItsOwn));
    });
}

std::vector<Case> seededCases(const Problem& problem, std::string_view seed, int jobs) {
    std::vector<Case> cases = folderCases(problem, &CaseFile::secret, jobs);
    const std::size_t filed = cases.size();
    std::vector<Recipe> recipes;
    for (const Group& group : problem.groups) {
        for (int index = 0; index < group.generated; ++index) {
            recipes.push_back(
                {.generator = group.generator, .seed = drawNumber(seed, "group " + group.name, index), .index = index});
            cases.push_back(
                {.name = fmt::format("{}-s{}", group.name, index + 1), .group = group.name, .secret = true});
        }
    }
    forEachInParallel(recipes.size(), jobs, [&](std::size_t i) {
        Case& made = cases[filed + i];
        made.arguments = std::move(generateLegal(problem, {recipes[i]}).front());
        made.expected = problem.rules->answers({&made.arguments, 1}).front();
    });
    return cases;
}

std::vector<Arguments> freshInputs(const Problem& problem, std::string_view seed, std::size_t first,
                                   std::size_t count) {
    constexpr int redraws = 2;
    constexpr std::uint64_t keepLargeOneIn = 3;

    std::vector<Group> groups = problem.groups;
    std::erase_if(groups, [&](const Group& group) {
        return group.generator.empty() || std::ranges::count(problem.unsearchedGroups, group.name) > 0;
    });
    std::vector<Arguments> inputs(groups.empty() ? 0 : count);
    for (int redraw = 0; redraw <= redraws; ++redraw) {
        std::vector<std::size_t> places;
        std::vector<Recipe> recipes;
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            if (redraw == 0 || (isLarge(problem.info.signature, inputs[i]) &&
                                drawNumber(seed, "keep large", first + i) % keepLargeOneIn != 0)) {
                places.push_back(i);
                recipes.push_back(freshRecipe(groups, seed, first + i, redraw));
            }
        }
        std::vector<Arguments> drawn = generateLegal(problem, recipes);
        for (std::size_t i = 0; i < places.size(); ++i) {
            inputs[places[i]] = std::move(drawn[i]);
        }
    }
    return inputs;
}

} // namespace stepjudge::grader
