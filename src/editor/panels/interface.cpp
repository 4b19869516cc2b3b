#include "editor/panels/interface.h"

#include "core/files.h"
#include "editor/panels/icons.h"
#include "editor/panels/inspector.h"
#include "editor/panels/outliner.h"
#include "editor/panels/shelf.h"
#include "editor/panels/viewport.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gloam::editor {
namespace {

constexpr double message_seconds = 8;

struct Layout {
    Rect top, options, picture, outliner, inspector, shelf, status;
};

/// In a small window the panels give way to the picture.
Layout lay_out(const Desk& desk) {
    const glm::vec2 screen = glm::max(to_glm(ImGui::GetIO().DisplaySize), 1.0F);
    const Preferences& wanted = desk.session.preferences;
    const auto fit = [&](float length, float least, float most) {
        return desk.shows_panels ? std::floor(std::min(px(std::max(length, least)), most)) : 0;
    };
    const float top = px(38);
    const float bottom = screen.y - px(26);
    const float left = fit(wanted.outliner_width, 140, screen.x * 0.22F);
    const float right = screen.x - fit(wanted.inspector_width, 240, screen.x * 0.33F);
    const float shelf = bottom - fit(wanted.shelf_height, 42, screen.y * 0.4F);
    const glm::vec2 corner(left, top + px(38));
    return {.top = {{0, 0}, {screen.x, top}},
            .options = {{left, top}, {right, corner.y}},
            .picture = {corner, glm::max(glm::vec2(right, shelf), corner + 1.0F)},
            .outliner = {{0, top}, {left, bottom}},
            .inspector = {{right, top}, {screen.x, bottom}},
            .shelf = {{left, shelf}, {right, bottom}},
            .status = {{0, bottom}, screen}};
}

/// The edge of the current pane, which is dragged to resize it. `side` is -1 for its left or top edge.
void show_edge(const Rect& pane, int axis, float side, float& length) {
    Rect edge = pane;
    edge.low[axis] = side > 0 ? pane.high[axis] - px(5) : pane.low[axis];
    edge.high[axis] = edge.low[axis] + px(5);
    ImGui::PushClipRect(to_imgui(pane.low), to_imgui(pane.high), false);
    ImGui::SetCursorScreenPos(to_imgui(edge.low));
    ImGui::InvisibleButton("edge", to_imgui(glm::max(edge.size(), 1.0F)));
    const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (is_lit) {
        ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
        length = std::clamp((to_glm(ImGui::GetMousePos())[axis] - (side > 0 ? pane.low : pane.high)[axis]) * side *
                                100 / px(100),
                            0.0F, 1e4F);
    }
    (side > 0 ? edge.low : edge.high)[axis] += side * px(4);
    fill(edge, is_lit ? color::accent : color::seam, 0);
    ImGui::PopClipRect();
}

void show_menus(const Commands& commands) {
    for (const char* menu : {"File", "Edit", "Entity", "Tools", "View"}) {
        const bool is_open = ImGui::IsPopupOpen(menu);
        text_button("", menu, 0, is_open ? color::field : 0, color::label);
        const bool slides_here = !is_open && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup) &&
                                 ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
        if (ImGui::IsItemClicked() || slides_here) {
            ImGui::OpenPopup(menu);
        }
        ImGui::SetNextWindowPos({last_item().low.x, last_item().high.y + px(3)});
        if (ImGui::BeginPopup(menu)) {
            commands.show_menu(menu);
            ImGui::EndPopup();
        }
        ImGui::SameLine(0, 0);
    }
}

void show_time_of_day(Session& session, float width) {
    const std::optional<float> set = session.bench().stage().scene().settings().day.hour;
    ImGui::InvisibleButton("hour", {width, ImGui::GetFrameHeight()});
    hint("Time of day", "Its sun and moon take the place of the level's own suns.");
    const Rect rect = last_item();
    const float from = rect.low.x + px(8);
    const float to = rect.high.x - px(50);
    if (ImGui::IsItemActive()) {
        const double hour =
            std::round(std::clamp((ImGui::GetMousePos().x - from) / (to - from), 0.0F, 1.0F) * 240) / 10.0;
        session.later([&session, hour] {
            session.bench().edit("Set the time of day", [&] { set_hour(session.bench(), hour); });
        });
    }
    constexpr std::array<ImU32, 5> hues{color::rgb(0x2a3160), color::rgb(0xe8894e), color::rgb(0x8cc4f5),
                                        color::rgb(0xe8894e), color::rgb(0x2a3160)};
    const float middle = std::floor(rect.center().y);
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
        const auto at = [&](std::size_t index) { return std::lerp(from, to, static_cast<float>(index) / 4); };
        const auto hue = [&](std::size_t index) { return color::faded(hues.at(index), set ? 1 : 0.45F); };
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor({at(quarter), middle - px(2)},
                                                            {at(quarter + 1), middle + px(2)}, hue(quarter),
                                                            hue(quarter + 1), hue(quarter + 1), hue(quarter));
    }
    const glm::vec2 knob(std::round(std::lerp(from, to, set.value_or(12) / 24)), middle);
    fill({knob - px(10), knob + px(10)}, color::field, px(10));
    draw_icon("sun", knob, px(15), set ? color::warning : color::faint);
    const auto minutes = static_cast<int>(std::lround(set.value_or(0) * 60));
    write(rect, to - rect.low.x + px(14), set ? color::text : color::faint,
          set ? fmt::format("{:02}:{:02}", minutes / 60, minutes % 60) : "off");
}

