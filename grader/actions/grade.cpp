#include "grader/actions/grade.hpp"

#include "grader/actions/internal/trial.hpp"
#include "grader/pipeline/known_students.hpp"
#include "grader/pipeline/update_settings.hpp"

#include <fmt/core.h>

#include <chrono>

namespace stepjudge::grader {
namespace {

std::vector<Job> storedJobs(Workspace& workspace, const std::optional<std::string>& who, const std::string& problem) {
    Store store = workspace.openStore();
    const std::string only = who ? findStudent(store, *who, problem).key : "";
    std::vector<Job> jobs;
    for (StoredAttempt& attempt : storedAttempts(store, problem)) {
        if (!who || attempt.student.key == only) {
            jobs.emplace_back(std::move(attempt));
        }
    }
    if (jobs.empty()) {
        throw InputError(fmt::format("{} has no submission of {} to regrade; name a file, a folder or an archive",
                                     store.file().string(), problem));
    }
    return jobs;
}

void checkShardHasSeed(Workspace& workspace, const GradeRequest& request, const std::string& problem) {
    if (!request.shard || request.seed) {
        return;
    }
    if (auto store = workspace.presentStore(); store && findSettings(*store, problem)) {
        return;
    }
    throw InputError("every shard needs the same seed: pass --seed, or grade into a copy of the course's store");
}

RunSummary runJobs(Workspace& workspace, const GradeRequest& request, Store& store, const Problem& problem,
                   const CaseSet& set, std::span<const Job> jobs) {
    const auto start = std::chrono::steady_clock::now();
    request.onProgress(0, jobs.size());
    RunSummary summary = gradeClass(store, problem, set, workspace.builder(), jobs,
                                    {.level = request.level,
                                     .fullLimits = request.fullLimits,
                                     .jobs = request.jobs,
                                     .onProgress = [&](std::size_t done) { request.onProgress(done, jobs.size()); },
                                     .onVerdict = jobs.size() == 1 ? request.onVerdict : nullptr});
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    workspace.notify(summary.warnings);
    if (!isTrial(request)) {
        workspace.notify(fmt::format("Graded {0}/{0} in {1:.1f} s (programs run: {2}, cases run: {3}).", jobs.size(),
                                     taken.count(), summary.sourcesRun, summary.casesRun));
    }
    return summary;
}

/// A regrade takes in every attempt, and shows the latest. Files that were named are shown whatever they are.
std::vector<Id> attemptsToShow(Workspace& workspace, std::span<const Job> jobs, const RunSummary& summary) {
    std::vector<Id> shown;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        const FiledAttempt& attempt = summary.attempts[i];
        const bool named = std::holds_alternative<HandIn>(jobs[i]);
        for (const std::string& remark : attempt.remarks) {
            workspace.notify(fmt::format("{}: {}", studentOf(jobs[i]).key, remark));
        }
        if (attempt.superseded && named) {
            workspace.notify(fmt::format("{}: these are the files of an earlier attempt; the later one still counts. "
                                         "To count these, grade them with --student.",
                                         studentOf(jobs[i]).key));
        }
        if (!attempt.superseded || named) {
            shown.push_back(attempt.id);
        }
    }
    return shown;
}

std::optional<Submission> attemptBefore(Store& store, const Submission& submission, Audience audience) {
    std::vector<Id> earlier;
    for (const StoredAttempt& attempt : storedAttempts(store, submission.problem)) {
        if (attempt.student.key == submission.student.key && std::ssize(earlier) + 1 < submission.attempt) {
            earlier.push_back(attempt.id);
        }
    }
    if (earlier.empty()) {
        return std::nullopt;
    }
    return visibleTo(audience, submissionsOfAttempts(store, {&earlier.back(), 1}).at(0));
}

} // namespace

