#include "editor/panels/controls.h"

#include "editor/panels/icons.h"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

namespace gloam::editor {
namespace {

/// Over a wider range a bar says nothing, and the value is dragged in proportion to itself.
constexpr double widest_bar = 100;

double drag_speed(double value, const NumberStyle& style) {
    if (style.unit == "degrees") {
        return 0.5;
    }
    if (style.max - style.min <= widest_bar) {
        return (style.max - style.min) / 250;
    }
    if (style.is_whole) {
        return std::max(std::abs(value) / 200, 0.1);
    }
    return style.min < 0 ? 0.02 : std::max(std::abs(value), 0.1) / 100;
}

} // namespace

Pane::Pane(const char* name, const Rect& rect, ImU32 ground, glm::vec2 padding, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(to_imgui(rect.low));
    ImGui::SetNextWindowSize(to_imgui(glm::max(rect.size(), 1.0F)));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ground);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_imgui(padding));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
}

Pane::~Pane() {
    ImGui::End();
}

Rect last_item() {
    return {to_glm(ImGui::GetItemRectMin()), to_glm(ImGui::GetItemRectMax())};
}

void fill(const Rect& rect, ImU32 ink, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(rect.low), to_imgui(rect.high), color::faded(ink), rounding);
}

void write(const Rect& rect, float inset, ImU32 ink, std::string_view text) {
    ui::draw_text({rect.low.x + inset, rect.center().y - (ImGui::GetFontSize() / 2)}, rect.high.x, color::faded(ink),
                  text);
}

void write_centered(const Rect& rect, ImU32 ink, std::string_view text) {
    write(rect, std::max(rect.size().x - ui::text_width(text), 0.0F) / 2, ink, text);
}

void say(std::string_view text, ImU32 ink) {
    ImGui::PushStyleColor(ImGuiCol_TextDisabled, ink);
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x);
    ui::paragraph(text, ImGuiCol_TextDisabled);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void caption(std::string_view text, ImU32 ink) {
    ImGui::Dummy({ui::text_width(text), ImGui::GetFrameHeight()});
    write(last_item(), 0, ink, text);
    ImGui::SameLine();
}

void divider() {
    ImGui::Dummy({px(7), ImGui::GetFrameHeight()});
    const glm::vec2 middle = glm::floor(last_item().center());
    fill({middle - glm::vec2(0, px(8)), middle + glm::vec2(px(1), px(8))}, color::hovered, 0);
    ImGui::SameLine();
}

