#pragma once

// A built-in material takes a good part of a second to paint, so each is painted once in a process.

#include <gloam/material.h>

#include <string>
#include <thread>
#include <vector>

namespace gloam::level {

/// The name has no `builtin:`. Any thread may call it. Throws `Error` for an unknown name.
const MaterialData& painted_material(const std::string& name);

/// Paints them all before they are asked for, starting with those names, for as long as the result lives.
[[nodiscard]] std::jthread paint_ahead(std::vector<std::string> names);

} // namespace gloam::level
