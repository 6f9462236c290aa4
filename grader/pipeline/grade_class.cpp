#include "grader/pipeline/grade_class.hpp"

#include "grader/gradebook/source_results.hpp"
#include "support/digest.hpp"
#include "support/stage_times.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace stepjudge::grader {
namespace {

int countRun(const SourceResults& results) {
    return static_cast<int>(std::ranges::count_if(results.outcomes, &std::optional<Outcome>::has_value));
}

class ClassRun {
public:
    ClassRun(Store& store, const Problem& problem, const CaseSet& set, Builder& builder, std::span<const Job> jobs,
             const RunOptions& options)
        : store_(store), problem_(problem), set_(set), builder_(builder), jobs_(jobs), options_(options) {}

    RunSummary run() {
        {
            std::vector<std::jthread> workers;
            for (int i = 0; i < options_.jobs && i < std::ssize(jobs_); ++i) {
                workers.emplace_back([this] { work(); });
            }
        }
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        return std::move(summary_);
    }

private:
    void work() {
        const InStage stage("store");
        try {
            for (std::size_t index = 0; (index = next_++) < jobs_.size();) {
                std::vector<FileResult> files;
                for (const Candidate& candidate : candidatesFor(jobs_[index])) {
                    files.push_back(candidate.language.empty() ? FileResult{}
                                                               : examine(candidate, studentOf(jobs_[index])));
                }
                finish(index, std::move(files));
            }
        } catch (const std::exception&) {
            const std::scoped_lock lock(mutex_);
            failure_ = failure_ ? failure_ : std::current_exception();
            next_ = jobs_.size();
            released_.notify_all();
        }
    }

    std::vector<Candidate> candidatesFor(const Job& job) {
        if (const auto* handIn = std::get_if<HandIn>(&job)) {
            return handIn->candidates;
        }
        const std::scoped_lock lock(mutex_);
        return candidatesOf(store_, std::get<StoredAttempt>(job).id);
    }

    /// Why `step` failed, or "".
    static std::string faultOf(const std::function<void()>& step) {
        try {
            step();
            return "";
        } catch (const std::exception& error) {
            return error.what();
        }
    }

    [[nodiscard]] std::function<void(const SourceResults&)> verdictListener() const {
        if (!options_.onVerdict) {
            return {};
        }
        return [this](const SourceResults& results) {
            const Grade grade = gradeOf(set_, results);
            options_.onVerdict({.verdict = grade.verdict, .score = grade.score});
        };
    }

    FileResult examine(const Candidate& candidate, const Student& student) {
        const Source source{.language = candidate.language, .text = candidate.text};
        Toolchain toolchain;
        FileResult result{.fault = faultOf([&] {
                              const InStage stage("set-up");
                              toolchain = builder_.toolchain(requireLanguage(source.language));
                          })};
        if (!result.fault.empty()) {
            return result;
        }
        const std::string key = buildKey(problem_.info, set_.limits, source, toolchain);
        std::unique_lock lock(mutex_);
        // Two students may have handed in the same file.
        released_.wait(lock, [&] { return failure_ || beingGraded_.insert(key).second; });
        result.build = store_.database().idOf("builds", key);
        SourceResults results = loadResults(store_, result.build, set_);
        const int known = countRun(results);

        lock.unlock();
        result.fault = faultOf([&] {
            gradeSource(problem_, set_, source, builder_, results,
                        {.level = options_.level,
                         .fullLimits = options_.fullLimits,
                         .spareCore = options_.jobs >= 2 * std::ssize(jobs_),
                         .onVerdict = verdictListener()});
        });
        lock.lock();

        if (results.changed) {
            result.build = saveResults(store_, problem_.info, set_, source, toolchain, results);
            ++summary_.sourcesRun;
            summary_.casesRun += countRun(results) - known;
        }
        if (!results.warning.empty()) {
            summary_.warnings.push_back(student.key + " is graded, but could not be traced: " + results.warning);
        }
        beingGraded_.erase(key);
        released_.notify_all();
        return result;
    }

    void finish(std::size_t index, std::vector<FileResult> files) {
        const std::scoped_lock lock(mutex_);
        finished_[index] = std::move(files);
        for (std::size_t i = summary_.attempts.size(); finished_.contains(i); finished_.erase(i++)) {
            Transaction transaction(store_.database());
            const auto* stored = std::get_if<StoredAttempt>(&jobs_[i]);
            const FiledAttempt attempt = stored != nullptr
                                             ? FiledAttempt{.id = stored->id, .superseded = stored->superseded}
                                             : fileAttempt(store_, problem_.info.name, std::get<HandIn>(jobs_[i]));
            recordGradings(store_, set_, attempt.id, finished_[i], problem_.info.counterpart);
            transaction.commit();
            summary_.attempts.push_back(attempt);
        }
        if (options_.onProgress) {
            options_.onProgress(++done_);
        }
    }

    Store& store_;
    const Problem& problem_;
    const CaseSet& set_;
    Builder& builder_;
    std::span<const Job> jobs_;
    const RunOptions& options_;
    std::atomic<std::size_t> next_ = 0;

    std::mutex mutex_; ///< For the store, and everything below.
    std::condition_variable released_;
    std::set<std::string> beingGraded_;
    std::map<std::size_t, std::vector<FileResult>> finished_; ///< Jobs that wait for an earlier one.
    std::size_t done_ = 0;
    RunSummary summary_;
    std::exception_ptr failure_;
};

} // namespace

const Student& studentOf(const Job& job) {
    return std::visit([](const auto& attempt) -> const Student& { return attempt.student; }, job);
}

int shardOf(const Student& student, int count) {
    return 1 + static_cast<int>(std::stoul(contentKey({student.key}).substr(0, 8), nullptr, 16) % count);
}

RunSummary gradeClass(Store& store, const Problem& problem, const CaseSet& set, Builder& builder,
                      std::span<const Job> jobs, const RunOptions& options) {
    return ClassRun(store, problem, set, builder, jobs, options).run();
}

} // namespace stepjudge::grader
