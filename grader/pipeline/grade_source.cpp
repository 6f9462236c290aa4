#include "grader/pipeline/grade_source.hpp"

#include "grader/diagnose/diagnose.hpp"
#include "grader/diagnose/measure.hpp"
#include "grader/pipeline/case_runner.hpp"
#include "grader/pipeline/index_check.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/resources.hpp"
#include "support/sentences.hpp"
#include "support/stage_times.hpp"

#include <algorithm>
#include <future>

namespace stepjudge::grader {
namespace {

/// `--trace small` takes the examples that a person can follow, and a few small open cases.
constexpr int exampleArea = 2500;
constexpr std::size_t spreadCount = 4;
constexpr int smallArea = 72;
constexpr int smallWorkload = 500;

bool isSmall(const Signature& signature, const Arguments& input) {
    return boardArea(signature, input) <= smallArea && workloadOf(signature, input) <= smallWorkload;
}

std::vector<bool> casesToTrace(const Problem& problem, const CaseSet& set, TraceLevel level) {
    level = problem.info.parts.steps ? level : TraceLevel::none;
    std::vector<bool> chosen(set.cases.size(), level == TraceLevel::all);
    std::vector<std::size_t> small;
    for (std::size_t i = 0; level == TraceLevel::small && i < set.cases.size() && !set.cases[i].secret; ++i) {
        const Case& tested = set.cases[i];
        if (std::ranges::find(set.groups, tested.group, &Group::name)->examples) {
            chosen[i] = boardArea(problem.info.signature, tested.arguments) <= exampleArea;
        } else if (tested.expected != 0 && isSmall(problem.info.signature, tested.arguments)) {
            small.push_back(i);
        }
    }
    for (std::size_t i = 0; i < spreadCount && !small.empty(); ++i) {
        chosen[small[((2 * i) + 1) * small.size() / (2 * spreadCount)]] = true;
    }
    return chosen;
}

/// Lets the observer use the traced program while the grader keeps it too.
class BorrowedProgram final : public Program {
public:
    explicit BorrowedProgram(Program& program) : program_(&program) {}
    Call call(const Arguments& arguments, const CallOptions& options) override {
        return program_->call(arguments, options);
    }

private:
    Program* program_;
};

/// Builds each of its two programs only when the results lack something.
class SourceGrader {
public:
    SourceGrader(const Problem& problem, const CaseSet& set, const Source& source, Builder& builder,
                 SourceResults& results, StopOptions stop)
        : problem_(problem), set_(set), source_(source), builder_(builder), results_(results),
          cases_(problem, set, results, [this]() -> Program& { return *program(); }, stop) {}

    /// Makes and studies the traced build on another thread. A compiler that stays running is quick, and a second one
    /// slow to start, so there the graded build comes first.
    void traceAhead() {
        if (requireLanguage(source_.language).build.lifetime == Lifetime::process || program() != nullptr) {
            tracedAhead_ = std::async([this] {
                const InStage stage("traces");
                return withSamplesRun(problem_, build(BuildMode::traced));
            });
        }
    }

    void runCases(Secrecy secrecy) {
        if (!results_.built) {
            program();
        }
        const bool runnable = !results_.buildFailure;
        cases_.run(secrecy);
        if (runnable && results_.buildFailure) {
            results_.message += expectedDeclaration(requireLanguage(source_.language), problem_.info.signature);
        }
    }

    CaseRunner& cases() { return cases_; }

    /// Answers decide the grade: whatever goes wrong here leaves it standing.
    void explain(Secrecy secrecy, const std::vector<bool>& chosen, bool firstAnalysis) {
        if (results_.buildFailure || !results_.warning.empty()) {
            return;
        }
        const InStage stage("traces");
        try {
            if (secrecy == Secrecy::open) {
                // The observer sees the cases before any counterexample. The search for one needs no traced build, and
                // so can go on while that is made.
                makeDiagnosis([&] { trace(secrecy, chosen); });
                trace(secrecy, chosen);
                checkIndexes(firstAnalysis);
            } else {
                makeDiagnosis([] {});
                trace(secrecy, chosen);
            }
        } catch (const std::exception& error) {
            results_.warning = error.what();
        }
    }

private:
    Build build(BuildMode mode) {
        const InStage stage(mode == BuildMode::plain ? "build" : "traced build");
        return builder_.build(source_, problem_.info.signature, set_.limits, mode);
    }

    /// Null only the first time that a source is built, if it doesn't build.
    Program* program() {
        if (program_) {
            return program_.get();
        }
        Build plain = build(BuildMode::plain);
        if (results_.built && !plain.program) {
            throw GraderError("the file built before, but not now: " + english(plain.message));
        }
        results_.changed = results_.built = true;
        results_.message = std::move(plain.message);
        results_.buildFailure = plain.program ? std::nullopt : std::optional(plain.failure);
        program_ = std::move(plain.program);
        return program_.get();
    }

    /// For runs beyond the cases. If some of those were stopped early, these are too.
    Program& programToTry() {
        if (!stop_ && cases_.stoppedAnyEarly()) {
            shortened_ = stop_.emplace(cases_.earlyStop()).shortened(*program());
        }
        return shortened_ ? *shortened_ : *program();
    }

    const Build& traced() {
        if (!traced_) {
            traced_ = tracedAhead_.valid() ? tracedAhead_.get() : build(BuildMode::traced);
        }
        return *traced_;
    }

