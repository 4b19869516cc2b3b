#pragma once

// What a level asks of a game, beyond its scene.

#include "level/scope.h"

#include <gloam/player.h>

#include <filesystem>
#include <vector>

namespace gloam::level {

struct ScriptRole {
    Entity entity;
    std::filesystem::path file;
    Json properties; ///< An object.
    Scope scope;     ///< For the links among those.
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
