// A SQLite connection, statements and transactions that release what they hold. Every failure is a GraderError.
// A connection serves one thread at a time.
#pragma once

#include "support/namespaces.hpp"

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace stepjudge::support {

struct Blob {
    std::string_view bytes;
};

class Statement {
public:
    Statement(sqlite3* connection, std::string_view sql);

    /// Starts the statement anew with these values for ?1, ?2, ... They are copied.
    template <typename... Values>
    Statement& with(const Values&... values) {
        reset();
        [[maybe_unused]] int index = 0;
        (bind(++index, values), ...);
        return *this;
    }

    /// Moves to the next row; false past the last.
    bool next();
    /// Runs the statement to its end.
    void run();

    [[nodiscard]] bool isNull(int column) const;
    [[nodiscard]] bool isInteger(int column) const;
    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] int small(int column) const { return static_cast<int>(integer(column)); }
    [[nodiscard]] double real(int column) const;
    /// Text or a blob; "" for NULL.
    [[nodiscard]] std::string text(int column) const;
    [[nodiscard]] std::optional<std::int64_t> integerOrNull(int column) const {
        return isNull(column) ? std::nullopt : std::optional(integer(column));
    }

    // For statements whose values are not known when compiling.
    void reset();
    /// Takes the value from a column of another statement's row.
    void bind(int index, const Statement& row, int column);
    void bind(int index, std::nullopt_t);
    void bind(int index, double value);
    void bind(int index, std::string_view value);
    void bind(int index, Blob value);
    template <std::integral Integer>
    void bind(int index, Integer value) {
        bindInteger(index, static_cast<std::int64_t>(value));
    }
    template <typename Value>
    void bind(int index, const std::optional<Value>& value) {
        value ? bind(index, *value) : bind(index, std::nullopt);
    }

private:
    void check(int status) const;
    void bindInteger(int index, std::int64_t value);

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

class Database {
public:
    /// The file must exist; an empty one is an empty database.
    explicit Database(const std::filesystem::path& file);

    /// An empty one that is private, and goes with this object.
    Database();

    /// Whether the file and its folder can be written to.
    [[nodiscard]] bool writable() const { return writable_; }

    /// It is private, and goes with the object.
    [[nodiscard]] Database copy() const;

    /// From here on, the connection works on such a copy, and the file is left alone.
    void switchToCopy() { connection_ = std::move(copy().connection_); }

    /// Reads every page. Throws GraderError, with the remedy, if the file is damaged.
    void checkIntegrity();

    /// Runs a script without parameters.
    void script(const std::string& sql);
    /// The same, for a script that may fail without harm.
    bool tryScript(const std::string& sql) noexcept;

    Statement prepare(std::string_view sql) { return {connection_.get(), sql}; }

    template <typename... Values>
    Statement query(std::string_view sql, const Values&... values) {
        Statement statement = prepare(sql);
        statement.with(values...);
        return statement;
    }

    template <typename... Values>
    void run(std::string_view sql, const Values&... values) {
        query(sql, values...).run();
    }

    /// The first column of the first row, if there is one and it is not NULL.
    template <typename... Values>
    std::optional<std::int64_t> findInteger(std::string_view sql, const Values&... values) {
        Statement statement = query(sql, values...);
        return statement.next() ? statement.integerOrNull(0) : std::nullopt;
    }

    /// Runs an INSERT and returns the new row's id.
    template <typename... Values>
    std::int64_t insert(std::string_view sql, const Values&... values) {
        run(sql, values...);
        return lastId();
    }

    /// The id of the row with a content key.
    std::optional<std::int64_t> idOf(std::string_view table, std::string_view key) {
        return findInteger("SELECT id FROM " + std::string(table) + " WHERE key = ?", key);
    }

    /// The same, adding the row if it is new. `values` are its columns after id and key.
    template <typename... Values>
    std::int64_t intern(std::string_view table, std::string_view key, const Values&... values) {
        if (const auto known = idOf(table, key)) {
            return *known;
        }
        std::string sql = "INSERT INTO " + std::string(table) + " VALUES (NULL, ?";
        for (std::size_t i = 0; i < sizeof...(values); ++i) {
            sql += ", ?";
        }
        return insert(sql + ")", key, values...);
    }

    [[nodiscard]] bool inTransaction() const;

    /// Of the row that was inserted last.
    [[nodiscard]] std::int64_t lastId() const;

private:
    bool writable_ = false;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

/// Rolls back unless committed. Inside another transaction it does nothing, and the outer one decides.
class Transaction {
public:
    enum class Kind { read, write };

    explicit Transaction(Database& database, Kind kind = Kind::write);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    void commit();

private:
    Database* database_; ///< Null once there is nothing left to end.
};

} // namespace stepjudge::support
