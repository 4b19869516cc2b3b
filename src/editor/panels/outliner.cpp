#include "editor/panels/outliner.h"

#include "editor/edits.h"
#include "editor/panels/icons.h"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <utility>

namespace gloam::editor {
namespace {

constexpr float line_height = 23;

/// For the last item.
void accept_children(Desk& desk, Id parent) {
    if (!ImGui::BeginDragDropTarget()) {
        return;
    }
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(entities_payload)) {
        desk.session.later([&desk, parent, dragged = *static_cast<const Id*>(payload->Data)] {
            Workbench& bench = desk.bench();
            reparent(bench, bench.selection().contains(dragged) ? bench.roots() : std::vector{dragged}, parent);
        });
    }
    if (ImGui::AcceptDragDropPayload(thing_payload) != nullptr) {
        desk.session.later([&desk, parent, thing = desk.dragged] {
            Workbench& bench = desk.bench();
            place_thing(bench, thing,
                        parent == no_id ? desk.session.spot_under(desk.aim())
                                        : Hit{parent, bench.entity(parent), bench.catalog().find(parent)->origin});
        });
    }
    ImGui::EndDragDropTarget();
}

void offer_for_dragging(Id id, const std::string& title, std::size_t count) {
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(entities_payload, &id, sizeof id);
        ui::paragraph(count > 1 ? fmt::format("{} entities", count) : title);
        ImGui::EndDragDropSource();
    }
}

void highlight_line(const Rect& rect, bool is_selected, bool is_active) {
    if (is_selected || ImGui::IsItemHovered()) {
        fill(rect, is_selected ? color::rgb(0xf5ad59, is_active ? 66 : 36) : color::raised);
    }
}

} // namespace

void Outliner::select(Desk& desk, Selection selection) {
    desk.bench().finish();
    desk.bench().select(shown_ = std::move(selection));
}

void Outliner::take_clicks(Desk& desk, const std::vector<Tree::Line>& lines, int index) {
    const Tree::Line& line = lines[static_cast<std::size_t>(index)];
    const Selection selection = desk.bench().selection();
    const Selection own(line.id, tree_.node_of(line));
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        desk.session.later([&desk] { desk.session.frame(bounds_of(desk.bench())); });
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
        select(desk, selection.contains(line.id) && line.node < 0 ? selection : own);
        opens_menu_ = true;
    }
    // On release, so that the inspector stays while an entity is dragged to one of its links.
    if (!ImGui::IsItemDeactivated() || !ImGui::IsItemHovered() || ImGui::GetDragDropPayload() != nullptr) {
        return;
    }
    const auto anchor =
        ImGui::GetIO().KeyShift ? std::ranges::find(lines, selection.active(), &Tree::Line::id) : lines.end();
    if (anchor != lines.end()) {
        std::vector<Id> ids;
        const auto here = lines.begin() + index;
        std::transform(std::min(anchor, here), std::max(anchor, here) + 1, std::back_inserter(ids),
                       [](const Tree::Line& each) { return each.id; });
        ids.push_back(selection.active());
        select(desk, Selection(std::move(ids)));
    } else if (ImGui::GetIO().KeyCtrl && line.node < 0) {
        select(desk, selection.contains(line.id) ? selection.without(own.ids()) : selection.with(own.ids()));
    } else {
        select(desk, own);
    }
}

