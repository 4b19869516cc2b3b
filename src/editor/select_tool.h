#pragma once

#include "editor/gizmo.h"
#include "editor/workbench.h"

#include <optional>
#include <string>
#include <vector>

namespace gloam::editor {

/// Only the nearest of the unseen entities get icons.
inline constexpr std::size_t most_icons = 200;
inline constexpr double icon_radius = 12;

/// Selects by clicks and boxes, and moves, turns and scales by a gizmo or by keys.
class SelectTool {
public:
    void update(Workbench& bench, const Pointer& pointer, Sketch& sketch);

    /// Starts a motion that follows the cursor until a click, `confirm` or `cancel`.
    void grab(Workbench& bench, Motion motion, const glm::dvec2& pixel);
    [[nodiscard]] bool is_dragging() const { return drag_.has_value(); }
    /// Keeps the motion to an axis, or with `is_excluded` to the other two. Again is the entity's own axis, and once
    /// more frees it.
    void constrain(int axis, bool is_excluded);
    /// A digit, point, minus or backspace of the amount.
    void type(char letter);
    void confirm() { is_confirmed_ = true; }
    void cancel(Workbench& bench);

    std::optional<Motion> gizmo = Motion::move;
    bool is_local = false;
    /// Control reverses it.
    bool snaps = false;
    Steps steps;

private:
    struct Moved {
        Id id;
        Transform start;
        glm::dmat4 above;
    };

    void start(Workbench& bench, const Handle& handle, const glm::dvec2& pixel);
    void follow(Workbench& bench, const Pointer& pointer, Sketch& sketch);
    void select(Workbench& bench, const Pointer& pointer, Sketch& sketch);

    std::optional<Drag> drag_;
    std::vector<Moved> moved_;
    glm::dmat3 own_axes_{1};
    bool is_grab_ = false;
    bool is_confirmed_ = false;
    std::string typed_;
    std::optional<Pointer> press_;
};

} // namespace gloam::editor
