#pragma once

// How decals age.

#include "scene/world.h"

namespace gloam::detail {

/// With its `start` filled in. Throws `Error` if that is not finite.
Decal started(Decal decal, double time);

/// What multiplies a started decal's alpha at that time.
float presence(const Decal& decal, double time);
/// Likewise its emission.
float glow(const Decal& decal, double time);

/// Destroys the entities of those whose lifetime is over.
void expire_decals(World& world, double time);

} // namespace gloam::detail
