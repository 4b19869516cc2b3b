#include "editor/panels/viewport.h"

#include "editor/panels/icons.h"
#include "script/play.h"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace gloam::editor {
namespace {

constexpr double orbit_degrees = 0.3; ///< For each pixel.
constexpr double look_degrees = 0.2;
constexpr double zoom_notch = 0.85;
constexpr double hurry = 4;

ImU32 color_of(Ink ink) {
    constexpr std::array colors{
        color::red,           color::green, color::blue, color::text, color::rgb(0xffb347), color::rgb(0xf0782a, 190),
        color::rgb(0xffe98a), color::red};
    return colors.at(static_cast<std::size_t>(ink));
}

void draw_strokes(const Sketch& sketch, const Rect& rect) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (const Sketch::Stroke& stroke : sketch.strokes()) {
        double area = 0;
        for (std::size_t index = 0; index < stroke.points.size(); ++index) {
            const glm::dvec2& point = stroke.points[index];
            const glm::dvec2& next = stroke.points[(index + 1) % stroke.points.size()];
            area += (point.x * next.y) - (point.y * next.x);
            canvas.PathLineTo(to_imgui(rect.low + glm::vec2(point)));
        }
        const ImU32 ink = color::faded(color_of(stroke.ink), stroke.opacity);
        if (!std::isfinite(area)) {
            canvas.PathClear();
        } else if (stroke.width > 0) {
            canvas.PathStroke(ink, 0, stroke.width * px(100) / 100);
        } else {
            // ImGui smooths the edge only of what runs clockwise.
            std::reverse(canvas._Path.begin(), area < 0 ? canvas._Path.end() : canvas._Path.begin());
            canvas.PathFillConvex(ink);
        }
    }
}

void draw_icons(Workbench& bench, const View& view, const Rect& rect) {
    for (const Catalog::Entry* entry : bench.catalog().unseen(view, most_icons)) {
        const glm::vec2 center = glm::round(rect.low + glm::vec2(*view.project(entry->origin)));
        const std::string_view icon = icon_of(*bench.document().find(entry->id));
        const bool is_selected = bench.selection().contains(entry->id);
        ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(center), px(icon_radius),
                                                    is_selected ? color::accent : color::rgb(0x14161d, 200));
        draw_icon(icon, center, px(16), is_selected ? color::bar : tint_of(icon));
    }
}

void draw_tag(const glm::vec2& corner, std::string_view text) {
    const Rect tag{corner, corner + glm::vec2(ui::text_width(text) + px(16), ImGui::GetFrameHeight())};
    fill(tag, color::rgb(0x14161d, 220));
    write_centered(tag, color::text, text);
}

/// A click on the end of an axis looks along it. Where two ends meet the far one takes it, which turns the view round.
void show_compass(Session& session, const glm::vec2& center) {
    const glm::dmat3 axes = session.view().axes();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddCircleFilled(to_imgui(center), px(40), color::rgb(0x14161d, 110));
    std::array ends{0, 1, 2, 3, 4, 5};
    const auto seen = [&](int end) { return glm::vec3(glm::transpose(axes)[end % 3]) * (end < 3 ? 1.0F : -1.0F); };
    std::ranges::sort(ends, std::greater(), [&](int end) { return seen(end).z; });
    for (const int end : ends) {
        const glm::vec2 tip = glm::round(center + (glm::vec2(seen(end)) * px(29)));
        ImGui::SetCursorScreenPos(to_imgui(tip - px(8)));
        ImGui::PushID(end);
        if (ImGui::InvisibleButton("axis", {px(16), px(16)})) {
            constexpr std::array<glm::dvec2, 6> angles{{{90, 0}, {0, -90}, {0, 0}, {-90, 0}, {0, 90}, {180, 0}}};
            session.navigator.yaw = angles.at(static_cast<std::size_t>(end)).x;
            session.navigator.pitch = angles.at(static_cast<std::size_t>(end)).y;
        }
        ImGui::PopID();
        const ImU32 ink = ImGui::IsItemHovered() ? color::text : color_of(static_cast<Ink>(end % 3));
        if (end >= 3) {
            canvas.AddCircleFilled(to_imgui(tip), px(5), color::faded(ink, 0.55F));
            continue;
        }
        canvas.AddLine(to_imgui(center), to_imgui(tip), ink, px(2));
        canvas.AddCircleFilled(to_imgui(tip), px(8), ink);
        const Bold bold(0.85F);
        write_centered({tip - px(8) + glm::vec2(0.5F, 0), tip + px(8) + glm::vec2(0.5F, 0)}, color::bar,
                       std::string_view("XYZ").substr(static_cast<std::size_t>(end), 1));
    }
}

