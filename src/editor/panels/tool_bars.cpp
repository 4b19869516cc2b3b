#include "editor/panels/icons.h"
#include "editor/panels/viewport.h"
#include "script/play.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace gloam::editor {
namespace {

/// A narrow bar leaves its labels to the hints.
bool is_cramped() {
    return ImGui::GetWindowWidth() < px(700);
}

template <class Number>
void option(const char* label, Number& value, const NumberStyle& style, float width = 58) {
    ImGui::PushID(label);
    if (double number = value; number_box("##option", number, px(width), style)) {
        value = static_cast<Number>(number);
    }
    ImGui::PopID();
    hint(label);
    ImGui::SameLine();
}

template <class Number>
void labelled_option(const char* label, Number& value, const NumberStyle& style, float width = 58) {
    caption(label);
    option(label, value, style, width);
}

/// The digits pick them too.
template <class Mode>
void modes(Mode& mode, const Session& session) {
    const bool takes_keys = !ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) &&
                            !session.is_dragging() && !session.game;
    for (int index = 0; const std::string_view name : choice_names(mode)) {
        const bool is_clicked =
            icon_button(name == "trees" ? "scatter" : name, fmt::format("{}  ({})", label_for(name), index + 1),
                        index == static_cast<int>(mode));
        if (is_clicked || (takes_keys && ImGui::IsKeyPressed(static_cast<ImGuiKey>(ImGuiKey_1 + index)))) {
            mode = static_cast<Mode>(index);
        }
        ImGui::SameLine(0, px(2));
        ++index;
    }
    if (ImGui::GetContentRegionAvail().x > px(470)) {
        ImGui::Dummy({px(64), ImGui::GetFrameHeight()});
        write(last_item(), px(6), color::text, label_for(choice_names(mode)[static_cast<std::size_t>(mode)]));
        ImGui::SameLine(0, 0);
    }
    divider();
}

std::string material_title(const std::string& reference) {
    return reference.empty() ? "Grey" : label_for(reference.substr(reference.find(':') + 1));
}

void material_option(Desk& desk, std::string_view icon, std::string& material) {
    const ui::IdScope id(icon);
    const char* purpose = icon == "wall" ? "The material of walls" : "The material of floors and stairs";
    if (is_cramped() ? icon_button("material", purpose) : text_button(icon, material_title(material))) {
        std::vector<Picker::Item> items{{"material", "Grey", "", [&material] { material.clear(); }}};
        for (const Thing& thing : desk.session.things()) {
            if (thing.kind == level::LinkKind::material) {
                items.push_back(
                    {"material", thing.name, thing.doc, [&material, name = thing.reference] { material = name; }});
            }
        }
        desk.picker.open("Build with", std::move(items));
    }
    if (!is_cramped()) {
        hint(purpose);
    }
    ImGui::SameLine();
}

void select_options(SelectTool& tool, const Commands& commands) {
    if (text_button(tool.is_local ? "mesh" : "world", tool.is_local ? "Own axes" : "World axes", px(112))) {
        commands.run("Own axes");
    }
    hint(commands.tip("Own axes"));
    ImGui::SameLine();
    divider();
    if (icon_button("snap", commands.tip("Snap"), tool.snaps)) {
        commands.run("Snap");
    }
    ImGui::SameLine();
    option("The step of a move", tool.steps.metres, {.min = 0.001, .max = 1000, .unit = "m", .shows_unit = true});
    option("The step of a turn", tool.steps.degrees, {.min = 0.5, .max = 180, .unit = "degrees", .shows_unit = true});
    option("The step of a scale", tool.steps.factor, {.min = 0.001, .max = 1000, .unit = "×", .shows_unit = true});
}

void build_options(Desk& desk, const Commands& commands) {
    BuildTool& tool = desk.session.build;
    modes(tool.piece, desk.session);
    if (icon_button("less", commands.tip("Storey down"))) {
        commands.run("Storey down");
    }
    ImGui::SameLine(0, px(2));
    caption(fmt::format("Storey {}", tool.storey), color::text);
    ImGui::SameLine(0, px(2));
    if (icon_button("add", commands.tip("Storey up"))) {
        commands.run("Storey up");
    }
    ImGui::SameLine();
    divider();
    material_option(desk, "wall", tool.wall_material);
    material_option(desk, "floor", tool.floor_material);
    if (is_cramped() ? icon_button("grid", "Grid") : text_button("grid", "Grid")) {
        ImGui::OpenPopup("grid");
    }
    if (ImGui::BeginPopup("grid")) {
        labelled_option("Cell", tool.cell, {.min = 0.5, .max = 1000, .unit = "m", .shows_unit = true});
        labelled_option("Storey", tool.height, {.min = 0.5, .max = 1000, .unit = "m", .shows_unit = true});
        labelled_option("Ground at", tool.ground, {.min = -1e6, .max = 1e6, .unit = "m", .shows_unit = true});
        ui::close_popup_on_escape();
        ImGui::EndPopup();
    }
}

