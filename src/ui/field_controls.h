#pragma once

#include <gloam/reflect.h>

namespace gloam::ui {

/// Fills the rest of the row with the control that suits the field's type and range. It writes only
/// values that the field allows, and returns true when it has.
bool field_control(const Field& field);

} // namespace gloam::ui
