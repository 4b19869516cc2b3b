#pragma once

#include <gloam/engine.h>

#include <filesystem>
#include <functional>

namespace gloam {

/// For `edit_level`.
struct EditorSettings {
    /// Its messages go to the editor's log too.
    EngineSettings engine{};
    Size size{1440, 900}; ///< Of the window. A dense display multiplies it by its scale.
    /// Is given the level's settings before they are used, in Play too. What it changes is not saved.
    std::function<void(Settings&)> adjust{};
};

/// Edits a `.gloam` file in a window, until the user quits. One that does not exist yet starts empty. Throws `Error`
/// for a file that is no level and has no backup, and `SystemError` if there is no display or no usable device.
void edit_level(const std::filesystem::path& level, const EditorSettings& settings = {});

} // namespace gloam
