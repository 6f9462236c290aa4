#include "ending.hpp"

#include "channel.hpp"
#include "probe.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <iostream>
#include <sys/resource.h>

namespace stepjudge::cpp {

[[noreturn]] void onMissingReturn(const SourceLocation* function) asm("__ubsan_handle_missing_return");

namespace {

/// The heap may be full or damaged by the time of the reply, so it is put together on the stack, and
/// its sentences are written out with their marks, as `sentence` would give them.
using Line = std::array<char, 512>;

struct Worker {
    pid_t pid = 0;
    std::uintptr_t stackEnd = 0;
    bool flushing = false;
    std::string_view reply;
    std::array<char, 1 << 16> signalStack{};
};

Worker& worker() {
    static Worker state;
    return state;
}

[[noreturn]] void sendReply() {
    if (getpid() == worker().pid) {
        send(Channel::replies, worker().reply);
    }
    _exit(0);
}

bool overflowsStack(const void* address) {
    constexpr std::uintptr_t margin = 1 << 21;
    return std::uintptr_t(address) - (worker().stackEnd - margin) < 2 * margin;
}

void onSignal(int signal, siginfo_t* info, void* /*context*/) {
    const bool allocationFailed = errno == ENOMEM;
    if (worker().flushing) {
        sendReply();
    }
    if (signal == SIGSEGV && overflowsStack(info->si_addr)) {
        fail("error", "\2cpp.stack_overflow\3");
    }
    switch (signal) {
    case SIGSEGV:
    case SIGBUS:
        if (allocationFailed) {
            fail("memory", "\2cpp.null_allocation\3");
        }
        fail("error", "\2cpp.segmentation_fault\3");
    case SIGFPE:
        fail("error", "\2cpp.division\3");
    case SIGABRT:
        fail("error", "\2cpp.aborted\3");
    default:
        fail("error", "\2cpp.illegal_instruction\3");
    }
}

[[noreturn]] void failWithException(const char* what) {
    const char* mangled = abi::__cxa_current_exception_type()->name();
    const char* name = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
    Line text{};
    std::snprintf(text.data(), text.size(), "\2cpp.uncaught\3%s%s%s", name != nullptr ? name : mangled,
                  *what != 0 ? ": " : "", what);
    fail("error", text.data());
}

[[noreturn]] void onTerminate() {
    if (abi::__cxa_current_exception_type() == nullptr) {
        fail("error", "\2cpp.terminate\3");
    }
    try {
        throw;
    } catch (const std::bad_array_new_length&) {
        failWithException("\2cpp.bad_size\3");
    } catch (const std::bad_alloc&) {
        fail("memory", "std::bad_alloc");
    } catch (const std::exception& error) {
        failWithException(error.what());
    } catch (const char* text) {
        failWithException(text);
    } catch (...) {
        failWithException("");
    }
}

void onExit(int status, void* /*unused*/) {
    if (!readsInput()) {
        fail("error", "\2cpp.exited\3");
    }
    constexpr int statusBits = 0xFF;
    finish("exit", std::to_string(status & statusBits));
}

} // namespace

void catchFailures() {
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    worker().stackEnd = std::uintptr_t(&stack) - stack.rlim_cur;

    stack_t spare{};
    spare.ss_sp = worker().signalStack.data();
    spare.ss_size = worker().signalStack.size();
    sigaltstack(&spare, nullptr);
    struct sigaction action{};
    action.sa_sigaction = onSignal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGILL, SIGTRAP}) {
        sigaction(signal, &action, nullptr);
    }
    std::set_terminate(onTerminate);
    // This makes the probe's objects, and finds the library's functions, once for all the workers.
    probe::line();
    probe::flush();
    flushOutput();
}

void beginWork() {
    worker().pid = getpid();
    send(Channel::replies, "pid " + std::to_string(worker().pid) + "\n");
    // exit() destroys the program's objects and then comes here, before it destroys the probe's, which exist already.
    on_exit(onExit, nullptr);
}

void flushOutput() {
    std::cout.flush();
    std::clog.flush();
    std::fflush(nullptr);
}

void finish(std::string_view head, std::string_view text) {
    Line reply{};
    std::size_t size = 0;
    for (const auto part : {head, std::string_view(" "), text}) {
        for (const char letter : part.substr(0, reply.size() - size - 2)) {
            reply.at(size++) = letter == '\n' || letter == '\r' ? ' ' : letter;
        }
    }
    reply.at(size) = '\n';
    finishWithLine({reply.data(), size + 1});
}

void finishWithLine(std::string_view line) {
    worker().reply = line;
    // If flushing crashes too, the handler sends the reply as it stands.
    worker().flushing = true;
    probe::flush();
    flushOutput();
    sendReply();
}

void onMissingReturn(const SourceLocation* function) {
    probe::reportStop();
    finish("error " + std::to_string(function->studentLine()), sentence("cause.missing_return"));
}

void fail(std::string_view kind, std::string_view text) {
    Line head{};
    std::snprintf(head.data(), head.size(), "%.*s %d", static_cast<int>(kind.size()), kind.data(), probe::reportStop());
    const auto [function, callerLine] = probe::call();
    if (kind != "error" || callerLine == 0 || std::string_view(function) == "solution") {
        finish(head.data(), text);
    }
    constexpr std::size_t longestText = 320;
    Line placed{};
    std::snprintf(placed.data(), placed.size(), "%.*s\2cause.in_helper\37function\37%.100s\37caller\37%d\3",
                  static_cast<int>(std::min(text.size(), longestText)), text.data(), function, callerLine);
    finish(head.data(), placed.data());
}

} // namespace stepjudge::cpp
