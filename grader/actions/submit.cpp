#include "grader/actions/submit.hpp"

#include "grader/actions/course.hpp"
#include "grader/actions/denial.hpp"
#include "grader/actions/internal/queue_workers.hpp"
#include "grader/actions/site.hpp"
#include "grader/course/assignments.hpp"
#include "grader/course/queue.hpp"
#include "grader/gradebook/attempts.hpp"

#include <algorithm>
#include <set>

namespace stepjudge::grader {
namespace {

constexpr int secondsForATurn = 5;

void checkSize(std::size_t size, std::size_t limit, const std::string& code) {
    if (size > limit) {
        throw Denial(Denial::Kind::too_large, Message::coded(code, {{"limit", std::to_string(limit / kibibyte)}}));
    }
}

void checkWork(const SentWork& work) {
    checkSize(work.source.size(), largestSentSource, "site.source_too_large");
    checkSize(work.input.value_or("").size(), largestSentInput, "site.input_too_large");
    if (work.file.empty() || work.file.size() > longestSentFileName) {
        throw malformed("`file` must be the file's name, such as solution.py, in at most 255 bytes");
    }
    if (work.mode == QueueMode::regrade || (work.input && work.mode != QueueMode::examples)) {
        throw malformed("`mode` must be examples or submit, and only examples takes a `board`");
    }
}

/// The assignments that take this student's work on the problem at that time. Throws a Denial if there is none.
std::vector<Assignment> openAssignments(Workspace& workspace, const Student& student, const std::string& problem,
                                        Time time) {
    std::vector<Assignment> open;
    for (StudentAssignment& each : assignmentsOf(workspace, student.key, time)) {
        if (each.open && std::ranges::count(each.assignment.problems, problem, &AssignedProblem::problem) > 0) {
            open.push_back(std::move(each.assignment));
        }
    }
    if (open.empty()) {
        throw Denial(Denial::Kind::forbidden, Message::coded("site.not_open"));
    }
    return open;
}

/// An attempt counts for every assignment that has its problem, so one with room is enough.
void checkDailyLimit(Store& store, const Student& student, std::span<const Assignment> open, Time now) {
    std::int64_t wait = secondsPerDay;
    int limit = 0;
    for (const Assignment& assignment : open) {
        std::vector<Time> times;
        for (const AssignedProblem& assigned : assignment.problems) {
            std::ranges::copy(submissionTimes(store, student.key, assigned.problem, {now.seconds - secondsPerDay}),
                              std::back_inserter(times));
        }
        limit = assignment.submissionsPerDay.value_or(defaultSubmissionsPerDay);
        if (std::ssize(times) < limit) {
            return;
        }
        std::ranges::sort(times, std::greater());
        wait = std::min(wait, times.at(limit - 1).seconds + secondsPerDay - now.seconds);
    }
    const Message::Fields fields{{"limit", std::to_string(limit)}, {"minutes", std::to_string((wait + 59) / 60)}};
    throw Denial(Denial::Kind::too_many, Message::coded("site.daily_limit", fields), wait);
}

} // namespace

std::shared_ptr<QueueWorkers> startWorkers(Workspace& workspace, int count) {
    if (workspace.isolation() != Isolation::full) {
        throw InputError("the server needs the full sandbox: in the basic one a student's program could read the "
                         "store, and show it to them. `stepjudge doctor` says what this machine lacks.");
    }
    workspace.checkSandbox();
    return std::make_shared<QueueWorkers>(workspace, count);
}

Receipt submit(QueueWorkers& workers, const Link& who, const SentWork& work, Time arrived) {
    checkWork(work);
    Workspace& workspace = workers.workspace();
    Store store = workspace.openStore();
    std::vector<Assignment> open;
    if (who.student) {
        open = openAssignments(workspace, *who.student, work.problem, arrived);
    } else if (work.mode == QueueMode::submit) {
        throw Denial(Denial::Kind::forbidden, Message::coded("site.students_only"));
    }
    const auto settings = findSettings(store, work.problem);
    if (!settings) {
        throw Denial(Denial::Kind::forbidden, Message::coded("site.not_open"));
    }
    if (work.input && findMissingPart(settings->problem, Feature::solving)) {
        throw Denial(Denial::Kind::forbidden, Message::coded("site.no_own_input"));
    }
    // Grades can be made again after a power cut, but a submission can't.
    store.database().script("PRAGMA synchronous = FULL");
    Transaction transaction(store.database());
    // Whoever got no answer, because the server was killed or the connection broke, sends the same again.
    if (const auto copy = findWaitingCopy(store, senderOf(who), work)) {
        return {.id = copy->id, .arrived = copy->arrived};
    }
    if (std::ranges::count(unfinishedEntries(store, senderOf(who)), work.mode, &QueueEntry::mode) >= mostWaiting) {
        throw Denial(Denial::Kind::too_many,
                     Message::coded("site.too_many_waiting", {{"limit", std::to_string(mostWaiting)}}),
                     secondsForATurn);
    }
    if (who.student && work.mode == QueueMode::submit) {
        checkDailyLimit(store, *who.student, open, arrived);
    }
    const Id id = enqueue(store, senderOf(who), work, arrived);
    transaction.commit();
    workers.wake();
    return {.id = id, .arrived = arrived};
}

WorkProgress progressOf(QueueWorkers& workers, const Link& who, Id entry) {
    const auto borrowed = workers.workspace().borrowStore();
    Store& store = *borrowed;
    const auto found = findEntry(store, entry, senderOf(who));
    if (!found || found->mode == QueueMode::regrade) {
        throw Denial::notFound();
    }
    WorkProgress progress{.entry = *found};
    if (found->attempt) {
        const Id submission = submissionsOfAttempts(store, {&*found->attempt, 1}).at(0).id;
        progress.result = storedAttempt(workers.workspace(), who, submission);
    } else if (found->state == QueueState::done) {
        if (const auto trial = workers.trialResult(entry)) {
            progress.result = trial->inspection;
            progress.refusal = trial->refusal;
        } else {
            repeatRun(store, entry);
            workers.wake();
            progress.entry.state = QueueState::queued;
        }
    }
    progress.ahead = progress.entry.state == QueueState::queued ? sendersAhead(store, entry) : 0;
    return progress;
}

int regradeAssignment(QueueWorkers& workers, const std::string& assignment, Audience audience) {
    requireInstructor(audience, "only the instructor regrades");
    Store store = workers.workspace().openStore();
    const auto found = findAssignment(store, assignment);
    if (!found) {
        throw Denial::notFound();
    }
    for (const AssignedProblem& assigned : found->problems) {
        workers.refresh(store, assigned.problem);
    }
    Transaction transaction(store.database());
    std::set<std::optional<Id>> waiting;
    for (const QueueEntry& entry : unfinishedEntries(store, std::nullopt)) {
        waiting.insert(entry.state == QueueState::queued ? entry.attempt : std::nullopt);
    }
    int added = 0;
    for (const AssignedProblem& assigned : found->problems) {
        for (const StoredAttempt& attempt : storedAttempts(store, assigned.problem)) {
            if (!waiting.contains(attempt.id)) {
                enqueue(store, std::nullopt, {.problem = assigned.problem, .mode = QueueMode::regrade}, currentTime(),
                        attempt.id);
                ++added;
            }
        }
    }
    transaction.commit();
    workers.wake();
    return added;
}

} // namespace stepjudge::grader
