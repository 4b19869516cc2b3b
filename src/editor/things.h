#pragma once

// What can be put into a level: ready-made entities, built-in assets, and the project's files.

#include "editor/workbench.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gloam::editor {

struct Thing {
    /// `entity` for a ready-made one.
    level::LinkKind kind = level::LinkKind::entity;
    std::string name{};
    std::string doc{};
    /// As the level would link to it; empty for a ready-made one.
    std::string reference{};
    std::filesystem::path file{};
    /// Changes when its looks may have.
    std::string version{};

    /// Of the entity that stands for it, if any. `children` holds theirs, and `position` is above the ground.
    Json record{};
    /// What it needs in the level's header.
    Json header{};
};

/// At least one for each kind of component that can stand alone.
const std::vector<Thing>& ready_made_things();
/// The first with that component. Throws `Error` if there is none.
const Thing& thing_of_kind(const std::string& key);
/// The key under which a kind of component links to a grid.
std::string grid_key_of(const std::string& kind);

using Stamps = std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;
/// The files in and below a folder, with their times and sizes. Any thread may call it.
Stamps scan_folder(const std::filesystem::path& folder);
/// All that the level can use: the project's own first.
std::vector<Thing> list_things(Workbench& bench, const Stamps& files);
/// Copies a file from elsewhere, with those that it names, into the project's `assets`. Throws `Error` for a file
/// that a level has no use for.
Thing import_file(Workbench& bench, const std::filesystem::path& file);

/// Adds and selects an entity at that point, or gives a material, image or script to the entity that is there.
void place_thing(Workbench& bench, const Thing& thing, const Hit& spot);
/// Within an open step: a new material of the level's. Returns its name.
std::string add_material(Workbench& bench, const std::string& wanted, const Json& entry);
/// Within an open step.
void set_hour(Workbench& bench, double hour);

} // namespace gloam::editor
