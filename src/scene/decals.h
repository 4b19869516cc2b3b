#pragma once

// How decals age.

#include "scene/world.h"

namespace gloam::detail {

/// What multiplies a decal's alpha at that age, in seconds.
float presence(const Decal& decal, double age);
/// Likewise its emission.
float glow(const Decal& decal, double age);

/// Destroys the entities of those whose life is over.
void expire_decals(World& world, double time);

} // namespace gloam::detail
