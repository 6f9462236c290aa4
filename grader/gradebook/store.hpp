// The SQLite file that holds a class: its traces, and the gradebook's tables.
//
// Its format is PRAGMA user_version, and migrations/ takes any earlier format to the current one. A file that is not
// a store, is from a newer release or is damaged is refused before anything is written to it.
#pragma once

#include "support/error.hpp"
#include "traces/trace_store.hpp"

namespace stepjudge::grader {

/// There is no file, or only an empty one.
struct NoStore : InputError {
    using InputError::InputError;
};

class Store {
public:
    /// `existing` also opens a read-only file. The other two are for a command that must write, and check first that
    /// the file is writable and sound.
    enum class Access { existing, change, create };

    /// Throws InputError if the file is missing (unless it may be created), is no store, or is too new.
    Store(const std::filesystem::path& file, Access access);

    /// An empty store that has no file, and goes with the object.
    static Store temporary();

    /// Whether this object made the store.
    [[nodiscard]] bool created() const { return created_; }
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    Database& database() { return database_; }

private:
    explicit Store(Database database) : database_(std::move(database)) {}

    std::filesystem::path file_;
    Database database_;
    bool created_ = false;
};

} // namespace stepjudge::grader