void show_top_bar(Desk& desk, const Commands& commands, const Rect& rect) {
    Session& session = desk.session;
    const Pane pane("top", rect, color::bar, {px(10), px(7)});
    ImGui::Dummy({px(24), ImGui::GetFrameHeight()});
    draw_icon("gloam", last_item().center(), px(21), color::accent);
    ImGui::SameLine();
    show_menus(commands);
    divider();
    const level::History& history = desk.bench().level().history();
    for (const auto& [icon, name, label] :
         {std::tuple("undo", "Undo", history.undo_label()), {"redo", "Redo", history.redo_label()}}) {
        ImGui::BeginDisabled(label.empty() || session.game);
        if (icon_button(icon, commands.tip(name) + '\n' + label)) {
            commands.run(name);
        }
        ImGui::EndDisabled();
        ImGui::SameLine(0, px(2));
    }
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX() + px(8), std::floor(rect.center().x) - px(42)));
    const bool plays = session.game.has_value();
    {
        const Bold bold;
        if (text_button(plays ? "stop" : "play", plays ? "Stop" : "Play", px(84), plays ? color::red : color::accent,
                        color::bar)) {
            commands.run(plays ? "Stop" : "Play");
        }
    }
    hint(commands.tip(plays ? "Stop" : "Play"));
    ImGui::SameLine(0, px(14));
    const float slider = std::clamp(ImGui::GetContentRegionAvail().x, px(110), px(250));
    if (const float room = ImGui::GetContentRegionAvail().x - slider - px(6); room > 0) {
        ImGui::Dummy({room, ImGui::GetFrameHeight()});
        const level::OpenLevel& level = desk.bench().level();
        write(last_item(), 0, color::faint,
              room < px(60) ? "" : display(level.path().filename()) + (level.is_modified() ? "  •  not saved" : ""));
        ImGui::SameLine();
    }
    const Lock lock(session);
    show_time_of_day(session, slider);
}

void show_status(Desk& desk, const Rect& rect, bool has_news) {
    const Pane pane("status", rect, color::bar, {px(10), px(1)});
    std::string_view help = tool_help(desk);
    const auto& lines = desk.session.journal().lines();
    const float wanted = has_news && !lines.empty()
                             ? std::min(ui::text_width(lines.back().text) + px(lines.back().repeats > 1 ? 110 : 34),
                                        rect.size().x - px(20))
                             : 0;
    for (bool is_key = true; !help.empty() && ImGui::GetContentRegionAvail().x > wanted + px(is_key ? 190 : 0);
         is_key = !is_key) {
        const std::string_view word = help.substr(0, help.find('|'));
        help.remove_prefix(std::min(word.size() + 1, help.size()));
        caption(word, is_key ? color::label : color::faint);
        ImGui::SameLine(0, px(is_key ? 5 : 18));
    }
    ImGui::SetCursorPosX(rect.size().x - wanted - px(10));
    if (ImGui::InvisibleButton("message", {std::max(wanted, 1.0F), ImGui::GetFrameHeight()})) {
        desk.wants_log = desk.shows_panels = true;
    }
    if (wanted > 0) {
        write_message(last_item(), lines.back());
    }
}

} // namespace

struct Interface::Panels {
    explicit Panels(Session& session) : desk{session}, commands(desk) {}

    void show_side_panels(const Layout& layout) {
        Preferences& preferences = desk.session.preferences;
        {
            const Pane pane("outliner", layout.outliner, color::panel, {px(8), px(7)});
            const Lock lock(desk.session);
            outliner.show(desk, commands);
            show_edge(layout.outliner, 0, 1, preferences.outliner_width);
        }
        {
            const Pane pane("inspector", layout.inspector, color::panel, {px(9), px(7)});
            const Lock lock(desk.session);
            inspector.show(desk);
            show_edge(layout.inspector, 0, -1, preferences.inspector_width);
        }
        const Pane pane("shelf", layout.shelf, color::panel, {px(9), px(7)});
        shelf.show(desk);
        show_edge(layout.shelf, 1, -1, preferences.shelf_height);
    }

    Desk desk;
    Commands commands;
    Viewport viewport;
    Outliner outliner;
    Inspector inspector;
    Shelf shelf;
    std::uint64_t generation = 0;
    double seconds_since_news = 0;
};

Interface::Interface(Session& session) : panels_(std::make_unique<Panels>(session)) {}

Interface::~Interface() = default;

void Interface::show(double seconds) {
    Desk& desk = panels_->desk;
    Session& session = desk.session;
    const Look look(session.preferences.zoom);
    if (std::exchange(panels_->generation, session.generation()) != session.generation()) {
        panels_->outliner.forget();
    }
    panels_->seconds_since_news = session.journal().gather() ? 0 : panels_->seconds_since_news + seconds;

    const Layout layout = lay_out(desk);
    const glm::vec2 density = to_glm(ImGui::GetIO().DisplayFramebufferScale);
    const glm::ivec2 size = glm::ceil(layout.picture.size() * density);
    picture_ = {layout.picture.low * density, {size.x, size.y}};

    panels_->commands.take_keys();
    show_top_bar(desk, panels_->commands, layout.top);
    {
        const Pane pane("options", layout.options, color::panel, {px(10), px(7)});
        const Lock lock(session);
        show_tool_options(desk, panels_->commands);
    }
    // The side panels come first: a field that loses the focus to a click must still find its entity selected.
    if (desk.shows_panels) {
        panels_->show_side_panels(layout);
    }
    show_status(desk, layout.status, panels_->seconds_since_news < message_seconds);
    panels_->viewport.show(desk, panels_->commands, layout.picture, seconds);
    desk.picker.show(session);
    show_dialog(session);
    session.update(seconds, ImGui::IsAnyItemActive());
}

} // namespace gloam::editor
