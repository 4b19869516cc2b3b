#pragma once

#include <gloam/material.h>

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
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

/// A `.material` file, read and turned into GLSL.
struct ShaderSource {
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
