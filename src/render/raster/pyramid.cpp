#include "render/raster/pyramid.h"

#include "generated/render_shaders.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace gloam::render {
namespace {

static_assert(pyramid_levels % 2 == 1, "levels after the first are made in pairs");

ivec2 level_size(Size picture, std::size_t level) {
    return graph::groups(picture, (1U << static_cast<uint>(finest_cell_bits)) << level);
}

uvec3 groups_over(ivec2 cells) {
    return graph::groups(Size{cells.x, cells.y}, pyramid_group_side);
}

} // namespace

DrawnReader Drawn::read(graph::Pass& pass) const {
    DrawnReader reader{.depths_and_ids = depths_and_ids ? pass.read(*depths_and_ids) : READS(uint64_t){},
                       .size = {size.width, size.height}};
    for (std::size_t round = 0; round < rounds.size(); ++round) {
        reader.depths.at(round) = pass.read(rounds[round].depth);
        reader.ids.at(round) = pass.read(rounds[round].ids);
    }
    return reader;
}

Pyramid::Pyramid(const FrameContext& frame) : frame_(&frame) {
    uint count = 0;
    for (std::size_t level = 0; level < firsts_.size(); ++level) {
        const uvec2 size = level_size(frame.size, level);
        firsts_[level] = count;
        count += size.x * size.y;
    }
    cells_ = frame.graph.kept_buffer<float>("depth pyramid", count);
}

void Pyramid::build(const Drawn& drawn) const {
    const auto cells_of = [this](std::size_t level) { return cells_.handle.from(firsts_[level]); };
    const ivec2 finest = level_size(frame_->size, 0);
    graph::Pass& start = frame_->graph.add_pass("view pyramid");
    start.dispatch(shaders::start_pyramid, StartPyramidParams{drawn.read(start), start.write(cells_of(0)), finest},
                   groups_over(finest));
    for (std::size_t level = 0; level + 1 < firsts_.size(); level += 2) {
        graph::Pass& pass = frame_->graph.add_pass("view pyramid");
        pass.dispatch(shaders::grow_pyramid,
                      GrowPyramidParams{pass.read(cells_of(level)), pass.write(cells_of(level + 1)),
                                        pass.write(cells_of(level + 2)), level_size(frame_->size, level)},
                      groups_over(level_size(frame_->size, level + 2)));
    }
}

DepthPyramid Pyramid::read(graph::Pass& pass, const glm::dmat4& to_clip) const {
    const glm::dmat4 rows = glm::transpose(to_clip);
    const auto length = [&rows](int row) { return glm::length(glm::dvec3(rows[row])); };
    return {.to_clip = to_clip,
            .row_lengths = {length(0), length(1), length(2), length(3)},
            .cells = pass.read(cells_.handle),
            .size = {frame_->size.width, frame_->size.height},
            .firsts = firsts_};
}

} // namespace gloam::render
