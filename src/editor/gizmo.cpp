#include "editor/gizmo.h"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::editor {
namespace {

// In pixels of an ordinary display.
constexpr double arm_length = 84;
constexpr double grab_reach = 8;
constexpr float arm_width = 2.4F;

int count_of(const glm::bvec3& axes) {
    return static_cast<int>(axes.x) + static_cast<int>(axes.y) + static_cast<int>(axes.z);
}

/// A single axis, or the one across a plane.
int odd_axis(const glm::bvec3& axes) {
    if (axes.x == axes.y) {
        return 2;
    }
    return axes.x == axes.z ? 1 : 0;
}

double cross(const glm::dvec2& a, const glm::dvec2& b) {
    return (a.x * b.y) - (a.y * b.x);
}

double distance_to(const Sketch::Stroke& stroke, const glm::dvec2& pixel) {
    const bool is_filled = stroke.width == 0;
    const std::size_t count = stroke.points.size();
    double nearest = std::numeric_limits<double>::infinity();
    std::size_t to_the_left = 0;
    for (std::size_t index = is_filled ? 0 : 1; index < count; ++index) {
        const glm::dvec2 from = stroke.points[(index + count - 1) % count];
        const glm::dvec2 side = stroke.points[index] - from;
        const double share = std::clamp(glm::dot(pixel - from, side) / std::max(glm::dot(side, side), 1e-9), 0.0, 1.0);
        nearest = std::min(nearest, glm::distance(pixel, from + (side * share)));
        to_the_left += cross(side, pixel - from) > 0 ? 1 : 0;
    }
    return is_filled && (to_the_left == 0 || to_the_left == count) ? 0 : nearest;
}

double snapped(double value, double step) {
    return step > 0 ? std::round(value / step) * step : value;
}

void draw_ring(Sketch& sketch, const Pivot& pivot, int axis, double length) {
    const glm::dvec3 ahead = sketch.view().toward(pivot.point);
    const std::vector<glm::dvec3> points =
        ellipse_points(pivot.point, pivot.axes[(axis + 1) % 3] * length, pivot.axes[(axis + 2) % 3] * length, 72);
    for (std::size_t index = 1; index < points.size(); ++index) {
        if (glm::dot(points[index] - pivot.point, ahead) < 0.15 * length) {
            sketch.line(points[index - 1], points[index], static_cast<Ink>(axis), arm_width);
        }
    }
}

void draw_arm(Sketch& sketch, const Pivot& pivot, int axis, double length, Motion motion) {
    const View& view = sketch.view();
    const glm::dvec3 arm = pivot.axes[axis] * length;
    const glm::dvec3 across = glm::cross(pivot.axes[axis], view.toward(pivot.point));
    if (glm::length(across) < 0.15) {
        return; // It points at the eye, and cannot be pulled.
    }
    const auto ink = static_cast<Ink>(axis);
    const glm::dvec3 side = glm::normalize(across) * (length * 0.07);
    const glm::dvec3 along = glm::cross(view.toward(pivot.point), side);
    const glm::dvec3 end = pivot.point + arm;
    sketch.line(pivot.point + (arm * 0.16), end, ink, arm_width);
    sketch.fill(motion == Motion::move
                    ? std::vector{end - side, end + side, end + (along * 2.8)}
                    : std::vector{end - side, end + side, end + side + (along * 2.0), end - side + (along * 2.0)},
                ink, 1);
}

void draw_plane(Sketch& sketch, const Pivot& pivot, int across, double length) {
    if (std::abs(glm::dot(pivot.axes[across], sketch.view().toward(pivot.point))) < 0.2) {
        return;
    }
    const auto at = [&](double u, double v) {
        return pivot.point + (((pivot.axes[(across + 1) % 3] * u) + (pivot.axes[(across + 2) % 3] * v)) * length);
    };
    sketch.fill({at(0.3, 0.3), at(0.52, 0.3), at(0.52, 0.52), at(0.3, 0.52)}, static_cast<Ink>(across), 0.65F);
}

} // namespace

Gizmo::Gizmo(const View& view, const Pivot& pivot, Motion motion, double scale) : scale_(scale) {
    const double length = arm_length * scale * view.metres_per_pixel(pivot.point);
    for (int axis = 0; axis < 3; ++axis) {
        const glm::bvec3 alone(axis == 0, axis == 1, axis == 2);
        Sketch arm(view);
        Sketch plane(view);
        if (motion == Motion::turn) {
            draw_ring(arm, pivot, axis, length * 0.9);
        } else {
            draw_arm(arm, pivot, axis, length, motion);
            draw_plane(plane, pivot, axis, length);
        }
        add({motion, glm::not_(alone)}, plane);
        add({motion, alone}, arm);
    }
    Sketch middle(view);
    const glm::dmat3 picture = view.axes() * (length * (motion == Motion::turn ? 1.08 : 0.06));
    if (motion == Motion::turn) {
        middle.ellipse(pivot.point, picture[0], picture[1], Ink::plain, 0.8F);
    } else {
        std::vector<glm::dvec3> disc = ellipse_points(pivot.point, picture[0], picture[1], 16);
        disc.pop_back();
        middle.fill(disc, Ink::plain, 1);
    }
    add({motion}, middle);
}

void Gizmo::add(const Handle& handle, const Sketch& shapes) {
    for (const Sketch::Stroke& stroke : shapes.strokes()) {
        strokes_.emplace_back(handle, stroke);
    }
}

