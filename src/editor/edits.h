#pragma once

// What can be done to the selected entities. Each is one step of the history, and throws `Error` if it cannot be done.

#include "editor/workbench.h"

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace gloam::editor {

/// What comes nearest to the matrix, which may have shear.
Transform transform_of(const glm::dmat4& matrix);
/// Within an open step. It writes only the parts that differ from what the entity has.
void set_placement(Workbench& bench, Id id, const std::string& node, const Transform& placement);
/// The mean of the selected origins.
glm::dvec3 pivot_of(Workbench& bench);
/// Around those entities, or the selection, and what lies below them.
Bounds bounds_of(Workbench& bench, std::vector<Id> ids);
Bounds bounds_of(Workbench& bench);
/// `wanted`, or else that with a number, so that the header's table has no such entry.
std::string unused_name(const Workbench& bench, const char* table, const std::string& wanted);

void select_all(Workbench& bench);
void duplicate(Workbench& bench);
/// A model's node is put back as its file has it.
void remove(Workbench& bench);
/// The text of a level that holds them where they are in the world.
std::string copy(Workbench& bench);
void paste(Workbench& bench, std::string_view text);
/// They keep their places in the world.
void reparent(Workbench& bench, std::span<const Id> ids, Id parent);
/// Puts them below a new entity at their pivot.
void group(Workbench& bench);
void rename(Workbench& bench, Id id, const std::string& name);
/// Erases one of `position`, `rotation` and `scale`.
void reset_placement(Workbench& bench, const std::string& key);
/// Lowers each onto what lies beneath it.
void drop_to_ground(Workbench& bench);
/// Writes them to `NAME.gloam` beside the level, and puts a copy of that in their place.
std::filesystem::path save_as_prefab(Workbench& bench, const std::string& name);

/// A new file's place beside the level. Throws `Error` if that is taken, or the name is not that of a file.
std::filesystem::path new_file(Workbench& bench, const std::string& name, std::string_view extension);

} // namespace gloam::editor
