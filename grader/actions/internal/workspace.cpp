#include "grader/actions/internal/workspace.hpp"

#include "grader/sandbox/machine.hpp"
#include "support/coded_error.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stepjudge::grader {

namespace fs = std::filesystem;

std::shared_ptr<Workspace> makeWorkspace(WorkspaceOptions options) {
    return std::make_shared<Workspace>(std::move(options));
}

Workspace::Workspace(WorkspaceOptions options) : options_(std::move(options)), builder_(options_.isolation) {
    builder_.hide(fs::absolute(options_.store));
    builder_.onPreparing([this](const Language& language) {
        notify(fmt::format("Setting up {}; this happens once for each toolchain.", language.title));
    });
}

void Workspace::notify(const std::vector<std::string>& lines) const {
    std::ranges::for_each(lines, options_.notify);
}

void Workspace::checkSandbox() {
    builder_.checkSandbox();
    if (const auto warning = addressRandomisationWarning()) {
        notify(*warning);
    }
}

Store Workspace::openStore(Store::Access access) const {
    Store store(options_.store, access);
    if (store.created()) {
        notify("Created the store " + store.file().string());
    }
    return store;
}

std::shared_ptr<Store> Workspace::borrowStore() {
    const auto giveBack = [this](Store* borrowed) {
        constexpr std::size_t mostIdle = 8;
        std::unique_ptr<Store> store(borrowed);
        if (const std::scoped_lock lock(idleMutex_); idleStores_.size() < mostIdle) {
            idleStores_.push_back(std::move(store));
        }
    };
    std::unique_ptr<Store> store;
    if (const std::scoped_lock lock(idleMutex_); !idleStores_.empty()) {
        store = std::move(idleStores_.back());
        idleStores_.pop_back();
    }
    if (!store) {
        store = std::make_unique<Store>(openStore());
    }
    return {store.release(), giveBack};
}

std::optional<Store> Workspace::presentStore() const {
    try {
        return openStore();
    } catch (const NoStore&) {
        return std::nullopt;
    }
}

ProblemSettings Workspace::settings(Store& store, const std::string& typed) {
    if (auto found = findSettings(store, typed)) {
        return std::move(*found);
    }
    const fs::path folder = fs::weakly_canonical(fs::absolute(typed) / "");
    const std::vector<std::string> names = storedProblems(store);
    std::string listed;
    for (const std::string& name : names) {
        auto found = findSettings(store, name);
        if (found && fs::path(found->location) / "" == folder / "") {
            return std::move(*found);
        }
        listed += (listed.empty() ? " It has: " : ", ") + name;
    }
    if (fs::is_directory(folder)) {
        if (auto found = findSettings(store, loadProblem(typed, builder_).info.name)) {
            return std::move(*found);
        }
    }
    throw InputError(fmt::format("nothing of '{}' is in {}.{}{} `stepjudge grade {} PATH` grades a class.", typed,
                                 store.file().string(), didYouMean(typed, names), listed.empty() ? "" : listed + ".",
                                 typed));
}

Problem Workspace::problem(const std::string& typed) {
    std::string location = typed;
    std::error_code absent;
    if (auto store = isProblemFolder(typed) ? std::nullopt : presentStore()) {
        const auto found = findSettings(*store, typed);
        const std::vector<std::string> shipped = shippedProblems();
        // A store may come from another machine, where the course's copy of a shipped problem lay elsewhere.
        if (found && (fs::exists(found->location, absent) || std::ranges::count(shipped, typed) == 0)) {
            location = found->location;
        }
    }
    Problem loaded = loadProblem(location, builder_);
    builder_.hide(loaded.folder);
    return loaded;
}

const Case& caseNamed(std::span<const Case> cases, const std::string& name) {
    const auto found = std::ranges::find(cases, name, &Case::name);
    if (found == cases.end()) {
        std::vector<std::string> names;
        std::ranges::transform(cases, std::back_inserter(names), &Case::name);
        throw InputError(fmt::format("there is no case '{}'.{} `stepjudge cases PROBLEM` lists them.", name,
                                     didYouMean(name, names)));
    }
    return *found;
}

const Case& visibleCaseNamed(std::span<const Case> cases, const std::string& name) {
    const Case& found = caseNamed(cases, name);
    if (found.withheld) {
        throw InputError(fmt::format("{} is a secret case; --reveal shows it", name));
    }
    return found;
}

void Workspace::notifyOfStaleGrades(Store& store, const std::string& problem) const {
    if (const int stale = countStaleGrades(store, problem); stale > 0) {
        notify(fmt::format("Students graded on an earlier case set: {}. `stepjudge grade {}` brings them up to date.",
                           stale, problem));
    }
}

Arguments argumentsIn(const Problem& problem, const InputFile& file) {
    try {
        return parseInput(problem, file.bytes);
    } catch (const InputError& error) {
        throw CodedError(Message(file.name.empty() ? "" : file.name + ": ") + messageOf(error));
    }
}

} // namespace stepjudge::grader
