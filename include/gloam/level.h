#pragma once

// Levels are `.gloam` files. `Engine::load_scene` reads one.

#include <filesystem>

namespace gloam {

/// By its extension, in any letter case. A backup of one counts.
[[nodiscard]] bool is_level(const std::filesystem::path& path);

} // namespace gloam
