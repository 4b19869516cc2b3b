#include "editor/panels/look.h"

#include "ui/fonts.h"

#include <cmath>
#include <initializer_list>

namespace gloam::editor {
namespace {

/// Open Sans has much room above and below its letters.
constexpr float font_size = 17;
constexpr float row_height = 24;

/// The context's first font is the system's.
ImFont* font(bool is_bold) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    while (atlas.Fonts.Size < 3) {
        const std::span<const char> bytes = ui::embedded_font(atlas.Fonts.Size == 2);
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        atlas.AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()), font_size, &config);
    }
    return atlas.Fonts[is_bold ? 2 : 1];
}

void set_colors(ImGuiStyle& style) {
    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
        }
    };
    paint(color::text, {ImGuiCol_Text});
    paint(color::faint, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(color::panel, {ImGuiCol_WindowBg});
    paint(color::raised, {ImGuiCol_PopupBg});
    paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg, ImGuiCol_MenuBarBg, ImGuiCol_NavCursor});
    paint(color::field, {ImGuiCol_FrameBg, ImGuiCol_Button});
    paint(color::hovered,
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive,
           ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint(color::rgb(0xf5ad59, 64), {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
    paint(color::rgb(0xf5ad59, 110), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(color::accent,
          {ImGuiCol_CheckMark, ImGuiCol_DragDropTarget, ImGuiCol_PlotHistogram, ImGuiCol_InputTextCursor});
    paint(color::rgb(0x08090c, 150), {ImGuiCol_ModalWindowDimBg});
}

void set_sizes(ImGuiStyle& style) {
    style.WindowPadding = {px(10), px(8)};
    style.FramePadding = {px(7), (px(row_height) - ImGui::GetFontSize()) / 2};
    style.ItemSpacing = {px(6), px(4)};
    style.ItemInnerSpacing = {px(3), px(3)};
    style.IndentSpacing = px(10);
    style.WindowRounding = style.PopupRounding = px(7);
    style.FrameRounding = style.GrabRounding = px(4);
    style.WindowBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.ScrollbarSize = px(9);
    style.DisabledAlpha = 0.4F;
    style.DisplaySafeAreaPadding = {0, 0};
}

} // namespace

Look::Look(float zoom) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.FontScaleMain = zoom;
    ImGui::PushFont(font(false), font_size);
    set_colors(style);
    set_sizes(style);
}

Look::~Look() {
    ImGui::PopFont();
}

Bold::Bold(float size) {
    ImGui::PushFont(font(true), font_size * size);
}

Bold::~Bold() {
    ImGui::PopFont();
}

float px(float length) {
    return std::round(length * ImGui::GetStyle().FontScaleMain * ImGui::GetStyle().FontScaleDpi);
}

} // namespace gloam::editor
