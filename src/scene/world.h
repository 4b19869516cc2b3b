#pragma once

#include <gloam/entity.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// For instantiating templates over `Component`.
#define GLOAM_FOR_EACH_COMPONENT(APPLY)                                                                                \
    GLOAM_FOR_EACH_CLOTH_COMPONENT(APPLY)                                                                              \
    GLOAM_FOR_EACH_OUTDOOR_COMPONENT(APPLY)                                                                            \
    APPLY(MeshInstance)                                                                                                \
    APPLY(Sun) APPLY(PointLight) APPLY(SpotLight) APPLY(ReflectionProbe) APPLY(FogVolume) APPLY(Lens) APPLY(Extension)
#define GLOAM_FOR_EACH_CLOTH_COMPONENT(APPLY) APPLY(Cloth) APPLY(ClothPin) APPLY(ClothCollider)
#define GLOAM_FOR_EACH_OUTDOOR_COMPONENT(APPLY)                                                                        \
    APPLY(Terrain) APPLY(Grass) APPLY(Scatter) APPLY(Water) APPLY(Emitter) APPLY(Attractor) APPLY(Decal)

namespace gloam {
class Jobs;
} // namespace gloam

namespace gloam::detail {

/// An index in the low half, which is reused, and a generation in the high half.
enum class EntityId : std::uint64_t {};

class Drape;

/// How a mesh that is skinned, morphed or cloth lies now, in the space of its change's `matrix`.
struct Pose {
    /// From the mesh's own space. Either empty, or at least the mesh's `joint_count`.
    std::vector<glm::mat4> joint_matrices;
    Bounds bounds;
    bool is_cloth = false;
    std::shared_ptr<const Drape> drape; ///< Null until the cloth has taken a step.
};

/// The `Skin` component, with its joints as IDs.
struct SkinBinding {
    std::vector<EntityId> joints;
    std::vector<glm::mat4> inverse_bind_matrices;

    bool operator==(const SkinBinding&) const = default;
};

/// What the entity with some index now is. All is null if there is none.
struct EntityChange {
    std::uint32_t index = 0;
    const glm::dmat4* matrix = nullptr;
    const MeshInstance* mesh = nullptr;
    const Sun* sun = nullptr;
    const PointLight* point_light = nullptr;
    const SpotLight* spot_light = nullptr;
    const Pose* pose = nullptr; ///< Null for a mesh at rest. A joint that moves changes the entities that it skins.
};

/// New transforms for entities, which are nearly always at or below `root`.
struct BranchMove {
    EntityId root{};
    std::span<const std::pair<EntityId, Transform>> transforms{};
};

/// Entities with their hierarchy and components. It notes what changes, so that keeping a copy of it
/// costs in proportion to that. Every ID passed in must be one that it `contains`.
class World {
public:
    World();
    ~World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    EntityId create(const Transform& transform);
    /// With all its descendants.
    void destroy(EntityId id);
    [[nodiscard]] bool contains(EntityId id) const;
    /// Oldest first.
    [[nodiscard]] std::vector<EntityId> entities() const;

    /// The oldest of that name, which is not empty.
    [[nodiscard]] std::optional<EntityId> find_named(std::string_view name) const;
    /// Those with that component, oldest first.
    template <Component T>
    [[nodiscard]] std::vector<EntityId> holders() const;

    [[nodiscard]] std::string name(EntityId id) const;
    void set_name(EntityId id, std::string name);
    [[nodiscard]] std::string extras(EntityId id) const;
    void set_extras(EntityId id, std::string extras);
    /// A part only holds one of the several meshes of its parent's node.
    [[nodiscard]] bool is_part(EntityId id) const;
    void mark_as_part(EntityId id);

    [[nodiscard]] const Transform& transform(EntityId id) const;
    void set_transform(EntityId id, const Transform& transform);
    void set_position(EntityId id, const glm::dvec3& position);
    const glm::dmat4& world_matrix(EntityId id);
    /// As `set_transform` for each, unchecked, but in parallel, and with the matrices and poses that follow from them.
    /// No root may come twice.
    void move_branches(std::span<const BranchMove> moves, Jobs& jobs);

    [[nodiscard]] std::optional<EntityId> parent(EntityId id) const;
    /// Throws `Error` for a cycle.
    void set_parent(EntityId id, std::optional<EntityId> parent);
    [[nodiscard]] std::vector<EntityId> children(EntityId id) const;

