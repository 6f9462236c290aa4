#include "headers.hpp"

#include "../runtime/channel.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace stepjudge::cpp {
namespace {

constexpr auto wholeLibrary = "bits/stdc++.h";

/// Largest first. All but the last bring std::vector and std::string.
std::vector<Words> headerSets() {
    return {{wholeLibrary},
            {"iostream", "queue"},
            {"vector", "iostream", "algorithm"},
            {"vector", "iostream"},
            {"vector", "string", "algorithm"},
            {"vector", "string"},
            {"iostream"}};
}

/// g++ instantiates the templates that a precompiled header uses anew for each source, and these parts of the library
/// take much of that time. Defining their include guards leaves them out.
constexpr std::array omittedParts{
    "CHARCONV", "CODECVT", "CONDITION_VARIABLE", "FILESYSTEM", "FUTURE",  "MEMORY_RESOURCE",
    "RANDOM",   "REGEX",   "SHARED_MUTEX",       "THREAD",     "VALARRAY"};

/// Every name that those parts declare in `std` holds one of these, and so does that of every other header that needs
/// them. A source that has none can neither use such a name nor clash with it.
constexpr std::string_view wordsOfOmittedParts =
    "chars_format from_chars to_chars codecvt consume_header generate_header little_endian condition_variable "
    "cv_status filesystem async future launch packaged_task promise memory_resource pmr _distribution _engine "
    "generate_canonical knuth_b minstd_rand mt19937 random_device ranlux seed_seq regex cmatch smatch match_results "
    "sub_match shared_lock shared_mutex shared_timed_mutex thread valarray indirect_array mask_array slice "
    "experimental/ ext/random extc++ throw_allocator";

std::string fileOf(std::size_t set, Mode mode) {
    return (mode == Mode::plain ? "headers" : "traced_headers") + std::to_string(set) + ".hpp";
}

void skipPast(std::string_view& text, std::string_view end) {
    const auto at = text.find(end);
    text.remove_prefix(at == std::string_view::npos ? text.size() : at + end.size());
}

/// Skips blanks and then `token`, if that is what follows.
bool take(std::string_view& text, std::string_view token) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
    const bool found = text.starts_with(token);
    text.remove_prefix(found ? token.size() : 0);
    return found;
}

/// The standard headers that are included before anything that could change their meaning. Visual C++'s usual
/// directives mean nothing to g++.
std::set<std::string> leadingIncludes(std::string_view text) {
    std::set<std::string> headers;
    while (true) {
        if (take(text, "//") || take(text, "#define _CRT_SECURE_NO_WARNINGS") || take(text, "#pragma warning")) {
            skipPast(text, "\n");
        } else if (take(text, "/*")) {
            skipPast(text, "*/");
        } else if (take(text, "#") && take(text, "include") && (take(text, "<") || take(text, "\""))) {
            const auto name = text.substr(0, text.find_first_of(">\""));
            headers.emplace(name);
            text.remove_prefix(std::min(text.size(), name.size() + 1));
        } else {
            return headers;
        }
    }
}

} // namespace

std::vector<PrecompiledHeader> precompiledHeaders(Mode mode) {
    const auto own = [](const std::string& name) { return "#include \"runtime/" + name + "\"\n"; };
    const auto sets = headerSets();
    std::vector<PrecompiledHeader> headers;
    for (const auto& set : sets) {
        std::string text = mode == Mode::traced ? own("checks.hpp") : "";
        if (set.front() == wholeLibrary) {
            for (const std::string part : omittedParts) {
                text += "#define _GLIBCXX_" + part + " 1\n";
            }
        }
        for (const auto& header : set) {
            text += "#include <" + header + ">\n";
        }
        if (set != sets.back()) {
            text += own("usual_arguments.hpp") + (mode == Mode::traced ? own("probe_containers.hpp") : "");
        }
        headers.push_back({fileOf(headers.size(), mode), text});
    }
    return headers;
}

std::string precompiledHeaderFor(std::string_view source, Mode mode) {
    auto included = leadingIncludes(source);
    for (auto words = wordsOfOmittedParts; !words.empty();) {
        if (contains(source, takeWord(words))) {
            included.erase(wholeLibrary);
        }
    }
    const auto sets = headerSets();
    for (std::size_t set = 0; set < sets.size(); ++set) {
        if (std::ranges::all_of(sets[set], [&](const auto& header) { return included.contains(header); })) {
            return fileOf(set, mode);
        }
    }
    return {};
}

} // namespace stepjudge::cpp
