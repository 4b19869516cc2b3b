#include "editor/panels/inspector.h"

#include "editor/edits.h"
#include "editor/panels/icons.h"
#include "editor/panels/row_controls.h"
#include "level/kinds.h"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <utility>

namespace gloam::editor {
namespace {

void show_problems(Workbench& bench, Id id) {
    const auto& all = bench.stage().problems().by_entity();
    if (const auto found = all.find(id); found != all.end()) {
        const std::string own = id == no_id ? "" : level::describe_entity(id, *bench.document().find(id)) + ": ";
        for (const std::string_view text :
             std::span(found->second).first(std::min<std::size_t>(found->second.size(), 8))) {
            problem_note(text.substr(text.starts_with(own) ? own.size() : 0));
        }
    }
}

void show_name(Desk& desk) {
    const Workbench& bench = desk.bench();
    const Selection& selection = bench.selection();
    const Json& record = *bench.document().find(selection.active());
    ImGui::Dummy({px(22), ImGui::GetFrameHeight()});
    draw_icon(icon_of(record), last_item().center(), px(19), tint_of(icon_of(record)));
    ImGui::SameLine();
    const Json* own = level::member(record, "name");
    const std::string old = own != nullptr && own->is_string() ? own->get<std::string>() : "";
    std::string name = old;
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint(fmt::format("##name {}", selection.active()).c_str(), title_of(record).c_str(), &name);
    if (ImGui::IsItemDeactivatedAfterEdit() && name != old) {
        desk.session.later([&desk, id = selection.active(), name] { rename(desk.bench(), id, name); });
    }
    if (!selection.node().empty()) {
        say("Node " + selection.node(), color::accent);
    } else if (selection.ids().size() > 1) {
        say(fmt::format("And {} more. Changes to a component reach all that have it.", selection.ids().size() - 1));
    }
}

void pick_component(Desk& desk, const Sheet& sheet) {
    std::vector<Picker::Item> items;
    for (const level::Kind& kind : level::kinds()) {
        if (std::ranges::count(sheet, kind.key, &Row::key) == 0) {
            items.push_back({kind.key, label_for(kind.key), std::string(kind.doc),
                             [&desk, &kind] { add_component(desk.bench(), std::string(kind.key)); }});
        }
    }
    desk.picker.open("Add a component", std::move(items));
}

} // namespace

void Inspector::refresh(Desk& desk) {
    Workbench& bench = desk.bench();
    const bool is_reselected = std::exchange(selection_, bench.selection()) != bench.selection();
    tab_ = is_reselected && !selection_.empty() ? entity : tab_;
    if (!desk.wanted_material.empty()) {
        entry_ = std::exchange(desk.wanted_material, {});
        tab_ = materials;
    }
    if (const Json* entries = level::member(bench.document().header(), table());
        entries == nullptr || !entries->contains(entry_)) {
        entry_ = entries == nullptr || entries->empty() ? "" : entries->begin().key();
    }
    const std::tuple source(desk.session.generation(), bench.level().revision(), tab_, entry_);
    if (std::exchange(made_from_, source) == source && !is_reselected) {
        return;
    }
    sheet_.clear();
    desk.session.attempt([&] {
        if (tab_ == entity) {
            sheet_ = entity_sheet(bench);
        } else {
            sheet_ = tab_ == world ? settings_sheet(bench) : entry_sheet(bench, table(), entry_);
        }
    });
}

void Inspector::show_entity(Desk& desk) {
    if (selection_.empty()) {
        ImGui::Dummy({0, px(6)});
        say("Select an entity, in the picture or the list, to change it here. The sky, the fog and the camera are "
            "under World.");
        return;
    }
    show_name(desk);
    show_problems(desk.bench(), selection_.active());
    ImGui::Dummy({0, px(1)});
    for (const Row& section : sheet_) {
        show_section(desk, section,
                     !section.key.starts_with("material:") &&
                         (section.key != "collider" || sheet_[1].key == "collider"));
    }
    if (text_button("add", "Add a component", ImGui::GetContentRegionAvail().x)) {
        pick_component(desk, sheet_);
    }
}

void Inspector::show_world(Desk& desk) {
    show_problems(desk.bench(), no_id);
    for (const Row& row : sheet_) {
        row.type == Row::Type::group ? show_section(desk, row, false) : show_row(desk, row);
    }
}

void Inspector::show_entry(Desk& desk) {
    const float side = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
    const std::string_view icon = tab_ == grids ? "grid" : "material";
    if (text_button(icon, entry_.empty() ? "None yet" : entry_, ImGui::GetContentRegionAvail().x - (2 * side))) {
        std::vector<Picker::Item> items;
        const Json entries = desk.bench().document().header().value(table(), Json::object());
        for (const auto& pair : entries.items()) {
            items.push_back({icon, pair.key(), "", [this, name = pair.key()] { entry_ = name; }});
        }
        desk.picker.open(label_for(table()), std::move(items));
    }
    ImGui::SameLine();
    if (icon_button("add", "New")) {
        const auto add = [this, &desk, key = table()](const std::string& name) {
            entry_ = unused_name(desk.bench(), key, name.empty() ? "unnamed" : name);
            desk.bench().step("Add " + entry_,
                              [&] { desk.bench().level().set_in_header(Place() / key / entry_, Json::object()); });
        };
        desk.session.dialog = {"New " + std::string(icon),
                               "Entities link to it by this name.",
                               {{"Create", add}, {"Cancel"}},
                               std::string(icon)};
    }
    ImGui::SameLine();
    if (icon_button("close", "Delete") && !entry_.empty()) {
        desk.session.later([&desk, place = Place() / table() / entry_] {
            desk.bench().step("Delete " + place.back(),
                              [&] { desk.bench().level().set_in_header(place, std::nullopt); });
        });
    }
    show_problems(desk.bench(), no_id);
    if (tab_ == grids && !sheet_.empty()) {
        const bool is_stored = sheet_[0].value.contains("edited");
        say(is_stored ? "Brushes have changed it, so its recipe no longer counts."
                      : "Changing its recipe starts it afresh, without any brush strokes.");
        if (is_stored && text_button("reset", "Back to the recipe")) {
            desk.session.later([&desk, place = sheet_[0].place / "edited"] {
                desk.bench().step("Reset the grid", [&] { desk.bench().level().set_in_header(place, std::nullopt); });
            });
        }
    }
    for (const Row& section : sheet_) {
        show_section(desk, section, true);
    }
}

void Inspector::show(Desk& desk) {
    tabs(std::to_array<std::string_view>({"Entity", "World", "Materials", "Grids"}), tab_);
    ImGui::NewLine();
    ImGui::Dummy({0, px(3)});
    refresh(desk);
    ImGui::PushID(tab_);
    ImGui::BeginChild("sheet");
    if (tab_ == entity) {
        show_entity(desk);
    } else if (tab_ == world) {
        show_world(desk);
    } else {
        show_entry(desk);
    }
    ImGui::EndChild();
    ImGui::PopID();
}

} // namespace gloam::editor
