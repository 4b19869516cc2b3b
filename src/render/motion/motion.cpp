#include "render/motion/motion.h"

#include "generated/render_shaders.h"
#include "render/motion/params.h"

#include <glm/geometric.hpp>
#include <glm/gtc/matrix_access.hpp>

namespace gloam::render {
namespace {

vec4 eye_plane(const Viewpoint& viewpoint, const PastFrame& past) {
    const glm::dvec3 w(glm::row(past.to_clip, 3));
    // A parallel view has no w, but its depth falls along the view.
    const glm::dvec3 ahead = w != glm::dvec3(0) ? w : -glm::normalize(glm::dvec3(glm::row(past.to_clip, 2)));
    return {ahead, glm::dot(ahead, viewpoint.eye() - past.eye)};
}

} // namespace

graph::History<graph::Image> find_motion(const FrameContext& frame, const Visibility& visibility,
                                         const graph::Image& nearest) {
    const Viewpoint& viewpoint = frame.viewpoint;
    const PastFrame past = frame.past.value_or(PastFrame{viewpoint.eye(), viewpoint.view().to_clip, frame.time});
    const auto motion = frame.graph.image_history("motion", {frame.size, gpu::Format::rgba16f});
    const bool is_all_standard = std::ranges::none_of(frame.scene.bins, &Bin::has_users_opaque_instances);
    graph::Pass& pass = frame.graph.add_pass("motion");
    MotionParams params{.view = viewpoint.view(),
                        .scene = frame.scene.record,
                        .candidates = pass.read(visibility.candidates),
                        .past_instances = frame.past ? frame.scene.past_instances : READS(PastInstance){},
                        .past_to_clip = frame.to_clip_of(past),
                        .past_plane = eye_plane(viewpoint, past),
                        .depth = pass.read(visibility.depth),
                        .nearest = pass.read(nearest),
                        .ids = pass.read(visibility.ids),
                        .motion = pass.write(motion.current),
                        .instances = frame.scene.standard_opaque_instances(),
                        .takes_sky = 1,
                        .takes_all = is_all_standard ? 1U : 0U,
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
