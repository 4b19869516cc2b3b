#pragma once

// What a level asks of a game, beyond its scene.

#include "level/scope.h"

#include <gloam/player.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace gloam::level {

struct ScriptRole {
    struct Value {
        Json value;
        Scope scope; ///< Of the file that gave it, for its links.
    };

    Entity entity;
    std::filesystem::path file;
    std::map<std::string, Value> properties;
};

struct PlayerRole {
    Entity entity;
    PlayerSettings settings;
};

/// A figure whose clips follow a character.
struct WalkerRole {
    Entity character;
    Entity figure;
};

struct Roles {
    std::vector<ScriptRole> scripts;
    std::vector<PlayerRole> players;
    std::vector<WalkerRole> walkers;
};

} // namespace gloam::level
