// The threads that take entries from the queue and grade them.
//
// A submission is graded exactly once. Its attempt is filed under the entry's id and arrival time, so if the server
// is killed between filing the attempt and finishing the entry, the next try finds that attempt and adds none.
#pragma once

#include "grader/actions/internal/workspace.hpp"
#include "grader/actions/submit.hpp"
#include "support/descriptor.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace stepjudge::grader {

/// What came of a run of the examples, as a student may see it.
struct TrialResult {
    std::optional<Inspection> inspection;
    Message refusal;
};

class QueueWorkers {
public:
    QueueWorkers(Workspace& workspace, int count);

    Workspace& workspace() { return workspace_; }

    /// Call it after adding to the queue.
    void wake();

    /// Null if that run is no longer in memory.
    std::shared_ptr<const TrialResult> trialResult(Id entry);

    /// Reads the problem's folder, and stores its cases as they now are.
    void refresh(Store& store, const std::string& problem);

private:
    void work(const std::stop_token& stop);
    [[nodiscard]] int jobsForOneEntry() const;
    void process(Store& store, const QueueEntry& entry);
    Id gradeAttempt(Store& store, const QueueEntry& entry);
    TrialResult runTrial(Store& store, const QueueEntry& entry);
    void keep(Id entry, TrialResult result);

    /// The same object for as long as its manifest and programs are unchanged, so that those stay built.
    std::shared_ptr<const Problem> loaded(const std::string& problem);
    /// The same, after storing its cases if it has been loaded anew. That may run its generator.
    std::shared_ptr<const Problem> loadedWithCases(Store& store, const std::string& problem);

    Workspace& workspace_;
    Store store_; ///< Open for as long as the server runs, so that the write-ahead log is not remade for each request.
    Descriptor onlyServer_;
    int count_;
    std::atomic<int> idle_ = 0;

    std::mutex problemsMutex_;
    std::map<std::string, std::shared_ptr<const Problem>> problems_;
    std::mutex casesMutex_;
    std::map<std::string, std::shared_ptr<const Problem>> withCases_; ///< Those whose cases were last stored.

    std::mutex mutex_; ///< For the members below.
    std::condition_variable_any woken_;
    std::uint64_t wakeUps_ = 0;
    std::deque<std::pair<Id, std::shared_ptr<const TrialResult>>> trials_; ///< Oldest first.

    std::vector<std::jthread> threads_; ///< Last, so that they end before the rest is destroyed.
};

} // namespace stepjudge::grader
