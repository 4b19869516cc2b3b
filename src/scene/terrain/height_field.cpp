#include <gloam/height_field.h>

#include "scene/terrain/height_field_state.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam {
namespace {

using detail::Grid;
using detail::HeightFieldState;

constexpr float max_height = 1e6F;

Grid grid_of(const HeightField& field) {
    return {field.data().size, glm::vec2(field.data().spacing)};
}

void check_heights(std::span<const float> heights, glm::ivec2 size) {
    Grid{}.check_count("heights", heights.size(), {.size = size});
    const auto bad = std::ranges::find_if_not(heights, [](float height) { return std::abs(height) <= max_height; });
    if (bad != heights.end()) {
        throw Error(
            fmt::format("heights[{}]: must be within {:g} m of 0, not {}", bad - heights.begin(), max_height, *bad));
    }
}

void check_metres(std::string_view name, float metres) {
    if (std::isnan(metres) || std::abs(metres) > max_height) {
        throw Error(fmt::format("{}: must be within {:g} m of 0, not {}", name, max_height, metres));
    }
}

void refresh_tiles(HeightFieldState& field, const GridRect& rect) {
    constexpr int cells = HeightFieldState::tile_cells;
    // A sample on a border is in the tiles on both sides.
    const glm::ivec2 low = glm::max(rect.first - 1, 0) / cells;
    const glm::ivec2 high = glm::min((rect.first + rect.size - 1) / cells, field.tiles - 1);
    for (int z = low.y; z <= high.y; ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            const int tile = (z * field.tiles.x) + x;
            field.tile_revisions[tile] = field.revision;
            field.tile_ranges[tile] =
                field.range_of(field.grid().clipped({glm::ivec2(x, z) * cells, glm::ivec2(cells + 1)}));
        }
    }
    field.range = field.tile_ranges.front();
    for (const glm::vec2& range : field.tile_ranges) {
        field.range = {std::min(field.range.x, range.x), std::max(field.range.y, range.y)};
    }
}

/// Metres of rise for each metre along X and Z.
glm::vec2 slope_at(const HeightFieldState& field, glm::ivec2 sample) {
    const glm::ivec2 low = glm::max(sample - 1, 0);
    const glm::ivec2 high = glm::min(sample + 1, field.data.size - 1);
    return glm::vec2(field.height(high.x, sample.y) - field.height(low.x, sample.y),
                     field.height(sample.x, high.y) - field.height(sample.x, low.y)) /
           (glm::vec2(high - low) * field.data.spacing);
}

/// Turns rows into columns, and gives each value the mean of its row within `reach`. That stays centred near a row's
/// end, so a plane is left as it is.
std::vector<float> blur_and_turn(std::span<const float> values, glm::ivec2 size, int reach) {
    std::vector<float> turned(values.size());
    std::vector<double> sums(size.x + std::size_t{1});
    for (int row = 0; row < size.y; ++row) {
        for (int x = 0; x < size.x; ++x) {
            sums[x + 1] = sums[x] + values[(row * size.x) + x];
        }
        for (int x = 0; x < size.x; ++x) {
            const int own = std::min({reach, x, size.x - 1 - x});
            turned[(x * size.y) + row] = static_cast<float>((sums[x + own + 1] - sums[x - own]) / ((2 * own) + 1));
        }
    }
    return turned;
}

/// In depths, at a distance in radii.
float crater_profile(float distance) {
    constexpr float rim_place = 0.6F;
    constexpr float rim_height = 0.25F;
    const float climbed = std::min(distance / rim_place, 1.0F);
    const float inside = std::lerp(-1.0F, rim_height, glm::smoothstep(0.0F, 1.0F, climbed * std::sqrt(climbed)));
    return inside * (1 - glm::smoothstep(rim_place, 1.0F, distance));
}

/// `edit` takes a sample's height and its factor, and returns the new height.
template <class Edit>
GridRect apply(HeightField& field, const GridRect& rect, std::span<const float> factors, const Edit& edit) {
    std::vector<float> heights = field.heights(rect);
    std::ranges::transform(heights, factors, heights.begin(), edit);
    field.set_heights(rect, heights);
    return rect;
}

} // namespace

glm::vec2 HeightFieldState::range_of(const GridRect& rect) const {
    glm::vec2 found(height(rect.first.x, rect.first.y));
    for (int z = rect.first.y; z < rect.first.y + rect.size.y; ++z) {
        for (const float value : std::span(data.heights).subspan(grid().index({rect.first.x, z}), rect.size.x)) {
            found = {std::min(found.x, value), std::max(found.y, value)};
        }
    }
    return found;
}

