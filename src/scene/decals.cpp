#include "scene/decals.h"

#include <gloam/decal.h>
#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace gloam::detail {
namespace {

double age_of(const Decal& decal, double time) {
    return time - decal.start.value_or(0);
}

double time_left(const Decal& decal, double time) {
    return decal.lifetime ? *decal.lifetime - age_of(decal, time) : std::numeric_limits<double>::infinity();
}

} // namespace

Decal started(Decal decal, double time) {
    if (decal.start && !std::isfinite(*decal.start)) {
        throw Error(fmt::format("start: must be finite, not {}", *decal.start));
    }
    decal.start = decal.start.value_or(time);
    return decal;
}

float presence(const Decal& decal, double time) {
    const double left = time_left(decal, time);
    if (age_of(decal, time) < 0 || left <= 0) {
        return 0;
    }
    return left < decal.fade_out ? static_cast<float>(left / decal.fade_out) : 1;
}

float glow(const Decal& decal, double time) {
    return decal.glow_half_life ? static_cast<float>(std::exp2(-age_of(decal, time) / *decal.glow_half_life)) : 1;
}

void expire_decals(World& world, double time) {
    for (const EntityId id : world.holders<Decal>()) {
        // It may have been below one that has just gone.
        if (const auto* decal = world.find<Decal>(id); decal != nullptr && time_left(*decal, time) <= 0) {
            world.destroy(id);
        }
    }
}

} // namespace gloam::detail
