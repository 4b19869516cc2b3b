#pragma once

// What height fields and paint maps share.

#include <gloam/brush.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <vector>

namespace gloam::detail {

/// Throws `Error` unless a grid may have this many samples.
void check_grid_size(glm::ivec2 size);

/// Where the samples of a grid lie, and how they are stored.
struct Grid {
    glm::ivec2 size{0};
    glm::vec2 spacing{1};
    int channels = 1;

    [[nodiscard]] std::size_t index(glm::ivec2 sample) const {
        return ((static_cast<std::size_t>(sample.y) * size.x) + sample.x) * channels;
    }
    /// Throws `Error` if it leaves the grid.
    void check(const GridRect& rect) const;
    /// Throws `Error` unless the rectangle has this many values.
    void check_count(std::string_view name, std::size_t count, const GridRect& rect) const;
    /// The part within the grid, after it has grown by `margin` on all sides.
    [[nodiscard]] GridRect clipped(const GridRect& rect, int margin = 0) const;

    [[nodiscard]] std::vector<float> read(std::span<const float> all, const GridRect& rect) const;
    void write(std::span<float> all, const GridRect& rect, std::span<const float> values) const;

    struct Place {
        glm::ivec2 cell;
        glm::vec2 within; ///< From 0 to 1.
    };
    /// The nearest place in the grid.
    [[nodiscard]] Place locate(glm::vec2 position) const;

    /// Throws `Error` for a brush out of range.
    [[nodiscard]] GridRect reach(const Brush& brush) const;
    /// From the brush's middle to each sample of the rectangle, in radii.
    [[nodiscard]] std::vector<float> distances(const Brush& brush, const GridRect& rect) const;
    /// Its effect on each sample of the rectangle.
    [[nodiscard]] std::vector<float> weights(const Brush& brush, const GridRect& rect) const;
};

/// The rectangles that the latest edits to a grid have changed. Each reader remembers the revision that it has seen.
class EditLog {
public:
    void note(const GridRect& rect);

    /// Starts at 1.
    [[nodiscard]] std::uint64_t revision() const { return edits_.empty() ? 1 : edits_.back().revision; }
    /// They cover all that has changed since, and may overlap.
    [[nodiscard]] std::vector<GridRect> since(std::uint64_t revision) const;

private:
    struct Edit {
        std::uint64_t revision;
        GridRect rect;
    };
    std::deque<Edit> edits_; ///< The first stands for all before it too.
};

} // namespace gloam::detail
