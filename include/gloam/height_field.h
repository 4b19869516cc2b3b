#pragma once

#include <gloam/brush.h>
#include <gloam/geometry.h>

#include <filesystem>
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

/// Ground that can be reshaped. Copies refer to the same one. An edit costs in proportion to its area.
class HeightField {
public:
    /// No height field.
    HeightField() = default;
    /// Throws `Error` for a size or spacing out of range, the wrong number of heights, NaN or infinity.
    explicit HeightField(HeightFieldData data);

    explicit operator bool() const { return state_ != nullptr; }
    [[nodiscard]] const HeightFieldData& data() const;
    /// From the first sample to the last, in metres.
    [[nodiscard]] glm::vec2 extent() const;
    /// In its entity's space.
    [[nodiscard]] Bounds bounds() const;

    /// On the triangle there. A position beyond the grid has the height of the nearest edge.
    [[nodiscard]] float height_at(glm::vec2 position) const;
    /// The smooth normal that it is shaded with.
    [[nodiscard]] glm::vec3 normal_at(glm::vec2 position) const;

    /// Row by row. Throws `Error` for a rectangle that leaves the grid.
    [[nodiscard]] std::vector<float> heights(const GridRect& rect) const;
    /// Replaces a rectangle of samples, row by row. Throws `Error`, and changes nothing, for a rectangle that leaves
    /// the grid, the wrong number of heights, NaN or infinity.
    void set_heights(const GridRect& rect, std::span<const float> heights);

    /// The samples that a brush may change, which each of those below returns. It is empty beside the grid.
    [[nodiscard]] GridRect reach(const Brush& brush) const;
    /// These throw `Error` for a value out of range. Heights and depths are in metres.
    GridRect raise(const Brush& brush, float metres);
    GridRect lower(const Brush& brush, float metres) { return raise(brush, -metres); }
    /// Blurs over about a quarter of the brush's radius.
    GridRect smooth(const Brush& brush);
    /// Moves the ground toward that height.
    GridRect flatten(const Brush& brush, float height);
    /// Digs a bowl this deep, and throws up a rim around it. Both lie within the radius; hardness plays no part.
    GridRect crater(const Brush& brush, float depth);

    bool operator==(const HeightField&) const = default;

private:
    friend detail::Access;
    std::shared_ptr<detail::HeightFieldState> state_;
};

/// Hills and mountains, from 0 up to about `height`.
struct HeightNoise {
    int seed = 0;
    float height = 60;
    float hill_size = 400;
    float roughness = 0.5F;
    float ridges = 0.4F;
    float erosion = 0.5F;
    float warp = 0.3F;

    void reflect(Fields& fields) {
        fields.add("seed", &seed, {.doc = "Picks one of all such landscapes."});
        fields.add("height", &height, {.doc = "Of the highest tops.", .unit = "m", .min = 0, .max = 1e5});
        fields.add("hill_size", &hill_size,
                   {.doc = "The distance between the largest hills.", .unit = "m", .min = 0.01, .max = 1e7});
        fields.add("roughness", &roughness,
                   {.doc = "How high hills are beside those of twice their size.", .min = 0, .max = 0.9});
        fields.add("ridges", &ridges, {.doc = "0 has round tops, and 1 sharp crests.", .min = 0, .max = 1});
        fields.add("erosion", &erosion, {.doc = "Smooths valley floors and steep sides.", .min = 0, .max = 1});
        fields.add("warp", &warp, {.doc = "Makes ridges and valleys wind.", .min = 0, .max = 1});
    }
};

/// The landscape is fixed in metres: a finer grid only adds detail. Throws `Error` for a value out of range.
HeightField make_height_field(glm::ivec2 size, float spacing, const HeightNoise& noise = {});

/// How large a height map's picture is in the world.
struct HeightMapScale {
    float spacing = 1;
    float black = 0;
    float white = 100;

    void reflect(Fields& fields) {
        fields.add("spacing", &spacing, {.doc = "Between pixels.", .unit = "m", .min = 0.01, .max = 500});
        fields.add("black", &black, {.doc = "The height of black.", .unit = "m", .min = -1e6, .max = 1e6});
        fields.add("white", &white, {.doc = "The height of white.", .unit = "m", .min = -1e6, .max = 1e6});
    }
};

/// Reads a PNG of 16 bits or fewer, or any other file that `load_image` or `load_hdr_image` reads. Values are linear,
/// the brightest colour channel counts, and the top row is z = 0.
HeightField load_height_field(const std::filesystem::path& path, const HeightMapScale& scale = {});

} // namespace gloam
