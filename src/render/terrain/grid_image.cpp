#include "render/terrain/grid_image.h"

#include "generated/render_shaders.h"
#include "gpu/transfer.h"
#include "render/terrain/relief.h"

#include <glm/packing.hpp>

#include <algorithm>
#include <bit>

namespace gloam::render {

GridImage::GridImage(gpu::Device& device, const detail::Grid& grid, gpu::Format format)
    : device_(&device), grid_(grid), has_floats_(format == gpu::Format::r32f) {
    for (int channel = 0; channel < grid.channels; channel += 4) {
        images_.push_back(std::make_unique<gpu::Image>(device, has_floats_ ? "heights" : "paint map",
                                                       gpu::ImageInfo{{grid.size.x, grid.size.y}, format}));
    }
}

void GridImage::follow(graph::Graph& graph, std::span<const float> values, const detail::EditLog& edits) {
    if (revision_ == edits.revision()) {
        return;
    }
    const auto bytes_of = [](const GridRect& rect) { return sizeof(uint) * rect.size.x * rect.size.y; };
    std::vector<GridRect> rects = edits.since(revision_);
    std::size_t bytes = 0;
    for (const GridRect& rect : rects) {
        bytes += bytes_of(rect);
    }
    if (const GridRect whole{.size = grid_.size}; revision_ == 0 || bytes > bytes_of(whole)) {
        rects = {whole};
        bytes = bytes_of(whole);
    }
    bytes *= images_.size();

    const auto staging = std::make_shared<gpu::Buffer>(*device_, "grid edits", bytes);
    graph::Pass& pass = graph.add_pass("patch terrain");
    std::size_t offset = 0;
    for (const GridRect& rect : rects) {
        for (int channel = 0; const auto& image : images_) {
            const std::vector<uint> texels = pack(values, rect, channel);
            device_->transfer().upload(*staging, offset, std::as_bytes(std::span(texels)));
            pass.dispatch(shaders::patch_grid,
                          PatchGridParams{staging->address<const uint>(offset), image->storage(), has_floats_ ? 1U : 0U,
                                          rect.first, rect.size},
                          graph::groups(Size{rect.size.x, rect.size.y}, tile_side));
            offset += bytes_of(rect);
            channel += 4;
        }
    }
    pass.publish_outside_writes();
    graph.after_submit([this, staging, revision = edits.revision()] { revision_ = revision; });
}

GridRecord GridImage::record() const {
    const vec2 size(grid_.size);
    GridRecord record{.scale = 1.0F / (grid_.spacing * size), .offset = 0.5F / size};
    std::ranges::transform(images_, record.images.begin(), &gpu::Image::sampled);
    return record;
}

std::vector<uint> GridImage::pack(std::span<const float> values, const GridRect& rect, int first_channel) const {
    const int channels = std::min(grid_.channels - first_channel, 4);
    std::vector<uint> texels;
    texels.reserve(static_cast<std::size_t>(rect.size.x) * rect.size.y);
    for_each_place(rect, [&](ivec2 sample) {
        vec4 texel(0);
        for (int channel = 0; channel < channels; ++channel) {
            texel[channel] = values[grid_.index(sample) + first_channel + channel];
        }
        texels.push_back(has_floats_ ? std::bit_cast<uint>(texel.x) : glm::packUnorm4x8(texel));
    });
    return texels;
}

} // namespace gloam::render
