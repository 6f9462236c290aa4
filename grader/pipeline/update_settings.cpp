#include "grader/pipeline/update_settings.hpp"

#include "grader/gradebook/codec.hpp"

#include <fmt/core.h>

#include <random>

namespace stepjudge::grader {
namespace {

std::string randomSeed() {
    std::random_device device;
    return fmt::format("{:08x}{:08x}{:08x}", device(), device(), device());
}

std::string_view whatChanged(const CaseSet& before, const CaseSet& after) {
    if (before.seed != after.seed) {
        return "The seed has";
    }
    return before.limits == after.limits ? "The cases or their weights have" : "The limits have";
}

std::optional<Id> currentSetId(Store& store, const std::string& problem) {
    return store.database().findInteger("SELECT case_set_id FROM courses WHERE problem = ?", problem);
}

bool takeSameArguments(const Signature& before, const Signature& after) {
    return encodeSignature({.parameters = before.parameters, .tiles = before.tiles}) ==
           encodeSignature({.parameters = after.parameters, .tiles = after.tiles});
}

/// Reads the store, and writes nothing.
UpdatedSettings changedSettings(Store& store, const Problem& problem,
                                const std::function<void(ProblemSettings&)>& change, int jobs) {
    const std::string& name = problem.info.name;
    UpdatedSettings updated{.settings = findSettings(store, name).value_or(ProblemSettings{})};
    ProblemSettings& settings = updated.settings;
    if (!settings.added.empty() && !takeSameArguments(settings.problem.signature, problem.info.signature)) {
        throw InputError(fmt::format("the signature of {} has changed, and the cases added to {} no longer fit it. "
                                     "Give the problem another name, or use another store.",
                                     name, store.file().string()));
    }
    settings.problem = problem.info;
    settings.location = problem.shipped ? name : std::filesystem::canonical(problem.folder).string();
    const std::string drawn = settings.seed.empty() ? settings.seed = randomSeed() : "";
    change(settings);
    if (settings.seed == drawn && problem.info.parts.generator) {
        updated.notes.push_back(
            fmt::format("Drew a random seed for the secret cases of {}; the store keeps it.", name));
    }
    updated.set = caseSetFor(problem, settings, jobs);
    return updated;
}

} // namespace

UpdatedSettings updateSettings(Store& store, const Problem& problem,
                               const std::function<void(ProblemSettings&)>& change, int jobs) {
    const std::string& name = problem.info.name;
    while (true) {
        const std::optional<Id> before = currentSetId(store, name);
        UpdatedSettings updated = changedSettings(store, problem, change, jobs);
        Transaction transaction(store.database());
        if (currentSetId(store, name) != before) {
            continue;
        }
        saveSettings(store, updated.settings, updated.set);
        if (before && *before != updated.set.id) {
            updated.notes.push_back(
                fmt::format("{} changed: this starts a new case set for {}. Earlier results are kept.",
                            whatChanged(*loadCaseSet(store, *before), updated.set), name));
        }
        transaction.commit();
        return updated;
    }
}

} // namespace stepjudge::grader
