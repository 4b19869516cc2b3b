#pragma once

// What features are given, and what they hand each other.

#include "graph/graph.h"
#include "render/common/caster_log.h"
#include "render/common/firmament.h"
#include "render/common/gbuffer.h"
#include "render/common/lamp.h"
#include "render/common/probes.h"
#include "render/common/queue.h"
#include "render/common/records.h"
#include "render/common/sky.h"
#include "render/common/user_program.h"
#include "render/common/viewpoint.h"
#include "render/common/visibility.h"

#include <gloam/lights.h>
#include <gloam/settings.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

namespace gloam::render {

/// At least this many workgroups, folded as `group_index` expects.
constexpr uvec3 in_rows(uint count) {
    return {std::min(count, groups_per_row), (count + groups_per_row - 1) / groups_per_row, 1};
}

/// Which variants of the shaders a material needs.
enum class MaterialKind { plain, textured, cutout, layered, layered_cutout, see_through };
inline constexpr std::size_t material_kind_count = 6;

constexpr bool is_cutout(MaterialKind kind) {
    return kind == MaterialKind::cutout || kind == MaterialKind::layered_cutout;
}

constexpr bool is_layered(MaterialKind kind) {
    return kind == MaterialKind::layered || kind == MaterialKind::layered_cutout;
}

constexpr bool is_see_through(MaterialKind kind) {
    return kind == MaterialKind::see_through;
}

/// A run of instances that share their shaders.
struct Bin {
    MaterialKind kind = MaterialKind::plain;
    const UserProgram* program = nullptr; ///< Null for the standard material.
    InstanceRange instances{};
    uint64_t meshlets = 0;
    uint64_t triangles = 0;

    [[nodiscard]] bool has_users_opaque_instances() const {
        return program != nullptr && instances.count > 0 && !is_see_through(kind);
    }
    /// Its own variant of one of the standard material's shaders.
    [[nodiscard]] const gpu::Shader& shader(const gpu::Shader& standard) const {
        return program != nullptr ? program->variant_of(standard) : standard;
    }
    const gpu::Shader& shader(gpu::Shader&&) const = delete;
};

/// A component of which a scene has few, with its entity's ID and world matrix.
template <class T>
struct Placed {
    T component;
    std::uint64_t entity = 0;
    glm::dmat4 matrix{1};
};

/// A user's GI module or pass.
struct FrameExtension {
    const UserProgram* program = nullptr;
    uint material = 0; ///< Which holds its parameters.
    std::uint64_t version = 0;

    [[nodiscard]] bool is_pass() const { return program->source().pass.has_value(); }
    bool operator==(const FrameExtension&) const = default;
};

class Terrains;
class Meadows;
class Waters;
class ParticleSystems;
class Decals;

/// The scene as this frame draws it.
struct FrameScene {
    SceneRecord record{};
    std::vector<Bin> bins; ///< The standard material has the first, one of each kind.
    uint instance_count = 0;
    READS(PastInstance) past_instances;
    READS(LightRecord) lights;
    /// Must be called before `lights` are read. A large upload waits for this, so that the GPU can start sooner.
    std::function<void()> send_lights = [] {};
    uint light_count = 0;
    uint rangeless_light_count = 0;
    std::uint64_t light_changes = 0; ///< To point and spot lights, ever.
    ProbeVolume baked_probes{};
    std::span<const Lamp> lamps;
    const CasterLog* caster_log = nullptr;
    std::vector<Sun> suns; ///< With unit directions, in the world.
    std::vector<FrameExtension> extensions;
    std::vector<Placed<ReflectionProbe>> reflection_probes;
    std::vector<Placed<FogVolume>> fog_volumes;
    // Each is null unless the scene has some.
    Terrains* terrains = nullptr;
    Meadows* meadows = nullptr;
    Waters* waters = nullptr;
    ParticleSystems* particles = nullptr;
    Decals* decals = nullptr;
    SkyRecord sky{}; ///< Without its table of weights.
    Firmament firmament;
    /// Differs whenever the light of the atmosphere or clouds does, or the clouds' shadows.
    std::uint64_t sky_state = 0;
    /// The last sun came out of the panorama, whose backdrop shows it.
    bool has_panorama_sun = false;
    Bounds bounds;
    Bounds solid_bounds;     ///< Without the water that shadows may fall on.
    double reach = 0;        ///< No material moves a vertex farther in the world.
    double lookup_shift = 0; ///< No material looks its shadow up farther to the side.
    std::uint64_t uploaded_bytes = 0;
    bool has_refraction = false;
    /// Some material emits, but too faintly to be seen by day.
    bool has_faint_emission = false;

