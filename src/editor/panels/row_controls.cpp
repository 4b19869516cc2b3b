#include "editor/panels/row_controls.h"

#include "editor/edits.h"
#include "editor/panels/icons.h"
#include "level/kinds.h"
#include "ui/field_controls.h"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace gloam::editor {
namespace {

using level::LinkKind;
using Type = Row::Type;

constexpr std::size_t most_listed_entities = 5000;

void change(Desk& desk, const Row& row, std::optional<Json> value) {
    desk.session.later([&desk, row, value = std::move(value)] {
        desk.bench().edit((value ? "Set " : "Reset ") + row.key, [&] { set_row(desk.bench(), row, value); });
    });
}

NumberStyle style_of(const Row& row, ImU32 mark = 0) {
    const double largest = row.is_whole ? std::numeric_limits<int>::max() : double{std::numeric_limits<float>::max()};
    return {.min = std::max(row.min, -largest),
            .max = std::min(row.max, largest),
            .is_whole = row.is_whole,
            .unit = row.unit,
            .mark = mark};
}

Json json_for(const Row& row, double number) {
    return row.is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

void number_control(Desk& desk, const Row& row) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const ImGuiID remembered = ImGui::GetID("manual");
    if (!row.value.is_number()) {
        if (text_button("", "auto", ImGui::GetContentRegionAvail().x, color::field, color::faint)) {
            const double usual = row.max - row.min <= 100 ? (row.min + row.max) / 2 : 10;
            change(desk, row,
                   json_for(row, std::clamp<double>(
                                     ImGui::GetStateStorage()->GetFloat(remembered, static_cast<float>(usual)), row.min,
                                     row.max)));
        }
        return;
    }
    double number = row.value.get<double>();
    if (number_box("##number", number, ImGui::GetContentRegionAvail().x - (row.may_be_auto ? px(42) + gap : 0),
                   style_of(row))) {
        change(desk, row, json_for(row, number));
    }
    if (row.may_be_auto) {
        ImGui::SameLine(0, gap);
        if (text_button("", "auto", px(42), color::raised, color::faint)) {
            ImGui::GetStateStorage()->SetFloat(remembered, static_cast<float>(number));
            change(desk, row, Json("auto"));
        }
    }
}

void vector_control(Desk& desk, const Row& row) {
    std::vector<double> numbers;
    for (const Json& each : row.value) {
        numbers.push_back(each.is_number() ? each.get<double>() : 0);
    }
    if (row.is_color) {
        glm::vec3 rgb(numbers.at(0), numbers.at(1), numbers.at(2));
        if (ui::field_control({row.key, {.min = std::max(row.min, 0.0), .max = row.max, .is_color = true}, &rgb})) {
            const glm::dvec3 near = glm::round(glm::dvec3(rgb) * 1e4) / 1e4;
            change(desk, row, Json{near.x, near.y, near.z});
        }
        return;
    }
    constexpr std::array marks{color::red, color::green, color::blue, color::faint};
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width =
        std::floor(((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(numbers.size())) - gap);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        ImGui::SameLine(0, gap);
        ImGui::PushID(static_cast<int>(index));
        if (number_box("##number", numbers[index], width, style_of(row, marks.at(index)))) {
            change(desk, row, Json(numbers));
        }
        ImGui::PopID();
    }
}

/// It takes effect when the typing ends, as half a name names nothing.
void text_control(Desk& desk, const Row& row) {
    std::string text = row.value.is_string() ? row.value.get<std::string>() : "";
    ImGui::InputText("##text", &text);
    if (ImGui::IsItemDeactivatedAfterEdit() && row.value != text) {
        change(desk, row, Json(text));
    }
}

void pick_link(Desk& desk, const Row& row) {
    std::vector<Picker::Item> items;
    const std::string_view icon = icon_of(row.link);
    const auto add = [&](std::string_view own_icon, std::string name, std::string detail, Json value) {
        items.push_back({own_icon, std::move(name), std::move(detail),
                         [&desk, row, value = std::move(value)] { change(desk, row, value); }});
    };
    add("close", "None", "", row.link == LinkKind::entity || row.link == LinkKind::prefab ? Json() : Json(""));
    if (row.link == LinkKind::material && row.key != "base") {
        items.push_back({"add", "New material", "Starts as this one, and can be changed.", [&desk, row] {
                             desk.bench().step("New material", [&] {
                                 const std::string base = row.value.is_string() ? row.value.get<std::string>() : "";
                                 const std::string name =
                                     unused_name(desk.bench(), "materials",
                                                 base.empty() ? "material" : base.substr(base.find(':') + 1));
                                 set_row(desk.bench(), row,
                                         Json(add_material(desk.bench(), name,
                                                           base.empty() ? Json::object() : Json{{"base", base}})));
                             });
                         }});
    }
    for (const Thing& thing : desk.session.things()) {
        if (thing.kind == row.link && row.link != LinkKind::entity) {
            add(icon, thing.name, thing.doc, thing.reference);
        }
    }
    const Json grids = row.link == LinkKind::grid ? desk.bench().document().header().value("grids", Json()) : Json();
    for (const auto& pair : grids.items()) {
        add(icon, pair.key(), "", pair.key());
    }
    const auto& records = desk.bench().document().records();
    for (auto record = records.begin();
         row.link == LinkKind::entity && record != records.end() && items.size() < most_listed_entities; ++record) {
        add(icon_of(record->second), title_of(record->second), fmt::format("{}", record->first), record->first);
    }
    desk.picker.open(label_for(row.key), std::move(items));
}

void link_control(Desk& desk, const Row& row) {
    const Json* wrapped = level::member(row.value, "entity");
    const Json& value = wrapped != nullptr ? *wrapped : row.value;
    const Json* record = value.is_number_integer() ? desk.bench().document().find(value.get<Id>()) : nullptr;
    std::string title = value.is_string() ? value.get<std::string>() : value.dump();
    title = record != nullptr ? title_of(*record) : title.substr(title.rfind('/') + 1);
    const bool is_blank = level::is_blank(value);
    if (ImGui::InvisibleButton("link", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFrameHeight()})) {
        pick_link(desk, row);
    }
    const Rect rect = last_item();
    fill(rect, ImGui::IsItemHovered() ? color::hovered : color::field);
    draw_icon(icon_of(row.link), {rect.low.x + px(13), rect.center().y}, px(14),
              is_blank ? color::faint : tint_of(icon_of(row.link)));
    write(rect, px(26), is_blank ? color::faint : color::text, is_blank ? "None" : title);
    if (!ImGui::BeginDragDropTarget()) {
        return;
    }
    if (const ImGuiPayload* payload =
            row.link == LinkKind::entity ? ImGui::AcceptDragDropPayload(entities_payload) : nullptr) {
        change(desk, row, Json(*static_cast<const Id*>(payload->Data)));
    } else if (row.link != LinkKind::entity && desk.dragged.kind == row.link &&
               ImGui::AcceptDragDropPayload(thing_payload) != nullptr) {
        change(desk, row, Json(desk.dragged.reference));
    }
    ImGui::EndDragDropTarget();
}

