#include <gloam/paint_map.h>

#include "scene/terrain/paint_map_state.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace gloam {
namespace {

using detail::Grid;
using detail::PaintMapState;

bool is_share(float value) {
    return value >= 0 && value <= 1;
}

void check_values(const Grid& grid, const GridRect& rect, std::span<const float> values) {
    grid.check_count("values", values.size(), rect);
    const auto bad = std::ranges::find_if_not(values, is_share);
    if (bad != values.end()) {
        throw Error(fmt::format("values[{}]: must be from 0 to 1, not {}", bad - values.begin(), *bad));
    }
}

void check_channel(const PaintMap& map, int channel) {
    if (channel < 0 || channel >= map.data().channels) {
        throw Error(fmt::format("channel: must be from 0 to {}, not {}", map.data().channels - 1, channel));
    }
}

Grid grid_of(const std::shared_ptr<PaintMapState>& state) {
    return state ? state->grid() : Grid{};
}

/// Moves each channel toward what `goal` gives for it, if anything.
template <class Goal>
GridRect dab(PaintMap& map, const Grid& grid, const Brush& brush, const Goal& goal) {
    const GridRect rect = grid.reach(brush);
    std::vector<float> values = map.values(rect);
    auto value = values.begin();
    for (const float weight : grid.weights(brush, rect)) {
        for (int channel = 0; channel < grid.channels; ++channel, ++value) {
            *value = std::lerp(*value, std::optional<float>(goal(channel)).value_or(*value), weight);
        }
    }
    map.set_values(rect, values);
    return rect;
}

} // namespace

PaintMap::PaintMap(PaintMapData data) {
    detail::check_grid_size(data.size);
    const auto is_length = [](float metres) { return metres >= 0.01F && metres <= 1e7F; };
    if (!is_length(data.extent.x) || !is_length(data.extent.y)) {
        throw Error(
            fmt::format("extent: must be from 0.01 to 1e7 m each way, not {}x{}", data.extent.x, data.extent.y));
    }
    if (data.channels < 1 || data.channels > max_paint_channels) {
        throw Error(fmt::format("channels: must be from 1 to {}, not {}", max_paint_channels, data.channels));
    }
    const Grid grid{.size = data.size, .channels = data.channels};
    if (data.values.empty()) {
        data.values.resize(grid.index({0, data.size.y}));
    }
    check_values(grid, {.size = data.size}, data.values);
    state_ = std::make_shared<PaintMapState>(PaintMapState{std::move(data)});
}

const PaintMapData& PaintMap::data() const {
    static const PaintMapData none;
    return state_ ? state_->data : none;
}

float PaintMap::value_at(glm::vec2 position, int channel) const {
    if (!state_ || channel < 0 || channel >= state_->data.channels) {
        return 0;
    }
    const Grid grid = state_->grid();
    const Grid::Place place = grid.locate(position);
    const auto row = [&](int z) {
        const std::size_t first = grid.index(place.cell + glm::ivec2(0, z)) + channel;
        return std::lerp(state_->data.values[first], state_->data.values[first + grid.channels], place.within.x);
    };
    return std::lerp(row(0), row(1), place.within.y);
}

std::vector<float> PaintMap::values(const GridRect& rect) const {
    return grid_of(state_).read(data().values, rect);
}

void PaintMap::set_values(const GridRect& rect, std::span<const float> values) {
    const Grid grid = grid_of(state_);
    grid.check(rect);
    check_values(grid, rect, values);
    if (!values.empty()) {
        grid.write(state_->data.values, rect, values);
        state_->edits.note(rect);
    }
}

GridRect PaintMap::reach(const Brush& brush) const {
    return grid_of(state_).reach(brush);
}

GridRect PaintMap::paint(const Brush& brush, float value, int channel) {
    check_channel(*this, channel);
    if (!is_share(value)) {
        throw Error(fmt::format("value: must be from 0 to 1, not {}", value));
    }
    return dab(*this, grid_of(state_), brush,
               [=](int each) { return each == channel ? std::optional(value) : std::nullopt; });
}

GridRect PaintMap::cover(const Brush& brush, int channel) {
    check_channel(*this, channel);
    return dab(*this, grid_of(state_), brush, [=](int each) { return each == channel ? 1.0F : 0.0F; });
}

GridRect PaintMap::erase(const Brush& brush) {
    return dab(*this, grid_of(state_), brush, [](int) { return 0.0F; });
}

} // namespace gloam
