#pragma once

#include "level/form.h"
#include "level/scope.h"

#include <gloam/material.h>

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace gloam::level {

/// An entry of a level's `materials`, or a change to one of a model's.
struct MaterialEntry {
    MaterialData data{};
    std::vector<Parameter> parameters{}; ///< Its shader's.

    [[nodiscard]] MaterialData finished() const;
};
void describe(Form& form, MaterialEntry& entry);
void describe(Form& form, TextureMap& map);

/// A slot for each parameter.
Slot parameters_slot(std::vector<Parameter>& parameters);

/// A stage's own materials, so that what a script does to one ends with the stage.
class Materials {
public:
    /// An empty name is plain grey. Each name gives one material in each file.
    Material named(const Scope& scope, const std::string& name);
    /// For a model's material, which it is a copy of.
    Material own(const Material& shared);
    Model own(Model model);
    /// Follows changes to the file's `materials`.
    void refresh(const Scope& scope);

private:
    using Key = std::pair<const Source*, std::string>;

    MaterialData read(const Scope& scope, const std::string& name);

    std::map<Key, Material> named_;
    std::set<Key> being_read_;
    std::map<const MaterialData*, std::pair<Material, Material>> copies_; ///< With the original, which the key lies in.
};

} // namespace gloam::level
