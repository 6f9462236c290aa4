// Each language's real builder and harness, on what the shipped problems' cases don't reach.
#include "grader/judge/builder.hpp"
#include "support/files.hpp"
#include "support/sentences.hpp"
#include "tests/helpers/catch.hpp"
#include "traces/standard_io.hpp"

namespace stepjudge::grader {
namespace {

using Table = std::vector<std::vector<std::string>>;

Source fixture(const Language& language, const std::string& name) {
    const std::filesystem::path folder = "tests/fixtures/answers"; // The tests run at the top of the source tree.
    return {.language = language.name, .text = readFile(folder / (name + language.extensions.front()))};
}

Signature rawInput(ArgumentType returns) {
    return {.parameters = {{"input", ArgumentType::string}}, .returns = returns, .style = Style::standard_input};
}

std::unique_ptr<Program> built(const Source& source, const Signature& signature, BuildMode mode = BuildMode::plain) {
    static Builder builder(Isolation::full);
    Build build = builder.build(source, signature, {}, mode);
    INFO(source.language << ": " << english(build.message));
    REQUIRE(build.program);
    return std::move(build.program);
}

TEST_CASE("a table of any strings goes in and comes back") {
    const Signature signature{.parameters = {{"cells", ArgumentType::table}}, .returns = ArgumentType::table};
    for (const Language& language : languages()) {
        const Outcome outcome = built(fixture(language, "table"), signature)
                                    ->call({Table{{"", "a b"}, {"\"\\\n", "블록\u2028"}}}, {})
                                    .outcome;
        INFO(language.name << ": " << english(outcome.message));
        CHECK(outcome.answer == valueFromText(R"([["\"\\\n","블록\u2028"],["","a b"]])"));
    }
}

TEST_CASE("a starter builds, and returns the problem's type") {
    const Signature signature{.parameters = {{"moves", ArgumentType::grid}}, .returns = ArgumentType::integers};
    for (const Language& language : languages()) {
        const Source starter{.language = language.name, .text = starterFor(language, signature)};
        const Outcome outcome = built(starter, signature)->call({std::vector<std::vector<int>>{{1}}}, {}).outcome;
        INFO(language.name << ": " << english(outcome.message));
        CHECK(outcome.answer == Value(Value::List{}));
    }
}

TEST_CASE("input and output may be as large as the limit, and each case has only its own") {
    const std::string line = std::string(1023, 'x') + "\n";
    std::string large;
    while (large.size() < largestText) {
        large += line;
    }
    for (const Language& language : languages()) {
        INFO(language.name);
        const auto program = built(fixture(language, "echo"), rawInput(ArgumentType::string));
        CHECK(bool(program->call({large}, {}).output == large));
        CHECK(program->call({large + "x"}, {}).outcome.message.has("output.too_large"));
        const Call small = program->call({std::string("@round\n블록\n")}, {});
        CHECK(small.outcome.answer == Value(std::string("블록")));
        CHECK(small.declared == "@round\n");
    }
}

TEST_CASE("a traced C++ program warns of an index out of range, and goes on") {
    const auto program =
        built(fixture(requireLanguage("cpp"), "stray-index"), rawInput(ArgumentType::integer), BuildMode::traced);
    CHECK(program->call({std::string("0")}, {}).warning.empty());
    for (const auto& [kind, line, code] :
         {std::tuple(1, 11, "cause.index_out_of_range"), std::tuple(2, 12, "cause.index_out_of_range"),
          std::tuple(3, 14, "cause.empty_container")}) {
        const Call call = program->call({std::to_string(kind)}, {});
        CHECK(call.outcome.answer == kind);
        CHECK(call.warningLine == line);
        CHECK(call.warning.has(code));
        CHECK(program->call({std::to_string(kind)}, {.onlyWarns = true}).warningLine == line);
    }
}

} // namespace
} // namespace stepjudge::grader
