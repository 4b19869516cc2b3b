#pragma once

#include <span>

namespace gloam::ui {

/// The bytes of Open Sans, regular or semibold.
std::span<const char> embedded_font(bool is_bold);

} // namespace gloam::ui
