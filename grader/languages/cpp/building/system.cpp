#include "system.hpp"

#include "../runtime/channel.hpp"

#include <array>
#include <fcntl.h>
#include <fstream>
#include <spawn.h>
#include <sstream>
#include <sys/wait.h>
#include <system_error>

namespace stepjudge::cpp {
namespace {

pid_t spawn(Words& command, int output) {
    std::vector<char*> arguments;
    for (auto& word : command) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    for (const auto channel : {Channel::requests, Channel::replies, Channel::data}) {
        posix_spawn_file_actions_addclose(&actions, static_cast<int>(channel));
    }
    pid_t child = 0;
    const int error = posix_spawn(&child, arguments.front(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "can't start " + command.front());
    }
    return child;
}

std::string drain(int descriptor) {
    constexpr std::size_t kept = 1 << 20; // Room for nm's whole list of the symbols of libstdc++.
    std::string text;
    std::array<char, 1 << 14> buffer{};
    for (ssize_t count = 0; (count = read(descriptor, buffer.data(), buffer.size())) > 0;) {
        if (text.size() < kept) {
            text.append(buffer.data(), static_cast<std::size_t>(count));
        }
    }
    return text;
}

} // namespace

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::vector<std::string_view> linesOf(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
    }
    return lines;
}

std::string readFile(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::system_error(errno, std::generic_category(), "can't read " + path);
    }
    std::ostringstream content;
    content << file.rdbuf();
    return std::move(content).str();
}

void writeFile(const std::string& path, std::string_view content) {
    std::ofstream file(path, std::ios::binary);
    if (!(file << content << std::flush)) {
        throw std::system_error(errno, std::generic_category(), "can't write " + path);
    }
}

Finished execute(Words command) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw std::system_error(errno, std::generic_category(), "can't make a pipe");
    }
    const pid_t child = spawn(command, ends[1]);
    close(ends[1]);
    auto output = drain(ends[0]);
    close(ends[0]);
    int status = 0;
    waitpid(child, &status, 0);
    return {status == 0, std::move(output)};
}

} // namespace stepjudge::cpp
