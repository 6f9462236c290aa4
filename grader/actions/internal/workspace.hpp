// What the actions share: the store, the builder, and the look-ups of what a user names.
#pragma once

#include "grader/actions/workspace.hpp"
#include "grader/gradebook/gradebook.hpp"
#include "grader/judge/builder.hpp"
#include "grader/problem/problem.hpp"

#include <mutex>

namespace stepjudge::grader {

class Workspace {
public:
    explicit Workspace(WorkspaceOptions options);

    void notify(std::string_view line) const { options_.notify(line); }
    void notify(const std::vector<std::string>& lines) const;

    [[nodiscard]] Isolation isolation() const { return options_.isolation; }
    Builder& builder() { return builder_; }

    /// Throws GraderError, with the remedy, unless a sandbox starts here. Says so if verdicts may vary on this machine.
    void checkSandbox();

    /// A new connection, so that actions may run on several threads. Says so if it creates the store.
    [[nodiscard]] Store openStore(Store::Access access = Store::Access::existing) const;

    /// A connection that is used again once it is given up, for a question that a server is asked all the time. Opening
    /// a store takes many times as long as answering one.
    [[nodiscard]] std::shared_ptr<Store> borrowStore();

    /// Nothing if no store has been made yet.
    [[nodiscard]] std::optional<Store> presentStore() const;

    /// Loads PROBLEM, and hides its folder from the sandboxes.
    Problem problem(const std::string& typed);

    /// The stored settings that PROBLEM means, even if its folder is gone.
    ProblemSettings settings(Store& store, const std::string& typed);

    /// Says so if some students' grades are from an earlier case set.
    void notifyOfStaleGrades(Store& store, const std::string& problem) const;

private:
    WorkspaceOptions options_;
    Builder builder_;
    std::mutex idleMutex_;
    std::vector<std::unique_ptr<Store>> idleStores_;
};

/// Throws InputError, with a suggestion, if there is none of that name.
const Case& caseNamed(std::span<const Case> cases, const std::string& name);

/// The same, and also if it is withheld from the audience.
const Case& visibleCaseNamed(std::span<const Case> cases, const std::string& name);

/// Throws InputError, naming the file, unless it holds a legal input.
Arguments argumentsIn(const Problem& problem, const InputFile& file);

} // namespace stepjudge::grader
