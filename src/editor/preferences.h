#pragma once

#include <gloam/reflect.h>

#include <filesystem>

namespace gloam::editor {

/// What the editor keeps for its user, whatever the level. Lengths are in pixels of an ordinary display.
struct Preferences {
    float zoom = 1;
    bool has_godot_keys = false;
    bool shows_grid = true;
    bool shows_icons = true;
    bool shows_navigation = false;
    float outliner_width = 240;
    float inspector_width = 340;
    float shelf_height = 196;

    void reflect(Fields& fields) {
        fields.add("zoom", &zoom, {.doc = "Of the interface.", .min = 0.5, .max = 3});
        fields.add("has_godot_keys", &has_godot_keys, {.doc = "R picks the scale gizmo, and T its own axes."});
        fields.add("shows_grid", &shows_grid, {.doc = "On the storey's floor."});
        fields.add("shows_icons", &shows_icons, {.doc = "For entities that have no mesh."});
        fields.add("shows_navigation", &shows_navigation, {.doc = "Where agents can walk."});
        fields.add("outliner_width", &outliner_width, {.doc = "At the left.", .min = 0, .max = 1e4});
        fields.add("inspector_width", &inspector_width, {.doc = "At the right.", .min = 0, .max = 1e4});
        fields.add("shelf_height", &shelf_height, {.doc = "Of the assets and the log.", .min = 0, .max = 1e4});
    }
};

/// In the user's configuration folder; empty if the system names none.
std::filesystem::path preferences_file();
/// What is missing or damaged keeps its default.
Preferences load_preferences(const std::filesystem::path& file);
/// Throws `Error` if it cannot be written.
void save_preferences(const std::filesystem::path& file, Preferences preferences);

} // namespace gloam::editor
