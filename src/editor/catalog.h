#pragma once

#include "editor/rays.h"
#include "level/open_level.h"

#include <cstddef>
#include <functional>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace gloam::editor {

using level::Id;
using level::Json;
using level::no_id;

struct Hit {
    Id id = no_id;
    Entity entity{}; ///< It may be one that the record's model or prefab made.
    glm::dvec3 point{0};
    glm::dvec3 normal{0, 1, 0};
    double distance = endless;
};

/// The record's name, or else what it is.
std::string title_of(const Json& record);
/// `tone_mapper` becomes "Tone mapper".
std::string label_for(std::string_view key);

/// Where a level's entities are and what they are called, for finding them among very many.
class Catalog {
public:
    struct Entry {
        Id id = no_id; ///< `no_id` in a place that is free.
        Id parent = no_id;
        Bounds box{}; ///< In the world, around its own meshes; with none, its origin.
        glm::dvec3 origin{0};
        bool is_unseen = false; ///< It has no mesh, and is no mere group, so an icon stands for it.
        std::string words{};    ///< Its title and its components' keys, in lower case, each after a line feed.
    };

    explicit Catalog(level::OpenLevel& level);

    /// Takes in the level's edits. Those below an entity that has moved follow only so many at a time.
    void update(std::size_t budget = std::numeric_limits<std::size_t>::max());
    /// After the stage has been made anew.
    void rebuild();
    /// Rises when an entity comes, goes, or changes its parent or its name.
    [[nodiscard]] std::uint64_t structure() const { return structure_; }

    /// Null if there is none.
    [[nodiscard]] const Entry* find(Id id) const;
    [[nodiscard]] const std::set<Id>& terrains() const { return terrains_; }
    /// Without terrains.
    [[nodiscard]] Bounds bounds() const;
    /// The record's entity, and all that its model or prefab made.
    [[nodiscard]] std::vector<Entity> parts(Id id) const;

    /// The nearest mesh or terrain, among those that `accepts` if that is given.
    [[nodiscard]] std::optional<Hit> cast(const Ray& ray, const std::function<bool(Id)>& accepts = {}) const;
    /// Those whose middles lie in that rectangle, in order. Terrains and groups are left out.
    [[nodiscard]] std::vector<Id> within(const View& view, const glm::dvec2& low, const glm::dvec2& high) const;
    [[nodiscard]] std::vector<Id> touching(const Bounds& box) const;
    /// The nearest of the unseen ones in view, farthest first.
    [[nodiscard]] std::vector<const Entry*> unseen(const View& view, std::size_t most) const;
    /// Those with that text in their `words`, in order.
    [[nodiscard]] std::vector<Id> matching(std::string_view text) const;

private:
    /// A run of entries, which start out as neighbours.
    struct Leaf {
        Bounds box{};
        bool has_unseen = false;
    };

    [[nodiscard]] Entry describe(Id id, const Json& record);
    void refresh(Id id);
    void fit(std::size_t leaf);
    template <class Test, class Visit>
    void search(const Test& test, const Visit& visit) const;

    level::OpenLevel* level_;
    std::vector<Entry> entries_;
    std::vector<Leaf> leaves_;
    std::unordered_map<Id, std::size_t> places_;
    std::vector<std::size_t> free_places_;
    std::set<std::size_t> stale_leaves_;
    std::map<Id, Id> sweeps_; ///< Parents that have moved, each with the last child that has followed.
    std::set<Id> terrains_;
    std::uint64_t structure_ = 0;
};

} // namespace gloam::editor