std::optional<Handle> Gizmo::pick(const glm::dvec2& pixel) const {
    std::optional<Handle> picked;
    double nearest = grab_reach * scale_;
    for (const auto& [handle, stroke] : strokes_) {
        if (const double distance = distance_to(stroke, pixel); distance <= nearest) {
            nearest = distance;
            picked = handle;
        }
    }
    return picked;
}

void Gizmo::draw(Sketch& sketch, const std::optional<Handle>& lit) const {
    for (auto [handle, stroke] : strokes_) {
        stroke.ink = handle == lit ? Ink::lit : stroke.ink;
        sketch.add(std::move(stroke));
    }
}

Transform Change::applied_to(Transform own, const glm::dmat4& above, const Pivot& pivot) const {
    if (!std::isnormal(glm::determinant(above))) {
        return own;
    }
    const glm::dmat3 to_parent = glm::inverse(glm::dmat3(above));
    const glm::dmat3 stretch =
        pivot.axes * glm::dmat3(factors.x, 0, 0, 0, factors.y, 0, 0, 0, factors.z) * glm::transpose(pivot.axes);
    const glm::dvec3 arm = glm::dvec3(above * glm::dvec4(own.position, 1)) - pivot.point;
    own.position += to_parent * ((glm::angleAxis(glm::radians(degrees), axis) * (stretch * arm)) - arm + offset);

    const glm::dmat3 own_axes = glm::dmat3(above) * glm::mat3_cast(glm::dquat(own.rotation));
    for (int index = 0; index < 3; ++index) {
        const glm::dvec3 way = glm::normalize(own_axes[index]);
        own.scale[index] *= static_cast<float>(std::copysign(glm::length(stretch * way), glm::dot(stretch * way, way)));
    }
    // A mirror reverses the sense of a turn.
    const double angle = glm::radians(glm::determinant(above) < 0 ? -degrees : degrees);
    own.rotation = glm::quat(glm::angleAxis(angle, glm::normalize(to_parent * axis)) * glm::dquat(own.rotation));
    return own;
}

glm::dvec3 Drag::travel(const View& view, const glm::dvec2& pixel) {
    const glm::dvec3 odd = pivot.axes[odd_axis(handle.axes)];
    const glm::dvec3 ahead = view.toward(pivot.point);
    const glm::dvec3 facing = count_of(handle.axes) == 1 ? ahead - (odd * glm::dot(ahead, odd)) : odd;
    const glm::dvec3 normal = count_of(handle.axes) == 3 ? view.axes()[2] : facing;
    // As if the pivot itself had been taken hold of.
    const glm::dvec2 moved = view.project(pivot.point).value_or(start_) + pixel - start_;
    if (const std::optional point = view.ray(moved).meet(pivot.point, normal)) {
        travel_ = (*point - pivot.point) * pivot.axes;
    }
    return travel_ * glm::dvec3(handle.axes);
}

Change Drag::follow(const View& view, const glm::dvec2& pixel, const std::optional<Steps>& steps,
                    std::optional<double> typed) {
    const Steps step = steps.value_or(Steps{0, 0, 0});
    const glm::dvec2 middle = view.project(pivot.point).value_or(view.size() / 2.0);
    const glm::dvec2 before = std::exchange(last_, pixel) - middle;
    swept_ -= std::atan2(cross(before, pixel - middle), glm::dot(before, pixel - middle));

    Change change;
    if (handle.motion == Motion::move) {
        const glm::dvec3 free = travel(view, pixel);
        const glm::dvec3 typed_way = count_of(handle.axes) == 3 ? glm::dvec3(1, 0, 0) : glm::dvec3(handle.axes);
        change.offset = pivot.axes * (typed ? typed_way * *typed
                                            : glm::dvec3(snapped(free.x, step.metres), snapped(free.y, step.metres),
                                                         snapped(free.z, step.metres)));
    } else if (handle.motion == Motion::turn) {
        change.axis = count_of(handle.axes) == 3 ? -view.axes()[2] : pivot.axes[odd_axis(handle.axes)];
        const double sense = glm::dot(change.axis, view.toward(pivot.point)) > 0 ? -1 : 1;
        change.degrees = typed.value_or(snapped(glm::degrees(swept_) * sense, step.degrees));
    } else {
        const double reach = glm::distance(start_, middle);
        const double pulled = reach > 3 * grab_reach
                                  ? glm::distance(pixel, middle) / reach
                                  : std::exp2((pixel.x - start_.x - pixel.y + start_.y) / arm_length);
        const double factor = typed.value_or(std::max({snapped(pulled, step.factor), step.factor, 1e-3}));
        change.factors = glm::mix(glm::dvec3(1), glm::dvec3(factor == 0 ? 1 : factor), handle.axes);
    }
    return change;
}

std::string Drag::describe(const Change& change) const {
    if (handle.motion == Motion::turn) {
        return fmt::format("{:.1f}°", change.degrees);
    }
    const bool moves = handle.motion == Motion::move;
    const glm::dvec3 amounts = moves ? change.offset * pivot.axes : change.factors;
    std::string text;
    for (int axis = 0; axis < 3; ++axis) {
        if (handle.axes[axis]) {
            text +=
                fmt::format("{}{} {}{:.2f}", text.empty() ? "" : "   ", "XYZ"[axis], moves ? "" : "×", amounts[axis]);
        }
    }
    return moves ? text + " m" : text;
}

} // namespace gloam::editor
