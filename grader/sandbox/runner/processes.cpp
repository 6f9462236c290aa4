#include "grader/sandbox/runner/processes.hpp"

#include "grader/sandbox/empty_folder.hpp"
#include "support/descriptor.hpp"

#include <cstdlib>
#include <ctime>

namespace stepjudge::grader {
namespace {

std::string procPath(pid_t pid, const std::string& file) {
    return "/proc/" + std::to_string(pid) + "/" + file;
}

std::string procFile(pid_t pid, const std::string& name) {
    const Descriptor file(open(procPath(pid, name).c_str(), O_RDONLY | O_CLOEXEC));
    std::string text;
    while (file && file.readSome(text) > 0) {
    }
    return text;
}

/// The numbers at the start of a text.
std::vector<long long> numbersIn(const char* text) {
    std::vector<long long> numbers;
    for (char* end = nullptr;; text = end) {
        const long long number = std::strtoll(text, &end, 10);
        if (end == text) {
            return numbers;
        }
        numbers.push_back(number);
    }
}

long long numberAfter(const std::string& text, std::string_view label) {
    const std::size_t at = text.find(label);
    return at == std::string::npos ? 0 : std::strtoll(&text[at + label.size()], nullptr, 10);
}

struct Status {
    bool living = false;
    pid_t parent = 0;
    long long childTicks = 0;
};

Status statusOf(pid_t pid) {
    // The fields, numbered as in proc(5), follow the command's name, which may hold anything.
    const std::string text = procFile(pid, "stat");
    const std::size_t name = text.rfind(") ");
    const auto numbers = name == std::string::npos ? std::vector<long long>() : numbersIn(&text[name + 3]);
    const auto field = [&](std::size_t number) { return number - 4 < numbers.size() ? numbers[number - 4] : 0; };
    // A process whose first thread has ended shows as a zombie while the others run.
    const bool living = !numbers.empty() && (text[name + 2] != 'Z' || field(20) > 1);
    return {.living = living, .parent = static_cast<pid_t>(field(4)), .childTicks = field(16) + field(17)};
}

std::vector<std::string> threadsOf(pid_t pid) {
    return Listing(AT_FDCWD, procPath(pid, "task")).names();
}

std::vector<pid_t> everyProcess() {
    // This is asked after every request. Most of /proc's entries are no processes, and they come first, so each listing
    // begins at the last of them.
    static DIR* const folder = opendir("/proc");
    static long start = 0;
    std::vector<pid_t> found;
    if (folder == nullptr) {
        return found;
    }
    seekdir(folder, start);
    for (long place = start; const dirent* entry = readdir(folder); place = telldir(folder)) {
        if (const auto pid = static_cast<pid_t>(std::strtol(&entry->d_name[0], nullptr, 10)); pid > 0) {
            found.push_back(pid);
        } else if (found.empty()) {
            start = place;
        }
    }
    return found;
}

std::vector<pid_t> childrenOf(pid_t parent) {
    static const bool listed = access("/proc/thread-self/children", R_OK) == 0;
    std::vector<pid_t> children;
    if (listed) {
        for (const std::string& thread : threadsOf(parent)) {
            for (const long long child : numbersIn(procFile(parent, "task/" + thread + "/children").c_str())) {
                children.push_back(static_cast<pid_t>(child));
            }
        }
        return children;
    }
    children = everyProcess();
    std::erase_if(children, [&](pid_t pid) { return statusOf(pid).parent != parent; });
    return children;
}

} // namespace

std::vector<pid_t> livingDescendants(pid_t except) {
    // In a namespace of our own every process is a descendant, and one listing is quicker than a walk.
    if (getpid() == 1) {
        std::vector<pid_t> all = everyProcess();
        std::erase_if(all, [&](pid_t pid) { return pid == 1 || pid == except || !statusOf(pid).living; });
        return all;
    }
    std::vector<pid_t> found{getpid()};
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const pid_t child : childrenOf(found[i])) {
            if (statusOf(child).living) {
                found.push_back(child);
            }
        }
    }
    found.erase(found.begin());
    std::erase(found, except);
    return found;
}

double ownCpuMsOf(pid_t pid) {
    clockid_t clock = 0;
    timespec time{};
    if (pid == 0 || clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0) {
        return 0;
    }
    return (1e3 * static_cast<double>(time.tv_sec)) + (static_cast<double>(time.tv_nsec) / 1e6);
}

double cpuMsOf(pid_t pid) {
    return ownCpuMsOf(pid) +
           (1e3 * static_cast<double>(statusOf(pid).childTicks) / static_cast<double>(sysconf(_SC_CLK_TCK)));
}

double waitingMsOf(pid_t pid) {
    double total = 0;
    for (const std::string& thread : threadsOf(pid)) {
        total += static_cast<double>(numberAfter(procFile(pid, "task/" + thread + "/schedstat"), " ")) / 1e6;
    }
    return total;
}

long residentKbOf(pid_t pid) {
    return numberAfter(procFile(pid, "status"), "\nVmRSS:");
}

long peakKbOf(pid_t pid) {
    return numberAfter(procFile(pid, "status"), "\nVmHWM:");
}

long proportionalKbOf(pid_t pid) {
    const long share = numberAfter(procFile(pid, "smaps_rollup"), "\nPss:");
    return share > 0 ? share : residentKbOf(pid);
}

} // namespace stepjudge::grader