void Outliner::show_rename(Desk& desk, const Rect& rect) {
    const ImVec2 next = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos(to_imgui(rect.low));
    ImGui::SetNextItemWidth(rect.size().x);
    if (std::exchange(starts_rename_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::InputText("##name", &name_, ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemDeactivatedAfterEdit() && !ImGui::IsKeyPressed(ImGuiKey_Escape)) {
        desk.session.later([&desk, id = renamed_, name = name_] { rename(desk.bench(), id, name); });
    }
    renamed_ = ImGui::IsItemDeactivated() ? no_id : renamed_;
    ImGui::SetCursorScreenPos(next);
    ImGui::Dummy({0, 0});
}

void Outliner::show_line(Desk& desk, const std::vector<Tree::Line>& lines, int index) {
    Workbench& bench = desk.bench();
    const Tree::Line line = lines[static_cast<std::size_t>(index)];
    const Json& record = *bench.document().find(line.id);
    const std::string node = tree_.node_of(line);
    const std::string title = node.empty() ? title_of(record) : node.substr(node.rfind('/') + 1);
    const ui::IdScope id(fmt::format("{} {}", line.id, node));
    if (line.id == renamed_) {
        ImGui::SetNextItemAllowOverlap();
    }
    ImGui::InvisibleButton("line", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), px(line_height)});
    Rect rect = last_item();
    const bool is_selected = bench.selection().contains(line.id) && bench.selection().node() == node;
    highlight_line(rect, is_selected, line.id == bench.selection().active());
    const float left = rect.low.x + (px(14) * static_cast<float>(std::min(line.depth, 10)));
    const bool folds = tree_.has_children(bench, line);
    if (folds && ImGui::GetIO().MouseClickedPos[0].x < left + px(18) && ImGui::IsItemDeactivated()) {
        tree_.toggle(line);
    } else {
        take_clicks(desk, lines, index);
    }
    if (node.empty()) {
        offer_for_dragging(line.id, title, is_selected ? bench.selection().ids().size() : 1);
    }
    accept_children(desk, line.id);

    const float middle = rect.center().y;
    if (folds) {
        draw_icon(tree_.is_open(line) ? "unfolded" : "folded", {left + px(10), middle}, px(13), color::faint);
    }
    const std::string_view icon = node.empty() ? icon_of(record) : "transform";
    draw_icon(folds && icon == "entity" ? "group" : icon, {left + px(27), middle}, px(15), tint_of(icon));
    if (node.empty() && bench.stage().problems().by_entity().contains(line.id)) {
        draw_icon("problem", {rect.high.x - px(12), middle}, px(13), color::warning);
        rect.high.x -= px(22);
    }
    if (line.id == renamed_ && node.empty()) {
        show_rename(desk, {{left + px(36), rect.low.y}, rect.high});
    } else {
        write(rect, left + px(41) - rect.low.x, is_selected ? color::text : color::label, title);
    }
}

void Outliner::show_lines(Desk& desk, const std::vector<Tree::Line>& lines) {
    const Selection& selection = desk.bench().selection();
    if (std::exchange(scrolls_, false)) {
        const auto found = std::ranges::find_if(lines, [&](const Tree::Line& line) {
            return line.id == selection.active() && tree_.node_of(line) == selection.node();
        });
        const float top = static_cast<float>(found - lines.begin()) * px(line_height);
        if (found != lines.end() &&
            (top < ImGui::GetScrollY() || top + px(line_height) > ImGui::GetScrollY() + ImGui::GetWindowHeight())) {
            ImGui::SetScrollY(top - (ImGui::GetWindowHeight() / 2));
        }
    }
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(lines.size()), px(line_height)); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            show_line(desk, lines, index);
        }
    }
    ImGui::PopStyleVar();
    if (lines.empty()) {
        say(search_.empty() ? "The level is empty. Shift+A adds to it, and B starts building." : "Nothing matches.");
    }
    if (ImGui::InvisibleButton("rest", to_imgui(glm::max(to_glm(ImGui::GetContentRegionAvail()), px(line_height))))) {
        select(desk, {});
    }
    accept_children(desk, no_id);
}

void Outliner::show(Desk& desk, const Commands& commands) {
    Workbench& bench = desk.bench();
    int only = 0;
    tabs(std::to_array<std::string_view>({"Entities"}), only);
    caption(fmt::format("{}", bench.document().records().size()));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight());
    if (icon_button("add", commands.tip("Add"))) {
        commands.run("Add");
    }
    if (std::exchange(desk.wants_search, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    search_box(search_, "Name or component", -FLT_MIN);

    if (std::exchange(desk.wants_rename, false) && !bench.selection().empty()) {
        renamed_ = bench.selection().active();
        name_ = title_of(*bench.document().find(renamed_));
        starts_rename_ = true;
        search_.clear();
        shown_ = {};
    }
    if (std::exchange(shown_, bench.selection()) != bench.selection()) {
        tree_.reveal(bench);
        scrolls_ = true;
    }
    ImGui::BeginChild("lines");
    show_lines(desk, tree_.lines(bench, search_));
    ImGui::EndChild();
    if (std::exchange(opens_menu_, false)) {
        ImGui::OpenPopup("entity");
    }
    if (ImGui::BeginPopup("entity")) {
        commands.show_menu("Entity");
        ImGui::EndPopup();
    }
}

} // namespace gloam::editor
