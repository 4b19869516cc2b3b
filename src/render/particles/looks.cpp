#include "render/particles/looks.h"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::render {
namespace {

std::vector<KeyRecord> key_records(const ParticleLook& look) {
    std::vector<KeyRecord> records;
    for (const ParticleKey& key : look.keys.empty() ? std::vector<ParticleKey>(1) : look.keys) {
        records.push_back({key.color, key.at, key.emission, key.size, key.opacity});
    }
    std::ranges::stable_sort(records, {}, &KeyRecord::at);
    return records;
}

BookRecord book_record(const ParticleSystem& system) {
    const FlipBook& book = system.swarm->emitter().look.flip_book;
    BookRecord record{.grid = {book.columns, book.rows}};
    for (const auto& [asset, image] :
         {std::pair(system.normals, &record.normals), std::pair(system.colors, &record.colors)}) {
        if (asset && asset->image) {
            const Size size = asset->image->info().size;
            *image = asset->image->sampled();
            record.texels = vec2(size.width, size.height) / vec2(record.grid);
        }
    }
    return record;
}

} // namespace

Looks::Looks(const FrameContext& frame, const ParticleSystems& systems) {
    std::vector<LookRecord> records;
    for (const ParticleSystem& system : systems.all()) {
        records.push_back(add(frame, system));
    }
    crowd = {frame.graph.constants<LookRecord>(records), frame.graph.constants<uint>(groups.firsts),
             gpu::count_of(records), static_cast<float>(systems.seconds_ahead())};
}

LookRecord Looks::add(const FrameContext& frame, const ParticleSystem& system) {
    const detail::Swarm& swarm = *system.swarm;
    const ParticleLook& look = swarm.emitter().look;
    const std::vector<KeyRecord> keys = key_records(look);
    const glm::dvec3& eye = frame.viewpoint.eye();
    const double largest = std::ranges::max(keys, {}, &KeyRecord::size).size * system.pose.scale();
    const double cells_per_metre = 2 / std::max(largest, 1e-6);
    const LookRecord record{.particles = system.moved.buffer->address<const Particle>(),
                            .keys = frame.graph.constants<KeyRecord>(keys),
                            .carry = system.moved.carry(eye, system.pose, swarm.emitter().motion.follows),
                            .book = book_record(system),
                            .grid_offset = glm::mod(eye * cells_per_metre, double{smoke_grid_side}),
                            .cells_per_metre = static_cast<float>(cells_per_metre),
                            .mask = system.moved.mask,
                            .first = static_cast<uint>(swarm.first()),
                            .count = static_cast<uint>(swarm.count()),
                            .seed = swarm.seed(),
                            .key_count = gpu::count_of(keys),
                            .is_additive = look.blend == ParticleBlend::additive ? 1U : 0U,
                            .first_light = is_lit(look) ? static_cast<uint>(lit_count) : unlit,
                            .first_cell = static_cast<uint>(smoke_cells),
                            .scale = static_cast<float>(system.pose.scale()),
                            .frame_rate = look.flip_book.rate.value_or(-1),
                            .size_variation = look.size_variation,
                            .brightness_variation = look.brightness_variation,
                            .tilt = glm::radians(look.tilt),
                            .spin = glm::radians(look.spin),
                            .stretch = look.stretch,
                            .softness = look.softness,
                            .relief = look.relief,
                            .anisotropy = look.anisotropy,
                            .self_shadow = is_lit(look) ? look.self_shadow : 0};
    groups.add(record.count);
    lit_count += is_lit(look) ? record.count : 0;
    smoke_cells += record.self_shadow > 0 ? smoke_grid_side * smoke_grid_side * smoke_grid_side : 0;
    has_sorted |= record.is_additive == 0;

    float peak = 0;
    for (const KeyRecord& key : keys) {
        peak = std::max({peak, key.emission.r, key.emission.g, key.emission.b});
    }
    if (record.is_additive != 0 && peak > 0) {
        dimmest = std::min(dimmest, double{peak});
        brightest_sum += double{peak} * record.count;
    }
    return record;
}

} // namespace gloam::render
