#pragma once

// The editor's colours, fonts and sizes.

#include <glm/vec2.hpp>
#include <imgui.h>

#include <span>

namespace gloam::editor {

namespace color {

constexpr ImU32 rgb(unsigned hex, unsigned alpha = 255) {
    return (alpha << 24U) | ((hex & 0xffU) << 16U) | (hex & 0xff00U) | (hex >> 16U);
}

inline constexpr ImU32 seam = rgb(0x0c0d12);
inline constexpr ImU32 bar = rgb(0x14161d);
inline constexpr ImU32 panel = rgb(0x1b1e27);
inline constexpr ImU32 raised = rgb(0x232733);
inline constexpr ImU32 field = rgb(0x2b303e);
inline constexpr ImU32 hovered = rgb(0x383e50);
inline constexpr ImU32 text = rgb(0xe6e8f0);
inline constexpr ImU32 label = rgb(0xb4b9ca);
inline constexpr ImU32 faint = rgb(0x7f869c);
inline constexpr ImU32 accent = rgb(0xf5ad59);
inline constexpr ImU32 warning = rgb(0xf2cf66);
inline constexpr ImU32 red = rgb(0xf2646b);
inline constexpr ImU32 green = rgb(0x8ad162);
inline constexpr ImU32 blue = rgb(0x5ca2fa);
inline constexpr ImU32 violet = rgb(0xb79cf7);
inline constexpr ImU32 teal = rgb(0x62d0c6);

/// It also follows the fading of what is disabled.
inline ImU32 faded(ImU32 color, float opacity = 1) {
    return ImGui::GetColorU32(color, opacity);
}

} // namespace color

/// Gives the current context the editor's looks, and its font for its lifetime.
class Look {
public:
    /// `zoom` multiplies the display's own scale.
    explicit Look(float zoom);
    ~Look();
    Look(const Look&) = delete;
    Look& operator=(const Look&) = delete;
};

/// Heavier letters, for its lifetime.
class Bold {
public:
    explicit Bold(float size = 1);
    ~Bold();
    Bold(const Bold&) = delete;
    Bold& operator=(const Bold&) = delete;
};

/// A length in whole pixels, from those of an ordinary display.
float px(float length);

inline ImVec2 to_imgui(const glm::vec2& point) {
    return {point.x, point.y};
}

inline glm::vec2 to_glm(const ImVec2& point) {
    return {point.x, point.y};
}

} // namespace gloam::editor
