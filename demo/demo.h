#pragma once

// The built-in scenes. They are made in code, from the public API alone, and need no files.

#include <gloam/engine.h>

#include <string_view>

namespace gloam::demo {

/// The scene that the command line calls `demo:NAME`. Throws `Error`, listing the names, if there is none.
Scene create(const Engine& engine, std::string_view name);

/// An arcaded courtyard above hills at sunset, strung with lamps.
Scene courtyard(const Engine& engine);
/// A hazy basilica, with shafts of sun through its windows.
Scene shafts(const Engine& engine);
/// A wooded island around a lagoon, in a sea that reaches the horizon.
Scene island(const Engine& engine);

/// A day that passes in three minutes, over a lake among mountains.
Scene sky(const Engine& engine);
/// A meadow with a path and a crater, among mountains.
Scene terrain(const Engine& engine);
/// A big flag in a gusty wind, over that lake.
Scene cloth(const Engine& engine);
/// Fire, sparks, gunfire and an explosion among desert ruins at dusk.
Scene particles(const Engine& engine);
/// Six thousand oaks, birches and spruces around a glade, on a misty morning.
Scene forest(const Engine& engine);
/// A figure in a skirt, on a course in that lake. Unless it is steered, it runs across.
Scene character(const Engine& engine);

} // namespace gloam::demo