void take_drag_keys(Desk& desk) {
    SelectTool& tool = desk.session.select;
    for (int axis = 0; axis < 3; ++axis) {
        if (ImGui::IsKeyPressed(static_cast<ImGuiKey>(ImGuiKey_X + axis), false)) {
            tool.constrain(axis, ImGui::GetIO().KeyShift);
        }
    }
    for (const ImWchar letter : ImGui::GetIO().InputQueueCharacters) {
        tool.type(letter == ',' ? '.' : static_cast<char>(std::min<ImWchar>(letter, '~')));
    }
    if (ImGui::IsKeyPressed(ImGuiKey_Backspace)) {
        tool.type('\b');
    }
    if (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter)) {
        tool.confirm();
    }
}

void take_drop(Desk& desk, const Pointer& pointer, Sketch& sketch) {
    if (!ImGui::BeginDragDropTarget()) {
        return;
    }
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(thing_payload, ImGuiDragDropFlags_AcceptPeekOnly)) {
        const Hit spot = desk.session.spot_under(pointer.pixel);
        const double radius = px(26) * sketch.view().metres_per_pixel(spot.point);
        const glm::dvec3 side =
            glm::normalize(
                glm::cross(spot.normal, std::abs(spot.normal.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 0, 1))) *
            radius;
        sketch.ellipse(spot.point, side, glm::cross(spot.normal, side), Ink::active);
        sketch.line(spot.point, spot.point + (spot.normal * radius), Ink::active, 2);
        if (payload->IsDelivery()) {
            desk.session.later([&desk, thing = desk.dragged, spot] { place_thing(desk.bench(), thing, spot); });
        }
    }
    ImGui::EndDragDropTarget();
}

void use_tool(Desk& desk, const Pointer& pointer, Sketch& sketch) {
    Session& session = desk.session;
    if (session.select.is_dragging()) {
        take_drag_keys(desk);
    }
    session.attempt([&] {
        if (session.tool == Tool::select) {
            session.select.update(desk.bench(), pointer, sketch);
        } else if (session.tool == Tool::build) {
            session.build.update(desk.bench(), pointer, sketch);
        } else {
            session.brush.update(desk.bench(), pointer, sketch);
        }
    });
}

} // namespace

void Viewport::fly(Desk& desk, double seconds) {
    const ImGuiIO& io = ImGui::GetIO();
    Navigator& navigator = desk.session.navigator;
    const auto way = [](ImGuiKey more, ImGuiKey less) {
        return static_cast<int>(ImGui::IsKeyDown(more)) - static_cast<int>(ImGui::IsKeyDown(less));
    };
    const glm::dvec3 wish(way(ImGuiKey_D, ImGuiKey_A), way(ImGuiKey_E, ImGuiKey_Q), way(ImGuiKey_W, ImGuiKey_S));
    const glm::dvec2 moved = glm::dvec2(to_glm(io.MouseDelta)) * 100.0 / double{px(100)};
    right_travel_ += glm::length(moved) + (10 * (glm::length(wish) + std::abs(io.MouseWheel)));
    if (right_travel_ > 3) {
        navigator.look(moved * look_degrees);
    }
    navigator.speed = std::clamp(navigator.speed / std::pow(zoom_notch, io.MouseWheel), 0.05, 5000.0);
    navigator.fly(wish * (io.KeyShift ? hurry : 1), seconds);
}

bool Viewport::navigate(Desk& desk, const Pointer& pointer) {
    const ImGuiIO& io = ImGui::GetIO();
    Session& session = desk.session;
    Navigator& navigator = session.navigator;
    const bool is_free = ImGui::IsItemActive() && !session.is_dragging() && !is_cancelling_;
    const bool was_steering = is_orbiting_ || desk.is_flying;
    is_orbiting_ = is_free && (ImGui::IsMouseDown(ImGuiMouseButton_Middle) ||
                               (pointer.held && (is_orbiting_ || (pointer.pressed && io.KeyAlt))));
    desk.is_flying = is_free && ImGui::IsMouseDown(ImGuiMouseButton_Right);
    // The cursor may have come from afar in the frame of the press.
    const glm::dvec2 moved = was_steering ? to_glm(io.MouseDelta) : glm::vec2(0);
    if (desk.is_flying) {
        was_steering ? fly(desk, pointer.seconds) : void(right_travel_ = 0);
    } else if (is_orbiting_ && io.KeyShift) {
        navigator.pan(session.view(), moved);
    } else if (is_orbiting_ && io.KeyCtrl) {
        navigator.zoom(std::exp2(moved.y / px(150)), navigator.target);
    } else if (is_orbiting_) {
        navigator.orbit(moved * (orbit_degrees / pointer.scale));
    } else if (pointer.is_over && io.MouseWheel != 0 && !session.select.is_dragging()) {
        const glm::dvec3 spot = session.spot_under(pointer.pixel).point;
        const glm::dvec3 level = session.view()
                                     .ray(pointer.pixel)
                                     .meet(navigator.target, session.view().axes()[2])
                                     .value_or(navigator.target);
        const bool is_near = !navigator.is_parallel && glm::distance(spot, level) < 2 * navigator.distance;
        navigator.zoom(std::pow(zoom_notch, io.MouseWheel), is_near ? spot : level);
    }
    return is_orbiting_ || desk.is_flying;
}