    template <Component T>
    [[nodiscard]] const T* find(EntityId id) const;
    /// Throws `Error` for a mesh that needs more joints than the entity's skin has, or for a NaN or infinite weight.
    template <Component T>
    void set(EntityId id, const T& component);
    template <Component T>
    void remove(EntityId id);

    /// It starts at `time`, unless the entity has a decal already.
    void set_decal(EntityId id, const Decal& decal, double time);
    [[nodiscard]] double decal_start(EntityId id) const;

    /// Does nothing if it has no mesh. Weights beyond the mesh's targets are left out, here and in `set`.
    void set_morph_weights(EntityId id, std::span<const float> weights);

    [[nodiscard]] const SkinBinding* find_skin(EntityId id) const;
    /// Throws `Error` for too few joints for the entity's mesh, or matrices that are unequal in number or not finite.
    /// The skin is removed when one of its joints is destroyed.
    void set_skin(EntityId id, SkinBinding skin);
    void remove_skin(EntityId id);

    /// For an entity with a mesh and `Cloth`: the matrix and pose that its next change will have.
    std::pair<glm::dmat4, const Pose&> cloth_pose(EntityId id);
    /// Says that its cloth has moved.
    void set_drape(EntityId id, std::shared_ptr<const Drape> drape);

    /// The box around all meshes, as they are posed.
    Bounds bounds();
    /// A box around all meshes as of `take_changes`. It may be too large, but costs little to keep.
    Bounds loose_bounds();

    /// Visits each index whose entity has changed since the last call. A joint that holds nothing may move unseen.
    /// One that has only moved is first offered to `follow`, which returns true if that is all it needs to know.
    void take_changes(const std::function<void(const EntityChange&)>& visit,
                      const std::function<bool(std::uint32_t index, const glm::dmat4& matrix)>& follow = {});

    /// Before `take_changes`, with many skinned meshes: calls `take` from several threads with the changes that
    /// `move_branches` has already worked out. Those for which it returns true are not visited again. Each has a number
    /// below the count that `prepare` is first given.
    void offer_poses(Jobs& jobs, const std::function<void(std::size_t count)>& prepare,
                     const std::function<bool(const EntityChange&, std::size_t number)>& take);

    /// From now on `take_watched` reports its changes.
    void watch(EntityId id);
    /// The watched entities that have changed, moved or gone since the last call. One that an ancestor has moved is
    /// reported again only after its `world_matrix` has been read.
    std::vector<EntityId> take_watched();

private:
    struct Node;
    struct Storage;
    struct Placement;
    class BranchMover;
    struct Change {
        std::optional<EntityId> id;
        bool is_only_move = false;
    };

    [[nodiscard]] Node& node(EntityId id) const;
    [[nodiscard]] std::vector<EntityId> oldest_first(std::vector<EntityId> ids) const;
    void note_change(EntityId id, bool is_move = false);
    /// Leaves its pose as it is.
    void list_change(EntityId id, bool is_move = false);
    void note_move(EntityId id);
    /// Valid until the next call.
    Placement place(EntityId id, const MeshInstance& instance);
    void invalidate_matrices(EntityId root);
    void invalidate_or_defer(EntityId root);
    void invalidate_deferred();
    void unlink(EntityId id);

    std::unique_ptr<Storage> storage_;
    std::uint64_t created_ = 0;
    std::vector<std::uint32_t> changed_;
    std::vector<Change> change_by_index_;
    std::vector<EntityId> watched_changes_;
    /// Figures that have been moved. `move_branches` is about to refresh all their bones, so those are only marked as
    /// stale if something looks before then.
    std::vector<EntityId> deferred_;
    bool has_watched_ = false;
    std::vector<EntityId> stack_; ///< Hierarchies can be too deep for recursion.
    Bounds bounds_;
    std::size_t mesh_changes_ = 0; ///< Since `bounds_` was exact.
    // `loose_bounds` measures the meshes anew a few at a time, from the pool's end.
    Bounds next_bounds_;
    std::size_t unmeasured_ = 0;
    std::size_t unpaid_changes_ = 0;
    bool needs_sweep_ = false;
};

} // namespace gloam::detail
