#pragma once

#include <gloam/brush.h>

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace gloam {

namespace detail {
struct PaintMapState;
struct Access;
} // namespace detail

/// The most that one map may have.
inline constexpr int max_paint_channels = 8;

/// A grid that starts at its entity's origin and runs along +X and +Z.
struct PaintMapData {
    glm::ivec2 size{0};  ///< Samples along X and Z, from 2 to 8193.
    glm::vec2 extent{0}; ///< Metres from the first sample to the last; usually `HeightField::extent`.
    int channels = 1;
    /// From 0 to 1; empty is all 0. The sample at (x, z) starts at `values[(z * size.x + x) * channels]`.
    std::vector<float> values{};
};

/// Shares that are painted over the ground: of a terrain's layers, or of how densely things grow. Copies refer to the
/// same one. An edit costs in proportion to its area.
class PaintMap {
public:
    /// No map.
    PaintMap() = default;
    /// Throws `Error` for anything out of range, or the wrong number of values.
    explicit PaintMap(PaintMapData data);

    explicit operator bool() const { return state_ != nullptr; }
    [[nodiscard]] const PaintMapData& data() const;

    /// Bilinear. A position beyond the grid has the value of the nearest edge, and a channel that it lacks is 0.
    [[nodiscard]] float value_at(glm::vec2 position, int channel = 0) const;

    /// Row by row, with all channels. Throws `Error` for a rectangle that leaves the grid.
    [[nodiscard]] std::vector<float> values(const GridRect& rect) const;
    /// Throws `Error`, and changes nothing, for that too, the wrong number of values, or one out of range.
    void set_values(const GridRect& rect, std::span<const float> values);

    /// The samples that a brush may change, which each of those below returns. It is empty beside the grid.
    [[nodiscard]] GridRect reach(const Brush& brush) const;
    /// Moves one channel toward `value`.
    GridRect paint(const Brush& brush, float value, int channel = 0);
    /// Moves one channel toward 1 and the others toward 0, which paints a terrain's layer over the rest.
    GridRect cover(const Brush& brush, int channel);
    /// Moves all channels toward 0, which leaves a terrain's layers to their rules.
    GridRect erase(const Brush& brush);

    bool operator==(const PaintMap&) const = default;

private:
    friend detail::Access;
    std::shared_ptr<detail::PaintMapState> state_;
};

/// The first `channels` of an image's red, green, blue and alpha, as linear values. The top row is z = 0.
PaintMap load_paint_map(const std::filesystem::path& path, glm::vec2 extent, int channels = 1);

} // namespace gloam
