// What the kernel says of the runner's descendants. A process that is gone reads as zeros.
#pragma once

#include "support/namespaces.hpp"

#include <sys/types.h>

#include <string>
#include <vector>

namespace stepjudge::grader {

/// Those that have not exited, but for one.
std::vector<pid_t> livingDescendants(pid_t except = 0);

double ownCpuMsOf(pid_t pid);

/// Its own, and that of the children that it has waited for.
double cpuMsOf(pid_t pid);

/// How long its threads have waited for a core.
double waitingMsOf(pid_t pid);

long residentKbOf(pid_t pid);
long peakKbOf(pid_t pid);

/// Resident memory with shared pages divided among their users. Slower to read.
long proportionalKbOf(pid_t pid);

} // namespace stepjudge::grader
