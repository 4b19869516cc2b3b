#pragma once

#include <imgui.h>

namespace gloam::ui {

inline constexpr ImVec4 accent_color{0.96F, 0.68F, 0.35F, 1};

/// Gives the current context one of the system's fonts, or else ImGui's own.
void load_font();

/// Sets the colours and sizes of the current ImGui and ImPlot contexts, `scale` times their usual size.
void apply_theme(float scale);

} // namespace gloam::ui
