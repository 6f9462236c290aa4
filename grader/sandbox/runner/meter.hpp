// Measures one request against its limits.
//
// CPU time is that of every process that works on the request. Wall time leaves out the waits for a core, so that
// a busy machine changes no verdict; if those waits never end, the request is `starved`.
#pragma once

#include "grader/sandbox/wire.hpp"

#include <sys/resource.h>

#include <chrono>
#include <optional>

namespace stepjudge::grader {

class Meter {
public:
    /// `host` is the process that outlives the request, or 0. Its time counts only if `hostWorks`.
    Meter(const Settings& settings, const Request& request, pid_t host, bool hostWorks);

    /// The host has become the worker, so its time counts from the start of the request.
    void replaceHost(pid_t successor);

    void addExited(pid_t pid, const rusage& usage);

    /// Until the next `check` has something to do.
    [[nodiscard]] int msToNextCheck() const;

    /// The limit that has been passed, if any.
    std::optional<Ending> check();

    /// Once every process but the host has been waited for.
    void writeTo(RunResult& report) const;

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] double cpuMs(const std::vector<pid_t>& workers) const;
    [[nodiscard]] bool overMemory(const std::vector<pid_t>& workers) const;

    double cpuLimitMs_;
    double wallLimitMs_;
    long memoryLimitKb_;
    pid_t host_;
    bool hostWorks_;
    double hostStartMs_;
    double spentBeforeMs_; ///< By those that now work on the request.
    Clock::time_point lastCheck_ = Clock::now();
    double lastCpuMs_ = 0;
    double exitedMs_ = 0;
    long peakKb_ = 0;
    double elapsedMs_ = 0;
    double excusedMs_ = 0;
    std::optional<double> lastWaitingMs_;
    bool forked_ = false;
};

} // namespace stepjudge::grader
