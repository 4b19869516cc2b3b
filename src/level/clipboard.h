#pragma once

#include "level/document.h"

#include <span>
#include <utility>
#include <vector>

namespace gloam::level {

/// Those entities and their descendants, with the materials and grids that they name. The topmost become roots.
Document copy_entities(const Document& document, std::span<const Id> ids);

/// A terrain, or something that grows on one, links to it.
bool uses_grid(const Document& document, const std::string& name);
/// Gives one of its grids another name, and its records' links with it.
void rename_grid(Document& copied, const std::string& name, const std::string& next);

/// Its records, each after its parent, with IDs from `first` on. Links among them follow, and its roots go below
/// `parent`.
std::vector<std::pair<Id, Json>> renumbered(const Document& copied, Id first, Id parent);

} // namespace gloam::level
