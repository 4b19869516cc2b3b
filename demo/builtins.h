#pragma once

// The demos are made from the same parts as a level's built-in assets.

#include "builtin/ground.h"
#include "builtin/mannequin.h"
#include "builtin/meshes.h"
#include "builtin/noise.h"
#include "builtin/painting.h"
#include "builtin/random.h"

namespace gloam::demo {

using namespace builtin;

} // namespace gloam::demo