void Viewport::show_editing(Desk& desk, const Commands& commands, const Rect& rect, double seconds) {
    Session& session = desk.session;
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetCursorScreenPos(to_imgui(rect.low));
    ImGui::InvisibleButton("picture", to_imgui(rect.size()), ImGuiButtonFlags_MouseButtonMask_);
    const bool is_over = ImGui::GetCurrentContext()->HoveredId == ImGui::GetItemID();
    const bool is_grabbing = session.select.is_dragging();
    Pointer pointer{.pixel = ImGui::IsMousePosValid() ? glm::dvec2(to_glm(io.MousePos) - rect.low) : desk.aim(),
                    .is_over = is_over,
                    .pressed = (is_over || is_grabbing) && ImGui::IsMouseClicked(ImGuiMouseButton_Left),
                    .held = ImGui::IsMouseDown(ImGuiMouseButton_Left),
                    .is_double = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left),
                    .shift = io.KeyShift,
                    .control = io.KeyCtrl,
                    .seconds = seconds,
                    .scale = px(100) / 100};
    desk.cursor = pointer.is_over ? std::optional(pointer.pixel) : std::nullopt;

    if (desk.is_flying && ImGui::IsMouseReleased(ImGuiMouseButton_Right) && right_travel_ <= 3) {
        ImGui::OpenPopup("entity");
    }
    is_cancelling_ = is_cancelling_ && ImGui::IsAnyMouseDown();
    if (session.is_dragging() &&
        (ImGui::IsKeyPressed(ImGuiKey_Escape) || ImGui::IsMouseClicked(ImGuiMouseButton_Right))) {
        session.cancel_drag();
        is_cancelling_ = true;
    }
    if (navigate(desk, pointer)) {
        pointer.is_over = pointer.pressed = false;
    }
    Sketch tool(session.view());
    take_drop(desk, pointer, tool);
    use_tool(desk, pointer, tool);

    Sketch highlight(session.view());
    highlight_.draw(desk.bench(), highlight);
    draw_strokes(highlight, rect);
    if (session.preferences.shows_icons) {
        draw_icons(desk.bench(), session.view(), rect);
    }
    draw_strokes(tool, rect);
    if (!tool.readout.empty()) {
        draw_tag(rect.low + glm::vec2(pointer.pixel) + px(18), tool.readout);
    }
    if (ImGui::BeginPopup("entity")) {
        commands.show_menu("Entity");
        ImGui::EndPopup();
    }
}

void Viewport::show(Desk& desk, const Commands& commands, const Rect& rect, double seconds) {
    Session& session = desk.session;
    session.view_size = rect.size();
    const Pane pane("viewport", rect, 0, {0, 0}, session.game ? ImGuiWindowFlags_NoInputs : 0);
    if (!session.game) {
        // The buttons come first and are drawn last. Were they to overlap the picture instead, it would miss a press
        // in the frame in which the cursor arrives.
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        canvas.ChannelsSplit(2);
        canvas.ChannelsSetCurrent(1);
        {
            const Lock lock(session);
            show_compass(session, {rect.high.x - px(52), rect.low.y + px(52)});
            show_tool_buttons(commands, rect.low + px(10));
        }
        canvas.ChannelsSetCurrent(0);
        show_editing(desk, commands, rect, seconds);
        canvas.ChannelsMerge();
        return;
    }
    script::draw_hud(*session.game, *ImGui::GetWindowDrawList(), rect.low, rect.size());
    ImGui::GetWindowDrawList()->AddRect(to_imgui(rect.low), to_imgui(rect.high), color::accent, 0, 0, px(3));
}

} // namespace gloam::editor
