#include "grader/sandbox/runner/supervisor.hpp"

#include "grader/sandbox/empty_folder.hpp"
#include "grader/sandbox/runner/processes.hpp"

#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <system_error>

namespace stepjudge::grader {
namespace {

constexpr std::array outwardChannels{output_channel, error_channel, reply_channel, data_channel};
constexpr int startCpuMs = 5000;
constexpr int startWallMs = 15'000;
/// Enough to empty the largest pipe, and no more: a host's leftover thread may write for ever.
constexpr int drainReads = 32;
constexpr int firstWaitMs = 3;

Descriptor watchChildren() {
    sigset_t signals{};
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    return Descriptor(signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC));
}

bool endsWithLine(const std::string& reply, const std::string& line) {
    return reply == line || reply.ends_with("\n" + line);
}

} // namespace

Supervisor::Supervisor(Settings settings, const Descriptor& control)
    : settings_(std::move(settings)), control_(control.get()), childSignals_(watchChildren()) {}

Supervisor::~Supervisor() {
    endProcesses(false, nullptr);
}

RunResult Supervisor::serve(const Request& request) {
    reap(nullptr);
    if (!hostLives_) {
        try {
            host_ = startHost(settings_);
            hostLives_ = true;
        } catch (const std::system_error& error) {
            return {.ending = Ending::failed, .output = {.bytes = error.what()}};
        }
        if (settings_.lifetime != Lifetime::process) {
            RunResult start = exchange({.cpuMs = startCpuMs, .wallMs = startWallMs}, true);
            if (start.ending != Ending::done) {
                return start;
            }
        }
    }
    try {
        giveInput(host_, request, settings_.workFolder);
    } catch (const std::system_error& error) {
        return {.ending = Ending::failed, .output = {.bytes = error.what()}};
    }
    RunResult report = exchange(request, false);
    report.ready = true;
    emptyFolder(settings_.workFolder);
    return report;
}

RunResult Supervisor::exchange(const Request& request, bool starting) {
    const bool lasting = !starting && settings_.lifetime != Lifetime::process;
    const std::string line = starting ? "" : request.line + "\n";
    RunResult report;
    Exchange current{
        .starting = starting,
        .unsent = line,
        .report = report,
        .streams = Streams(report, request),
        .meter = Meter(settings_, request, lasting ? host_.pid : 0, lasting && settings_.lifetime == Lifetime::shared)};
    bool orderly = true;
    while (!hasEnded(current)) {
        if (const auto passed = report.reply.cut ? Ending::flooded : current.meter.check()) {
            report.ending = *passed;
            orderly = false;
            break;
        }
        pump(current);
    }
    if (!starting || report.ending != Ending::done) {
        // A forking host outlives even a worker that had to be stopped, unless it never named one.
        endProcesses(hostLives_ && current.unsent.empty() && (orderly || current.worker != 0), &current);
    }
    for (const Channel channel : outwardChannels) {
        for (int reads = 0; reads < drainReads && read(channel, current); ++reads) {
        }
    }
    current.streams.finish();
    current.meter.writeTo(report);
    return report;
}

/// Waits until something happens or a check is due, and deals with it.
void Supervisor::pump(Exchange& exchange) {
    const Descriptor& requests = host_.pipes[request_channel];
    if (!exchange.unsent.empty()) {
        const ssize_t sent = write(requests.get(), exchange.unsent.data(), exchange.unsent.size());
        if (sent >= 0 || errno != EAGAIN) {
            exchange.unsent.remove_prefix(sent < 0 ? exchange.unsent.size() : static_cast<std::size_t>(sent));
        }
    }
    std::vector<pollfd> waits{{.fd = control_, .events = POLLIN},
                              {.fd = childSignals_.get(), .events = POLLIN},
                              {.fd = exchange.unsent.empty() ? -1 : requests.get(), .events = POLLOUT}};
    const std::size_t firstChannel = waits.size();
    for (const Channel channel : outwardChannels) {
        waits.push_back({.fd = host_.pipes.at(channel).get(), .events = POLLIN});
    }
    if (!std::exchange(exchange.waited, true) && exchange.unsent.empty()) {
        // Most cases end within moments, and waking for each thing that they write would take a good part of those. So
        // the first wait is for the end alone.
        pollfd end = waits[1];
        end.fd = settings_.lifetime == Lifetime::shared ? host_.pipes[reply_channel].get() : end.fd;
        poll(&end, 1, firstWaitMs);
    }
    poll(waits.data(), waits.size(), exchange.meter.msToNextCheck());
    if (waits[0].revents != 0) {
        throw std::runtime_error("the grader has gone");
    }
    for (std::size_t i = 0; i < outwardChannels.size(); ++i) {
        if (waits[firstChannel + i].revents != 0) {
            read(outwardChannels.at(i), exchange);
        }
    }
    if (waits[1].revents != 0) {
        std::string signals;
        childSignals_.readSome(signals);
        reap(&exchange);
    }
}

