// A built program that can be called on any arguments, each time from a fresh state.
#pragma once

#include "grader/judge/verdict.hpp"
#include "grader/sandbox/limits.hpp"
#include "traces/arguments.hpp"

namespace stepjudge::grader {

struct Source {
    std::string language;
    std::string text; ///< UTF-8 with LF line ends.
};

enum class Secrecy { open, secret };

/// Lines of a source file, from 1, both ends included.
struct LineRange {
    int first = 0;
    int last = 0;
    friend bool operator==(const LineRange&, const LineRange&) = default;
};

enum class Construct { loop, function, test, statement };
constexpr auto enumNames(Construct) {
    return std::array{"loop", "function", "test", "statement"};
}

/// A part of the student's file. A test is an `if` or a comparison.
struct SourceBlock {
    Construct kind = Construct::loop;
    LineRange lines;
};

struct Call {
    Outcome outcome;
    Printed printed;
    std::string declared; ///< The event lines that it printed during the call.
    bool declaredCut = false;
    std::string probe; ///< What the probe reported; only a traced build has one.
    bool probeCut = false;
    /// Standard output alone, without event lines, to `largestText` bytes: of a program that reads standard input, or
    /// where the options ask for it. Untrusted, and perhaps not UTF-8.
    std::string output;
    bool outputCut = false;
    /// A fault that a traced run noticed and went on from, such as an index out of range, whatever the outcome.
    Message warning;
    std::optional<int> warningLine;
};

struct CallOptions {
    Secrecy secrecy = Secrecy::open;
    int cpuMs = 0; ///< A shorter limit for this call, with the wall time in proportion; 0 is the program's own.
    bool keepsOutput = false; ///< Fills Call::output for a function too.
    bool onlyWarns = false;   ///< Of a traced build that checks indexes: it need not follow the variables.
    friend bool operator==(const CallOptions&, const CallOptions&) = default;
};

/// An interface, so that searching, shrinking and observing can be tested on plain functions. Not for two threads.
class Program {
public:
    Program() = default;
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    virtual ~Program() = default;

    /// Whatever the program does is in the outcome. Throws GraderError only if the machine fails.
    /// An open call never shares a sandbox with an earlier secret one; going back costs a new sandbox.
    virtual Call call(const Arguments& arguments, const CallOptions& options) = 0;
};

} // namespace stepjudge::grader
