#pragma once

// Matrices that act on linear sRGB.

#include "render/common/shared.h"

namespace gloam::render {

/// Makes light of this temperature white, and keeps its luminance. `tint` then leans toward magenta.
mat3 white_balance(float kelvin, float tint);

/// Into ACES's AP1 primaries and back, with the slight loss of saturation that its rendering has at each end.
mat3 to_aces();
mat3 from_aces();

} // namespace gloam::render
