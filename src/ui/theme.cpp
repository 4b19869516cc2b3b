#include "ui/theme.h"

#include <implot.h>

#include <array>
#include <fstream>
#include <initializer_list>

namespace gloam::ui {
namespace {

constexpr std::array font_files{
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",   // Debian, Ubuntu
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", // Fedora
    "/usr/share/fonts/TTF/DejaVuSans.ttf",               // Arch
    "/usr/share/fonts/truetype/DejaVuSans.ttf",          // openSUSE
    "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
    "/usr/share/fonts/google-noto/NotoSans-Regular.ttf",
    "/usr/share/fonts/noto/NotoSans-Regular.ttf",
    "C:/Windows/Fonts/segoeui.ttf",
};
constexpr float font_size = 14;
/// ImGui's own font is drawn pixel by pixel for this size.
constexpr float built_in_font_size = 13;

constexpr ImVec4 white(float alpha) {
    return {0.86F, 0.89F, 1, alpha};
}

constexpr ImVec4 accent(float alpha) {
    return {accent_color.x, accent_color.y, accent_color.z, alpha};
}

void set_colors(ImGuiStyle& style) {
    const auto paint = [&](const ImVec4& color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = color;
        }
    };
    paint({0.91F, 0.92F, 0.95F, 1}, {ImGuiCol_Text});
    paint({0.58F, 0.61F, 0.69F, 1}, {ImGuiCol_TextDisabled});
    paint({0.075F, 0.08F, 0.11F, 0.95F}, {ImGuiCol_WindowBg});
    paint({0.12F, 0.13F, 0.17F, 1}, {ImGuiCol_PopupBg});
    paint(white(0), {ImGuiCol_ScrollbarBg});
    paint(white(0.08F), {ImGuiCol_FrameBg, ImGuiCol_Button});
    paint(white(0.12F), {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_HeaderHovered});
    paint(white(0.15F), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered});
    paint(white(0.22F), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab});
    paint(white(0.35F), {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(accent(0.3F), {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
    paint(accent(0.5F), {ImGuiCol_SliderGrab});
    paint(accent(0.7F), {ImGuiCol_SliderGrabActive});
    paint(accent(1), {ImGuiCol_CheckMark, ImGuiCol_NavCursor});
}

void set_sizes(ImGuiStyle& style) {
    style.WindowPadding = {12, 9};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {8, 4};
    style.ItemInnerSpacing = {4, 4};
    style.WindowRounding = 7;
    style.PopupRounding = 5;
    style.FrameRounding = 4;
    style.GrabRounding = 3;
    style.GrabMinSize = 8;
    style.ScrollbarSize = 10;
}

} // namespace

void load_font() {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    for (const char* file : font_files) {
        if (std::ifstream(file).good() && fonts.AddFontFromFileTTF(file, font_size) != nullptr) {
            return;
        }
    }
    ImFontConfig config;
    config.SizePixels = built_in_font_size;
    fonts.AddFontDefault(&config);
}

void apply_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style = ImGuiStyle();
    set_colors(style);
    set_sizes(style);
    style.ScaleAllSizes(scale);
    style.FontScaleDpi = scale;

    ImPlotStyle& plot = ImPlot::GetStyle();
    plot.PlotPadding = {0, 6 * scale};
    plot.LabelPadding = {5 * scale, 5 * scale};
    plot.PlotBorderSize = 0;
    plot.Colors[ImPlotCol_FrameBg] = white(0);
    plot.Colors[ImPlotCol_PlotBg] = white(0.04F);
    plot.Colors[ImPlotCol_AxisGrid] = white(0.12F);
    plot.Colors[ImPlotCol_AxisText] = style.Colors[ImGuiCol_TextDisabled];
}

} // namespace gloam::ui
