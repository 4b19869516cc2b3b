#include "render/post/average.h"

#include "generated/render_shaders.h"
#include "render/post/params.h"

namespace gloam::render {

Radiance average_frames(const FrameContext& frame, const Radiance& radiance, int frames_so_far) {
    const auto mean = frame.graph.image_history("mean radiance", {frame.size, gpu::Format::rgba32f});
    graph::Pass& pass = frame.graph.add_pass("average");
    pass.dispatch(shaders::average,
                  AverageParams{.frame = pass.read(radiance.image),
                                .mean_so_far = pass.read(mean.previous),
                                .mean = pass.write(mean.current),
                                .frames_so_far = static_cast<uint>(frames_so_far),
                                .size = frame.viewpoint.view().size},
                  frame.screen_tiles());
    return {mean.current, {}};
}

} // namespace gloam::render
