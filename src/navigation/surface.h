#pragma once

#include "core/jobs.h"
#include "navigation/tile.h"

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace gloam::navigation {

/// A place on a surface. It lasts until the surface's revision changes.
struct Spot {
    Patch* patch = nullptr;
    glm::dvec2 at{0}; ///< In cells.

    [[nodiscard]] double height() const { return patch->height_at(at); }
};

/// Where walkers of one profile can go. Its tiles are built when they are first needed.
class Surface {
public:
    Surface(const Profile& profile, Solids& solids, Jobs& jobs) : profile_(profile), solids_(&solids), jobs_(&jobs) {}
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;

    [[nodiscard]] const Profile& profile() const { return profile_; }
    /// Rises with each change to the solids, whether a tile had been built there or not.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// A number for a search to mark patches with.
    std::uint64_t new_mark() { return ++marks_; }

    [[nodiscard]] glm::dvec2 in_cells(const glm::dvec3& point) const {
        return glm::dvec2(point.x, point.z) / profile_.cell;
    }
    [[nodiscard]] glm::dvec3 in_world(const glm::dvec2& at, double height) const {
        return {at.x * profile_.cell, height, at.y * profile_.cell};
    }
    [[nodiscard]] glm::dvec3 in_world(const Spot& spot) const { return in_world(spot.at, spot.height()); }

    /// Forgets the tiles that a box has a say in.
    void invalidate(const Bounds& box);
    /// Those that a box touches.
    [[nodiscard]] std::vector<glm::ivec2> keys_in(const Bounds& box) const;
    /// Builds those that it lacks, in parallel.
    void prepare(std::span<const glm::ivec2> keys);
    /// It has been prepared or used since it last changed.
    [[nodiscard]] bool is_wanted(const glm::ivec2& key);
    /// Null if it has not been built.
    Tile* find(const glm::ivec2& key);
    Tile& tile(const glm::ivec2& key);

    /// With all on the sides that have a bit. They last until the next call.
    std::span<const Link> links(Patch& patch, unsigned sides = 0xfU) {
        if ((patch.unjoined_sides & sides) != 0) {
            join_sides(patch, sides);
        }
        return patch.links;
    }

    /// Within `reach` metres. It prefers a floor below to one above, and takes only what `accepts` does, if it is set.
    std::optional<Spot> nearest(const glm::dvec3& point, double reach,
                                const std::function<bool(const glm::dvec3&)>& accepts = {});

    /// Is called before `tile` first gives each, and may throw to end the search that asks.
    std::function<void()> before_new_tile;

private:
    using Key = std::pair<int, int>;

    void build(std::span<const glm::ivec2> keys);
    void join_sides(const Patch& patch, unsigned sides);
    void drop(const glm::ivec2& key);
    [[nodiscard]] glm::ivec2 key_at(const glm::dvec3& point) const;

    Profile profile_;
    Solids* solids_;
    Jobs* jobs_;
    std::map<Key, Tile> tiles_;
    std::uint64_t revision_ = 1;
    std::uint64_t marks_ = 0;
};

} // namespace gloam::navigation
