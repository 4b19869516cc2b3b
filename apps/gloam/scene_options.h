#pragma once

#include <gloam/engine.h>

#include <filesystem>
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

/// One `--material`.
struct ShaderChoice {
    std::string material; ///< A name, or `*` for all.
    std::filesystem::path file;
};

struct SceneOptions {
    std::string source{}; ///< A path in UTF-8, or `demo:NAME`.
    ImportSettings import{};
    std::vector<Assignment> settings{};
    std::vector<ShaderChoice> shaders{};
    std::vector<std::filesystem::path> extensions{};
};

struct SourcedScene {
    Scene scene;
    std::vector<std::filesystem::path> files; ///< Those of its model; none for a demo.
};

/// What `--animation` means for that scene: unless it is given, a level plays only what it names itself.
std::optional<std::string> chosen_clip(const SceneOptions& options, const std::optional<std::string>& animation);

/// Reads `KEY=VALUE`. Throws `Error` for a bad key or value.
Assignment parse_assignment(std::string_view text);
void assign(Settings& settings, std::span<const Assignment> assignments);

/// Reads `NAME=FILE`. Throws `Error` if either is missing.
ShaderChoice parse_shader_choice(std::string_view text);
/// Of the materials in use, each once. Those with no name are left out.
std::vector<std::string> material_names(const Scene& scene);

/// The NAME of `demo:NAME`; nothing for a path.
std::optional<std::string_view> demo_name(std::string_view source);

/// Reads or builds the scene, and applies the settings and shaders.
SourcedScene load_sourced_scene(const Engine& engine, const SceneOptions& options);
Scene load_scene(const Engine& engine, const SceneOptions& options);

} // namespace gloam::cli
