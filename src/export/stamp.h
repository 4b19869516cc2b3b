#pragma once

// What makes a copy of a program the player of one pack: a few bytes at its end, which the system's loader ignores.

#include "io/pack.h"

#include <filesystem>
#include <optional>
#include <string>

namespace gloam::shipping {

inline constexpr const char* this_program = "/proc/self/exe";

struct Stamp {
    static constexpr std::size_t max_name_bytes = 255;

    std::string pack_name;
    std::optional<io::PackKey> key;
};

void add_stamp(const std::filesystem::path& program, const Stamp& stamp);
std::optional<Stamp> read_stamp(const std::filesystem::path& program);

} // namespace gloam::shipping
