#include "render/guides/floor_grid.h"

#include "generated/render_shaders.h"
#include "render/common/frame_context.h"
#include "render/guides/params.h"

#include <glm/common.hpp>

namespace gloam::render {

graph::Image draw_floor_grid(const FrameContext& frame, const FloorGrid& grid, const graph::Image& depth,
                             const graph::Image& source) {
    const Size size = frame.picture_size;
    const graph::Image picture =
        frame.graph.image("picture with grid", {size, gpu::Format::rgba8, gpu::ImageUse::canvas});
    const glm::dvec3& eye = frame.viewpoint.eye();
    graph::Pass& pass = frame.graph.add_pass("floor grid");
    pass.dispatch(
        shaders::floor_grid,
        FloorGridParams{.view = frame.viewpoint.view(),
                        .depth = pass.read(depth),
                        .source = pass.read(source),
                        .picture = pass.write(picture),
                        .size = {size.width, size.height},
                        .jitter = frame.viewpoint.jitter(),
                        .phase = glm::mod(glm::dvec2(eye.x, eye.z), grid.cell * cells_per_block * cells_per_block),
                        .origin = glm::dvec3(0, grid.height, 0) - eye,
                        .cell = static_cast<float>(grid.cell),
                        .reach = static_cast<float>(grid.reach)},
        graph::groups(size, tile_side));
    return picture;
}

} // namespace gloam::render
