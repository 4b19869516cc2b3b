#include "render/common/frame_context.h"

#include "render/common/table.h"

namespace gloam::render {

static_assert(table_side % tile_side == 0);

graph::Image FrameContext::table(std::string_view name, const gpu::Shader& shader) const {
    const Size side{table_side, table_side};
    const graph::Kept<graph::Image> image = graph.kept_image(name, {side, gpu::Format::rgba16f});
    if (image.is_new) {
        graph::Pass& pass = graph.add_pass(std::string(name));
        pass.dispatch(shader, TableParams{pass.write(image.handle)}, graph::groups(side, tile_side));
    }
    return image.handle;
}

} // namespace gloam::render
