#include "render/gi/bake.h"

#include "generated/render_shaders.h"
#include "render/gi/params.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::render {
namespace {

using detail::BakedProbes;

constexpr int voxels_per_probe = 4;
/// Leaves room for the window to snap, and for what lies around the outermost probes.
constexpr ivec3 block_size(24, 12, 24);

glm::dvec3 size_for(const Bounds& scene, double spacing) {
    return glm::ceil(scene.size() / spacing) + 2.0;
}

double product(const glm::dvec3& values) {
    return values.x * values.y * values.z;
}

double usual_spacing(const Bounds& scene) {
    constexpr double widest_in_a_room = 0.5;
    constexpr double probes_across = 20;
    constexpr double most_probes = 1U << 18U;
    const glm::dvec3 size = scene.size();
    double spacing = std::clamp(std::max({size.x, size.y, size.z}) / probes_across, 1e-5, widest_in_a_room);
    while (product(size_for(scene, spacing)) > most_probes) {
        spacing *= 1.05;
    }
    return spacing;
}

} // namespace

BakedProbes plan_bake(const Bounds& scene, std::optional<float> spacing) {
    if (scene.empty()) {
        throw Error("there is nothing to bake: the scene has no meshes");
    }
    const double step = spacing ? *spacing : usual_spacing(scene);
    if (std::isnan(step) || step < 1e-5 || step > 1e4) {
        throw Error(fmt::format("spacing: must be from 1e-5 to 10000 m, not {}", step));
    }
    const glm::dvec3 size = size_for(scene, step);
    if (product(size) > BakedProbes::most_probes) {
        throw Error(fmt::format("spacing: {:g} m needs {:.0f} probes, and the limit is {}", step, product(size),
                                BakedProbes::most_probes));
    }
    return {.origin = scene.center() - ((size - 1.0) * (step / 2)), .spacing = step, .size = size};
}

glm::dvec3 BakeBlock::center() const {
    return baked->origin + ((glm::dvec3(first) + (glm::dvec3(size - 1) / 2.0)) * baked->spacing);
}

Settings BakeBlock::settings_from(Settings settings) const {
    settings.gi = {.reflections = false, .voxel_size = static_cast<float>(baked->spacing / voxels_per_probe)};
    settings.shadows.enabled = false;
    settings.debug = {};
    return settings;
}

std::vector<BakeBlock> split_bake(BakedProbes& baked) {
    baked.probes.resize(static_cast<std::size_t>(product(baked.size)));
    std::vector<BakeBlock> blocks;
    for (int z = 0; z < baked.size.z; z += block_size.z) {
        for (int y = 0; y < baked.size.y; y += block_size.y) {
            for (int x = 0; x < baked.size.x; x += block_size.x) {
                blocks.push_back({&baked, {x, y, z}, glm::min(block_size, baked.size - ivec3(x, y, z))});
            }
        }
    }
    return blocks;
}

void bake_block(const FrameContext& frame, const Lighting& lighting, const BakeBlock& block) {
    const auto probes = frame.graph.buffer<Probe>("baked probes", static_cast<std::size_t>(product(block.size)));
    const glm::dvec3 origin = block.baked->origin + (glm::dvec3(block.first) * block.baked->spacing);
    graph::Pass& pass = frame.graph.add_pass("GI bake");
    pass.dispatch(shaders::bake_probes,
                  BakeParams{.voxels = lighting.voxels.value().read(pass),
                             .sky = lighting.indirect_sky(frame, pass),
                             .probes = pass.write(probes),
                             .origin = origin - frame.viewpoint.eye(),
                             .spacing = static_cast<float>(block.baked->spacing),
                             .size = block.size},
                  graph::groups(probes.count, probes_per_group));
    frame.graph.read_back<Probe>(probes, [block](std::span<const Probe> traced) {
        const ivec3 size = block.size;
        const ivec3 whole = block.baked->size;
        for (int index = 0; const Probe& probe : traced) {
            const ivec3 place = block.first + ivec3(index % size.x, index / size.x % size.y, index / (size.x * size.y));
            const int number = (((place.z * whole.y) + place.y) * whole.x) + place.x;
            block.baked->probes[static_cast<std::size_t>(number)] = probe.channels;
            ++index;
        }
    });
}

} // namespace gloam::render
