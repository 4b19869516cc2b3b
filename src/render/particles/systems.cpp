#include "render/particles/systems.h"

#include "render/common/particles.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::render {
namespace {

constexpr std::uint64_t most_in_scene = 2 * std::uint64_t{max_particles};
/// How long what particles needed is kept after them, as starting it again costs more.
constexpr double lingering_seconds = 10;

} // namespace

bool has_lit_particles(const FrameScene& scene) {
    return scene.particles != nullptr && scene.particles->needs_light();
}

bool is_lit(const ParticleLook& look) {
    const auto scatters = [](const ParticleKey& key) { return key.color != vec3(0); };
    return look.blend == ParticleBlend::sorted && (look.keys.empty() || std::ranges::any_of(look.keys, scatters));
}

Carry ParticleRing::carry(const glm::dvec3& to, const detail::EmitterPose& pose, bool follows) const {
    const bool turns = follows && pose.axes != axes && std::isnormal(static_cast<float>(glm::determinant(axes)));
    return {turns ? pose.axes * glm::inverse(axes) : glm::dmat3(1), (follows ? pose.position : origin) - to};
}

void ParticleGroups::add(std::uint64_t particles) {
    firsts.push_back(std::exchange(count, count + graph::groups(particles, particles_per_group).x));
}

std::size_t ParticleGroups::threads() const {
    return std::size_t{in_rows(count).x} * in_rows(count).y * particles_per_group;
}

ParticleSystems* ParticleSystems::update(detail::World& world, const detail::Swarms& swarms,
                                         const ParticleSettings& settings, double time) {
    std::map<const detail::Swarm*, ParticleRing> rings;
    for (const ParticleSystem& system : systems_) {
        rings[system.swarm.get()] = system.ring;
    }
    std::vector<ParticleSystem> systems;
    std::uint64_t total = 0;
    for (const detail::EntityId id : world.holders<Emitter>()) {
        if (std::shared_ptr swarm = swarms.find(id); swarm && swarm->count() > 0) {
            total += swarm->count();
            const ParticleRing& ring = rings[swarm.get()];
            systems.push_back({std::move(swarm), detail::emitter_pose(world, id), ring, ring});
        }
    }
    systems_ = std::move(systems);
    if (!settings.enabled) {
        return nullptr;
    }
    if (total > most_in_scene) {
        throw Error(fmt::format("too many particles: {}, where the limit is {}", total, most_in_scene));
    }

    for (ParticleSystem& system : systems_) {
        keep_textures(system, time);
        last_lit_ = is_lit(system.swarm->emitter().look) ? time : last_lit_;
    }
    std::erase_if(recent_textures_, [time](const auto& entry) { return time > entry.second + lingering_seconds; });
    needs_light_ = last_lit_ && time <= *last_lit_ + lingering_seconds;
    seconds_ahead_ = swarms.seconds_ahead();
    return systems_.empty() && !needs_light_ ? nullptr : this;
}

void ParticleSystems::keep_textures(ParticleSystem& system, double time) {
    const auto keep = [&](const Texture& texture, TextureUse use) {
        const std::shared_ptr<TextureAsset> asset = texture ? assets_->textures().get(texture, use) : nullptr;
        if (asset) {
            recent_textures_[asset] = time;
        }
        return asset;
    };
    const FlipBook& book = system.swarm->emitter().look.flip_book;
    system.colors = keep(book.texture, TextureUse::color);
    system.normals = keep(book.normals, TextureUse::data);
}

} // namespace gloam::render
