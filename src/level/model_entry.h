#pragma once

#include "level/kinds.h"

#include <string>
#include <utility>
#include <vector>

namespace gloam::level {

/// The `model` of a record. Its nodes lie below a child of the entity.
struct ModelEntry {
    ImportSettings import{};
    const Model* model = nullptr;

    void apply(Subject& subject, const Layers& layers) const;
};
void describe(Form& form, ModelEntry& entry);

/// Each node below a model's root, after its parent, with the key that it has in `nodes`: the names down to it, as in
/// `House/Door`. The second of one name among siblings is `Door#2`.
std::vector<std::pair<std::string, Entity>> node_paths(const Entity& root);

} // namespace gloam::level
