#include "grader/sandbox/runner/meter.hpp"

#include "grader/sandbox/runner/processes.hpp"

#include <algorithm>
#include <numeric>

namespace stepjudge::grader {
namespace {

constexpr double checkEveryMs = 20;
constexpr double shortestGapMs = 4;
/// A longer gap between checks means that the whole machine stood still.
constexpr double longestGapMs = 500;
constexpr double patienceMs = 30'000;
constexpr double patienceFactor = 10;
/// Code and libraries, which RLIMIT_DATA doesn't count.
constexpr long mappedMb = 96;

double milliseconds(timeval time) {
    return (1e3 * static_cast<double>(time.tv_sec)) + (static_cast<double>(time.tv_usec) / 1e3);
}

template <typename Number>
Number sumOver(const std::vector<pid_t>& pids, Number (*measure)(pid_t)) {
    return std::transform_reduce(pids.begin(), pids.end(), Number{}, std::plus<>(), measure);
}

} // namespace

Meter::Meter(const Settings& settings, const Request& request, pid_t host, bool hostWorks)
    : cpuLimitMs_(request.cpuMs), wallLimitMs_(request.wallMs),
      memoryLimitKb_(1024 * (mappedMb + settings.dataMb + settings.stackMb)), host_(host), hostWorks_(hostWorks),
      hostStartMs_(hostWorks ? cpuMsOf(host) : ownCpuMsOf(host)), spentBeforeMs_(hostWorks ? hostStartMs_ : 0) {}

void Meter::replaceHost(pid_t successor) {
    host_ = successor;
    spentBeforeMs_ = hostStartMs_;
}

void Meter::addExited(pid_t pid, const rusage& usage) {
    if (pid != host_ || hostWorks_) {
        exitedMs_ += milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime);
        peakKb_ = std::max(peakKb_, usage.ru_maxrss);
    }
}

int Meter::msToNextCheck() const {
    const std::chrono::duration<double, std::milli> since = Clock::now() - lastCheck_;
    // The next check comes sooner where the CPU time may run out before it.
    const double gapMs = std::clamp(cpuLimitMs_ - lastCpuMs_, shortestGapMs, checkEveryMs);
    return since.count() >= gapMs ? 0 : 1 + static_cast<int>(gapMs - since.count());
}

double Meter::cpuMs(const std::vector<pid_t>& workers) const {
    return std::max(0.0, exitedMs_ + sumOver(workers, cpuMsOf) - spentBeforeMs_);
}

/// RLIMIT_DATA binds each process alone; this binds them together.
bool Meter::overMemory(const std::vector<pid_t>& workers) const {
    return sumOver(workers, residentKbOf) > memoryLimitKb_ && sumOver(workers, proportionalKbOf) > memoryLimitKb_;
}

std::optional<Ending> Meter::check() {
    if (msToNextCheck() > 0) {
        return std::nullopt;
    }
    const auto now = Clock::now();
    const std::chrono::duration<double, std::milli> gap = now - std::exchange(lastCheck_, now);
    elapsedMs_ += std::min(gap.count(), longestGapMs);

    std::vector<pid_t> workers = livingDescendants();
    const double waitingMs = sumOver(workers, waitingMsOf) + waitingMsOf(getpid());
    excusedMs_ += lastWaitingMs_ ? std::max(0.0, waitingMs - *lastWaitingMs_) : elapsedMs_;
    excusedMs_ = std::min(excusedMs_, elapsedMs_);
    lastWaitingMs_ = waitingMs;
    if (!hostWorks_) {
        std::erase(workers, host_);
    }
    // One more than the worker may be the middle process of a double fork.
    forked_ = forked_ || workers.size() > 2;

    lastCpuMs_ = cpuMs(workers);
    if (lastCpuMs_ > cpuLimitMs_) {
        return Ending::cpu;
    }
    if (overMemory(workers)) {
        return Ending::memory;
    }
    if (elapsedMs_ - excusedMs_ > wallLimitMs_) {
        return Ending::wall;
    }
    if (elapsedMs_ > patienceMs + (patienceFactor * wallLimitMs_)) {
        // A crowd of processes can starve itself, and that is not the machine's fault.
        return forked_ ? Ending::wall : Ending::starved;
    }
    return std::nullopt;
}

void Meter::writeTo(RunResult& report) const {
    report.cpuMs = cpuMs(hostWorks_ ? std::vector{host_} : std::vector<pid_t>());
    report.peakKb = std::max(peakKb_, hostWorks_ ? peakKbOf(host_) : 0);
    const bool ranToItsEnd =
        report.ending == Ending::done || report.ending == Ending::exited || report.ending == Ending::signalled;
    if (ranToItsEnd && report.cpuMs > cpuLimitMs_) {
        report.ending = Ending::cpu;
    }
}

} // namespace stepjudge::grader
