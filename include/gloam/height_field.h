#pragma once

#include <gloam/geometry.h>

#include <memory>
#include <span>
#include <vector>

namespace gloam {

namespace detail {
struct HeightFieldState;
struct Access;
} // namespace detail

/// A grid that starts at its entity's origin and runs along +X and +Z. Each cell is two triangles, which share the
/// diagonal from its first sample to its last.
struct HeightFieldData {
    glm::ivec2 size{0};           ///< Samples along X and Z, from 2 to 8193.
    float spacing = 1;            ///< Metres between them.
    std::vector<float> heights{}; ///< Metres. The sample at (x, z) is `heights[z * size.x + x]`.
};

/// Ground that can be reshaped. Copies refer to the same one.
class HeightField {
public:
    /// No height field.
    HeightField() = default;
    /// Throws `Error` for a size or spacing out of range, the wrong number of heights, NaN or infinity.
    explicit HeightField(HeightFieldData data);

    explicit operator bool() const { return state_ != nullptr; }
    [[nodiscard]] const HeightFieldData& data() const;
    /// Replaces a rectangle of samples, row by row, at a cost in proportion to its area. Throws `Error`, and changes
    /// nothing, for a rectangle that leaves the grid, the wrong number of heights, NaN or infinity.
    void set_heights(glm::ivec2 first, glm::ivec2 size, std::span<const float> heights);

    bool operator==(const HeightField&) const = default;

private:
    friend detail::Access;
    std::shared_ptr<detail::HeightFieldState> state_;
};

} // namespace gloam
