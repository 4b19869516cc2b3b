#pragma once

// A built-in material takes a good part of a second to paint, so each is kept on disk, and read once in a process.

#include <gloam/engine.h>

#include <string>
#include <thread>
#include <vector>

namespace gloam::level {

/// From the engine's cache, or else painted and put there. The name has no `builtin:`. Throws `Error` for an unknown
/// one.
MaterialData cached_material(const Engine& engine, const std::string& name);

/// The same, for the first that asks. Any thread may call it.
const MaterialData& painted_material(const Engine& engine, const std::string& name);

/// Paints them all before they are asked for, starting with those names, for as long as the result lives.
[[nodiscard]] std::jthread paint_ahead(const Engine& engine, std::vector<std::string> names);

} // namespace gloam::level