void control(Desk& desk, const Row& row) {
    if (row.type == Type::toggle) {
        if (bool is_on = row.value == true; ui::toggle(is_on)) {
            change(desk, row, Json(is_on));
        }
    } else if (row.type == Type::choice) {
        const std::vector<std::string_view> names(row.choices.begin(), row.choices.end());
        auto chosen =
            static_cast<int>(std::ranges::find(row.choices, row.value.is_string() ? row.value.get<std::string>() : "") -
                             row.choices.begin());
        if (ui::choose(names, chosen)) {
            change(desk, row, Json(names[static_cast<std::size_t>(chosen)]));
        }
    } else if (row.type == Type::number) {
        number_control(desk, row);
    } else if (row.type == Type::vector) {
        vector_control(desk, row);
    } else if (row.type == Type::link) {
        link_control(desk, row);
    } else {
        text_control(desk, row);
    }
}

/// At the right of `rect`, which is the last item. It appears only under the cursor.
bool corner_button(std::string_view icon, std::string_view tip, const Rect& rect) {
    const bool is_near = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                         ImGui::IsMouseHoveringRect(to_imgui(rect.low), to_imgui(rect.high));
    ImGui::SameLine(0, 0);
    ImGui::SetCursorScreenPos({rect.high.x - rect.size().y, rect.low.y});
    if (is_near) {
        return icon_button(icon, tip, false, rect.size().y);
    }
    ImGui::Dummy({rect.size().y, rect.size().y});
    return false;
}

/// The last item becomes a line that folds what follows.
bool fold(float height, bool starts_open) {
    ImGui::SetNextItemAllowOverlap();
    const bool is_clicked = ImGui::InvisibleButton("fold", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), height});
    const bool is_open = ImGui::GetStateStorage()->GetBool(ImGui::GetItemID(), starts_open) != is_clicked;
    ImGui::GetStateStorage()->SetBool(ImGui::GetItemID(), is_open);
    return is_open;
}

