// Runs a program on one case after another. The program is a shared object, which each forked worker loads for
// itself: its globals start afresh, while the standard library is loaded only once.
#include "answer.hpp"
#include "channel.hpp"
#include "ending.hpp"
#include "probe.hpp"

#include <array>
#include <cstdlib>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <list>
#include <sys/mman.h>
#include <sys/wait.h>
#include <vector>

namespace stepjudge::cpp {
namespace {

using Value = StepjudgeValue;

/// A request's arguments, and the storage that they point into.
class Arguments {
public:
    explicit Arguments(std::string_view request) : words_(request) {
        while (!words_.empty()) {
            values_.push_back(read(takeWord(words_)));
        }
    }

    [[nodiscard]] const Value* values() const { return values_.data(); }

private:
    Value read(std::string_view type) {
        const auto word = takeWord(words_);
        if (type == "string") {
            const auto& text = texts_.emplace_back(decodeText(word));
            return {0, text.data(), nullptr, text.size()};
        }
        const auto number = std::stoll(std::string(word));
        if (type == "int") {
            return {number, nullptr, nullptr, 0};
        }
        type.remove_suffix(std::string_view("[]").size());
        auto& items = lists_.emplace_back(static_cast<std::size_t>(number));
        for (auto& item : items) {
            item = read(type);
        }
        return {0, nullptr, items.data(), items.size()};
    }

    std::string_view words_;
    std::vector<Value> values_;
    std::list<std::string> texts_;
    std::list<std::vector<Value>> lists_;
};

/// The size of the program's global and static variables.
std::size_t staticBytes(const char* program) {
    const int file = open(program, O_RDONLY);
    ElfW(Ehdr) header{};
    const bool readable = read(file, &header, sizeof header) == sizeof header;
    std::size_t total = 0;
    for (std::size_t index = 0; readable && index < header.e_phnum; ++index) {
        ElfW(Phdr) segment{};
        const auto offset = static_cast<off_t>(header.e_phoff + (index * sizeof segment));
        if (pread(file, &segment, sizeof segment, offset) > 0 && (segment.p_flags & PF_W) != 0) {
            total += segment.p_memsz;
        }
    }
    close(file);
    return total;
}

/// dlopen maps variables over a range that it has reserved, and the kernel doesn't hold that to RLIMIT_DATA.
bool hasRoomFor(std::size_t bytes) {
    void* trial = mmap(nullptr, bytes + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return trial != MAP_FAILED && munmap(trial, bytes + 1) == 0;
}

template <class Function>
Function* load(const char* program, const char* name) {
    if (!hasRoomFor(staticBytes(program))) {
        fail("memory", sentence("cpp.large_statics"));
    }
    void* library = dlopen(program, RTLD_LAZY);
    void* entry = library != nullptr ? dlsym(library, name) : nullptr;
    if (entry == nullptr) {
        const char* reason = dlerror();
        fail("error", reason != nullptr ? reason : sentence("cpp.not_loaded"));
    }
    return reinterpret_cast<Function*>(entry);
}

void announceCall(bool followed) {
    flushOutput();
    send(Channel::output, "\n@call\n");
    if (followed) {
        probe::start();
    }
}

[[noreturn]] void callSolution(const char* program, std::string_view request, bool followed) {
    const Arguments arguments(request);
    auto* const call = load<void(const Value*, const StepjudgeAnswer*)>(program, "stepjudgeCall");
    announceCall(followed);
    errno = 0;
    call(arguments.values(), &answerReceiver());
    replyWithAnswer();
}

/// The constructors of its globals are a part of such a program, and may read and print.
[[noreturn]] void runMain(const char* program, bool followed) {
    announceCall(followed);
    auto* const run = load<int(int, char**)>(program, "stepjudgeRunMain");
    std::string name = "solution";
    std::array<char*, 2> words{name.data(), nullptr};
    errno = 0;
    std::exit(run(1, words.data()));
}

[[noreturn]] void work(const char* program, std::string_view request) {
    beginWork();
    close(static_cast<int>(Channel::requests));
    auto rest = request;
    const bool onlyWarns = takeWord(rest) == "warnings";
    if (readsInput()) {
        runMain(program, !onlyWarns);
    }
    callSolution(program, onlyWarns ? rest : request, !onlyWarns);
}

/// Forks twice, so that the runner inherits the worker. False if the machine refuses either process.
bool startWorker(const char* program, std::string_view request) {
    // The middle process borrows our memory while we wait, and only the worker gets a copy of it.
    const pid_t middle = vfork();
    if (middle == 0) {
        const pid_t worker = fork();
        if (worker == 0) {
            work(program, request);
        }
        _exit(worker < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    int status = 0;
    return middle > 0 && waitpid(middle, &status, 0) > 0 && (!WIFEXITED(status) || WEXITSTATUS(status) == 0);
}

void serve(const char* program) {
    catchFailures();
    send(Channel::replies, "ready\n");
    for (std::string request; receive(request);) {
        if (!startWorker(program, request)) {
            send(Channel::replies, "fault\n");
            return;
        }
    }
}

} // namespace
} // namespace stepjudge::cpp

int main(int argc, char** argv) {
    if (argc != 2) {
        return EXIT_FAILURE;
    }
    stepjudge::cpp::serve(argv[1]);
}
