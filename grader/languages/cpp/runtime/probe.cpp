#include "probe.hpp"

#include "report.hpp"
#include "watch.hpp"

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <pthread.h>
#include <sys/time.h>

namespace stepjudge::cpp::probe {
namespace {

using stepjudge_hooks::Token;

/// The variables that are in scope, the innermost last.
class Scopes {
public:
    /// The program's other threads aren't followed.
    [[nodiscard]] bool onMainThread() const { return pthread_equal(pthread_self(), mainThread_) != 0; }

    /// The line that is running, or 0.
    [[nodiscard]] int line() const { return line_; }

    [[nodiscard]] Call call() const { return call_; }

    void ran(int line) {
        line_ = line;
        report().ran(line);
    }

    void enter(const Token* token, const char* function, int line) {
        if (function != nullptr) {
            callers_.push_back({token, line_, call_});
            if (std::strcmp(function, call_.function) != 0) {
                call_ = {function, callers_.size() > 1 ? line_ : 0};
            }
        }
        report().enter(token, function == nullptr, line);
        report().ran(line);
    }

    /// What goes wrong after a call has returned is the caller's doing.
    void leave(const Token* token) {
        report().leave(token);
        if (!callers_.empty() && callers_.back().token == token) {
            line_ = callers_.back().line != 0 ? callers_.back().line : line_;
            call_ = callers_.back().call;
            callers_.pop_back();
        }
    }

    void start() {
        started_ = true;
        for (auto& entry : entries_) {
            entry.watch.refresh(entry.line);
        }
    }

    void tick(int line) {
        if (isReporting()) {
            for (auto& entry : entries_) {
                entry.watch.refresh(line);
            }
        }
    }

    void add(const Token* token, Site site, View view) {
        if (view.isRecord()) {
            addFields(token, site, view);
        } else if ((view.isContainer() || (view.isInteger() && site.counter)) && !announce(site, view) &&
                   entries_.size() < mostWatches) {
            entries_.push_back({token, site.line, Watch(site.name, view)});
            if (isReporting()) {
                entries_.back().watch.refresh(site.line);
            }
        }
    }

    void release(const Token* token) {
        while (!entries_.empty() && entries_.back().token == token) {
            entries_.pop_back();
        }
    }

private:
    /// Each tick reads them all, so a deep recursion's inner variables are left out.
    static constexpr std::size_t mostWatches = 128;

    struct Entry {
        const Token* token;
        int line;
        Watch watch;
    };

    /// What was running when a call began.
    struct Caller {
        const Token* token; ///< That of the call.
        int line;
        Call call;
    };

    [[nodiscard]] bool isReporting() const { return started_ && !report().isCut(); }

    void addFields(const Token* token, Site site, View record) {
        record.forEachPart(0, [&](Site field, View value) {
            add(token, {site.line, field.name != nullptr ? field.name : site.name, field.counter}, value);
        });
    }

    /// False if no variable holds it yet.
    bool announce(Site site, View view) {
        for (auto& entry : entries_) {
            if (entry.watch.follows(view)) {
                entry.watch.announce(site.line, site.name);
                return true;
            }
        }
        return false;
    }

    std::vector<Entry> entries_;
    std::vector<Caller> callers_;
    Call call_; ///< Kept off the heap, which a program that crashes may have damaged.
    pthread_t mainThread_ = pthread_self();
    bool started_ = false;
    volatile int line_ = 0;
};

Scopes& scopes() {
    static Scopes instance;
    return instance;
}

void setTimer(long milliseconds, long repeatMicroseconds) {
    const itimerval timer{{0, repeatMicroseconds}, {milliseconds / 1000, milliseconds % 1000 * 1000}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

/// The timer repeats until it finds the report between two lines.
void onTimeUp(int /*signal*/) {
    if (!report().isWriting()) {
        setTimer(0, 0);
        reportStop();
    }
}

} // namespace

void start() {
    if (const char* limit = std::getenv("STEPJUDGE_PROBE_MS"); limit != nullptr) {
        constexpr long repeatMicroseconds = 1000;
        std::signal(SIGPROF, onTimeUp);
        setTimer(std::strtol(limit, nullptr, 10), repeatMicroseconds);
    }
    scopes().start();
}

int line() {
    return scopes().line();
}

Call call() {
    return scopes().call();
}

int reportStop() {
    const int line = scopes().line();
    if (line != 0) {
        report().stopAt(line);
    }
    return line;
}

void flush() {
    setTimer(0, 0);
    report().flush();
}

} // namespace stepjudge::cpp::probe

using stepjudge::cpp::probe::report;
using stepjudge::cpp::probe::scopes;

void stepjudgeRan(int line) {
    if (scopes().onMainThread()) {
        scopes().ran(line);
    }
}

void stepjudgeEnter(const StepjudgeToken* token, const char* function, int line) {
    if (scopes().onMainThread()) {
        scopes().enter(token, function, line);
    }
}

void stepjudgeNextPass(int line) {
    if (scopes().onMainThread()) {
        report().nextPass();
        scopes().ran(line);
    }
}

void stepjudgeLeave(const StepjudgeToken* token) {
    if (scopes().onMainThread()) {
        scopes().leave(token);
    }
}

void stepjudgeTick(int line) {
    if (scopes().onMainThread()) {
        scopes().tick(line);
    }
}

void stepjudgeRelease(const StepjudgeToken* token) {
    if (scopes().onMainThread()) {
        scopes().release(token);
    }
}

void stepjudge_hooks::watchValue(const Token* token, Site site, const void* value, const Type& type) {
    if (scopes().onMainThread()) {
        scopes().add(token, site, {static_cast<const char*>(value), &type});
    }
}

void stepjudge_hooks::watchArray(const Token* token, Site site, const void* first, const Type& type,
                                 unsigned long whole, unsigned long row, unsigned long cell) {
    const Type* inner = &type;
    for (const auto size : {cell, row, whole}) {
        if (size != 0) {
            inner = &stepjudge::cpp::probe::keep({Kind::array, size, type.flat, nullptr, inner});
        }
    }
    if (whole != 0 && scopes().onMainThread()) {
        scopes().add(token, site, {static_cast<const char*>(first), inner});
    }
}