void add_element(Desk& desk, const Row& row) {
    if (row.type == Type::list) {
        Json longer = row.value;
        longer.push_back(row.blank);
        change(desk, row, longer);
        return;
    }
    const auto add = [&desk, row](const std::string& name) {
        change(desk,
               {.key = name,
                .place = row.place / name,
                .is_in_header = row.is_in_header,
                .inherited_list = row.inherited_list},
               row.blank);
    };
    desk.session.dialog = {"Add to " + row.key, row.doc, {{"Add", add}, {"Cancel"}}, "name"};
}

void label_part(const Row& row, const Rect& rect, bool has_rows, bool is_open) {
    const std::string label = label_for(row.key);
    hint(row.doc,
         fmt::format("{}{}{}", row.place.empty() ? "" : row.place.back(), row.unit.empty() ? "" : ", in ", row.unit));
    if (has_rows) {
        draw_icon(is_open ? "unfolded" : "folded", {rect.low.x + px(5), rect.center().y}, px(12), color::faint);
    }
    const float inset = has_rows ? px(16) : 0;
    write(rect, inset, row.is_set ? color::text : color::faint, label);
    const std::string note =
        row.type == Type::list || row.type == Type::table ? fmt::format("{}", row.rows.size()) : row.unit;
    if (const float start = inset + ui::text_width(label) + px(5);
        start + ui::text_width(note) < rect.size().x - px(4)) {
        write(rect, start, color::rgb(0x5c6378), note == "degrees" ? "°" : note);
    }
}

/// `list` is the one that it is an element of, if any.
void show_part(Desk& desk, const Row& row, const Row* list) {
    const ui::IdScope id(row.key);
    const bool has_rows = row.type == Type::group || row.type == Type::list || row.type == Type::table;
    const float whole = ImGui::GetContentRegionAvail().x;
    const float share = row.type == Type::vector && !row.is_color ? 0.29F : 0.45F;
    bool is_open = false;
    if (has_rows) {
        is_open = fold(ImGui::GetFrameHeight(), false);
    } else {
        ImGui::SetNextItemAllowOverlap();
        ImGui::InvisibleButton("label", {std::max(std::floor(whole * share), 1.0F), ImGui::GetFrameHeight()});
    }
    const Rect rect = last_item();
    label_part(row, rect, has_rows, is_open);
    if (list != nullptr && corner_button("close", "Remove", rect)) {
        Json shorter = list->value;
        shorter.erase(static_cast<std::size_t>(&row - list->rows.data()));
        change(desk, *list, shorter);
    } else if (list == nullptr && row.is_set && corner_button("reset", "Back to the default", rect)) {
        change(desk, row, std::nullopt);
    }
    if (!has_rows) {
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        ImGui::SetNextItemWidth(-FLT_MIN);
        control(desk, row);
    } else if (is_open) {
        ImGui::Indent();
        for (const Row& each : row.rows) {
            show_part(desk, each, row.type == Type::list ? &row : nullptr);
        }
        if (row.type != Type::group && text_button("add", "Add")) {
            add_element(desk, row);
        }
        ImGui::Unindent();
    }
}

} // namespace

void show_row(Desk& desk, const Row& row) {
    show_part(desk, row, nullptr);
}

void show_section(Desk& desk, const Row& section, bool starts_open) {
    const ui::IdScope id(section.key);
    const bool is_open = fold(px(27), starts_open);
    const Rect rect = last_item();
    fill(rect, ImGui::IsItemHovered() ? color::field : color::raised, px(5));
    hint(section.doc);
    draw_icon(is_open ? "unfolded" : "folded", {rect.low.x + px(12), rect.center().y}, px(12), color::faint);
    const bool is_setting = section.is_in_header && section.place.empty();
    const std::string_view icon = std::string_view(section.key).substr(0, section.key.find(':'));
    if (!is_setting) {
        draw_icon(icon, {rect.low.x + px(31), rect.center().y}, px(15), tint_of(icon));
    } else if (section.is_set) {
        fill({{rect.high.x - px(16), rect.center().y - px(3)}, {rect.high.x - px(10), rect.center().y + px(3)}},
             color::accent);
    }
    {
        const Bold bold;
        write(rect, px(is_setting ? 24 : 46), color::text, label_for(section.key));
    }
    if (!is_setting && level::find_kind(section.key) != nullptr &&
        corner_button("close", "Remove this component", rect)) {
        desk.session.later([&desk, section] { remove_component(desk.bench(), section); });
    }
    if (!is_open) {
        return;
    }
    ImGui::Indent(px(6));
    if (!section.problem.empty()) {
        problem_note(section.problem);
    }
    for (const Row& row : section.rows) {
        show_row(desk, row);
    }
    ImGui::Unindent(px(6));
    ImGui::Dummy({0, px(3)});
}

} // namespace gloam::editor
