#pragma once

// What an editor needs in order to play a level in place, and to show a script's properties.

#include "level/stage.h"

#include <gloam/game.h>

#include <filesystem>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct ImDrawList;

namespace gloam::script {

/// For a stage that was made for playing. Its scripts start in the first update, and their errors only warn.
Game play(std::unique_ptr<level::Stage> stage, const GameSettings& settings = {});

/// Adds the HUD and the menus of a view with that top left corner and size to a list of the current ImGui context.
void draw_hud(const Game& game, ImDrawList& list, const glm::vec2& corner, const glm::vec2& size);
/// It has a player, and no script, menu or Escape has freed the mouse.
bool wants_mouse(const Game& game);
/// A menu is open, or a script watches the action `pause`.
bool takes_escape(const Game& game);

/// With how a level's `script.properties` holds each.
enum class PropertyType {
    boolean,
    integer,
    number,
    text,
    choice, ///< One of `choices`, as text.
    vector, ///< Three numbers.
    color,  ///< Three numbers, linear.
    entity, ///< `{"entity": ID}`, or null.
    prefab, ///< A reference to a file, or null.
};

/// An entry of a script's `properties`.
struct Property {
    std::string name;
    PropertyType type = PropertyType::number;
    level::Json initial{}; ///< The default, as a level would hold it. A prefab's starts from the project's folder.
    std::string doc{};
    std::string unit{};
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    std::vector<std::string> choices{};
};

/// Those that a script declares, by name. Its top level runs in a sandbox of its own, with no game to act on.
/// Throws `Error` with the file, the line and the cause.
std::vector<Property> declared_properties(level::Assets& assets, const std::filesystem::path& file);

/// The text of a new script, to start from.
std::string_view starter_script();

} // namespace gloam::script
