#include "symbols.hpp"

#include <algorithm>
#include <cstring>
#include <link.h>
#include <set>

namespace stepjudge::cpp {
namespace {

template <class Record>
Record recordAt(std::string_view file, std::size_t offset) {
    Record record{};
    const auto bytes = file.substr(std::min(offset, file.size()), sizeof record);
    std::memcpy(&record, bytes.data(), bytes.size());
    return record;
}

/// Without the weak ones, which may be missing.
Words undefinedSymbols(std::string_view file) {
    const auto header = recordAt<ElfW(Ehdr)>(file, 0);
    const auto section = [&](std::size_t index) {
        return recordAt<ElfW(Shdr)>(file, header.e_shoff + (index * sizeof(ElfW(Shdr))));
    };
    Words names;
    for (std::size_t index = 0; index < header.e_shnum; ++index) {
        const auto table = section(index);
        for (std::size_t at = 0; table.sh_type == SHT_DYNSYM && at < table.sh_size; at += sizeof(ElfW(Sym))) {
            const auto symbol = recordAt<ElfW(Sym)>(file, table.sh_offset + at);
            if (symbol.st_shndx == SHN_UNDEF && ELF64_ST_BIND(symbol.st_info) == STB_GLOBAL) {
                const auto name = file.substr(section(table.sh_link).sh_offset + symbol.st_name);
                names.emplace_back(name.substr(0, name.find('\0')));
            }
        }
    }
    return names;
}

} // namespace

std::string listLibrarySymbols(const std::string& compiler) {
    std::set<std::string> current;
    std::set<std::string> outdated;
    for (const std::string library : {"libstdc++.so.6", "libgcc_s.so.1", "libm.so.6", "libc.so.6"}) {
        const auto path = execute({compiler, "-print-file-name=" + library}).output;
        const auto listing = execute({"/usr/bin/env", "nm", "-D", "--defined-only", path.substr(0, path.find('\n'))});
        // A line ends with NAME@@VERSION for the current version, and with NAME@VERSION for any other.
        for (auto line : linesOf(listing.output)) {
            line.remove_prefix(line.rfind(' ') + 1);
            (contains(line, "@@") ? current : outdated).emplace(line.substr(0, line.find('@')));
        }
    }
    // Nearly every program uses it, and the GNU library does the same in both of its versions.
    outdated.erase("memcpy");
    std::string list;
    for (const auto& name : current) {
        list += outdated.contains(name) ? "" : "\n" + name;
    }
    return list + "\n";
}

bool needsOnly(std::string_view librarySymbols, std::string_view sharedObject) {
    return std::ranges::all_of(undefinedSymbols(sharedObject),
                               [&](const std::string& name) { return contains(librarySymbols, "\n" + name + "\n"); });
}

} // namespace stepjudge::cpp
