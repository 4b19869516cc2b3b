#pragma once

#include "level/kinds.h"

#include <cstddef>
#include <string>
#include <vector>

namespace gloam::level {

/// Gives entities what their records say, with prefabs unfolded. The records must outlive it.
class Builder {
public:
    explicit Builder(Stage& stage) : stage_(&stage) {}

    /// `was_built` removes the components that the layers no longer have. Appends to `content` the children that are
    /// made for it, which have no record in its own file.
    void build(Entity entity, const Layers& layers, bool was_built, std::vector<Entity>& content);
    /// Changes only what the layers name.
    void patch(const Entity& entity, const Layers& layers);
    /// Applies what waited for all entities to exist.
    void finish();

    // For a component to call.

    void adopt(Entity child, const Entity& parent);
    /// Returns the model's root.
    Entity add_child(const Entity& parent, const Model& model);

private:
    struct Late {
        const Kind* kind;
        Entity entity;
        Layers layers;
        bool is_patch;
        Id subject;
        std::string place;
    };

    /// Makes the entities of the prefab that they name, if any, and returns them with its root's layers in front.
    Layers unfold(const Entity& entity, Layers layers);
    Layers unfold_prefab(const Entity& entity, const Scope& prefab, const Layers& overrides);
    void dress(const Entity& entity, const Layers& layers, bool is_patch, bool was_built);

    Stage* stage_;
    Entity top_{};
    std::vector<Entity>* content_ = nullptr;
    std::vector<const Source*> unfolding_;
    std::size_t unfolded_ = 0;
    std::vector<Late> late_;
};

/// Its name and transform. Throws `Error`.
void place(Entity entity, const Layers& layers, Transform transform = {});

} // namespace gloam::level
