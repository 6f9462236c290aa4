#include "support/database.hpp"

#include "support/error.hpp"

#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

namespace stepjudge::support {
namespace {

namespace fs = std::filesystem;

constexpr int busyTimeoutMs = 120'000;

std::string fileOf(sqlite3* connection) {
    const char* name = sqlite3_db_filename(connection, "main");
    return name == nullptr || *name == '\0' ? "the store" : name;
}

[[noreturn]] void failAsDamaged(const std::string& file, std::string_view detail) {
    throw GraderError(
        fmt::format("{0} is damaged ({1}). Go back to a backup, or grade the class again into a new store with --db. "
                    "`sqlite3 {0} .recover | sqlite3 recovered.db` saves what can still be read.",
                    file, detail));
}

[[noreturn]] void fail(sqlite3* connection) {
    const std::string file = fileOf(connection);
    const std::string cause = sqlite3_errmsg(connection);
    switch (sqlite3_errcode(connection)) {
    case SQLITE_NOTADB:
        throw InputError(file + " is not a stepjudge store; name another file with --db");
    case SQLITE_CORRUPT:
        failAsDamaged(file, cause);
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        throw GraderError(fmt::format("{} can't be written ({}). Give yourself write permission on the file and on "
                                      "its folder, or copy it somewhere else and name the copy with --db.",
                                      file, cause));
    case SQLITE_BUSY:
        throw GraderError(fmt::format("{} has been locked by another program for {} s. Close that program, and run "
                                      "the command again.",
                                      file, busyTimeoutMs / 1000));
    case SQLITE_FULL:
    case SQLITE_IOERR:
        throw GraderError(
            fmt::format("{}: {}. If the disk is full, or a quota or `ulimit -f` is reached, make room and "
                        "run the command again; what was stored before is safe.",
                        file, cause));
    default:
        throw GraderError(file + ": " + cause);
    }
}

bool canWrite(const fs::path& file) {
    const fs::path path = fs::weakly_canonical(fs::absolute(file));
    return access(path.parent_path().c_str(), W_OK) == 0 && access(path.c_str(), W_OK) == 0;
}

/// A store in a read-only place can't have a write-ahead log beside it, and SQLite reads it only if told so.
std::string uriOf(const fs::path& file) {
    const fs::path path = fs::weakly_canonical(fs::absolute(file));
    std::string uri = "file://";
    for (const char letter : path.string()) {
        const bool special = letter == '%' || letter == '?' || letter == '#';
        uri += special ? fmt::format("%{:02x}", static_cast<int>(letter)) : std::string(1, letter);
    }
    return !canWrite(path) && !fs::exists(path.string() + "-wal") ? uri + "?immutable=1" : uri;
}

} // namespace

Statement::Statement(sqlite3* connection, std::string_view sql) : statement_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v2(connection, sql.data(), static_cast<int>(sql.size()), &prepared, nullptr) != SQLITE_OK) {
        fail(connection);
    }
    statement_.reset(prepared);
}

void Statement::check(int status) const {
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE) {
        fail(sqlite3_db_handle(statement_.get()));
    }
}

bool Statement::next() {
    const int status = sqlite3_step(statement_.get());
    check(status);
    return status == SQLITE_ROW;
}

void Statement::run() {
    while (next()) {
    }
}

void Statement::reset() {
    sqlite3_reset(statement_.get());
}

bool Statement::isNull(int column) const {
    return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

bool Statement::isInteger(int column) const {
    return sqlite3_column_type(statement_.get(), column) == SQLITE_INTEGER;
}

std::int64_t Statement::integer(int column) const {
    return sqlite3_column_int64(statement_.get(), column);
}

double Statement::real(int column) const {
    return sqlite3_column_double(statement_.get(), column);
}

std::string Statement::text(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
    return bytes == nullptr ? std::string() : std::string(bytes, sqlite3_column_bytes(statement_.get(), column));
}

void Statement::bindInteger(int index, std::int64_t value) {
    check(sqlite3_bind_int64(statement_.get(), index, value));
}

void Statement::bind(int index, std::nullopt_t /*null*/) {
    check(sqlite3_bind_null(statement_.get(), index));
}

void Statement::bind(int index, double value) {
    check(sqlite3_bind_double(statement_.get(), index, value));
}

void Statement::bind(int index, std::string_view value) {
    check(sqlite3_bind_text64(statement_.get(), index, value.empty() ? "" : value.data(), value.size(),
                              SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(int index, Blob value) {
    check(sqlite3_bind_blob64(statement_.get(), index, value.bytes.empty() ? "" : value.bytes.data(),
                              value.bytes.size(), SQLITE_TRANSIENT));
}

void Statement::bind(int index, const Statement& row, int column) {
    check(sqlite3_bind_value(statement_.get(), index, sqlite3_column_value(row.statement_.get(), column)));
}

Database::Database(const fs::path& file) : writable_(canWrite(file)), connection_(nullptr, sqlite3_close_v2) {
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(uriOf(file).c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, nullptr);
    connection_.reset(opened);
    if (status != SQLITE_OK) {
        throw InputError(fmt::format("can't open {}: {}", file.string(), sqlite3_errstr(status)));
    }
    sqlite3_busy_timeout(opened, busyTimeoutMs);
}

Database::Database() : writable_(true), connection_(nullptr, sqlite3_close_v2) {
    sqlite3* opened = nullptr;
    sqlite3_open("", &opened);
    connection_.reset(opened);
}

Database Database::copy() const {
    Database made;
    sqlite3_backup* backup = sqlite3_backup_init(made.connection_.get(), "main", connection_.get(), "main");
    if (backup != nullptr) {
        sqlite3_backup_step(backup, -1);
    }
    if (backup == nullptr || sqlite3_backup_finish(backup) != SQLITE_OK) {
        fail(made.connection_.get());
    }
    return made;
}

void Database::checkIntegrity() {
    Statement row = query("PRAGMA quick_check(1)");
    if (row.next() && row.text(0) != "ok") {
        const std::string detail = row.text(0);
        failAsDamaged(fileOf(connection_.get()), detail.substr(detail.rfind('\n') + 1));
    }
}

bool Database::tryScript(const std::string& sql) noexcept {
    return sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK;
}

void Database::script(const std::string& sql) {
    if (!tryScript(sql)) {
        fail(connection_.get());
    }
}

bool Database::inTransaction() const {
    return sqlite3_get_autocommit(connection_.get()) == 0;
}

std::int64_t Database::lastId() const {
    return sqlite3_last_insert_rowid(connection_.get());
}

Transaction::Transaction(Database& database, Kind kind) : database_(database.inTransaction() ? nullptr : &database) {
    if (database_ != nullptr) {
        database.script(kind == Kind::write ? "BEGIN IMMEDIATE" : "BEGIN");
    }
}

Transaction::~Transaction() {
    if (database_ != nullptr) {
        database_->tryScript("ROLLBACK");
    }
}

void Transaction::commit() {
    if (database_ != nullptr) {
        database_->script("COMMIT");
        database_ = nullptr;
    }
}

} // namespace stepjudge::support
