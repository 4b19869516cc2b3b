#pragma once

#include <glm/vec2.hpp>

namespace gloam::builtin {

/// A random number for the cell that holds `point`, repeating every `period` cells.
float cell_value(glm::vec2 point, int period);

/// Smooth noise from -1 to 1, in three sizes of which the largest is 1 / `cells`. It repeats at whole numbers.
float noise(glm::vec2 uv, int cells);

} // namespace gloam::builtin
