#include "grader/judge/sandboxed_program.hpp"

#include "grader/judge/reply.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "traces/standard_io.hpp"

#include <algorithm>

namespace stepjudge::grader {
namespace {

constexpr int tmpMb = 16;
constexpr std::size_t probeLimit = 17 * mebibyte;
constexpr int probeSlowdown = 3;
constexpr int probeMemoryMb = 64;

class SandboxedProgram final : public Program {
public:
    SandboxedProgram(SandboxPlan plan, ProgramTerms terms, RunLock& runLock)
        : channel_(std::move(plan), runLock), terms_(std::move(terms)) {}

    Call call(const Arguments& arguments, const CallOptions& options) override {
        if (std::exchange(lastSecrecy_, options.secrecy) == Secrecy::secret && options.secrecy == Secrecy::open) {
            channel_.close();
        }
        const Limits limits = limitsFor(options);
        const bool traced = terms_.mode == BuildMode::traced;
        if (traced) {
            channel_.setVariable("STEPJUDGE_PROBE_MS", std::to_string(limits.cpuMs * 3 / 4));
        }
        const bool prints = terms_.signature.style == Style::standard_input;
        const bool keepsOutput = prints || options.keepsOutput;
        const std::string line = (options.onlyWarns ? "warnings " : "") + (prints ? "" : callRequest(arguments));
        RunResult report = channel_.serve({.line = line,
                                           .cpuMs = limits.cpuMs,
                                           .wallMs = limits.wallMs,
                                           .dataLimit = traced ? probeLimit : 0,
                                           .outputLimit = keepsOutput ? largestText : 0,
                                           .hasInput = prints,
                                           .input = prints ? inputText(terms_.signature, arguments) : ""});
        Outcome outcome = readOutcome(report, limits, terms_.signature);
        if (!outcome.answer && outcome.failure == Verdict::no_solution) {
            outcome.message += terms_.whenMissing;
        }
        Call made{.outcome = std::move(outcome),
                  .printed = {.text = validUtf8(report.output.bytes), .cut = report.output.cut},
                  .declared = std::move(report.events.bytes),
                  .declaredCut = report.events.cut,
                  .probe = std::move(report.data.bytes),
                  .probeCut = traced && report.data.cut,
                  .output = std::move(report.standardOutput.bytes),
                  .outputCut = keepsOutput && report.standardOutput.cut};
        if (traced) {
            readWarning(report, made);
        }
        return made;
    }

private:
    [[nodiscard]] Limits limitsFor(const CallOptions& options) const {
        Limits limits = terms_.limits;
        if (options.cpuMs > 0 && options.cpuMs < limits.cpuMs) {
            limits.wallMs = static_cast<int>(1LL * limits.wallMs * options.cpuMs / limits.cpuMs);
            limits.cpuMs = options.cpuMs;
        }
        return limits;
    }

    HostChannel channel_;
    ProgramTerms terms_;
    Secrecy lastSecrecy_ = Secrecy::open;
};

} // namespace

std::unique_ptr<Program> sandboxedProgram(const PreparedLanguage& ready, std::string executable, ProgramTerms terms,
                                          RunLock& runLock) {
    Limits& limits = terms.limits;
    const bool traced = terms.mode == BuildMode::traced;
    if (traced) {
        limits.cpuMs *= probeSlowdown;
        limits.wallMs = std::max(limits.wallMs, limits.cpuMs) + limits.cpuMs;
        limits.memoryMb += probeMemoryMb;
    }
    SandboxPlan plan = ready.plan(traced ? ready.language->trace : ready.language->run, limits, tmpMb);
    plan.environment["STEPJUDGE_ENTRY"] = entryWord(terms.signature);
    plan.program = std::make_shared<const std::string>(std::move(executable));
    return std::make_unique<SandboxedProgram>(std::move(plan), std::move(terms), runLock);
}

} // namespace stepjudge::grader
