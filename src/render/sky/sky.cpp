#include "render/sky/sky.h"

#include "generated/render_shaders.h"

namespace gloam::render {

Sky prepare_sky(const FrameContext& frame) {
    const SkySettings& sky = frame.settings.sky;
    SkyRecord colors{};
    if (sky.mode == SkyMode::uniform) {
        colors = {.zenith = sky.color, .horizon = sky.color, .ground = sky.color};
    } else if (sky.mode == SkyMode::gradient) {
        colors = {.zenith = sky.color, .horizon = sky.horizon, .ground = sky.horizon * sky.ground};
    }
    return {colors, frame.table("sky table", shaders::blur_sky)};
}

} // namespace gloam::render
