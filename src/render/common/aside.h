#pragma once

// Views other than the camera's.

#include "render/common/lighting.h"

#include <functional>
#include <string>

namespace gloam::render {

/// Calls `draw` with a cheaper frame that is seen from `viewpoint` and has no past, and with the world's light as that
/// sees it. It must fill in the parts of the light that depend on the view. Its passes all take `name`.
void draw_aside(const FrameContext& main, Lighting lighting, const Viewpoint& viewpoint, const std::string& name,
                const std::function<void(const FrameContext&, Lighting&)>& draw);

} // namespace gloam::render
