#include "editor/select_tool.h"

#include "editor/edits.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>
#include <utility>

namespace gloam::editor {
namespace {

/// A press that stays within so many pixels is a click.
constexpr double click_reach = 4;
constexpr std::array motion_names{"Move", "Turn", "Scale"};

Pivot pivot_for(Workbench& bench, bool is_local) {
    const Entity active = bench.entity(bench.selection().active(), bench.selection().node());
    return {pivot_of(bench), is_local && active
                                 ? glm::mat3_cast(glm::dquat(transform_of(active.world_matrix()).rotation))
                                 : glm::dmat3(1)};
}

Selection clicked_on(Workbench& bench, const View& view, const Pointer& pointer) {
    const std::vector<const Catalog::Entry*> icons = bench.catalog().unseen(view, most_icons);
    const auto icon = std::ranges::find_if(icons | std::views::reverse, [&](const Catalog::Entry* entry) {
        return glm::distance(*view.project(entry->origin), pointer.pixel) <= icon_radius * pointer.scale;
    });
    if (icon.base() != icons.begin()) {
        return Selection((*icon)->id);
    }
    const std::optional hit = bench.catalog().cast(view.ray(pointer.pixel));
    if (!hit) {
        return {};
    }
    if (pointer.is_double || (bench.selection().active() == hit->id && !bench.selection().node().empty())) {
        // A node with several materials has a nameless child for each.
        const Entity node = hit->entity.name().empty() && hit->entity.parent() && !hit->entity.parent().name().empty()
                                ? hit->entity.parent()
                                : hit->entity;
        const auto nodes = bench.nodes(hit->id);
        for (const Entity& wanted : {node, hit->entity}) {
            if (const auto found = std::ranges::find(nodes, wanted, &std::pair<std::string, Entity>::second);
                found != nodes.end()) {
                return Selection(hit->id, found->first);
            }
        }
    }
    return Selection(hit->id);
}

} // namespace

void SelectTool::update(Workbench& bench, const Pointer& pointer, Sketch& sketch) {
    if (drag_) {
        follow(bench, pointer, sketch);
        return;
    }
    if (gizmo && !bench.selection().empty()) {
        const Gizmo shown(sketch.view(), pivot_for(bench, is_local || gizmo == Motion::scale), *gizmo, pointer.scale);
        const std::optional handle =
            pointer.is_over && !press_ && !pointer.is_double ? shown.pick(pointer.pixel) : std::nullopt;
        shown.draw(sketch, handle);
        if (handle && pointer.pressed) {
            start(bench, *handle, pointer.pixel);
            return;
        }
    }
    select(bench, pointer, sketch);
}

void SelectTool::select(Workbench& bench, const Pointer& pointer, Sketch& sketch) {
    press_ = pointer.pressed ? pointer : press_;
    if (!press_) {
        return;
    }
    const glm::dvec2 low = glm::min(press_->pixel, pointer.pixel);
    const glm::dvec2 high = glm::max(press_->pixel, pointer.pixel);
    const bool is_box = glm::distance(low, high) > click_reach * pointer.scale;
    if (pointer.held) {
        if (is_box) {
            sketch.add({{low, {high.x, low.y}, high, {low.x, high.y}}, Ink::active, 0, 0.12F});
            sketch.add({{low, {high.x, low.y}, high, {low.x, high.y}, low}, Ink::active});
        }
        return;
    }
    const Pointer press = *std::exchange(press_, {});
    const Selection found =
        is_box ? Selection(bench.catalog().within(sketch.view(), low, high)) : clicked_on(bench, sketch.view(), press);
    const bool subtracts = is_box ? press.control : bench.selection().contains(found.active());
    if (!press.shift && !press.control) {
        bench.select(found);
    } else {
        bench.select(subtracts ? bench.selection().without(found.ids()) : bench.selection().with(found.ids()));
    }
}

void SelectTool::start(Workbench& bench, const Handle& handle, const glm::dvec2& pixel) {
    bench.finish();
    drag_.emplace(handle, pivot_for(bench, is_local || handle.motion == Motion::scale), pixel);
    own_axes_ = pivot_for(bench, true).axes;
    is_grab_ = false;
    is_confirmed_ = false;
    typed_.clear();
    moved_.clear();
    for (const Id id : bench.roots()) {
        if (const Entity entity = bench.entity(id, bench.selection().node())) {
            moved_.push_back(
                {id, entity.transform(), entity.parent() ? entity.parent().world_matrix() : glm::dmat4(1)});
        }
    }
}

void SelectTool::grab(Workbench& bench, Motion motion, const glm::dvec2& pixel) {
    cancel(bench);
    start(bench, {motion}, pixel);
    is_grab_ = true;
}

void SelectTool::follow(Workbench& bench, const Pointer& pointer, Sketch& sketch) {
    // It stays unset while an error may be thrown.
    Drag drag = *std::exchange(drag_, {});
    double amount = 0;
    const bool is_typed = std::from_chars(typed_.data(), typed_.data() + typed_.size(), amount).ec == std::errc();
    const Change change =
        drag.follow(sketch.view(), pointer.pixel, snaps != pointer.control ? std::optional(steps) : std::nullopt,
                    is_typed ? std::optional(amount) : std::nullopt);
    bench.edit(motion_names.at(static_cast<std::size_t>(drag.handle.motion)), [&] {
        for (const Moved& moved : moved_) {
            set_placement(bench, moved.id, bench.selection().node(),
                          change.applied_to(moved.start, moved.above, drag.pivot));
        }
    });
    if (is_confirmed_ || (is_grab_ ? pointer.pressed : !pointer.held)) {
        bench.finish();
        return;
    }
    drag_ = drag;
    const glm::dvec3 point = drag.pivot.point + change.offset;
    const double reach = 1e4 * sketch.view().metres_per_pixel(point);
    for (int axis = 0; axis < 3; ++axis) {
        if (drag.handle.axes[axis] && !glm::all(drag.handle.axes)) {
            sketch.line(point, point + (drag.pivot.axes[axis] * reach), static_cast<Ink>(axis), 1.3F, 0.8F);
            sketch.line(point, point - (drag.pivot.axes[axis] * reach), static_cast<Ink>(axis), 1.3F, 0.8F);
        }
    }
    if (const std::optional middle = sketch.view().project(point); middle && drag.handle.motion != Motion::move) {
        sketch.add({{*middle, pointer.pixel}, Ink::plain, 1, 0.7F});
    }
    if (!is_grab_) {
        Gizmo(sketch.view(), {point, drag.pivot.axes}, drag.handle.motion, pointer.scale).draw(sketch, drag.handle);
    }
    sketch.readout = drag.describe(change);
}

void SelectTool::constrain(int axis, bool is_excluded) {
    const glm::bvec3 axes((axis == 0) != is_excluded, (axis == 1) != is_excluded, (axis == 2) != is_excluded);
    const bool is_again = drag_->handle.axes == axes;
    const bool becomes_own = is_again && drag_->pivot.axes != own_axes_;
    drag_->handle.axes = is_again && !becomes_own ? glm::bvec3(true) : axes;
    drag_->pivot.axes = becomes_own || is_local || drag_->handle.motion == Motion::scale ? own_axes_ : glm::dmat3(1);
}

void SelectTool::type(char letter) {
    if (letter == '-') {
        typed_ = typed_.starts_with('-') ? typed_.substr(1) : '-' + typed_;
    } else if (letter == '\b') {
        typed_.resize(std::max<std::size_t>(typed_.size(), 1) - 1);
    } else if ((letter == '.' || (letter >= '0' && letter <= '9')) && typed_.size() < 9) {
        typed_ += letter;
    }
}

void SelectTool::cancel(Workbench& bench) {
    press_.reset();
    if (std::exchange(drag_, {})) {
        bench.cancel();
    }
}

} // namespace gloam::editor
