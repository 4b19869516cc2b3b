#pragma once

#include "level/assets.h"
#include "level/materials.h"
#include "level/problems.h"
#include "level/roles.h"

#include <gloam/navigation.h>
#include <gloam/physics.h>
#include <gloam/scene.h>

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

namespace gloam::level {

enum class StageUse {
    /// A fault in the level throws `Error`. It has grids of its own, so nothing that happens in it reaches the level.
    playing,
    /// A fault only warns. Physics and the day stand still, and its grids are the level's.
    editing,
};

/// Changes the settings that a level has given its scene.
using Adjust = std::function<void(Settings&)>;

/// A scene that is made from a level's document, and can follow that document's changes.
class Stage {
public:
    Stage(std::shared_ptr<Assets> assets, std::shared_ptr<Source> source, StageUse use, Adjust adjust = {});
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    [[nodiscard]] StageUse use() const { return use_; }
    [[nodiscard]] Scene& scene() { return scene_; }
    [[nodiscard]] Assets& assets() const { return *assets_; }
    [[nodiscard]] const std::shared_ptr<Assets>& shared_assets() const { return assets_; }
    [[nodiscard]] Materials& materials() { return materials_; }
    [[nodiscard]] Problems& problems() { return problems_; }
    /// That of the level's own file.
    [[nodiscard]] const Scope& scope() const { return scope_; }
    /// Building adds to them, and a game takes them away.
    [[nodiscard]] Roles& roles() { return roles_; }

    /// No entity if the level has no such record.
    [[nodiscard]] Entity entity(Id id) const;
    /// The record of the entity, or of its nearest ancestor that has one; else `no_id`.
    [[nodiscard]] Id owner(Entity entity) const;
    /// The children that its `model` or `prefab` made.
    [[nodiscard]] std::span<const Entity> content(Id id) const;
    /// Throws `Error` if the scope's file has none of that name.
    Grid grid(const Scope& scope, const std::string& name);

    /// Follows a record that has been added, changed or removed. `old` is null for a new one.
    void refresh(Id id, const Json& old);
    void refresh_header(const Json& old);
    /// Call it after a run of those.
    void settle();

    /// Adds an entity that is in no document. Throws `Error`, and adds nothing, for a fault.
    Entity spawn(const Json& record, const Scope& scope, const Entity& parent = {});
    /// Changes what the record names, and leaves the rest. Null removes a component. Throws `Error` for a fault.
    void patch(const Entity& entity, const Json& record, const Scope& scope);

    /// Tells `before_work` of work that is about to be done, or is left for the end of the step.
    void announce(double milliseconds) const;
    /// Likewise for making an asset, the first time that this stage needs it, whether or not another has. What a
    /// prefab's file names is loaded with it, and is not announced.
    void announce_asset(const Scope& scope, const std::string& key, double milliseconds);
    /// Gets an estimate of processor time that is the same on all machines, and may throw `Error` to refuse the work.
    std::function<void(double milliseconds)> before_work;

private:
    void create(Id id);
    void build(class Builder& builder, Id id, bool was_built);
    void read_header();

    std::shared_ptr<Assets> assets_;
    StageUse use_;
    Adjust adjust_;
    Scene scene_;
    Scope scope_;
    Problems problems_;
    Materials materials_;
    Roles roles_;
    std::unordered_map<Entity, Id> owners_;
    std::unordered_map<Id, std::vector<Entity>> contents_;
    std::map<const Grid*, Grid> grid_copies_;
    std::map<Id, bool> unbuilt_; ///< With whether each was built before.
    std::set<Id> linkers_;       ///< Those that link to other entities.
    std::set<std::string> known_assets_;
    bool has_stale_links_ = false;
};

} // namespace gloam::level
