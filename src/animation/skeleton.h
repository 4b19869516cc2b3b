#pragma once

#include "animation/clip_player.h"
#include "animation/clip_table.h"

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace gloam::animation {

using Transforms = std::vector<std::pair<detail::EntityId, Transform>>;

/// Which of a table's columns go to which of a skeleton's slots.
struct BoundClip {
    struct Link {
        std::uint32_t slot;
        std::uint32_t column;
    };

    std::shared_ptr<const ClipTable> table{};
    std::vector<Link> rotations{};
    std::vector<Link> others{};
};

/// All that the clips of one graph animate. A pose has one value for each of its slots, which grow with each new clip.
class Skeleton {
public:
    struct Slot {
        Target target;
        std::size_t first_weight = 0; ///< For morph weights.
    };

    /// Throws `Error` if `root_bone` is neither empty nor a descendant's name.
    Skeleton(detail::World& world, const ClipPlayer& clips, ClipTables& tables, detail::EntityId figure,
             const std::string& root_bone);

    /// Throws `Error` if the figure has no such clip, or none of its tracks binds.
    std::shared_ptr<const BoundClip> bind(const std::string& name);
    /// Takes what the entities are now as their rest.
    void read_rest();

    [[nodiscard]] const detail::World& world() const { return *world_; }
    [[nodiscard]] detail::EntityId figure() const { return figure_; }
    [[nodiscard]] std::span<const Slot> slots() const { return slots_; }
    [[nodiscard]] const std::vector<glm::vec4>& rest() const { return rest_; }

    /// Adds those that a pose would change. It only reads the world.
    void list_transforms(std::span<const glm::vec4> pose, Transforms& transforms) const;
    [[nodiscard]] bool has_morphs() const { return !morphs_.empty(); }
    void write_morph_weights(std::span<const glm::vec4> pose) const;

private:
    struct Bone {
        detail::EntityId entity{};
        std::array<std::optional<std::uint32_t>, 3> slots{}; ///< By `TrackProperty`.
    };
    struct Morphs {
        detail::EntityId entity{};
        std::uint32_t first_slot = 0;
        std::size_t targets = 0;
    };

    [[nodiscard]] std::optional<RootBone> root_in(std::span<const Channel> channels) const;
    void link(const Channel& channel, BoundClip& bound);
    std::uint32_t add_slot(const Slot& slot);
    [[nodiscard]] glm::vec4 read(const Slot& slot) const;

    detail::World* world_;
    const ClipPlayer* clips_;
    ClipTables* tables_;
    detail::EntityId figure_;
    std::optional<detail::EntityId> root_bone_;
    RootBone root_at_rest_;
    std::vector<Slot> slots_;
    std::vector<glm::vec4> rest_;
    std::vector<Bone> bones_;
    std::vector<Morphs> morphs_;
    std::map<std::string, std::shared_ptr<const BoundClip>> bound_;
};

} // namespace gloam::animation
