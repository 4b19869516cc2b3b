#include "script/expiry.h"

#include "scene/decals.h"
#include "scene/particles/schedule.h"

#include <algorithm>
#include <vector>

namespace gloam::script {

using detail::EntityId;

void Expiry::step(detail::World& world, double time, double seconds) {
    detail::expire_decals(world, time);

    // Frames, in which particles move, may be a step behind.
    const double margin = 2 * std::max(seconds, detail::particle_step);
    const auto emits = [&world](EntityId id) { return world.contains(id) && world.find<Emitter>(id) != nullptr; };
    std::erase_if(emitters_, [&](const auto& pair) { return !emits(pair.first); });
    // Newest first, so that an effect goes in the same step as its last part.
    for (std::vector<EntityId> rest = world.holders<Emitter>(); !rest.empty(); rest.pop_back()) {
        const EntityId id = rest.back();
        if (!emits(id)) {
            continue;
        }
        const Emitter& emitter = *world.find<Emitter>(id);
        Life& life = emitters_.try_emplace(id, Life{time, time}).first->second;
        life.last_birth = detail::has_births_after(emitter, time - life.start) ? time : life.last_birth;
        const double lasts = std::max(emitter.life, emitter.light.flash.value_or(0));
        if (emitter.removes_entity && time - life.last_birth > lasts + margin &&
            std::ranges::none_of(world.children(id), emits)) {
            world.destroy(id);
        }
    }
}

} // namespace gloam::script
