#include "grader/observe/observer.hpp"

#include "grader/observe/analyser.hpp"
#include "grader/observe/samples.hpp"
#include "traces/event_lines.hpp"

#include <algorithm>
#include <deque>

namespace stepjudge::grader {
namespace {

using observe::Analyser;
using observe::Recording;
using observe::Sample;

/// Small inputs are traced under one short limit, so that a program that never ends is cheap to watch. It is the same
/// for all of them because a change of limit restarts the language's host.
constexpr int shortCpuMs = 400;
constexpr CallOptions sampleOptions{.cpuMs = shortCpuMs};
constexpr int smallArea = 150;
constexpr std::size_t smallInput = 600;
constexpr std::size_t maxVoters = 4;

/// A program that never ends passes whichever of its limits comes first, and that may be another when it is traced.
bool endless(const Outcome& outcome) {
    return !outcome.answer && (outcome.failure == Verdict::time_limit || outcome.failure == Verdict::memory_limit);
}

/// Returning something that is not an answer of the right type is no crash.
bool crashed(const Outcome& outcome) {
    return !outcome.answer && outcome.failure != Verdict::wrong_answer;
}

bool endAlike(const Outcome& left, const Outcome& right) {
    return left.answer == right.answer &&
           (left.answer || left.failure == right.failure || (endless(left) && endless(right)));
}

bool declaresEvents(const Call& call) {
    return !call.declared.empty() || call.declaredCut;
}

/// The answer as the analyser should see it: the reference's own if it is accepted, and otherwise one that differs.
std::optional<Value> answerToRead(const Outcome& outcome, const Trace& reference) {
    const Value expected = reference.answer.value_or(0);
    if (outcome.verdictOn(expected) == Verdict::accepted) {
        return reference.answer;
    }
    return outcome.answer || crashed(outcome) ? outcome.answer : std::optional(Value(Value::List{expected}));
}

Recording recordingOf(const Call& call, const Outcome& outcome, Trace reference) {
    Recording recording{.report = observe::parseReport(call.probe),
                        .reference = std::move(reference),
                        .endless = endless(outcome) && call.outcome.failure != Verdict::memory_limit};
    recording.answer = answerToRead(outcome, recording.reference);
    recording.report.cut = recording.report.cut || call.probeCut;
    if (crashed(outcome)) {
        const std::optional<int> line = outcome.line ? outcome.line : call.outcome.line;
        recording.crashLine = line ? line : recording.report.lastLine;
    }
    return recording;
}

Observation declaredIn(const Call& call, const Outcome& outcome, Trace reference, const StepOrder& order) {
    Observation seen{.reference = std::move(reference)};
    if (call.declaredCut || seen.reference.cut) {
        seen.reason = Message::coded(call.declaredCut ? "reason.too_many_events" : "reason.reference_cut");
        return seen;
    }
    TraceReading reading = readDeclaredEvents(seen.reference.start, call.declared);
    if (!reading.trace) {
        seen.reason = std::move(reading.reason);
        return seen;
    }
    reading.trace->answer = answerToRead(outcome, seen.reference);
    Diff diff = diffTraces(seen.reference, *reading.trace, order);
    return {.source = TraceSource::declared,
            .reference = std::move(diff.reference),
            .actual = std::move(reading.trace),
            .difference = std::move(diff.difference)};
}

/// What other failures make of a counterexample's findings: one of two, if they favour it. Under a free order, `stop`
/// stands only if none of them missed a piece that could go from the start, since overlooking one also ends the game.
std::vector<Finding> votedFindings(const std::vector<Finding>& findings, std::span<const Observation> voters,
                                   bool fixedOrder) {
    const auto votesFor = [&](const Finding& name) {
        return std::ranges::count_if(voters, [&](const Observation& voter) {
            return voter.difference && voter.difference->findings == std::vector{name};
        });
    };
    if (!fixedOrder && findings.back() == finding::stop && votesFor(implied::detect) > 0) {
        return {implied::detect};
    }
    if (votesFor(findings.front()) == votesFor(findings.back())) {
        return findings;
    }
    return {votesFor(findings.front()) > votesFor(findings.back()) ? findings.front() : findings.back()};
}

/// Whether the two boards that are drawn stay the same if the first of two steps is named alone. They do where the
/// second changes nothing, and where the first only finds the cells that the second removes.
bool showsAlike(const Observation& seen, const std::vector<Finding>& findings) {
    if (findings == std::vector{implied::detect, implied::remove} || findings.back() == finding::stop) {
        return true;
    }
    const auto changesNothing = [&](const Trace& trace) {
        const std::size_t round = seen.difference ? seen.difference->round : 0;
        return round < 1 || round > trace.rounds.size() ||
               std::ranges::none_of(trace.rounds[round - 1].steps, [&](const Step& step) {
                   return step.name == findings.back() && !step.events.empty();
               });
    };
    return changesNothing(seen.reference) && seen.actual && changesNothing(*seen.actual);
}

class ProgramWithSamplesRun final : public Program {
public:
    ProgramWithSamplesRun(const Problem& problem, std::unique_ptr<Program> program) : program_(std::move(program)) {
        for (Sample& sample : observe::samplesOf(problem).telling) {
            if (ready_.empty() || !endless(ready_.back().second.outcome)) {
                Call made = program_->call(sample.arguments, sampleOptions);
                ready_.emplace_back(std::move(sample.arguments), std::move(made));
            }
        }
    }

