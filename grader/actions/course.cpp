// The actions of course.hpp that set a course up. Those that work out marks are in course_marks.cpp.
#include "grader/actions/course.hpp"

#include "grader/actions/internal/workspace.hpp"
#include "grader/course/assignment_file.hpp"
#include "grader/course/assignments.hpp"
#include "grader/course/links.hpp"
#include "grader/course/roster.hpp"
#include "grader/course/roster_file.hpp"
#include "grader/pipeline/update_settings.hpp"
#include "support/coded_error.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stepjudge::grader {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view instructorWord = "instructor";

std::string nameInMessages(const InputFile& file) {
    return file.name.empty() ? "the input" : file.name;
}

/// The shipped problems and the store's.
std::vector<std::string> knownProblems(Workspace& workspace) {
    std::vector<std::string> names = shippedProblems();
    if (auto store = workspace.presentStore()) {
        std::ranges::copy(storedProblems(*store), std::back_inserter(names));
    }
    return names;
}

/// A folder that is only named like a known problem, such as one of submissions, is not taken for it.
Problem problemBeside(Workspace& workspace, const fs::path& folder, const std::string& typed) {
    const fs::path beside = fs::absolute(folder / typed);
    const bool known = std::ranges::count(knownProblems(workspace), typed) > 0;
    std::error_code absent;
    return workspace.problem(fs::exists(known ? beside / "problem.toml" : beside, absent) ? beside.string() : typed);
}

void checkNames(Workspace& workspace, const Assignment& assignment) {
    std::vector<std::string> problems = knownProblems(workspace);
    for (const AssignedProblem& assigned : assignment.problems) {
        problems.push_back(assigned.problem);
        if (std::ranges::count(assignment.problems, assigned.problem, &AssignedProblem::problem) > 1) {
            throw CodedError("course.problem_twice", {{"problem", assigned.problem}});
        }
        if (assignmentNamed(workspace, assigned.problem)) {
            throw CodedError("course.problem_named_so", {{"problem", assigned.problem}});
        }
    }
    if (std::ranges::count(problems, assignment.name) > 0) {
        throw CodedError("course.assignment_named_so", {{"name", assignment.name}});
    }
}

/// Also gives each of the assignment's problems the name by which the store knows it.
std::vector<Problem> loadProblemsOf(Workspace& workspace, Assignment& assignment, const fs::path& folder) {
    std::vector<Problem> problems;
    for (AssignedProblem& assigned : assignment.problems) {
        problems.push_back(problemBeside(workspace, folder, assigned.problem));
        assigned.problem = problems.back().info.name;
    }
    checkNames(workspace, assignment);
    return problems;
}

AssignResult setAssignment(Workspace& workspace, Assignment assignment, std::span<const Problem> problems) {
    Store store = workspace.openStore(Store::Access::create);
    for (const Problem& problem : problems) {
        workspace.notify(updateSettings(store, problem, [](ProblemSettings&) {}).notes);
    }
    std::optional<Assignment> before = findAssignment(store, assignment.name);
    saveAssignment(store, assignment);
    return {.assignment = std::move(assignment), .before = std::move(before)};
}

} // namespace

std::vector<RosterEntry> roster(Workspace& workspace, Audience audience) {
    requireInstructor(audience, "the roster is for the instructor only");
    auto store = workspace.presentStore();
    return store ? storedRoster(*store) : std::vector<RosterEntry>();
}

RosterChanges addToRoster(Workspace& workspace, const InputFile& file, Audience audience) {
    requireInstructor(audience, "only the instructor changes the roster");
    const auto namingFile = [&](const auto& step) {
        try {
            return step();
        } catch (const InputError& error) {
            throw CodedError(phrase("sheet.roster_from", {{"file", nameInMessages(file)}}) + messageOf(error) + ".");
        }
    };
    const RosterFile listed = namingFile([&] { return readRosterFile(file.bytes); });
    Store store = workspace.openStore(Store::Access::create);
    RosterUpdate update = namingFile([&] { return updateRoster(store, listed); });
    workspace.notify(update.notes);
    return {.added = std::move(update.added), .changed = std::move(update.changed)};
}

std::vector<std::vector<AssignmentVersion>> assignments(Workspace& workspace, Audience audience) {
    requireInstructor(audience, "the list holds assignments that have not opened, so it is for the instructor only");
    std::vector<std::vector<AssignmentVersion>> all;
    if (auto store = workspace.presentStore()) {
        for (const Assignment& assignment : storedAssignments(*store)) {
            all.push_back(versionsOf(*store, assignment.name));
        }
    }
    return all;
}

std::optional<Assignment> assignmentNamed(Workspace& workspace, const std::string& typed) {
    auto store = workspace.presentStore();
    return store ? findAssignment(*store, composed(typed)) : std::nullopt;
}

AssignResult assign(Workspace& workspace, const InputFile& file, Audience audience) {
    requireInstructor(audience, "only the instructor sets an assignment");
    Assignment assignment = readAssignmentFile(file.bytes, nameInMessages(file));
    std::vector<Problem> problems;
    try {
        problems = loadProblemsOf(workspace, assignment, fs::path(file.name).parent_path());
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", nameInMessages(file), error.what()));
    }
    return setAssignment(workspace, std::move(assignment), problems);
}

AssignResult assign(Workspace& workspace, const Assignment& typed, Audience audience) {
    requireInstructor(audience, "only the instructor sets an assignment");
    Assignment assignment = checkedAssignment(typed);
    const std::vector<Problem> problems = loadProblemsOf(workspace, assignment, {});
    return setAssignment(workspace, std::move(assignment), problems);
}

std::vector<Link> links(Workspace& workspace, Audience audience) {
    requireInstructor(audience, "the links are for the instructor only");
    Store store = workspace.openStore(Store::Access::create);
    return issueLinks(store);
}

Link renewLink(Workspace& workspace, const std::string& who, Audience audience) {
    requireInstructor(audience, "only the instructor renews a link");
    Store store = workspace.openStore(Store::Access::change);
    const auto entry = findOnRoster(store, who);
    if (!entry && who != instructorWord) {
        throw CodedError("course.no_link", {{"who", who}, {"word", std::string(instructorWord)}});
    }
    // A student who is called that can be named by their id or address, but the instructor has no other name.
    const auto key = entry && who != instructorWord ? std::optional(entry->student.key) : std::nullopt;
    Transaction transaction(store.database());
    revokeLink(store, key);
    const std::vector<Link> all = issueLinks(store);
    transaction.commit();
    return *std::ranges::find(
        all, key, [](const Link& link) { return link.student ? std::optional(link.student->key) : std::nullopt; });
}

std::optional<Link> linkWithToken(Workspace& workspace, std::string_view token) {
    return findLink(*workspace.borrowStore(), token);
}

} // namespace stepjudge::grader
