#include "scene/decals.h"

#include <gloam/decal.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace gloam::detail {
namespace {

double time_left(const Decal& decal, double age) {
    return decal.life ? *decal.life - age : std::numeric_limits<double>::infinity();
}

} // namespace

float presence(const Decal& decal, double age) {
    const double left = time_left(decal, age);
    if (left <= 0) {
        return 0;
    }
    return left < decal.fade_out ? static_cast<float>(left / decal.fade_out) : 1;
}

float glow(const Decal& decal, double age) {
    return decal.glow_half_life ? static_cast<float>(std::exp2(-age / *decal.glow_half_life)) : 1;
}

void expire_decals(World& world, double time) {
    for (const EntityId id : world.holders<Decal>()) {
        // It may have been below one that has just gone.
        if (const auto* decal = world.find<Decal>(id);
            decal != nullptr && time_left(*decal, time - world.decal_start(id)) <= 0) {
            world.destroy(id);
        }
    }
}

} // namespace gloam::detail
