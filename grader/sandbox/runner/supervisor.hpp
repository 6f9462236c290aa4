// Serves requests through a host, and leaves nothing of one request behind for the next.
#pragma once

#include "grader/sandbox/runner/host.hpp"
#include "grader/sandbox/runner/meter.hpp"
#include "grader/sandbox/runner/streams.hpp"

#include <map>

namespace stepjudge::grader {

class Supervisor {
public:
    Supervisor(Settings settings, const Descriptor& control);
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;
    ~Supervisor();

    /// Throws if the grader goes away meanwhile.
    RunResult serve(const Request& request);

private:
    /// One wait for the host: for it to be ready, or for its reply.
    struct Exchange {
        bool starting = false;
        std::string_view unsent;
        RunResult& report;
        Streams streams;
        Meter meter;
        std::map<pid_t, int> statuses;
        bool waited = false;
        pid_t worker = 0; ///< Of a forking host, once it has been named.
    };

    RunResult exchange(const Request& request, bool starting);
    void pump(Exchange& exchange);
    void findWorker(Exchange& exchange);
    bool read(Channel channel, Exchange& exchange);
    void reap(Exchange* exchange);
    bool hasEnded(Exchange& exchange) const;
    void endProcesses(bool sparingHost, Exchange* exchange);

    Settings settings_;
    int control_;
    Descriptor childSignals_;
    Host host_;
    bool hostLives_ = false;
};

} // namespace stepjudge::grader