Intake intakeOf(Workspace& workspace, const GradeRequest& request, const ProblemInfo& problem) {
    std::optional<Store> store = isTrial(request) ? std::nullopt : workspace.presentStore();
    const auto earlierFile = [&](const std::string& key) -> std::optional<Candidate> {
        return store ? latestFileOf(*store, problem.name, key) : std::nullopt;
    };
    Intake intake;
    if (!request.upload) {
        intake = collectHandIns(request.paths, problem, request.student, earlierFile, request.naming);
    } else if (const std::string key = request.student.value_or(isTrial(request) ? "student" : ""); !key.empty()) {
        HandIn& handIn =
            intake.handIns.emplace_back(uploadedHandIn(request.upload->name, request.upload->bytes, problem));
        handIn.student = {.key = key, .name = key};
        handIn.serial = request.upload->serial;
    } else {
        throw InputError("a file that is submitted needs a student");
    }
    if (store) {
        joinKnownStudents(*store, problem.name, intake);
    }
    for (HandIn& handIn : intake.handIns) {
        handIn.arrived = request.handedIn ? request.handedIn : handIn.arrived;
    }
    return intake;
}

void acceptIntake(Workspace& workspace, const GradeRequest& request, const Intake& intake) {
    for (const auto& path : request.paths) {
        workspace.builder().hide(path);
    }
    if (!intake.doubts.empty()) {
        std::string causes;
        for (const std::string& doubt : intake.doubts) {
            causes += doubt + "\n";
        }
        throw InputError(causes + "Nothing was graded. --dry-run shows who was found.");
    }
    for (const PassedOver& passed : intake.passedOver) {
        workspace.notify(fmt::format("passed over {}, which {}", passed.file, passed.reason));
    }
    workspace.notify(intake.notes);
}

GradeResult gradeInto(Store& store, Workspace& workspace, const GradeRequest& request, const Problem& problem,
                      const CaseSet& set, std::span<const Job> jobs, Audience audience) {
    const RunSummary summary = runJobs(workspace, request, store, problem, set, jobs);
    std::vector<Submission> submissions = submissionsOfAttempts(store, attemptsToShow(workspace, jobs, summary));
    GradeResult result{.problem = problem.info,
                       .programsRun = summary.sourcesRun,
                       .casesRun = summary.casesRun,
                       .flags = flagsOf(submissions)};
    result.submissions = visibleTo(audience, std::move(submissions));
    if (result.submissions.size() == 1) {
        result.source = sourceOf(store, result.submissions.front().id).text;
        result.previousAttempt = attemptBefore(store, result.submissions.front(), audience);
    }
    return result;
}

GradeResult gradeJobs(Workspace& workspace, const GradeRequest& request, const Problem& problem, std::vector<Job> jobs,
                      Audience audience) {
    checkShardHasSeed(workspace, request, problem.info.name);
    workspace.checkSandbox();
    std::erase_if(jobs, [&](const Job& job) { return !inShard(request, studentOf(job)); });
    if (isTrial(request)) {
        return gradeTrial(workspace, request, problem, jobs, audience);
    }
    Store store = workspace.openStore(Store::Access::create);
    const auto applyRequest = [&](ProblemSettings& settings) {
        settings.seed = request.seed.value_or(settings.seed);
        settings.timeLimitMs = request.timeLimitMs ? request.timeLimitMs : settings.timeLimitMs;
    };
    const UpdatedSettings updated = updateSettings(store, problem, applyRequest, request.jobs);
    workspace.notify(updated.notes);
    GradeResult result = gradeInto(store, workspace, request, problem, updated.set, jobs, audience);
    if (!request.shard) {
        workspace.notifyOfStaleGrades(store, problem.info.name);
    }
    return result;
}

bool inShard(const GradeRequest& request, const Student& student) {
    return !request.shard || shardOf(student, request.shard->count) == request.shard->index;
}

GradeResult grade(Workspace& workspace, const GradeRequest& request, Audience audience) {
    if (!hasFiles(request) && (isTrial(request) || request.handedIn)) {
        throw InputError("--examples, --board and --handed-in need a file, a folder or an archive to grade");
    }
    const Problem problem = workspace.problem(request.problem);
    if (!hasFiles(request)) {
        return gradeJobs(workspace, request, problem, storedJobs(workspace, request.student, problem.info.name),
                         audience);
    }
    checkShardHasSeed(workspace, request, problem.info.name); // Before a large download is read.
    Intake intake = intakeOf(workspace, request, problem.info);
    acceptIntake(workspace, request, intake);
    return gradeJobs(workspace, request, problem,
                     {std::make_move_iterator(intake.handIns.begin()), std::make_move_iterator(intake.handIns.end())},
                     audience);
}

} // namespace stepjudge::grader
