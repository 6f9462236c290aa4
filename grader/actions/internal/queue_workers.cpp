#include "grader/actions/internal/queue_workers.hpp"

#include "grader/actions/internal/trial.hpp"
#include "grader/course/queue.hpp"
#include "grader/pipeline/grade_class.hpp"
#include "grader/pipeline/update_settings.hpp"
#include "support/coded_error.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>

namespace stepjudge::grader {
namespace {

constexpr std::size_t trialsInMemory = 500;
/// How often an idle worker looks for an entry whose wait has ended.
constexpr std::chrono::seconds idleCheck{1};

/// The lock is on a file of its own, since closing any descriptor of the store would drop SQLite's locks.
Descriptor lockForServing(const std::filesystem::path& store) {
    const std::string file = std::filesystem::canonical(store).string() + "-serve";
    Descriptor lock(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0660));
    if (!lock) {
        throwSystemError("can't open " + file);
    }
    // The children of a server that was just killed hold its lock for a moment longer.
    for (int tries = 0; flock(lock.get(), LOCK_EX | LOCK_NB) != 0; ++tries) {
        if (errno != EWOULDBLOCK) {
            throwSystemError("can't lock " + file);
        }
        if (tries == 20) {
            throw InputError(fmt::format("another `stepjudge serve` is using {}. Stop it first.", store.string()));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return lock;
}

HandIn handInOf(const QueueEntry& entry, const SentWork& work, const ProblemInfo& problem) {
    HandIn handIn = uploadedHandIn(work.file, work.source, problem);
    // An archive of several programs would be several tries, and several turns, for the price of one.
    handIn.candidates.resize(1);
    handIn.student = entry.student.value_or(Student{.key = "instructor", .name = "instructor"});
    handIn.serial = entry.id;
    handIn.arrived = entry.arrived.seconds;
    return handIn;
}

/// A student who gave an input wants to see that one. Otherwise it is the counterexample, else the first example that
/// fails, else the first of all.
std::optional<ShownCase> shownCaseOfTrial(const GradeResult& result, bool ownInput) {
    const Submission& submission = result.submissions.at(0);
    if (auto counterexample = ownInput ? std::nullopt : counterexampleOf(submission)) {
        return counterexample;
    }
    const auto failing = std::ranges::find_if(submission.cases, fails);
    const auto chosen = failing != submission.cases.end() ? failing : submission.cases.begin();
    if (chosen == submission.cases.end() || !result.observations.contains(chosen->tested->name)) {
        return counterexampleOf(submission);
    }
    return ShownCase{.origin = ownInput ? ShownCase::Origin::own_board : ShownCase::Origin::open_case,
                     .caseName = chosen->tested->name,
                     .observation = result.observations.at(chosen->tested->name)};
}

std::string logLine(const QueueEntry& entry, std::string_view fault) {
    return fmt::format("queue entry {} ({}, {}, {}): {}", entry.id, nameOf(entry.mode), entry.problem,
                       entry.student ? entry.student->key : "instructor", fault);
}

} // namespace

QueueWorkers::QueueWorkers(Workspace& workspace, int count)
    : workspace_(workspace), store_(workspace.openStore(Store::Access::create)),
      onlyServer_(lockForServing(store_.file())), count_(count) {
    retryInterrupted(store_, currentTime());
    for (int i = 0; i < count; ++i) {
        threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
}

void QueueWorkers::wake() {
    const std::scoped_lock lock(mutex_);
    ++wakeUps_;
    woken_.notify_all();
}

std::shared_ptr<const TrialResult> QueueWorkers::trialResult(Id entry) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(trials_, [&](const auto& kept) { return kept.first == entry; });
    return found == trials_.end() ? nullptr : found->second;
}

void QueueWorkers::keep(Id entry, TrialResult result) {
    const std::scoped_lock lock(mutex_);
    trials_.emplace_back(entry, std::make_shared<const TrialResult>(std::move(result)));
    if (trials_.size() > trialsInMemory) {
        trials_.pop_front();
    }
}

void QueueWorkers::refresh(Store& store, const std::string& problem) {
    {
        const std::scoped_lock lock(problemsMutex_);
        problems_.erase(problem);
    }
    loadedWithCases(store, problem);
}

std::shared_ptr<const Problem> QueueWorkers::loaded(const std::string& problem) {
    auto fresh = std::make_shared<const Problem>(workspace_.problem(problem));
    if (fresh->info.name != problem) {
        throw InputError(fmt::format("{} is now called {}", fresh->folder.string(), fresh->info.name));
    }
    const std::scoped_lock lock(problemsMutex_);
    std::shared_ptr<const Problem>& known = problems_[problem];
    if (!known || known->rulesKey != fresh->rulesKey || known->folder != fresh->folder) {
        known = std::move(fresh);
    }
    return known;
}

std::shared_ptr<const Problem> QueueWorkers::loadedWithCases(Store& store, const std::string& problem) {
    const std::scoped_lock lock(casesMutex_);
    auto current = loaded(problem);
    if (withCases_[problem] != current) {
        workspace_.notify(updateSettings(store, *current, [](ProblemSettings&) {}).notes);
        withCases_[problem] = current;
    }
    return current;
}

void QueueWorkers::work(const std::stop_token& stop) {
    std::optional<Store> store;
    std::optional<QueueEntry> entry; // Still set at the top of the loop only if it failed.
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        const std::uint64_t seen = wakeUps_;
        lock.unlock();
        try {
            if (!store) {
                store.emplace(workspace_.openStore());
            }
            if (entry) {
                retryEntry(*store, entry->id, currentTime());
                entry.reset();
            }
            entry = takeNextEntry(*store, currentTime());
            if (entry) {
                process(*store, *entry);
                entry.reset();
                continue;
            }
        } catch (const std::exception& error) {
            workspace_.notify(entry ? logLine(*entry, error.what()) + " It stays queued." : error.what());
        }
        lock.lock();
        ++idle_;
        woken_.wait_for(lock, stop, idleCheck, [&] { return wakeUps_ != seen; });
        --idle_;
    }
}

/// Workers that have nothing to do leave their cores to the others.
int QueueWorkers::jobsForOneEntry() const {
    return count_ / std::max(1, count_ - idle_);
}

void QueueWorkers::process(Store& store, const QueueEntry& entry) {
    std::optional<Id> attempt;
    if (entry.mode != QueueMode::examples) {
        attempt = gradeAttempt(store, entry);
    } else {
        try {
            keep(entry.id, runTrial(store, entry));
        } catch (const std::exception& error) {
            // The cause may quote the problem's own programs, so it goes to the log alone.
            workspace_.notify(logLine(entry, error.what()));
            keep(entry.id, {.refusal = Message::coded("site.run_failed")});
        }
    }
    finishEntry(store, entry, attempt);
}

Id QueueWorkers::gradeAttempt(Store& store, const QueueEntry& entry) {
    const auto problem = loadedWithCases(store, entry.problem);
    const auto set = currentCaseSet(store, entry.problem);
    RunOptions options{.jobs = jobsForOneEntry()};
    Job job;
    if (entry.mode == QueueMode::submit) {
        job = handInOf(entry, workOf(store, entry), problem->info);
        options.onVerdict = [&](const Mark& mark) { noteMark(store, entry.id, mark); };
    } else {
        const Id attempt = entry.attempt.value_or(0);
        job = StoredAttempt{.id = attempt, .student = submissionsOfAttempts(store, {&attempt, 1}).at(0).student};
    }
    const RunSummary summary = gradeClass(store, *problem, *set, workspace_.builder(), {&job, 1}, options);
    workspace_.notify(summary.warnings);
    const Id attempt = summary.attempts.at(0).id;
    if (const Submission graded = submissionsOfAttempts(store, {&attempt, 1}).at(0); !graded.score) {
        workspace_.notify(logLine(entry, "grader_error: " + english(graded.message)));
    }
    return attempt;
}

TrialResult QueueWorkers::runTrial(Store& store, const QueueEntry& entry) {
    const auto problem = loaded(entry.problem);
    const SentWork work = workOf(store, entry);
    GradeRequest request{.problem = entry.problem, .examples = !work.input};
    request.jobs = jobsForOneEntry();
    request.onVerdict = [&](const Mark& mark) { noteMark(store, entry.id, mark); };
    if (work.input) {
        request.board = InputFile{.bytes = *work.input};
        try {
            argumentsIn(*problem, *request.board);
        } catch (const InputError& error) {
            return {.refusal = Message::coded("site.bad_input") + messageOf(error)};
        }
    }
    const Job job = handInOf(entry, work, problem->info);
    GradeResult result = gradeTrial(workspace_, request, *problem, {&job, 1}, Audience::student);
    if (const Submission& graded = result.submissions.at(0); !graded.score) {
        throw GraderError(english(graded.message));
    }
    return {.inspection = Inspection{.problem = problem->info,
                                     .submission = result.submissions.at(0),
                                     .source = result.source,
                                     .shownCase = shownCaseOfTrial(result, work.input.has_value())}};
}

} // namespace stepjudge::grader
