#pragma once

// What features are given, and what they hand each other.

#include "graph/graph.h"
#include "render/common/clusters.h"
#include "render/common/gbuffer.h"
#include "render/common/records.h"
#include "render/common/sky.h"
#include "render/common/viewpoint.h"
#include "render/common/visibility.h"

#include <gloam/lights.h>
#include <gloam/settings.h>

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

namespace gloam::render {

/// The shaders that a material needs. Each has a bin of instances.
enum class MaterialShader { plain, textured, cutout };
inline constexpr std::size_t material_shader_count = 3;

/// A run of instances that share their shaders.
struct Bin {
    MaterialShader shader = MaterialShader::plain;
    uint first_instance = 0;
    uint instance_count = 0;
    uint64_t meshlets = 0;
    uint64_t triangles = 0;
};

/// The scene as this frame draws it.
struct FrameScene {
    SceneRecord record{};
    std::array<Bin, material_shader_count> bins{};
    uint instance_count = 0;
    READS(LightRecord) lights;
    uint light_count = 0;
    uint rangeless_light_count = 0;
    std::vector<Sun> suns; ///< With unit directions, in the world.
    Bounds bounds;
};

struct FrameContext {
    graph::Graph& graph;
    const gpu::Adapter& adapter;
    const Settings& settings;
    const FrameScene& scene;
    const Viewpoint& viewpoint;
    Size size;
    /// How many frames are averaged into the picture.
    int samples = 1;

    [[nodiscard]] graph::Image screen_image(std::string_view name, gpu::Format format) const {
        return graph.image(name, {size, format});
    }
    [[nodiscard]] glm::uvec3 screen_tiles() const { return graph::groups(size, tile_side); }
    /// A small table that `shader`, which takes `TableParams`, fills the first time.
    [[nodiscard]] graph::Image table(std::string_view name, const gpu::Shader& shader) const;
};

/// Each pixel's nearest triangle.
struct Visibility {
    graph::Image depth;
    graph::Image ids;
    graph::Buffer<Candidate> candidates;
};

struct GBuffer {
    graph::Image depth;
    graph::Image surface;
    graph::Image face_normal;
    graph::Image emission;

    [[nodiscard]] GBufferReader read(graph::Pass& pass) const {
        return {pass.read(depth), pass.read(surface), pass.read(face_normal), pass.read(emission)};
    }
};

struct Sky {
    SkyRecord colors;
    graph::Image blurred_weights;

    [[nodiscard]] SkyRecord read(graph::Pass& pass) const {
        return {colors.zenith, colors.horizon, colors.ground, pass.read(blurred_weights)};
    }
};

struct Clusters {
    ClusterGrid grid;
    graph::Buffer<uint> masks;
    graph::Buffer<PlacedLight> lights;
    graph::Buffer<vec4> spheres;

    [[nodiscard]] ClusterReader read(graph::Pass& pass) const {
        return {grid, pass.read(masks), pass.read(lights), pass.read(spheres)};
    }
};

struct SunShadow {
    graph::Image mask; ///< How much of the sun each pixel sees.
    vec4 cascade_ends;
};
/// One for each of the scene's suns.
using SunShadows = std::vector<std::optional<SunShadow>>;

/// What luminance is multiplied by: a number that the CPU knows, unless the GPU measures it.
struct Exposure {
    float known = 1;
    std::optional<graph::Buffer<float>> measured{};

    [[nodiscard]] READS(float) read(graph::Graph& graph, graph::Pass& pass) const {
        return measured ? pass.read(*measured) : graph.constants(std::span(&known, 1));
    }
};

/// An image of luminance times an exposure.
struct Radiance {
    graph::Image image;
    Exposure pre_exposure;
};

} // namespace gloam::render
