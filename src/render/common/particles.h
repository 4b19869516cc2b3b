#pragma once

#include "render/common/frame_context.h"

namespace gloam::render {

/// Whether particles need shadows and indirect light in the air, where no surface is.
bool has_lit_particles(const FrameScene& scene);

} // namespace gloam::render
