#include "ui/widgets.h"

#include "ui/theme.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>

namespace gloam::ui {
namespace {

/// Of a row's width. A long label takes more.
constexpr float label_share = 0.52F;
constexpr float largest_label_share = 0.72F;

const char* first(std::string_view text) {
    return text.empty() ? "" : std::to_address(text.begin());
}

const char* last(std::string_view text) {
    return first(text) + text.size();
}

ImVec2 padded(ImVec2 corner) {
    return {corner.x + ImGui::GetStyle().FramePadding.x, corner.y + ImGui::GetStyle().FramePadding.y};
}

void draw_chevron(ImVec2 middle, bool points_down, ImU32 color) {
    const float reach = em(0.25F);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (const ImVec2 point : {ImVec2(-reach, -reach / 2), ImVec2(0, reach / 2), ImVec2(reach, -reach / 2)}) {
        const ImVec2 turned = points_down ? point : ImVec2(point.y, point.x);
        canvas.PathLineTo({middle.x + turned.x, middle.y + turned.y});
    }
    canvas.PathStroke(color, ImDrawFlags_None, em(0.11F));
}

void choose_from_a_pair(std::span<const std::string_view> names, float width, int& chosen) {
    if (button(names[0], width, chosen == 0)) {
        chosen = 0;
    }
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    if (button(names[1], width, chosen == 1)) {
        chosen = 1;
    }
}

void choose_from_a_list(std::span<const std::string_view> names, int& chosen) {
    const ImU32 color = ImGui::GetColorU32(ImGuiCol_Text);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float right = corner.x + ImGui::GetContentRegionAvail().x;
    std::string_view shown;
    const bool open = ImGui::BeginCombo("##list", "", ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
    for (int index = 0; const std::string_view name : names) {
        if (open) {
            const IdScope id(name);
            const ImVec2 place = ImGui::GetCursorScreenPos();
            if (ImGui::Selectable("##name", index == chosen, 0, {std::max(text_width(name), em(8)), 0})) {
                chosen = index;
            }
            draw_text(place, ImGui::GetItemRectMax().x, color, name);
        }
        shown = index++ == chosen ? name : shown;
    }
    if (open) {
        close_popup_on_escape();
        ImGui::EndCombo();
    }
    draw_text(padded(corner), right - em(1.4F), color, shown);
    draw_chevron({right - em(0.85F), corner.y + (ImGui::GetFrameHeight() / 2)}, true,
                 ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

} // namespace

IdScope::IdScope(std::string_view name) {
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(name)));
}

IdScope::~IdScope() {
    ImGui::PopID();
}

float em(float count) {
    return ImGui::GetFontSize() * count;
}

float text_width(std::string_view text) {
    return ImGui::CalcTextSize(first(text), last(text)).x;
}

void draw_text(ImVec2 place, float right, ImU32 color, std::string_view text) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 pen{std::floor(place.x), std::floor(place.y)};
    if (text_width(text) <= right - pen.x + 1 && text.find('\n') == std::string_view::npos) {
        canvas.AddText(pen, color, first(text), last(text));
        return;
    }
    constexpr const char* ellipsis = "...";
    text = text.substr(0, text.find('\n'));
    const char* cut = nullptr;
    const float room = right - pen.x - text_width(ellipsis);
    const float width = ImGui::GetFont()->CalcTextSizeA(em(1), room, 0, first(text), last(text), &cut).x;
    canvas.AddText(pen, color, first(text), cut);
    canvas.AddText({pen.x + width, pen.y}, color, ellipsis);
}

void paragraph(std::string_view text, ImGuiCol color) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(color));
    ImGui::TextUnformatted(first(text), last(text));
    ImGui::PopStyleColor();
}

bool heading(std::string_view title, bool starts_open, ImU32 color) {
    const IdScope id(title);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFrameHeight()};
    const bool clicked = ImGui::InvisibleButton("heading", size);
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const bool open = storage.GetBool(ImGui::GetItemID(), starts_open) != clicked;
    storage.SetBool(ImGui::GetItemID(), open);

    const float right = corner.x + size.x;
    draw_text({corner.x, padded(corner).y}, right - em(1.2F), color, title);
    draw_chevron({right - em(0.4F), corner.y + (size.y / 2)}, open,
                 ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    return open;
}

bool row_label(std::string_view label, std::string_view unit) {
    const ImVec2 place{ImGui::GetCursorScreenPos().x, padded(ImGui::GetCursorScreenPos()).y};
    const float row = ImGui::GetContentRegionAvail().x;
    const float width = std::ceil(std::max(row * label_share, std::min(text_width(label), row * largest_label_share)));
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    const bool pointed_at = ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip);

    draw_text(place, place.x + width, ImGui::GetColorU32(ImGuiCol_Text, 0.8F), label);
    // Half a unit would mislead; the tooltip has it too.
    if (const float start = text_width(label) + em(0.4F); start + text_width(unit) <= width) {
        draw_text({place.x + start, place.y}, place.x + width, ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.8F), unit);
    }
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::SetNextItemWidth(-FLT_MIN);
    return pointed_at;
}

void value_row(std::string_view label, std::string_view text) {
    const ImVec2 place = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float start = std::max(width - text_width(text), std::min(text_width(label) + em(1), width * label_share));
    ImGui::Dummy({width, em(1)});
    draw_text(place, place.x + start - em(0.5F), ImGui::GetColorU32(ImGuiCol_TextDisabled), label);
    draw_text({place.x + start, place.y}, place.x + width, ImGui::GetColorU32(ImGuiCol_Text), text);
}

void close_popup_on_escape() {
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
        ImGui::CloseCurrentPopup();
    }
}

bool button(std::string_view label, float width, bool lit) {
    const IdScope id(label);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    width = width > 0 ? width : std::min(text_width(label) + em(1.4F), ImGui::GetContentRegionAvail().x);
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(lit ? ImGuiCol_Header : ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          ImGui::GetStyleColorVec4(lit ? ImGuiCol_SliderGrab : ImGuiCol_ButtonHovered));
    const bool clicked = ImGui::Button("##button", {width, 0});
    ImGui::PopStyleColor(2);
    draw_text({corner.x + (std::max(width - text_width(label), 0.0F) / 2), padded(corner).y}, corner.x + width,
              ImGui::GetColorU32(ImGuiCol_Text), label);
    return clicked;
}

bool toggle(bool& on) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFrameHeight()};
    const bool clicked = ImGui::InvisibleButton("toggle", size);
    on = on != clicked;

    const float radius = em(0.55F);
    const float middle = corner.y + (size.y / 2);
    const float right = corner.x + size.x;
    const float left = right - (radius * 3.6F);
    const ImGuiCol track = ImGui::IsItemHovered() ? ImGuiCol_FrameBgActive : ImGuiCol_FrameBgHovered;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled({left, middle - radius}, {right, middle + radius},
                         on ? ImGui::GetColorU32(accent_color) : ImGui::GetColorU32(track), radius);
    canvas.AddCircleFilled({on ? right - radius : left + radius, middle}, radius * 0.72F,
                           ImGui::GetColorU32(on ? ImGuiCol_PopupBg : ImGuiCol_TextDisabled));
    return clicked;
}

bool choose(std::span<const std::string_view> names, int& chosen) {
    const int before = chosen;
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemInnerSpacing.x) / 2;
    if (names.size() == 2 && std::max(text_width(names[0]), text_width(names[1])) + em(1) <= half) {
        choose_from_a_pair(names, half, chosen);
    } else {
        choose_from_a_list(names, chosen);
    }
    return chosen != before;
}

} // namespace gloam::ui
