#pragma once

#include <gloam/material.h>

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gloam::detail {

/// What a `.material` file says about its geometry.
struct ShaderGeometry {
    float reach = 0;
    std::optional<float> edge_length{};

    void reflect(Fields& fields) {
        fields.add("reach", &reach,
                   {.doc = "The farthest that vertex() moves a vertex.", .unit = "m", .min = 0, .max = 1e15});
        fields.add("edge_length", &edge_length,
                   {.doc = "Subdivide the mesh until no edge is longer.", .unit = "m", .min = 1e-9});
    }
};

enum class ShaderUse { material, extension };
enum class PassStage { lit, finished };
std::span<const std::string_view> choice_names(PassStage);

/// What a user's pass says about its place in the frame.
struct PassSource {
    static constexpr std::size_t most_inputs = 8;

    PassStage stage = PassStage::lit;
    float scale = 1;
    std::string output{}; ///< Empty replaces the frame's colour.
    std::vector<std::string> inputs{};

    void reflect(Fields& fields) {
        fields.add("stage", &stage, {.doc = "lit works on the scene's luminance, and finished on the picture."});
        fields.add("scale", &scale, {.doc = "The size of its output, relative to the frame.", .min = 1e-4, .max = 1});
    }
};

/// A `.material` file or an extension, read and turned into GLSL.
struct ShaderSource {
    ShaderUse use = ShaderUse::material;
    std::optional<PassSource> pass{}; ///< An extension without one is a GI module.
    std::string glsl;
    /// The file and those that it includes, by the numbers in the GLSL's line directives.
    std::vector<std::filesystem::path> files;
    std::vector<Parameter> parameters;
    /// Fields of `MaterialData`, as checked text.
    std::vector<std::pair<std::string, std::string>> options;
    ShaderGeometry geometry;
    bool has_vertex = false;
    bool has_coverage = false;
    bool sets_layers = false;
    bool sets_transmission = false;
    bool reads_scene = false;
    bool is_restless = false; ///< It may change with the clock, or its outline with the camera.
};

/// The variant of one of the renderer's shaders that has the user's code in it.
struct CompiledKernel {
    std::string name;
    std::vector<std::uint32_t> code;
};

struct ShaderVersion {
    ShaderSource source;
    std::vector<CompiledKernel> kernels;
};

struct ShaderState {
    std::filesystem::path path;
    /// The last that compiled. Materials may be made on any thread while it reloads.
    std::atomic<std::shared_ptr<const ShaderVersion>> version;
};

/// Null if the material has no shader.
std::shared_ptr<const ShaderVersion> shader_version(const MaterialData& data);
/// The data as it is drawn: with its shader's options.
MaterialData with_options(MaterialData data);
/// The shader's parameters, with the material's own values where they fit.
std::vector<Parameter> parameters_of(const MaterialData& data);
/// Throws `Error` unless the shader has each of the material's parameters, and it is in range.
void check_parameters(const MaterialData& data);

} // namespace gloam::detail