    Call call(const Arguments& arguments, const CallOptions& options) override {
        if (ready_.empty() || options != sampleOptions || arguments != ready_.front().first) {
            return program_->call(arguments, options);
        }
        Call made = std::move(ready_.front().second);
        ready_.pop_front();
        return made;
    }

private:
    std::unique_ptr<Program> program_;
    std::deque<std::pair<Arguments, Call>> ready_;
};

} // namespace

Build withSamplesRun(const Problem& problem, Build traced) {
    if (traced.program) {
        traced.program = std::make_unique<ProgramWithSamplesRun>(problem, std::move(traced.program));
    }
    return traced;
}

struct Observer::State {
    const Problem& problem;
    Program& plain;
    std::function<Build()> buildTraced;
    std::string sourceText;
    std::optional<bool> declares;
    bool knownWrong = false; ///< On an open board.
    std::unique_ptr<Program> traced;
    std::optional<observe::Outline> outline; ///< Set once the traced build has been tried.
    std::vector<Recording> studied;
    std::optional<Analyser> analyser;
    std::function<Outcome(const Call&)> read;

    Call run(Program& program, const Arguments& arguments, const CallOptions& options) const {
        Call call = program.call(arguments, options);
        call.outcome = read ? read(call) : call.outcome;
        return call;
    }

    [[nodiscard]] bool isSmall(const Arguments& input) const {
        return boardArea(problem.info.signature, input) <= smallArea && inputSize(input) <= smallInput;
    }

    /// This only saves a traced build, so it is not worth the time of a run that never ends.
    bool findWhetherItDeclares(std::span<const Trial> trials, Secrecy secrecy) {
        if (declares || std::ranges::any_of(trials, endless, &Trial::outcome)) {
            return declares.value_or(false);
        }
        const bool found =
            declaresEvents(plain.call(trials.front().arguments, {.secrecy = secrecy, .cpuMs = shortCpuMs}));
        if (secrecy == Secrecy::open) {
            declares = found;
        }
        return found;
    }

    /// Stops at the first that never ends.
    std::vector<Recording> record(std::vector<Sample> samples) {
        std::vector<Recording> recordings;
        for (Sample& sample : samples) {
            if (traced && (recordings.empty() || !recordings.back().endless)) {
                const Call call = run(*traced, sample.arguments, sampleOptions);
                const Outcome outcome =
                    judged(problem, sample.arguments, sample.reference.answer.value_or(0), call.outcome);
                recordings.push_back(recordingOf(call, outcome, std::move(sample.reference)));
            }
        }
        return recordings;
    }

    [[nodiscard]] Analyser analyserOf(std::span<const Recording> recordings) const {
        const Signature& signature = problem.info.signature;
        return {recordings,
                {.order = problem.order(), .fixedTiles = signature.fixedTiles, .buildsBoard = !takesBoard(signature)},
                outline.value_or(observe::Outline({}))};
    }

