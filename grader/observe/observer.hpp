// Recovers one submission's traces. It first studies the program on a few sample boards, and uses that on every case.
#pragma once

#include "grader/judge/builder.hpp"
#include "grader/observe/observation.hpp"
#include "grader/problem/problem.hpp"

namespace stepjudge::grader {

/// Makes at once the calls with which an observer studies a traced build. The build that it gives has their results
/// ready, and is otherwise the same.
Build withSamplesRun(const Problem& problem, Build traced);

class Observer {
public:
    /// `buildTraced` is called at most once, and not for a program that declares its events.
    Observer(const Problem& problem, Program& plain, std::function<Build()> buildTraced,
             std::string_view sourceText = {});
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    ~Observer();

    /// One observation for each trial. A probe's failure gives `unseen`; only the machine's throws GraderError.
    /// Nothing learned on a secret board reaches a later observation of an open one.
    std::vector<Observation> observe(std::span<const Trial> trials, Secrecy secrecy = Secrecy::open);

    /// Observes an open failing trial. Those of the other open trials that fail vote between two findings. Where no
    /// board can be followed, the lines are ranked by whether they run in the failing trials or in the passing ones.
    Observation locate(const Trial& counterexample, std::span<const Trial> others);

    /// Moves a located failure's lines to where its named mistake is made. A crash keeps its own.
    void refocus(Observation& located, const Focus& focus) const;

    /// From now on, every call that is made here has the outcome that `read` gives it. An empty one undoes that.
    void readOutcomesWith(std::function<Outcome(const Call&)> read);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace stepjudge::grader
