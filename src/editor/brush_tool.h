#pragma once

#include "editor/sketch.h"
#include "editor/workbench.h"

#include <gloam/brush.h>

#include <optional>
#include <span>
#include <string_view>

namespace gloam::editor {

enum class BrushMode { raise, lower, smooth, flatten, layer, grass, trees };
std::span<const std::string_view> choice_names(BrushMode);

/// Sculpts and paints the terrain under the cursor. Control does the opposite, and Shift smooths.
///
/// The first stroke adds what it needs: a grid for the paint, or the grass or trees themselves.
class BrushTool {
public:
    void update(Workbench& bench, const Pointer& pointer, Sketch& sketch);
    void cancel(Workbench& bench);
    [[nodiscard]] bool is_dragging() const { return stroke_.has_value(); }
    [[nodiscard]] bool sculpts() const { return mode <= BrushMode::flatten; }
    /// The one that was last under the cursor, or else any; `no_id` if the level has none.
    [[nodiscard]] Id terrain(Workbench& bench) const;

    BrushMode mode = BrushMode::raise;
    Brush brush{.radius = 4, .strength = 0.5F};
    int layer = 1;

private:
    struct Stroke {
        level::Grid grid;
        int channel = 0;
        float height = 0; ///< Where it began, which flattening keeps to.
        glm::vec2 last{0};
    };

    [[nodiscard]] Stroke begin(Workbench& bench, const Hit& hit, const glm::vec3& own) const;
    void dab(Workbench& bench, const Pointer& pointer, const glm::vec2& center, float seconds);

    std::optional<Stroke> stroke_;
    Id terrain_ = no_id;
};

} // namespace gloam::editor
