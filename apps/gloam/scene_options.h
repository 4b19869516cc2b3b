#pragma once

#include <gloam/engine.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::cli {

/// One `--set`, known to be valid.
struct Assignment {
    std::string key;
    std::string value;
};

struct SceneOptions {
    std::string source{}; ///< A path in UTF-8, or `demo:NAME`.
    ImportSettings import{};
    std::vector<Assignment> settings{};
};

/// Reads `KEY=VALUE`. Throws `Error` for a bad key or value.
Assignment parse_assignment(std::string_view text);
/// An image for the sky also selects `sky.mode=hdri`, unless a mode is among them.
void assign(Settings& settings, std::span<const Assignment> assignments);

/// The NAME of `demo:NAME`; nothing for a path.
std::optional<std::string_view> demo_name(std::string_view source);

/// Reads or builds the scene, and applies the settings.
Scene load_scene(const Engine& engine, const SceneOptions& options);

} // namespace gloam::cli
