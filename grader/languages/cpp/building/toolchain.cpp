#include "toolchain.hpp"

#include "headers.hpp"
#include "symbols.hpp"

#include <filesystem>
#include <stdexcept>

namespace stepjudge::cpp {
namespace {

/// Files that `prepare` leaves in the prepared folder. The first two hold flags.
constexpr auto linkerFile = "/linker";
constexpr auto zeroingFile = "/zeroing";
constexpr auto symbolsFile = "/library_symbols";
constexpr auto argumentsFile = "/usual_arguments.o";

/// A precompiled header is valid only under the flags that it was made with.
Words codeFlags(const Toolchain& toolchain, Mode mode) {
    const Words common{"-fPIC",
                       "-fvisibility=hidden",
                       "-fstack-clash-protection",
                       "-fsigned-char",
                       "-pipe",
                       "-w",
                       "-fdiagnostics-plain-output",
                       "-fmax-errors=5"};
    // Without the check, the optimiser lets a function that lacks its `return` run on into whatever follows it.
    const Words dialect = toolchain.dialect == Dialect::cpp ? Words{"-std=gnu++17", "-fsanitize=return"}
                                                            : Words{"-xc", "-std=gnu17", "-fgnu89-inline"};
    // A traced program runs on small inputs, so it is not worth optimising.
    const Words purpose = mode == Mode::plain
                              ? Words{"-O1"}
                              : Words{"-O0", "-fsanitize=bounds", "@" + toolchain.languageFolder + zeroingFile};
    return common + dialect + purpose;
}

void require(const Finished& finished) {
    if (!finished.succeeded) {
        throw std::runtime_error(finished.output);
    }
}

/// Keeps in `file` the first of the choices with which the compiler's command succeeds.
void pickFlags(const Toolchain& toolchain, const char* file, const Words& choices, const Words& command) {
    const auto path = toolchain.languageFolder + file;
    Finished finished;
    for (std::size_t i = 0; i < choices.size() && !finished.succeeded; ++i) {
        writeFile(path, choices[i]);
        finished = execute(Words{toolchain.compiler, "@" + path} + command);
    }
    require(finished);
}

/// Compiles the templates that the headers of runtime/ otherwise declare as `extern`.
void instantiate(const Toolchain& toolchain, const Words& headers, const Words& flags, const std::string& object) {
    std::string text = "#define STEPJUDGE_EXTERN\n";
    for (const auto& header : headers) {
        text += "#include \"" + toolchain.languageFolder + "/runtime/" + header + "\"\n";
    }
    writeFile(sourceFile, text);
    require(execute(Words{toolchain.compiler} + flags + Words{"-c", sourceFile, "-o", object}));
}

/// As one unit, since the standard headers take most of the time.
void compileHarness(const Toolchain& toolchain, const std::string& object) {
    std::string unit;
    for (const auto& entry : std::filesystem::directory_iterator(toolchain.languageFolder + "/runtime")) {
        if (entry.path().extension() == ".cpp") {
            unit += "#include \"" + entry.path().string() + "\"\n";
        }
    }
    writeFile(sourceFile, unit);
    require(execute({toolchain.compiler, "-std=c++20", "-O2", "-pipe", "-pthread", "-c", sourceFile, "-o", object}));
}

void linkHarness(const Toolchain& toolchain, const Words& objects, const std::string& name) {
    require(execute(Words{toolchain.compiler, "-rdynamic", "-Wl,-z,now", "-pthread"} + objects +
                    Words{"-o", toolchain.languageFolder + "/" + name, "-ldl"}));
}

void precompileHeaders(const Toolchain& toolchain, Mode mode) {
    for (const auto& [name, text] : precompiledHeaders(mode)) {
        const auto file = toolchain.languageFolder + "/" + name;
        writeFile(file, text);
        require(execute(Words{toolchain.compiler, "-x", "c++-header", file, "-o", file + ".gch"} +
                        codeFlags(toolchain, mode)));
    }
}

} // namespace

void Toolchain::prepare() const {
    writeFile(sourceFile, "int* allocate() { return new int; }");
    // The optimiser mostly takes a variable that was never set for 0, and a traced run should end as the graded one
    // did.
    pickFlags(*this, zeroingFile, {"-ftrivial-auto-var-init=zero", "-w"},
              {"-fPIC", "-c", sourceFile, "-o", objectFile});
    // The last linker, which every machine has, takes five times as long.
    pickFlags(
        *this, linkerFile,
        {"-fuse-ld=gold", "-fuse-ld=lld -Wl,--threads=1", "-fuse-ld=mold -Wl,--no-threads,--no-fork", "-fuse-ld=bfd"},
        {"-shared", objectFile, "-o", programFile});
    writeFile(languageFolder + symbolsFile, listLibrarySymbols(compiler));
    compileHarness(*this, "harness.o");
    linkHarness(*this, {"harness.o"}, "harness");
    if (dialect == Dialect::cpp) {
        instantiate(*this, {"usual_arguments.hpp"}, codeFlags(*this, Mode::plain), languageFolder + argumentsFile);
        instantiate(*this, {"checks.hpp", "probe_containers.hpp"}, {"-std=gnu++17", "-O1", "-pipe", "-fsigned-char"},
                    "containers.o");
        linkHarness(*this, {"containers.o", "harness.o"}, "traced_harness");
        precompileHeaders(*this, Mode::plain);
        precompileHeaders(*this, Mode::traced);
    }
}

Words Toolchain::flagsFor(std::string_view source, Mode mode) const {
    auto flags = codeFlags(*this, mode);
    const auto include = [&](const std::string& name) {
        flags = flags + Words{"-include", languageFolder + "/" + name};
    };
    if (dialect == Dialect::cpp) {
        if (const auto header = precompiledHeaderFor(source, mode); !header.empty()) {
            include(header);
        }
        include("runtime/prelude.h");
    }
    if (mode == Mode::traced && dialect == Dialect::cpp) {
        include("runtime/checks.hpp");
        include("runtime/hooks.hpp");
    } else if (mode == Mode::traced) {
        include("runtime/probe_c.h");
    }
    return flags;
}

std::string Toolchain::preprocess(std::string_view text) const {
    constexpr auto expandedFile = "solution.ii";
    writeFile(sourceFile, text);
    const auto finished =
        execute(Words{compiler} + codeFlags(*this, Mode::plain) + Words{"-E", "-dD", sourceFile, "-o", expandedFile});
    return finished.succeeded ? readFile(expandedFile) : "";
}

Finished Toolchain::compile(std::string_view text, const Words& flags) const {
    writeFile(sourceFile, text);
    return execute(Words{compiler} + flags + Words{"-c", sourceFile, "-o", objectFile});
}

Finished Toolchain::link(Mode mode) const {
    Words command{compiler, "-shared", "-fno-use-linker-plugin", objectFile, "-o", programFile};
    if (dialect == Dialect::cpp) {
        command.push_back(languageFolder + argumentsFile);
    }
    const auto linkWith = [&](const Words& flags) {
        auto linked = execute(command + flags + Words{"@" + languageFolder + linkerFile});
        // A linker that has been uninstalled since is no fault of the student's.
        return contains(linked.output, "cannot find 'ld") ? execute(command + flags) : linked;
    };
    // Reading the libraries takes most of a link's time, and a program can find them in the harness. A traced one finds
    // the probe there too, which notes its allocations: see runtime/heap.cpp.
    if (mode == Mode::traced) {
        return linkWith({"-nodefaultlibs", "-lgcc", "-lc_nonshared",
                         "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=_Znam,--wrap=_ZdaPv,"
                         "--wrap=_ZdaPvm"});
    }
    const auto quick = linkWith({"-nodefaultlibs"});
    const bool whole = quick.succeeded && needsOnly(readFile(languageFolder + symbolsFile), readFile(programFile));
    return whole ? quick : linkWith({"-Wl,--no-undefined"});
}

} // namespace stepjudge::cpp
