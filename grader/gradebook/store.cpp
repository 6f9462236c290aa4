#include "grader/gradebook/store.hpp"

#include "grader/gradebook/migrations.hpp"
#include "support/descriptor.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <mutex>
#include <system_error>

namespace stepjudge::grader {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throwNoStore(const fs::path& file) {
    throw NoStore(
        fmt::format("there is no store at {}. `stepjudge grade` makes one; --db names another.", file.string()));
}

fs::path present(const fs::path& file, Store::Access access) {
    std::error_code error;
    if (fs::exists(file, error)) {
        // SQLite takes a file of one byte for an empty database, and would write over it.
        if (!fs::is_regular_file(file) || fs::file_size(file) == 1) {
            throw InputError(file.string() + " is not a stepjudge store; name another file with --db");
        }
        return file;
    }
    if (access != Store::Access::create) {
        throwNoStore(file);
    }
    // Not for all to read: it holds the seed, and a basic sandbox hides no files.
    if (!Descriptor(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0660))) {
        if (errno == ENOSPC || errno == EDQUOT) {
            throwSystemError("can't create the store " + file.string());
        }
        throw InputError(
            fmt::format("can't create the store {}: {}", file.string(), std::generic_category().message(errno)));
    }
    return file;
}

} // namespace

Store::Store(const fs::path& file, Access access) : file_(present(file, access)), database_(file_) {
    const int version = storeVersion(database_, file_, releasedMigrations().size());
    if (access != Access::create && version == 0) {
        throwNoStore(file_);
    }
    if (access != Access::existing && !database_.writable()) {
        throw GraderError(fmt::format("{} is read-only, so nothing can be stored in it. Give yourself write permission "
                                      "on the file and on its folder, or name a copy of it with --db.",
                                      file_.string()));
    }
    const bool older = version < std::ssize(releasedMigrations());
    if (access != Access::existing || older) {
        database_.checkIntegrity();
    }
    const bool onCopy = older && !database_.writable();
    if (onCopy) {
        database_.switchToCopy();
    }
    created_ = migrate(database_, file_, releasedMigrations()) == 0;
    if (access == Access::create) {
        // With a write-ahead log, readers and writers don't wait for each other. Without one, the store still works.
        database_.tryScript("PRAGMA journal_mode = WAL");
    }
    database_.script("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON");
    if (onCopy) {
        database_.script("PRAGMA query_only = ON");
    }
}

Store Store::temporary() {
    // Copying is quicker than making the tables anew.
    static const Database blank = [] {
        Database database;
        migrate(database, "", releasedMigrations());
        return database;
    }();
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    Store store(blank.copy());
    store.database_.script("PRAGMA foreign_keys = ON");
    return store;
}

} // namespace stepjudge::grader
