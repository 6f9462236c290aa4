#include "grader/gradebook/store.hpp"

#include "grader/gradebook/migrations.hpp"
#include "support/files.hpp"
#include "tests/helpers/catch.hpp"
#include "tests/helpers/temporary.hpp"

namespace stepjudge::grader {
namespace {

using Catch::Matchers::ContainsSubstring;

Trace oneSquare() {
    return {.start = Board::ofLetters({"BC", //
                                       "AA", //
                                       "AA"}),
            .rounds = {Round::of({Event::detect({{1, 0}, {1, 1}, {2, 0}, {2, 1}}), Event::remove({{1, 0}, {1, 1}}),
                                  Event::remove({{2, 0}, {2, 1}}), Event::drop({0, 0}, {2, 0}, 'B'),
                                  Event::drop({0, 1}, {2, 1}, 'C')}),
                       {}},
            .answer = 4};
}

TEST_CASE("a temporary store begins empty, whatever another holds") {
    Store first = Store::temporary();
    const auto id = saveTrace(first.database(), "game", oneSquare());
    CHECK(loadTrace(first.database(), id));
    CHECK_FALSE(loadTrace(Store::temporary().database(), id));
}

TEST_CASE("a trace comes back from the store as it went in, empty rounds too") {
    const TestFolder folder;
    const Trace numbers{.start = Board::ofNumbers({{0, 7}}),
                        .rounds = {{}, Round::of({Event::drop({-1, 0}, {0, 0}, -1)})}};
    const Round named{.steps = {{.name = "spread", .events = {Event::set({0, 0}, 1000)}},
                                {.name = "rest"},
                                {.name = "spread", .events = {Event::set({0, 1}, -3)}}}};
    const Trace steps{.start = Board::ofNumbers({{0, 7}}),
                      .rounds = {named},
                      .answer = Value(Value::List{Value(8), Value(std::string("8"))})};
    for (const Trace& trace : {oneSquare(), numbers, steps}) {
        const auto id = saveTrace(Store(folder / "a.db", Store::Access::create).database(), "game", trace);
        const auto stored = loadTrace(Store(folder / "a.db", Store::Access::existing).database(), id);
        REQUIRE(stored);
        CHECK(stored->trace == trace);
    }
    CHECK(boardsOf(oneSquare()).back() == Board::ofLetters({"..", "..", "BC"}));
}

TEST_CASE("equal traces are stored once, and any difference makes another") {
    const TestFolder folder;
    Store store(folder / "a.db", Store::Access::create);
    const auto id = saveTrace(store.database(), "game", oneSquare());
    CHECK(saveTrace(store.database(), "game", oneSquare()) == id);
    CHECK(store.database().findInteger("SELECT count(*) FROM events") == 10);

    Trace otherAnswer = oneSquare();
    otherAnswer.answer = 5;
    Trace otherDrop = oneSquare();
    otherDrop.rounds[0].steps.back().events.back().to = {1, 1};
    CHECK(saveTrace(store.database(), "game", otherAnswer) != id);
    CHECK(saveTrace(store.database(), "game", otherDrop) != id);
    CHECK(saveTrace(store.database(), "other game", oneSquare()) != id);
}

TEST_CASE("the events view has a row a cell, with the tile as it is written") {
    const TestFolder folder;
    Store store(folder / "a.db", Store::Access::create);
    saveTrace(store.database(), "game", oneSquare());
    Statement row =
        store.database().query("SELECT round, seq, row, col, to_row, to_col, value FROM events WHERE kind = 'drop'");
    REQUIRE(row.next());
    CHECK(std::vector{row.small(0), row.small(1), row.small(2), row.small(3), row.small(4), row.small(5)} ==
          std::vector{1, 4, 0, 0, 2, 0});
    CHECK(row.text(6) == "B");
}

TEST_CASE("events that contradict their board are found") {
    Trace trace = oneSquare();
    CHECK_FALSE(findContradiction(trace));
    trace.rounds[1].add(Event::remove({{0, 1}}));
    CHECK(findContradiction(trace) == "round 2, remove: row 0, column 1 is empty");
}

TEST_CASE("a file that is no store of ours is refused and left untouched") {
    const TestFolder folder;
    const auto file = folder / "odd ?#% name.db";
    std::string complaint = "not a stepjudge store";
    SECTION("text") {
        writeFile(file, "Student,Score\n3143,100\n");
    }
    SECTION("a single byte") {
        writeFile(file, "\n");
    }
    SECTION("another program's database") {
        writeFile(file, "");
        Database(file).script("CREATE TABLE notes (text); PRAGMA user_version = 1");
    }
    SECTION("a newer version") {
        Store(file, Store::Access::create).database().script("PRAGMA user_version = 999");
        complaint = "newer stepjudge";
    }
    const std::string before = readFile(file);
    CHECK_THROWS_WITH(Store(file, Store::Access::create), ContainsSubstring(complaint));
    CHECK_THROWS_AS(Store(file, Store::Access::existing), InputError);
    CHECK(readFile(file) == before);
}

TEST_CASE("reading never creates a store") {
    const TestFolder folder;
    CHECK_THROWS_AS(Store(folder / "a.db", Store::Access::existing), NoStore);
    CHECK_FALSE(std::filesystem::exists(folder / "a.db"));
}

TEST_CASE("a later version's migrations run once, and all or none") {
    const TestFolder folder;
    Store store(folder / "a.db", Store::Access::create);
    const auto id = saveTrace(store.database(), "game", oneSquare());
    Database& database = store.database();
    const auto released = releasedMigrations();
    std::vector<const char*> scripts(released.begin(), released.end());
    scripts.insert(scripts.end(), {"CREATE TABLE later AS SELECT id FROM traces", "NOT SQL"});

    CHECK_THROWS_AS(migrate(database, "a.db", scripts), GraderError);
    CHECK(database.findInteger("PRAGMA user_version") == std::ssize(released));

    scripts.pop_back();
    CHECK(migrate(database, "a.db", scripts) == std::ssize(released));
    CHECK(migrate(database, "a.db", scripts) == std::ssize(scripts));
    CHECK(database.findInteger("SELECT id FROM later") == id);
}

} // namespace
} // namespace stepjudge::grader