    Observer& observer() {
        const auto lendTraced = [this] {
            const Build& own = traced();
            return Build{.program = own.program ? std::make_unique<BorrowedProgram>(*own.program) : nullptr,
                         .failure = own.failure,
                         .message = own.message,
                         .outline = own.outline};
        };
        if (!observer_) {
            observer_ = std::make_unique<Observer>(problem_, programToTry(), lendTraced, source_.text);
        }
        return *observer_;
    }

    void checkIndexes(bool firstAnalysis) {
        const std::vector<std::size_t> places = casesForIndexCheck(set_, results_.outcomes, cases_.workloads());
        if (firstAnalysis && !places.empty() && requireLanguage(source_.language).tracedChecksIndexes &&
            traced().program) {
            results_.remark = findIndexOutOfRange(*traced().program, set_, places);
        }
    }

    void trace(Secrecy secrecy, const std::vector<bool>& chosen) {
        const InStage stage("traces");
        std::vector<std::size_t> places;
        std::vector<Trial> trials;
        for (std::size_t i = 0; i < set_.cases.size(); ++i) {
            const Case& tested = set_.cases[i];
            const std::optional<Outcome>& outcome = results_.outcomes[i];
            if (!chosen[i] || !outcome || results_.comparisons[i] || secrecyOf(tested) != secrecy) {
                continue;
            }
            // A run that passed a limit is slow to repeat. Its counterexample is traced, and the rest on demand.
            const Verdict verdict = outcome->verdictOn(tested.expected);
            if (verdict != Verdict::time_limit && verdict != Verdict::memory_limit) {
                places.push_back(i);
                trials.push_back({.arguments = tested.arguments, .expected = tested.expected, .outcome = *outcome});
            }
        }
        if (trials.empty()) {
            return;
        }
        std::vector<Observation> observations = observer().observe(trials, secrecy);
        for (std::size_t i = 0; i < places.size(); ++i) {
            results_.comparisons[places[i]] = observations.at(i).comparison();
            results_.observations.emplace(places[i], std::move(observations[i]));
        }
    }

    void makeDiagnosis(const std::function<void()>& beforeObserving) {
        const Grade grade = gradeOf(set_, results_);
        const std::string key = diagnosisKey(grade, results_.analysisKey);
        if (key.empty() || results_.diagnosed.contains(key)) {
            return;
        }
        const InStage stage("diagnosis");
        std::vector<Trial> trials;
        for (const CaseResult& result : grade.cases) {
            if (!result.tested->secret && result.verdict != Verdict::skipped) {
                trials.push_back({.arguments = result.tested->arguments,
                                  .expected = result.tested->expected,
                                  .outcome = result.outcome});
            }
        }
        const auto observing = [&]() -> Observer& {
            beforeObserving();
            return observer();
        };
        results_.diagnosis = diagnose(problem_, programToTry(), observing, set_.limits, trials, grade.verdict);
        results_.diagnosed.insert(key);
    }

    const Problem& problem_;
    const CaseSet& set_;
    const Source& source_;
    Builder& builder_;
    SourceResults& results_;
    CaseRunner cases_;
    std::unique_ptr<Program> program_;
    std::optional<EarlyStop> stop_;
    std::unique_ptr<Program> shortened_;
    std::optional<Build> traced_;
    std::unique_ptr<Observer> observer_;
    std::future<Build> tracedAhead_;
};

} // namespace

std::string analysisKeyOf(const Problem& problem, const Toolchain& toolchain) {
    // The build writes the digests of the analyser's and the built-in games' sources to this file.
    static const std::string analyser = readFile(resourceFolder() / "analyser.sha256");
    return contentKey({toolchain.probeKey, analyser, problem.rulesKey});
}

void gradeSource(const Problem& problem, const CaseSet& set, const Source& source, Builder& builder,
                 SourceResults& results, const SourceOptions& options) {
    const auto& [level, fullLimits, spareCore, onVerdict] = options;
    const InStage stage("cases");
    results.outcomes.resize(set.cases.size());
    std::string analysisKey = analysisKeyOf(problem, builder.toolchain(requireLanguage(source.language)));
    // A run without traces gets a key of its own, so that the next run with them knows that it is the first.
    if (level == TraceLevel::none && results.analysisKey != analysisKey) {
        analysisKey += untracedSuffix;
    }
    const bool firstAnalysis = std::exchange(results.analysisKey, analysisKey) != analysisKey;
    if (firstAnalysis) {
        results.comparisons.clear();
        results.remark = {};
        results.changed = results.built;
    }
    results.comparisons.resize(set.cases.size());
    const std::vector<bool> chosen = casesToTrace(problem, set, level);
    const bool explains = level != TraceLevel::none;

    const StopOptions stop{.allowed = !fullLimits,
                           .restartsHost = requireLanguage(source.language).run.lifetime != Lifetime::fork};
    SourceGrader grader(problem, set, source, builder, results, stop);
    if (spareCore && explains && problem.info.parts.steps && !results.built) {
        grader.traceAhead();
    }
    grader.runCases(Secrecy::open);
    // Going back to open work after a secret case costs a new sandbox, so it comes first where nothing waits for it.
    const bool openWorkFirst = !onVerdict && !grader.cases().stoppedAnyEarly();
    if (explains && openWorkFirst) {
        grader.explain(Secrecy::open, chosen, firstAnalysis);
    }
    grader.runCases(Secrecy::secret);
    grader.cases().retryStopped();
    if (onVerdict) {
        onVerdict(results);
    }
    if (explains && !openWorkFirst) {
        grader.explain(Secrecy::open, chosen, firstAnalysis);
    }
    if (explains) {
        grader.explain(Secrecy::secret, chosen, firstAnalysis);
    }
}

} // namespace stepjudge::grader