    void study() {
        if (!outline) {
            Build build = buildTraced();
            traced = std::move(build.program);
            outline.emplace(build.outline, sourceText);
        }
        studied = record(observe::samplesOf(problem).telling);
        analyser = analyserOf(studied);
    }

    /// Under the short limit if that is likely to do, and else under the program's own.
    Call rerun(Program& program, const Trial& trial, Secrecy secrecy) const {
        if (isSmall(trial.arguments) || endless(trial.outcome)) {
            Call call = run(program, trial.arguments, {.secrecy = secrecy, .cpuMs = shortCpuMs});
            if (!endless(call.outcome) || endless(trial.outcome)) {
                return call;
            }
        }
        return run(program, trial.arguments, {.secrecy = secrecy});
    }

    /// The run's report is left in `recorded`.
    Observation watch(const Trial& trial, const Trace& reference, Secrecy secrecy, bool declaring, bool wrong,
                      Recording& recorded) {
        Program& program = declaring || !traced ? plain : *traced;
        const Call call = rerun(program, trial, secrecy);
        recorded = recordingOf(call, trial.outcome, reference);
        Observation seen{.reference = reference};
        const bool repeated = endAlike(call.outcome, trial.outcome);
        if (!problem.info.parts.steps) {
            seen.reason = Message::coded("reason.no_steps");
        } else if (!repeated) {
            seen.reason = Message::coded("reason.unsteady");
        } else if (declaring || declaresEvents(call)) {
            seen = declaredIn(call, trial.outcome, reference, problem.order());
        } else if (!traced || !analyser) {
            seen.reason = Message::coded("reason.unbuilt");
        } else {
            seen = analyser->analyse(recorded, wrong);
        }
        seen.trial = trial;
        // C and C++ know where a crash happened only under the probe.
        if (repeated && crashed(trial.outcome) && !trial.outcome.line && call.outcome.message.has("cause.in_helper")) {
            seen.trial.outcome.message = call.outcome.message;
        }
        seen.printed = repeated || &program == &plain ? call.printed : rerun(plain, trial, secrecy).printed;
        if (seen.actual) {
            seen.actual->answer = trial.outcome.answer;
        }
        if (crashed(trial.outcome)) {
            pointAtCrash(seen, recorded);
        }
        return seen;
    }

    /// For a crash that the analyser has not placed: that of an unseen run, or of one that declares its events.
    void pointAtCrash(Observation& seen, const Recording& recording) const {
        if (!seen.difference) {
            seen.difference = Difference{.round = 0, .findings = {finding::crash}};
        }
        const int line = recording.crashLine.value_or(0);
        if (line > 0 && !seen.lines && outline) {
            observe::show(observe::linesOfCrash(recording.report, line, recording.report.whole(), *outline), *outline,
                          seen);
        } else if (line > 0 && !seen.lines) {
            seen.lines = LineRange{.first = line, .last = line};
        }
    }

    /// The report of the last trial is left in `recorded`.
    std::vector<Observation> observe(std::span<const Trial> trials, Secrecy secrecy, Recording& recorded) {
        if (trials.empty()) {
            return {};
        }
        const bool declaring = problem.info.parts.steps && findWhetherItDeclares(trials, secrecy);
        if (!declaring && !analyser) {
            study();
        }
        const bool wrong = knownWrong || std::ranges::any_of(trials, &Trial::failed);
        knownWrong = secrecy == Secrecy::open ? wrong : knownWrong;
        const std::vector<Trace> references = referencesFor(trials);
        std::vector<Observation> observations;
        for (std::size_t index = 0; index < trials.size(); ++index) {
            observations.push_back(watch(trials[index], references[index], secrecy, declaring, wrong, recorded));
        }
        return observations;
    }

    [[nodiscard]] std::vector<Trace> referencesFor(std::span<const Trial> trials) const {
        std::vector<Arguments> inputs;
        std::vector<Trace> bare;
        for (const Trial& trial : trials) {
            inputs.push_back(trial.arguments);
            bare.push_back(
                {.start = boardOf(problem.info.signature, trial.arguments), .answer = trial.expected, .cut = true});
        }
        return problem.info.parts.steps && !inputs.empty() ? problem.rules->solve(inputs) : bare;
    }

