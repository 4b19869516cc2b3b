#pragma once

#include <gloam/actions.h>

#include <string_view>

namespace gloam::io {

/// Throws `Error` unless it is of a to z, digits and `_`.
void check_action_name(std::string_view name);
/// Throws `Error` for what `load_recording` would refuse.
void check_recording(const Recording& recording);

} // namespace gloam::io
