#pragma once

#include "editor/panels/commands.h"
#include "editor/sheet.h"

namespace gloam::editor {

/// A label and a control, or a heading over more rows. Its edits are made at the end of the frame.
void show_row(Desk& desk, const Row& row);
/// A bar that folds its rows. A component's can remove it.
void show_section(Desk& desk, const Row& section, bool starts_open);

} // namespace gloam::editor
