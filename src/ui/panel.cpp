#include <gloam/panel.h>

#include "ui/field_controls.h"
#include "ui/panel_state.h"
#include "ui/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace gloam {
namespace {

/// `tone_mapper` becomes "Tone mapper". A word of one or two letters, such as `gi`, is an abbreviation, as is `lod`.
std::string label_for(std::string_view name) {
    std::string label(name);
    std::ranges::replace_if(label, [](char letter) { return letter == '_' || letter == '.'; }, ' ');
    const std::size_t capitals = label.size() <= 2 || label == "lod" ? label.size() : 1;
    for (char& letter : std::span(label).first(capitals)) {
        letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    return label;
}

std::string range_of(const FieldInfo& info) {
    if (std::isfinite(info.min) && std::isfinite(info.max)) {
        return fmt::format("From {:g} to {:g} {}", info.min, info.max, info.unit);
    }
    if (std::isfinite(info.min)) {
        return fmt::format("At least {:g} {}", info.min, info.unit);
    }
    if (std::isfinite(info.max)) {
        return fmt::format("At most {:g} {}", info.max, info.unit);
    }
    return info.unit.empty() ? "" : fmt::format("In {}", info.unit);
}

void show_tooltip(const Field& field) {
    if (!ImGui::BeginTooltip()) {
        return;
    }
    ImGui::PushTextWrapPos(ui::em(22));
    ui::paragraph(field.info.doc);
    if (const std::string range = range_of(field.info); !range.empty()) {
        ui::paragraph(range, ImGuiCol_TextDisabled);
    }
    ui::paragraph(field.key + '=' + field.text(), ImGuiCol_CheckMark);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

/// Empty for a field outside any.
std::string_view group_of(const Field& field) {
    const std::size_t dot = field.key.find('.');
    return std::string_view(field.key).substr(0, dot == std::string::npos ? 0 : dot);
}

bool edit_row(const Field& field) {
    const ui::IdScope id(field.key);
    const std::string_view name = std::string_view(field.key).substr(field.key.find('.') + 1);
    const bool pointed_at = ui::row_label(label_for(name), field.info.unit);
    const bool changed = ui::field_control(field);
    if (pointed_at) {
        show_tooltip(field);
    }
    return changed;
}

} // namespace

// NOLINTBEGIN(readability-convert-member-functions-to-static): a Panel is the proof that ImGui is inside one

bool Panel::section(std::string_view title, bool starts_open) {
    ImGui::Separator();
    return ui::heading(title, starts_open, ImGui::GetColorU32(ImGuiCol_Text));
}

void Panel::text(std::string_view text) {
    ImGui::PushTextWrapPos();
    ui::paragraph(text);
    ImGui::PopTextWrapPos();
}

void Panel::value(std::string_view label, std::string_view text) {
    ui::value_row(label, text);
}

bool Panel::button(std::string_view label) {
    return ui::button(label);
}

// NOLINTEND(readability-convert-member-functions-to-static)

bool Panel::edit(const Fields& fields) {
    bool changed = false;
    std::string_view group;
    bool open = true;
    for (const Field& field : fields) {
        if (group_of(field) != group) {
            group = group_of(field);
            const ui::IdScope id(field.key);
            open = group.empty() || section(label_for(group), false);
        }
        changed |= open && edit_row(field);
    }
    return changed;
}

void Panel::plot(const FrameStats& stats) {
    state_->plot.add(stats.passes);
    state_->plot.draw();
}

} // namespace gloam
