#pragma once

#include "io/pack.h"

#include <gloam/engine.h>

#include <filesystem>
#include <span>
#include <string>

namespace gloam::shipping {

inline constexpr const char* first_level = "main.gloam";

/// Finds what a game uses by loading it: its first level, what the patterns match, and all that those lead to.
/// `project` is absolute and has no links. Throws `Error` for a broken asset, or with all that are missing.
io::PackContents gather(const Engine& engine, const std::filesystem::path& project,
                        std::span<const std::string> patterns);

} // namespace gloam::shipping
