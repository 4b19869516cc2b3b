#include "render/motion/motion.h"

#include "generated/render_shaders.h"
#include "render/motion/params.h"

#include <glm/ext/matrix_transform.hpp>

namespace gloam::render {

graph::Image find_motion(const FrameContext& frame, const Visibility& visibility) {
    const Viewpoint& viewpoint = frame.viewpoint;
    const PastFrame past = frame.past.value_or(PastFrame{viewpoint.eye(), viewpoint.view().to_clip, frame.time});
    const graph::Image motion = frame.screen_image("motion", gpu::Format::rgba16f);
    graph::Pass& pass = frame.graph.add_pass("motion");
    MotionParams params{.view = viewpoint.view(),
                        .scene = frame.scene.record,
                        .candidates = pass.read(visibility.candidates),
                        .past_instances = frame.past ? frame.scene.past_instances : READS(PastInstance){},
                        .past_to_clip = glm::translate(glm::dmat4(past.to_clip), viewpoint.eye() - past.eye),
                        .depth = pass.read(visibility.depth),
                        .ids = pass.read(visibility.ids),
                        .motion = pass.write(motion),
                        .instances = frame.scene.standard_opaque_instances(),
                        .takes_sky = 1,
                        .seconds = static_cast<float>(frame.time - past.time)};
    pass.dispatch(shaders::motion, params, frame.screen_tiles());
    params.takes_sky = 0;
    for (const Bin& bin : frame.scene.bins) {
        if (bin.has_users_opaque_instances()) {
            params.instances = bin.instances;
            pass.dispatch(bin.shader(shaders::motion), params, frame.screen_tiles());
        }
    }
    return motion;
}

} // namespace gloam::render
