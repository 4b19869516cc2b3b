#pragma once

// One small scene for each capability. `tour` shows them.

#include <gloam/gloam.h>

#include <filesystem>
#include <map>
#include <string>

namespace examples {

inline const std::filesystem::path folder = GLOAM_EXAMPLES_FOLDER;

gloam::Scene animation(const gloam::Engine& engine);
gloam::Scene cloth(const gloam::Engine& engine);
gloam::Scene extensions(const gloam::Engine& engine);
gloam::Scene lighting(const gloam::Engine& engine);
gloam::Scene navigation(const gloam::Engine& engine);
gloam::Scene particles(const gloam::Engine& engine);
gloam::Scene physics(const gloam::Engine& engine);
gloam::Scene surfaces(const gloam::Engine& engine);
gloam::Scene terrain(const gloam::Engine& engine);
gloam::Scene water(const gloam::Engine& engine);

inline const std::map<std::string, gloam::Scene (*)(const gloam::Engine&)> scenes{
    {"animation", animation},   {"cloth", cloth},         {"extensions", extensions}, {"lighting", lighting},
    {"navigation", navigation}, {"particles", particles}, {"physics", physics},       {"surfaces", surfaces},
    {"terrain", terrain},       {"water", water},
};

} // namespace examples