    /// A few small trials besides the counterexample, which failed or else passed.
    [[nodiscard]] std::vector<Trial> fewOf(std::span<const Trial> trials, const Trial& counterexample,
                                           bool failed) const {
        std::vector<Trial> few;
        std::ranges::copy_if(trials, std::back_inserter(few), [&](const Trial& trial) {
            return trial.failed() == failed && trial.outcome.answer && trial.arguments != counterexample.arguments &&
                   few.size() < maxVoters && isSmall(trial.arguments);
        });
        return few;
    }

    /// For a failure whose boards the samples gave no way to follow. More small inputs may show
    /// one, and if they don't, they show which lines run when all goes well.
    void studyFurther(Observation& seen, const Recording& failing, std::span<const Trial> others) {
        std::vector<Sample> inputs = observe::samplesOf(problem).simple;
        for (const bool failed : {true, false}) {
            const std::vector<Trial> few = fewOf(others, seen.trial, failed);
            for (std::size_t index = 0; Trace & reference : referencesFor(few)) {
                inputs.push_back({.arguments = few[index++].arguments, .reference = std::move(reference)});
            }
        }
        std::vector<Recording> runs = record(failing.endless ? std::vector<Sample>{} : std::move(inputs));
        runs.insert(runs.begin(), studied.begin(), studied.end());
        const observe::Suspicion suspicion = observe::suspicionByCoverage(failing, runs);
        std::erase_if(runs, [](const Recording& each) { return !each.answer || each.reference.cut; });
        const Analyser further = analyserOf(runs);
        Observation again = runs.empty() || seen.reason.has("reason.unsteady") ? seen : further.analyse(failing, true);
        if (again.actual && again.difference) {
            again.actual->answer = seen.trial.outcome.answer;
            again.trial = std::move(seen.trial);
            again.printed = std::move(seen.printed);
            seen = std::move(again);
        } else if (!seen.lines && outline) {
            observe::show(observe::linesByCoverage(failing.report, suspicion, *outline), *outline, seen);
        }
    }
};

Observer::Observer(const Problem& problem, Program& plain, std::function<Build()> buildTraced,
                   std::string_view sourceText)
    : state_(std::make_unique<State>(State{.problem = problem,
                                           .plain = plain,
                                           .buildTraced = std::move(buildTraced),
                                           .sourceText = std::string(sourceText)})) {}

Observer::~Observer() = default;

std::vector<Observation> Observer::observe(std::span<const Trial> trials, Secrecy secrecy) {
    Recording recorded;
    return state_->observe(trials, secrecy, recorded);
}

Observation Observer::locate(const Trial& counterexample, std::span<const Trial> others) {
    Recording recorded;
    Observation seen = std::move(state_->observe({&counterexample, 1}, Secrecy::open, recorded).front());
    if (seen.source == TraceSource::unseen && state_->traced) {
        state_->studyFurther(seen, recorded, others);
    }
    if (seen.source != TraceSource::observed || !seen.difference || !state_->analyser) {
        return seen;
    }
    const std::vector<Finding> findings = seen.difference->findings;
    const bool fixedOrder = state_->problem.info.fixedOrder;
    if (findings.size() == 1 && (fixedOrder || findings.front() != finding::stop)) {
        return seen;
    }
    const std::vector<Finding> voted =
        votedFindings(findings, observe(state_->fewOf(others, counterexample, true)), fixedOrder);
    if (voted != findings) {
        state_->analyser->refocus(seen, {.phase = voted.front()});
    }
    if (voted.back() == findings.back() || showsAlike(seen, findings)) {
        seen.difference->findings = voted;
    }
    return seen;
}

void Observer::readOutcomesWith(std::function<Outcome(const Call&)> read) {
    state_->read = std::move(read);
    state_->analyser.reset();
}

void Observer::refocus(Observation& located, const Focus& focus) const {
    if (state_->analyser && located.source == TraceSource::observed && located.difference &&
        located.difference->findings != std::vector{finding::crash}) {
        state_->analyser->refocus(located, focus);
    }
}

} // namespace stepjudge::grader
