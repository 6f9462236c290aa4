#include "cli/viewing.hpp"
#include "support/error.hpp"
#include "support/sentences.hpp"
#include "views/json/inspection.hpp"
#include "views/json/submission.hpp"
#include "views/terminal/viewer.hpp"

#include <nlohmann/json.hpp>

#include <limits>

namespace stepjudge::cli::replay_command {
namespace {

void replayTrace(const Invocation& invocation, Id id) {
    if (!invocation.operands.empty() || invocation.has("case") || invocation.has("board")) {
        throw InputError("--trace names one trace, so it goes without WHO, --case and --board.");
    }
    const TraceInspection inspection = inspectTrace(*workspaceOf(invocation), id, audienceOf(invocation));
    const StoredTrace& stored = inspection.stored;
    const auto round = chosenRound(invocation, static_cast<int>(stored.trace.rounds.size()));
    const Locale locale = localeOf(invocation);
    if (invocation.has("html")) {
        writeOutput(invocation, "html", tracePage(locale, inspection, round));
    }
    if (invocation.has("json")) {
        printJson(traceJson(inspection.problem, stored.id, stored.trace, nullptr));
    } else if (!invocation.has("html")) {
        ViewerContent content{.locale = locale,
                              .title = stored.problem + ": " + say(locale, "origin.trace", {{"id", id}}),
                              .replay = replayOf(inspection.problem, stored.trace, round)};
        if (content.replay.input.area() == 0) {
            content.sentences.push_back(say(locale, "origin.trace_without_board"));
        }
        print(showReplay(content, round));
    }
}

void replaySubmission(const Invocation& invocation) {
    const Inspection inspection = chosenInspection(invocation, InspectRequest::Show::always);
    requireFeature(inspection.problem, Feature::tracing);
    if (!inspection.shownCase) {
        throw InputError(
            "this submission has no open case to replay. Name one with --case and --reveal, or give --board.");
    }
    const auto round = chosenRound(invocation, inspection);
    const Locale locale = localeOf(invocation);
    if (invocation.has("html")) {
        writeOutput(invocation, "html", submissionPage(locale, inspection, ampleBudget, round));
    }
    if (invocation.has("json")) {
        printJson(replayJson(inspection, *inspection.shownCase, locale));
    } else if (!invocation.has("html")) {
        print(showReplay(viewerContentOf(locale, inspection, *inspection.shownCase, round), round));
    }
}

ExitStatus run(const Invocation& invocation) {
    if (const auto id = invocation.integer("trace", 1, std::numeric_limits<Id>::max())) {
        replayTrace(invocation, *id);
    } else {
        replaySubmission(invocation);
    }
    return ExitStatus::done;
}

Command describe() {
    std::vector<Option> options = viewingOptions("Open at this round; in a pipe, print only this round");
    options.push_back({.name = "trace", .value = "ID", .help = "Replay a stored trace, such as one from solve"});
    return {.name = "replay",
            .operands = "[WHO]",
            .mostOperands = 1,
            .summary = "Step through a submission beside the reference",
            .description =
                "On a terminal it opens at the first difference: the arrow keys step, space plays, d returns to the "
                "difference and q quits. In a pipe it prints every frame. WHO is a key, a name or id:N; left out, it "
                "is the last submission graded.\n\n"
                "The board is the one that inspect shows. A secret case needs --reveal.",
            .options = std::move(options),
            .examples = {"stepjudge replay", "stepjudge replay 3143 --case kakao-2 --html replay.html",
                         "stepjudge replay --trace 12"},
            .run = run};
}

const Registration registration(describe);

} // namespace
} // namespace stepjudge::cli::replay_command