void hint(std::string_view title, std::string_view more) {
    if (!title.empty() && ImGui::BeginItemTooltip()) {
        ImGui::PushTextWrapPos(px(320));
        ui::paragraph(title);
        if (!more.empty()) {
            ui::paragraph(more, ImGuiCol_TextDisabled);
        }
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void problem_note(std::string_view text) {
    draw_icon("problem", to_glm(ImGui::GetCursorScreenPos()) + (ImGui::GetFontSize() / 2), px(14), color::warning);
    ImGui::Indent(px(24));
    say(text, color::warning);
    ImGui::Unindent(px(24));
}

bool icon_button(std::string_view icon, std::string_view tip, bool is_lit, float side) {
    const ui::IdScope id(icon);
    const bool is_clicked = ImGui::InvisibleButton("icon", {side, side});
    const bool is_hovered = ImGui::IsItemHovered();
    if (is_lit || is_hovered) {
        fill(last_item(), is_lit ? color::accent : color::hovered, px(5));
    }
    const ImU32 unlit = is_hovered ? color::text : color::label;
    draw_icon(icon, last_item().center(), std::round(side * 0.64F), is_lit ? color::bar : unlit);
    hint(tip);
    return is_clicked;
}

bool text_button(std::string_view icon, std::string_view label, float width, ImU32 ground, ImU32 ink) {
    const ui::IdScope id(label);
    const float lead = icon.empty() ? 0 : px(20);
    const float content = lead + ui::text_width(label);
    const bool is_clicked = ImGui::InvisibleButton(
        "button", {std::max(width != 0 ? width : content + px(20), 1.0F), ImGui::GetFrameHeight()});
    const Rect rect = last_item();
    fill(rect, ground);
    if (ImGui::IsItemHovered()) {
        fill(rect, color::rgb(0xffffff, 22));
    }
    const float inset = std::max((rect.size().x - content) / 2, px(4));
    if (!icon.empty()) {
        draw_icon(icon, {rect.low.x + inset + px(7), rect.center().y}, px(14), ink);
    }
    write(rect, inset + lead, ink, label);
    return is_clicked;
}

bool tabs(std::span<const std::string_view> labels, int& chosen) {
    const int before = chosen;
    const Bold bold;
    for (int index = 0; const std::string_view label : labels) {
        ImGui::PushID(index);
        chosen =
            ImGui::InvisibleButton("tab", {ui::text_width(label) + px(12), ImGui::GetFrameHeight()}) ? index : chosen;
        const Rect rect = last_item();
        const ImU32 idle = ImGui::IsItemHovered() ? color::label : color::faint;
        write_centered(rect, index == chosen ? color::text : idle, label);
        if (index++ == chosen && labels.size() > 1) {
            fill({{rect.low.x + px(6), rect.high.y + px(1)}, {rect.high.x - px(6), rect.high.y + px(3)}}, color::accent,
                 px(1));
        }
        ImGui::PopID();
        ImGui::SameLine(0, px(4));
    }
    return chosen != before;
}

bool search_box(std::string& text, const char* prompt, float width) {
    ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, px(26));
    ImGui::PushStyleColor(ImGuiCol_FrameBg, color::bar);
    ImGui::SetNextItemWidth(width);
    const bool has_changed = ImGui::InputTextWithHint("##search", prompt, &text, ImGuiInputTextFlags_EscapeClearsAll);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    draw_icon("search", {last_item().low.x + px(13), last_item().center().y}, px(14), color::faint);
    return has_changed;
}

bool number_box(const char* id, double& value, float width, const NumberStyle& style) {
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    const Rect rect{corner, corner + glm::vec2(width, ImGui::GetFrameHeight())};
    fill(rect, color::field);
    if (style.max - style.min <= widest_bar && style.max > style.min) {
        const auto share = static_cast<float>(std::clamp((value - style.min) / (style.max - style.min), 0.0, 1.0));
        fill({corner, {corner.x + (width * share), rect.high.y}}, color::rgb(0xf5ad59, 58));
    }
    if (style.mark != 0) {
        fill({corner + glm::vec2(0, px(5)), {corner.x + px(2), rect.high.y - px(5)}}, style.mark, px(1));
    }
    std::string format = style.is_whole || std::abs(value) >= 1e5 ? "%.0f" : "%.5g";
    format = std::abs(value) >= 1e9 ? "%.3g" : format;
    if (style.shows_unit) {
        format += style.unit == "degrees" ? "°" : ' ' + std::string(style.unit);
    }
    const double speed = drag_speed(value, style);
    double edited = value;
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, color::rgb(0xffffff, 16));
    ImGui::PushStyleColor(ImGuiCol_FrameBgActive, color::rgb(0xffffff, 24));
    ImGui::SetNextItemWidth(width);
    // Only whole steps reach the value, so the widget must keep the rest.
    const bool is_touched =
        ImGui::DragScalar(id, ImGuiDataType_Double, &edited, static_cast<float>(speed) * 100 / px(100), nullptr,
                          nullptr, format.c_str(), style.is_whole ? 0 : ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopStyleColor(3);
    if (!is_touched || !std::isfinite(edited)) {
        return false;
    }
    if (style.is_whole || ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        const double steps =
            style.is_whole ? 1 : std::pow(10.0, std::max(std::ceil(-std::log10(speed * 100 / px(100))), 0.0));
        edited = std::round(edited * steps) / steps;
    }
    edited = std::clamp(edited, style.min, style.max) + 0.0;
    return std::exchange(value, edited) != edited;
}

} // namespace gloam::editor
