#pragma once

// What features are given, and what they hand each other.

#include "graph/graph.h"
#include "render/common/gbuffer.h"
#include "render/common/queue.h"
#include "render/common/records.h"
#include "render/common/sky.h"
#include "render/common/viewpoint.h"
#include "render/common/visibility.h"

#include <gloam/lights.h>
#include <gloam/settings.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

namespace gloam::render {

/// At least this many workgroups, folded as `group_index` expects.
constexpr uvec3 in_rows(uint count) {
    return {std::min(count, groups_per_row), (count + groups_per_row - 1) / groups_per_row, 1};
}

/// The shaders that a material needs. Each has a bin of instances.
enum class MaterialShader { plain, textured, cutout, layered, layered_cutout, see_through };
inline constexpr std::size_t material_shader_count = 6;

constexpr bool is_cutout(MaterialShader shader) {
    return shader == MaterialShader::cutout || shader == MaterialShader::layered_cutout;
}

constexpr bool is_layered(MaterialShader shader) {
    return shader == MaterialShader::layered || shader == MaterialShader::layered_cutout;
}

constexpr bool is_see_through(MaterialShader shader) {
    return shader == MaterialShader::see_through;
}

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
    SkyRecord sky{};       ///< Without its table of weights.
    Bounds bounds;
    bool has_refraction = false;
    /// Some material emits, but too faintly to be seen by day.
    bool has_faint_emission = false;

    [[nodiscard]] bool has(bool (*is_kind)(MaterialShader)) const {
        return std::ranges::any_of(bins, [=](const Bin& bin) { return bin.instance_count > 0 && is_kind(bin.shader); });
    }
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
    [[nodiscard]] std::size_t pixel_count() const {
        return static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
    }
    [[nodiscard]] glm::uvec3 screen_tiles() const { return graph::groups(size, tile_side); }
    /// The width, in pixels, that textures are filtered over. Averaging frames filters over the pixel already.
    [[nodiscard]] float footprint() const { return std::max(1 / std::sqrt(static_cast<float>(samples)), 0.5F); }
    /// A small table that `shader`, which takes `TableParams`, fills the first time.
    [[nodiscard]] graph::Image table(std::string_view name, const gpu::Shader& shader) const;
};

/// Each pixel's nearest triangle.
struct Visibility {
    graph::Image depth;
    graph::Image ids;
    graph::Buffer<Candidate> candidates;
};

/// The pixels of see-through triangles.
struct Fragments {
    graph::Buffer<uint> heads; ///< Of each pixel's list.
    graph::Buffer<Fragment> list;
    graph::Buffer<Queue> queue;
    graph::Buffer<Candidate> candidates;
};

struct GBuffer {
    graph::Image depth;
    graph::Image surface;
    graph::Image face_normal;
    graph::Image emission;
    std::optional<graph::Image> coats{};
    std::optional<graph::Image> interior{};

    [[nodiscard]] GBufferReader read(graph::Pass& pass) const {
        return {pass.read(depth),
                pass.read(surface),
                pass.read(face_normal),
                pass.read(emission),
                coats ? pass.read(*coats) : SampledImage{},
                interior ? pass.read(*interior) : SampledImage{}};
    }

    [[nodiscard]] GBufferWriter write(graph::Pass& pass) const {
        return {pass.write(surface), pass.write(face_normal), pass.write(emission),
                coats ? pass.write(*coats) : StorageImage{}, interior ? pass.write(*interior) : StorageImage{}};
    }
};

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
    float brightest = 1e30F; ///< That the image can hold.
};

} // namespace gloam::render
