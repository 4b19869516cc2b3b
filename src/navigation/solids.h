#pragma once

#include "physics/simulation.h"
#include "scene/water/basin.h"

#include <array>
#include <functional>
#include <map>
#include <set>
#include <vector>

namespace gloam::navigation {

using detail::EntityId;

/// A body's colliders, as the surface has them.
struct Solid {
    /// A convex collider, or some neighbouring triangles of a mesh.
    struct Piece {
        std::size_t part = 0;
        Bounds bounds{};
        std::vector<std::array<glm::vec3, 3>> triangles{}; ///< From the solid's position, along the world's axes.
    };

    std::vector<physics::Part> parts;
    physics::Pose pose;
    Bounds bounds;
    std::uint64_t revision = 0; ///< Of its height field.
    bool has_pieces = false;
    std::vector<Piece> pieces{}; ///< A height field has none.

    /// From a part's own space to the world's.
    [[nodiscard]] glm::dmat4 matrix_of(const physics::Part& part) const;
};

/// What stands in the way of agents. It lags behind bodies that move, so that the surface is not made anew in each
/// step; a tile is a function of it alone, whenever that is built.
class Solids {
public:
    /// `is_agent` says whether an entity is one, or below one.
    Solids(detail::World& world, physics::Simulation& simulation, std::function<bool(EntityId)> is_agent);
    Solids(const Solids&) = delete;
    Solids& operator=(const Solids&) = delete;

    /// Looks at that entity's body again.
    void touch(EntityId id) { changed_.insert({id}); }
    /// Catches up with edits, and with `follows_motion` also with bodies that move. Returns where things have changed.
    std::vector<Bounds> refresh(bool follows_motion);

    /// Those over or under a box, with their pieces.
    std::vector<const Solid*> near(const Bounds& box);
    [[nodiscard]] const std::vector<detail::Basin>& basins() const { return basins_; }
    /// Around all that there are.
    [[nodiscard]] Bounds bounds() const;

private:
    using Key = physics::ActorKey;
    using Bucket = std::pair<std::int64_t, std::int64_t>;

    void notice(const Key& key);
    void notice_motion(const Key& key);
    void notice_water();
    [[nodiscard]] bool is_tumbling(const Key& key, const physics::Actor& actor) const;
    void add(const Key& key, const physics::Actor& actor);
    void remove(const Key& key);
    void cut_into_pieces(Solid& solid) const;
    static std::vector<Bucket> buckets_of(const Bounds& box);

    detail::World* world_;
    physics::Simulation* simulation_;
    std::function<bool(EntityId)> is_agent_;
    std::shared_ptr<void> listening_;

    std::map<Key, Solid> solids_;
    std::map<Bucket, std::set<Key>> buckets_;
    std::set<Key> movable_;
    std::set<Key> changed_;
    std::vector<Bounds> stale_;
    std::vector<std::pair<Water, glm::dmat4>> waters_;
    std::vector<detail::Basin> basins_;
};

/// Seen from above.
inline bool overlap(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z;
}

} // namespace gloam::navigation