/// The first line of a forking host's reply is `pid WORKER`, or else `pid HOST SUCCESSOR`, where 0 is none.
void Supervisor::findWorker(Exchange& exchange) {
    const std::string& reply = exchange.report.reply.bytes;
    if (settings_.lifetime != Lifetime::fork || exchange.starting || exchange.worker != 0 ||
        !reply.starts_with("pid ") || reply.find('\n') == std::string::npos) {
        return;
    }
    char* rest = nullptr;
    exchange.worker = static_cast<pid_t>(std::strtol(&reply[4], &rest, 10));
    if (exchange.worker == host_.pid && *rest == ' ') {
        host_.pid = static_cast<pid_t>(std::strtol(rest, nullptr, 10));
        hostLives_ = host_.pid > 0;
        exchange.meter.replaceHost(host_.pid);
    }
}

bool Supervisor::read(Channel channel, Exchange& exchange) {
    Descriptor& pipe = host_.pipes.at(channel);
    std::string bytes;
    const ssize_t count = pipe ? pipe.readSome(bytes) : -1;
    if (count == 0) {
        pipe = Descriptor();
    }
    exchange.streams.add(channel, bytes);
    findWorker(exchange);
    return count > 0;
}

void Supervisor::reap(Exchange* exchange) {
    int status = 0;
    rusage usage{};
    pid_t pid = 0;
    while ((pid = wait4(-1, &status, WNOHANG | __WALL, &usage)) > 0) {
        if (exchange != nullptr) {
            if (pid == host_.pid) {
                read(reply_channel, *exchange); // It may have named a successor.
            }
            exchange->statuses[pid] = status;
            exchange->meter.addExited(pid, usage);
        }
        hostLives_ = hostLives_ && pid != host_.pid;
    }
    // With no child left there is no host, even if a worker has ended its successor and waited for it.
    hostLives_ = hostLives_ && pid == 0;
}

/// Sets the report's ending once the host has come to one by itself.
bool Supervisor::hasEnded(Exchange& exchange) const {
    RunResult& report = exchange.report;
    const bool said = exchange.starting
                          ? endsWithLine(report.reply.bytes, "ready\n")
                          : settings_.lifetime == Lifetime::shared && endsWithLine(report.reply.bytes, "done\n");
    if (said) {
        report.ending = Ending::done;
        return true;
    }
    const auto exited = exchange.statuses.find(exchange.worker != 0 ? exchange.worker : host_.pid);
    if (exited == exchange.statuses.end()) {
        return false;
    }
    report.ending = WIFEXITED(exited->second) ? Ending::exited : Ending::signalled;
    report.code = WIFEXITED(exited->second) ? WEXITSTATUS(exited->second) : WTERMSIG(exited->second);
    return true;
}

void Supervisor::endProcesses(bool sparingHost, Exchange* exchange) {
    // A process that forks and exits in a loop can outrun any list. The first process of a namespace can end them all.
    for (int pass = 0;; ++pass) {
        if (getpid() == 1 && (!sparingHost || pass > 50)) {
            kill(-1, SIGKILL);
        }
        const std::vector<pid_t> others = livingDescendants(sparingHost ? host_.pid : 0);
        for (const pid_t pid : others) {
            kill(pid, SIGKILL);
        }
        reap(exchange);
        if (others.empty() && (sparingHost || !hostLives_)) {
            return;
        }
        usleep(pass < 10 ? 100 : 2000);
    }
}

} // namespace stepjudge::grader
