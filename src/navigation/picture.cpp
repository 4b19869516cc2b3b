#include "navigation/picture.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::navigation {
namespace {

constexpr glm::vec4 fill_color{0, 0.3F, 0.75F, 0.88F};
constexpr glm::vec4 rim_color{0.6F, 0.95F, 1, 1};
/// As shares of a cell's width.
constexpr double lift = 0.8;
constexpr double tolerance = 0.5;
constexpr double rim_width = 0.45;

/// Fills a tile's patches, and outlines them where they lead nowhere.
class Painter {
public:
    Painter(Surface& surface, const glm::dvec3& origin) : surface_(&surface), origin_(origin) {}

    void add(Patch& patch) {
        add_area(patch, patch.low, patch.high, fill_color, lift);
        const std::span<const Link> links = surface_->links(patch);
        for (int side = 0; side < side_count; ++side) {
            const int along = 1 - (side / 2);
            int start = patch.low[along];
            for (const Link& link : links) {
                if (link.side == side) {
                    add_rim(patch, side, std::exchange(start, link.last), link.first);
                }
            }
            add_rim(patch, side, start, patch.high[along]);
        }
    }

    [[nodiscard]] Mesh finish() && { return data_.positions.empty() ? Mesh() : Mesh(std::move(data_), {}); }

private:
    void add_rim(const Patch& patch, int side, int first, int last) {
        if (first < last) {
            glm::dvec2 low(first);
            glm::dvec2 high(last);
            low[side / 2] = patch.edge(side) - (side % 2 * rim_width);
            high[side / 2] = low[side / 2] + rim_width;
            add_area(patch, low, high, rim_color, lift + tolerance);
        }
    }

    /// It is halved until two triangles fit it.
    void add_area(const Patch& patch, const glm::dvec2& low, const glm::dvec2& high, const glm::vec4& color,
                  double above) {
        const std::array<glm::dvec2, 4> corners{low, {low.x, high.y}, high, {high.x, low.y}};
        const int axis = high.x - low.x > high.y - low.y ? 0 : 1;
        if (high[axis] - low[axis] >= 2 && !is_flat(patch, low, high)) {
            glm::dvec2 first_end = high;
            glm::dvec2 second_start = low;
            first_end[axis] = second_start[axis] = std::floor((low[axis] + high[axis]) / 2);
            add_area(patch, low, first_end, color, above);
            add_area(patch, second_start, high, color, above);
            return;
        }
        const auto first = static_cast<std::uint32_t>(data_.positions.size());
        for (const glm::dvec2& corner : corners) {
            const double height = patch.height_at(corner) + (above * surface_->profile().cell);
            data_.positions.emplace_back(surface_->in_world(corner, height) - origin_);
            data_.normals.emplace_back(0, 1, 0);
            data_.colors.push_back(color);
        }
        data_.indices.insert(data_.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }

    [[nodiscard]] bool is_flat(const Patch& patch, const glm::dvec2& low, const glm::dvec2& high) const {
        const double start = patch.height_at(low);
        const glm::dvec2 rise =
            (glm::dvec2(patch.height_at({high.x, low.y}), patch.height_at({low.x, high.y})) - start) / (high - low);
        const glm::ivec2 count(glm::ceil(high - low));
        for (int index = 0; !patch.heights.empty() && index < (count.x + 1) * (count.y + 1); ++index) {
            const glm::dvec2 at = glm::min(low + glm::dvec2(index % (count.x + 1), index / (count.x + 1)), high);
            if (std::abs(start + glm::dot(rise, at - low) - patch.height_at(at)) >
                tolerance * surface_->profile().cell) {
                return false;
            }
        }
        return true;
    }

    Surface* surface_;
    glm::dvec3 origin_;
    MeshData data_;
};

} // namespace

std::vector<NavigationPiece> draw_surface(Surface& surface, const Bounds& box, const glm::dvec3& middle, int most_new) {
    std::vector<glm::ivec2> keys = surface.keys_in(box);
    std::ranges::stable_sort(keys, {}, [&](const glm::ivec2& key) {
        return glm::distance((glm::dvec2(key) + 0.5) * double{tile_cells}, surface.in_cells(middle));
    });
    std::vector<glm::ivec2> shown;
    for (const glm::ivec2& key : keys) {
        if (const Tile* known = surface.find(key); (known != nullptr && known->picture) || most_new-- > 0) {
            shown.push_back(key);
        }
    }
    surface.prepare(shown);
    std::vector<NavigationPiece> pieces;
    for (const glm::ivec2& key : shown) {
        Tile& tile = surface.tile(key);
        const glm::dvec3 origin = surface.in_world(key * tile_cells, tile.patches.empty() ? 0 : tile.patches[0].bottom);
        if (!tile.picture) {
            Painter painter(surface, origin);
            std::ranges::for_each(tile.patches, [&](Patch& patch) { painter.add(patch); });
            tile.picture = std::move(painter).finish();
        }
        if (*tile.picture) {
            pieces.push_back({origin, *tile.picture});
        }
    }
    return pieces;
}

} // namespace gloam::navigation