void layer_option(Desk& desk, Id terrain) {
    std::vector<Picker::Item> items;
    const Json* layers = find_at(*desk.bench().document().find(terrain), Place("/terrain/layers"));
    int& chosen = desk.session.brush.layer;
    for (int index = 0; layers != nullptr && layers->is_array() && index < std::ssize(*layers); ++index) {
        const Json* name = level::member((*layers)[static_cast<std::size_t>(index)], "material");
        items.push_back({"material",
                         material_title(name != nullptr && name->is_string() ? name->get<std::string>() : ""),
                         fmt::format("layer {}", index), [&chosen, index] { chosen = index; }});
    }
    const std::string name =
        chosen < std::ssize(items) ? items[static_cast<std::size_t>(chosen)].name : "Choose a layer";
    if (!is_cramped()) {
        divider();
    }
    if (is_cramped() ? icon_button("material", name) : text_button("material", name)) {
        desk.picker.open("Paint with", std::move(items));
    }
    if (!is_cramped()) {
        hint("The layer to paint", "Drop a material on the terrain to add one.");
    }
}

void brush_options(Desk& desk) {
    BrushTool& tool = desk.session.brush;
    const Id terrain = tool.terrain(desk.bench());
    if (terrain == no_id) {
        caption("Brushes need a terrain.");
        if (text_button("terrain", "Add one")) {
            desk.session.later([&desk] { place_thing(desk.bench(), thing_of_kind("terrain"), {}); });
        }
        return;
    }
    modes(tool.mode, desk.session);
    const auto show = is_cramped() ? option<float> : labelled_option<float>;
    show("Radius", tool.brush.radius, {.min = 0.1, .max = 500, .unit = "m", .shows_unit = true},
         is_cramped() ? 52 : 66);
    show("Strength", tool.brush.strength, {.min = 0.01, .max = 1}, is_cramped() ? 42 : 52);
    show("Hardness", tool.brush.hardness, {.min = 0, .max = 1}, is_cramped() ? 42 : 52);
    if (tool.mode == BrushMode::layer) {
        layer_option(desk, terrain);
    }
}

} // namespace

void show_tool_options(Desk& desk, const Commands& commands) {
    if (desk.session.tool == Tool::select) {
        select_options(desk.session.select, commands);
    } else if (desk.session.tool == Tool::build) {
        build_options(desk, commands);
    } else {
        brush_options(desk);
    }
}

void show_tool_buttons(const Commands& commands, const glm::vec2& corner) {
    constexpr auto tools = std::to_array<std::pair<std::string_view, std::string_view>>({{"select", "Select"},
                                                                                         {"move", "Move gizmo"},
                                                                                         {"turn", "Turn gizmo"},
                                                                                         {"scale", "Scale gizmo"},
                                                                                         {"wall", "Build"},
                                                                                         {"terrain", "Landscape"},
                                                                                         {"add", "Add"}});
    const float side = px(30);
    const float gap = px(3);
    glm::vec2 place = corner;
    for (const auto& [first, count] : {std::pair<std::size_t, std::size_t>(0, 4), {4, 2}, {6, 1}}) {
        fill({place, place + glm::vec2(side + (2 * gap), (static_cast<float>(count) * (side + gap)) + gap)},
             color::rgb(0x14161d, 225), px(7));
        for (const auto& [icon, name] : std::span(tools).subspan(first, count)) {
            ImGui::SetCursorScreenPos(to_imgui(place + gap));
            if (icon_button(icon, commands.tip(name), commands.is_on(name), side)) {
                commands.run(name);
            }
            place.y += side + gap;
        }
        place.y += px(10);
    }
}

std::string_view tool_help(const Desk& desk) {
    const Session& session = desk.session;
    if (session.game) {
        return script::takes_escape(*session.game) ? "F5|stop" : "F5|stop|Esc|free the mouse, then stop";
    }
    if (desk.is_flying) {
        return "W A S D|fly|Q E|sink, rise|Shift|hurry|Wheel|speed";
    }
    if (session.select.is_dragging()) {
        return "X Y Z|keep to an axis|0-9|type the amount|Ctrl|snap|Esc|cancel";
    }
    if (session.tool == Tool::build) {
        return "Drag|build|Ctrl|erase|1-6|piece|Page Up, Down|storey";
    }
    if (session.tool == Tool::brush) {
        return "Drag|brush|Ctrl|reverse|Shift|smooth|[ ]|radius";
    }
    return "Middle|orbit|Shift+Middle|pan|Right|fly|Shift+A|add|F3|find a command";
}

} // namespace gloam::editor
