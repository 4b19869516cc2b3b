#include <gloam/height_field.h>

#include "physics/height_field_state.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam {
namespace {

using detail::HeightFieldState;

constexpr int max_samples = 8193;
constexpr float max_height = 1e6F;

void check_heights(std::span<const float> heights, glm::ivec2 size) {
    if (std::cmp_not_equal(heights.size(), size.x * size.y)) {
        throw Error(fmt::format("heights: there are {} for {}x{} samples", heights.size(), size.x, size.y));
    }
    const auto bad = std::ranges::find_if_not(heights, [](float height) { return std::abs(height) <= max_height; });
    if (bad != heights.end()) {
        throw Error(
            fmt::format("heights[{}]: must be within {:g} m of 0, not {}", bad - heights.begin(), max_height, *bad));
    }
}

} // namespace

HeightField::HeightField(HeightFieldData data) {
    if (data.size != glm::clamp(data.size, 2, max_samples)) {
        throw Error(
            fmt::format("size: must be from 2 to {} each way, not {}x{}", max_samples, data.size.x, data.size.y));
    }
    if (std::isnan(data.spacing) || data.spacing < 0.01F || data.spacing > 500) {
        throw Error(fmt::format("spacing: must be from 0.01 to 500 m, not {}", data.spacing));
    }
    check_heights(data.heights, data.size);
    const glm::ivec2 tiles = ((data.size - 2) / HeightFieldState::tile_cells) + 1;
    state_ = std::make_shared<HeightFieldState>(HeightFieldState{.data = std::move(data), .tiles = tiles});
    state_->tile_revisions.assign(static_cast<std::size_t>(tiles.x) * tiles.y, state_->revision);
}

const HeightFieldData& HeightField::data() const {
    static const HeightFieldData none;
    return state_ ? state_->data : none;
}

void HeightField::set_heights(glm::ivec2 first, glm::ivec2 size, std::span<const float> heights) {
    const glm::ivec2 whole = data().size;
    if (first != glm::clamp(first, glm::ivec2(0), whole) || size != glm::clamp(size, glm::ivec2(0), whole - first)) {
        throw Error(fmt::format("size: {}x{} samples from {},{} do not lie within {}x{}", size.x, size.y, first.x,
                                first.y, whole.x, whole.y));
    }
    check_heights(heights, size);
    if (heights.empty()) {
        return;
    }
    for (int row = 0; row < size.y; ++row) {
        std::copy_n(heights.begin() + (row * size.x), size.x,
                    state_->data.heights.begin() + ((first.y + row) * whole.x) + first.x);
    }
    // A sample on a border is in the tiles on both sides.
    const glm::ivec2 low = glm::max(first - 1, 0) / HeightFieldState::tile_cells;
    const glm::ivec2 high = glm::min((first + size - 1) / HeightFieldState::tile_cells, state_->tiles - 1);
    ++state_->revision;
    for (int z = low.y; z <= high.y; ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            state_->tile_revisions[(z * state_->tiles.x) + x] = state_->revision;
        }
    }
}

} // namespace gloam
