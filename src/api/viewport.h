#pragma once

#include "api/engine_state.h"
#include "graph/graph.h"
#include "render/frame.h"
#include "render/guides/floor_grid.h"

#include <gloam/camera.h>
#include <gloam/scene.h>
#include <gloam/stats.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::detail {

/// Throws `Error`, naming `what`, unless an image can have this size.
void check_size(std::string_view what, Size size);

/// A stream of frames: what a renderer and a window have in common.
class Viewport {
public:
    explicit Viewport(std::shared_ptr<EngineState> engine);

    /// Checks the input, begins a frame and adds its passes. The caller may add more, and then submits.
    render::FrameImages begin_frame(const Scene& scene, const Camera& camera, Size size,
                                    const std::optional<render::StillFrame>& still = {}, bool is_rehearsal = false);
    /// Particles cannot take a step back, so they must not collide with a first frame that may lack triangles.
    /// A rehearsal leaves them out, and lets the work lists grow.
    [[nodiscard]] bool needs_rehearsal(const Scene& scene, const std::optional<render::StillFrame>& still) const;
    void submit(const gpu::Presentation& presentation = {});

    /// True, once, if a finished frame outgrew a work list. The list has grown, so drawing again is right.
    bool take_overflow();
    /// GPU figures are of the last frame that is known to have finished.
    [[nodiscard]] FrameStats stats() const;
    [[nodiscard]] graph::Graph& graph() { return graph_; }
    void show_grid(const std::optional<render::FloorGrid>& grid) { grid_ = grid; }

private:
    /// Warns of those that cannot run, and leaves them out. A still throws `Error` for a pass that cannot.
    void vet_extensions(std::vector<render::FrameExtension>& extensions, GiMode mode, bool is_still);

    std::shared_ptr<EngineState> engine_;
    render::FrameMemory memory_;
    graph::Graph graph_;
    std::chrono::steady_clock::time_point frame_start_;
    std::weak_ptr<SceneState> last_scene_; ///< Unset after a still.
    std::weak_ptr<SceneState> kept_scene_; ///< Whose shadows and light are kept.
    std::uint32_t frames_drawn_ = 0;       ///< Since the last that followed from none.
    std::optional<render::Viewpoint> last_viewpoint_;
    double last_time_ = 0;
    std::string last_warning_;
    FrameStats stats_;
    std::optional<render::FloorGrid> grid_;
};

} // namespace gloam::detail