    [[nodiscard]] InstanceRange standard_opaque_instances() const {
        return {0, bins[static_cast<std::size_t>(MaterialKind::see_through)].instances.first};
    }
    [[nodiscard]] InstanceRange standard_instances() const {
        const InstanceRange last = bins[material_kind_count - 1].instances;
        return {0, last.first + last.count};
    }
    [[nodiscard]] std::uint64_t triangle_count() const {
        return std::transform_reduce(bins.begin(), bins.end(), std::uint64_t{0}, std::plus{},
                                     std::mem_fn(&Bin::triangles));
    }
    [[nodiscard]] bool has(bool (*is_kind)(MaterialKind)) const {
        return std::ranges::any_of(bins, [=](const Bin& bin) { return bin.instances.count > 0 && is_kind(bin.kind); });
    }
};

/// The camera and clock of the frame before.
struct PastFrame {
    glm::dvec3 eye;
    mat4 to_clip; ///< With this frame's jitter.
    double time;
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
    int sample = 0; ///< Which of those this is.
    bool is_still = false;
    uint number = 0; ///< Seeds its noise. It counts up from the first frame of a still, or of a stream.
    /// Unset if this frame does not follow from another.
    std::optional<PastFrame> past{};
    double time = 0;
    Size picture_size = size; ///< What it is enlarged to.
    AntiAliasing anti_aliasing = AntiAliasing::none;

    [[nodiscard]] graph::Image screen_image(std::string_view name, gpu::Format format) const {
        return graph.image(name, {size, format});
    }
    [[nodiscard]] std::size_t pixel_count() const {
        return static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
    }
    [[nodiscard]] glm::uvec3 screen_tiles() const { return graph::groups(size, tile_side); }
    /// The width, in pixels, that textures are filtered over. Averaging frames filters over the pixel already.
    [[nodiscard]] float footprint() const;
    /// From 0 to 1. It shifts noise, and differs between frames only if they will be averaged.
    [[nodiscard]] float noise_phase() const;
    /// The share of a change that the camera's automatic controls cover in this frame.
    [[nodiscard]] float adaptation() const;
    /// From this frame's world to the clip space of an earlier frame.
    [[nodiscard]] glm::dmat4 to_clip_of(const PastFrame& earlier) const;
    /// In pixels, how far a level of detail may stray.
    [[nodiscard]] float lod_error() const;
    [[nodiscard]] bool has_soft_shadows() const;
    /// Where a light with no range ends.
    [[nodiscard]] float negligible_lux() const;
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
    graph::Image facet;
    graph::Image emission;
    std::optional<graph::Image> coats{};
    std::optional<graph::Image> interior{};

    [[nodiscard]] GBufferReader read(graph::Pass& pass) const {
        return {pass.read(depth),
                pass.read(surface),
                pass.read(facet),
                pass.read(emission),
                coats ? pass.read(*coats) : SampledImage{},
                interior ? pass.read(*interior) : SampledImage{}};
    }

    [[nodiscard]] GBufferWriter write(graph::Pass& pass) const {
        return {pass.write(surface), pass.write(facet), pass.write(emission),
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