HeightField::HeightField(HeightFieldData data) {
    detail::check_grid_size(data.size);
    if (std::isnan(data.spacing) || data.spacing < 0.01F || data.spacing > 500) {
        throw Error(fmt::format("spacing: must be from 0.01 to 500 m, not {}", data.spacing));
    }
    check_heights(data.heights, data.size);
    const glm::ivec2 tiles = ((data.size - 2) / HeightFieldState::tile_cells) + 1;
    state_ = std::make_shared<HeightFieldState>(HeightFieldState{.data = std::move(data), .tiles = tiles});
    state_->tile_revisions.resize(static_cast<std::size_t>(tiles.x) * tiles.y);
    state_->tile_ranges.resize(state_->tile_revisions.size());
    refresh_tiles(*state_, {.size = state_->data.size});
}

const HeightFieldData& HeightField::data() const {
    static const HeightFieldData none;
    return state_ ? state_->data : none;
}

glm::vec2 HeightField::extent() const {
    return glm::vec2(glm::max(data().size - 1, 0)) * data().spacing;
}

Bounds HeightField::bounds() const {
    return state_ ? Bounds{{0, state_->range.x, 0}, {extent().x, state_->range.y, extent().y}} : Bounds{};
}

float HeightField::height_at(glm::vec2 position) const {
    if (!state_) {
        return 0;
    }
    const auto [cell, within] = state_->grid().locate(position);
    const float first = state_->height(cell.x, cell.y);
    const float side = within.x > within.y ? state_->height(cell.x + 1, cell.y) : state_->height(cell.x, cell.y + 1);
    const float last = state_->height(cell.x + 1, cell.y + 1);
    return first + ((side - first) * std::max(within.x, within.y)) + ((last - side) * std::min(within.x, within.y));
}

glm::vec3 HeightField::normal_at(glm::vec2 position) const {
    if (!state_) {
        return {0, 1, 0};
    }
    const Grid::Place place = state_->grid().locate(position);
    const auto row = [&](int z) {
        return glm::mix(slope_at(*state_, place.cell + glm::ivec2(0, z)),
                        slope_at(*state_, place.cell + glm::ivec2(1, z)), place.within.x);
    };
    const glm::vec2 slope = glm::mix(row(0), row(1), place.within.y);
    return glm::normalize(glm::vec3(-slope.x, 1, -slope.y));
}

std::vector<float> HeightField::heights(const GridRect& rect) const {
    return grid_of(*this).read(data().heights, rect);
}

void HeightField::set_heights(const GridRect& rect, std::span<const float> heights) {
    grid_of(*this).check(rect);
    check_heights(heights, rect.size);
    if (heights.empty()) {
        return;
    }
    state_->grid().write(state_->data.heights, rect, heights);
    state_->edits.note(rect);
    state_->revision = state_->edits.revision();
    refresh_tiles(*state_, rect);
}

GridRect HeightField::reach(const Brush& brush) const {
    return grid_of(*this).reach(brush);
}

GridRect HeightField::raise(const Brush& brush, float metres) {
    check_metres("metres", metres);
    const GridRect rect = reach(brush);
    return apply(*this, rect, grid_of(*this).weights(brush, rect),
                 [metres](float height, float weight) { return height + (weight * metres); });
}

GridRect HeightField::smooth(const Brush& brush) {
    const GridRect rect = reach(brush);
    if (rect.empty()) {
        return rect;
    }
    // Two boxes make a tent.
    const int box = static_cast<int>(std::clamp(brush.radius / data().spacing / 8, 1.0F, 4096.0F));
    const GridRect around = state_->grid().clipped(rect, 2 * box);
    std::vector<float> blurred = heights(around);
    for (int round = 0; round < 2; ++round) {
        blurred = blur_and_turn(blur_and_turn(blurred, around.size, box), {around.size.y, around.size.x}, box);
    }
    blurred = Grid{around.size}.read(blurred, {rect.first - around.first, rect.size});
    const std::vector<float> weights = state_->grid().weights(brush, rect);
    const std::vector<float> before = heights(rect);
    for (std::size_t index = 0; index < blurred.size(); ++index) {
        blurred[index] = std::lerp(before[index], blurred[index], weights[index]);
    }
    set_heights(rect, blurred);
    return rect;
}

GridRect HeightField::flatten(const Brush& brush, float height) {
    check_metres("height", height);
    const GridRect rect = reach(brush);
    return apply(*this, rect, grid_of(*this).weights(brush, rect),
                 [height](float own, float weight) { return std::lerp(own, height, weight); });
}

GridRect HeightField::crater(const Brush& brush, float depth) {
    check_metres("depth", depth);
    const GridRect rect = reach(brush);
    return apply(*this, rect, grid_of(*this).distances(brush, rect), [&](float height, float distance) {
        return height + (brush.strength * depth * crater_profile(distance));
    });
}

} // namespace gloam
