#pragma once

#include <gloam/camera.h>
#include <gloam/image.h>
#include <gloam/scene.h>
#include <gloam/stats.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

namespace gloam {

namespace detail {
struct RendererState;
} // namespace detail

/// For `Engine::create_renderer`.
struct RendererSettings {
    Size size{1280, 720}; ///< In pixels, up to `max_image_side`.
};

/// How a still is made.
struct StillSettings {
    /// Frames to average. Each samples another place in the pixel; a single one samples the centre.
    int frames = 16;
    /// Called after each frame.
    std::function<void(int done, int total)> on_progress{};
};

/// How probes are baked.
struct BakeSettings {
    /// Metres between probes. Unset suits the scene's size.
    std::optional<float> spacing{};
    /// Called now and then.
    std::function<void(int done, int total)> on_progress{};
};

/// Draws off screen, into memory. Made by an `Engine`; copies refer to the same one.
class Renderer {
public:
    /// The finished picture of one moment. It does not depend on anything drawn before.
    [[nodiscard]] Image render(const Scene& scene, const Camera& camera, const StillSettings& still = {});
    /// The same moment as scene luminance in cd/m2: a box-filtered mean, before exposure and tone mapping.
    [[nodiscard]] HdrImage render_luminance(const Scene& scene, const Camera& camera, const StillSettings& still = {});

    /// Stores the scene's indirect light as a grid of probes, for `GiMode::baked`. It makes `folder` if need be.
    void bake(const Scene& scene, const std::filesystem::path& folder, const BakeSettings& settings = {});

    /// Draws one real-time frame, as a window would, and waits for the GPU to finish it.
    void draw(const Scene& scene, const Camera& camera);
    /// The finished picture of the last frame. Throws `Error` if there is none.
    [[nodiscard]] Image picture() const;
    /// Of the last frame.
    [[nodiscard]] FrameStats stats() const;

    /// Of its pictures, in pixels.
    [[nodiscard]] Size size() const;
    /// Throws `Error` for a side outside 1 to `max_image_side`.
    void resize(Size size);

private:
    friend detail::Access;
    explicit Renderer(std::shared_ptr<detail::RendererState> state);
    std::shared_ptr<detail::RendererState> state_;
};

} // namespace gloam
