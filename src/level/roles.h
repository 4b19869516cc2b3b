#pragma once

// What a level asks of a game, beyond its scene.

#include "level/scope.h"

#include <gloam/audio.h>
#include <gloam/player.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace gloam::level {

class Form;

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

/// A sound that starts with its entity.
struct SoundRole {
    Entity entity{};
    std::string sound{}; ///< `builtin:NAME`, or a path from the project's folder. Empty for none.
    bool is_positional = true;
    SoundSettings settings{.loops = true};
};
void describe(Form& form, SoundRole& role);

struct Roles {
    std::vector<ScriptRole> scripts;
    std::vector<PlayerRole> players;
    std::vector<WalkerRole> walkers;
    std::vector<SoundRole> sounds;
};

} // namespace gloam::level
