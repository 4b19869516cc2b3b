#include <gloam/renderer.h>

#include "api/scene_state.h"
#include "api/viewport.h"
#include "core/access.h"
#include "gpu/transfer.h"
#include "io/probes.h"
#include "render/scene/gpu_scene.h"

#include <fmt/format.h>

#include <span>
#include <utility>

namespace gloam {
namespace detail {

struct RendererState {
    RendererState(const std::shared_ptr<EngineState>& engine, Size picture_size)
        : viewport(engine), device(&engine->device()), size(picture_size) {}

    /// False if the frame lost work to a list that was too short, and has since grown.
    bool try_frame(const Scene& scene, const Camera& camera, const std::optional<render::StillFrame>& still) {
        for (bool is_ready = !viewport.needs_rehearsal(scene, still); !is_ready;) {
            is_ready = run_frame(scene, camera, still, true);
        }
        return run_frame(scene, camera, still, false);
    }

    bool run_frame(const Scene& scene, const Camera& camera, const std::optional<render::StillFrame>& still,
                   bool is_rehearsal) {
        const render::FrameImages images = viewport.begin_frame(scene, camera, size, still, is_rehearsal);
        viewport.submit();
        picture = viewport.graph().share(images.picture);
        luminance = viewport.graph().share(images.luminance);
        viewport.graph().wait();
        return !viewport.take_overflow();
    }

    void draw_still(const Scene& scene, const Camera& camera, const StillSettings& still, bool is_measurement) {
        if (still.frames < 1) {
            throw Error(fmt::format("frames: must be at least 1, not {}", still.frames));
        }
        for (int done = 0; done < still.frames;) {
            const render::StillFrame frame{.index = done, .count = still.frames, .is_measurement = is_measurement};
            done = try_frame(scene, camera, frame) ? done + 1 : 0;
            if (still.on_progress && done > 0) {
                still.on_progress(done, still.frames);
            }
        }
    }

    void bake_block(const Scene& scene, const render::BakeBlock& block) {
        const Camera camera{.eye = block.center(), .target = block.center() + glm::dvec3(0, 0, -1)};
        for (bool is_whole = false; !is_whole; is_whole = !viewport.take_overflow()) {
            viewport.begin_frame(scene, camera, {1, 1}, render::StillFrame{.bake = &block, .is_measurement = true});
            viewport.submit();
            viewport.graph().wait();
        }
    }

    template <class Pixel>
    [[nodiscard]] BasicImage<Pixel> download(const gpu::Image& image) const {
        BasicImage<Pixel> copy{.size = image.info().size};
        copy.pixels.resize(copy.index(0, copy.size.height));
        device->transfer().download(image, std::as_writable_bytes(std::span(copy.pixels)));
        return copy;
    }

    Viewport viewport;
    gpu::Device* device;
    Size size;
    std::shared_ptr<gpu::Image> picture;
    std::shared_ptr<gpu::Image> luminance;
};

} // namespace detail

Renderer Engine::create_renderer(const RendererSettings& settings) {
    detail::check_size("size", settings.size);
    return detail::Access::make<Renderer>(std::make_shared<detail::RendererState>(state_, settings.size));
}

Renderer::Renderer(std::shared_ptr<detail::RendererState> state) : state_(std::move(state)) {}

Image Renderer::render(const Scene& scene, const Camera& camera, const StillSettings& still) {
    // A debug view shows the pixels' centres, and is not averaged.
    const bool averages = scene.settings().debug.view == DebugView::none || still.frames < 1;
    state_->draw_still(scene, camera, averages ? still : StillSettings{1, still.on_progress}, false);
    return picture();
}

HdrImage Renderer::render_luminance(const Scene& scene, const Camera& camera, const StillSettings& still) {
    state_->draw_still(scene, camera, still, true);
    const auto with_alpha = state_->download<glm::vec4>(*state_->luminance);
    return {with_alpha.size, {with_alpha.pixels.begin(), with_alpha.pixels.end()}};
}

void Renderer::bake(const Scene& scene, const std::filesystem::path& folder, const BakeSettings& settings) {
    detail::BakedProbes baked = render::plan_bake(scene.bounds(), settings.spacing);
    const std::vector<render::BakeBlock> blocks = render::split_bake(baked);
    for (int done = 0; const render::BakeBlock& block : blocks) {
        state_->bake_block(scene, block);
        if (settings.on_progress) {
            settings.on_progress(++done, static_cast<int>(blocks.size()));
        }
    }
    io::save_probes(folder, baked);
    detail::Access::state(scene)->gpu->forget_probes();
}

void Renderer::draw(const Scene& scene, const Camera& camera) {
    while (!state_->try_frame(scene, camera, std::nullopt)) {
    }
}

Image Renderer::picture() const {
    if (!state_->picture) {
        throw Error("there is no picture: nothing has been drawn yet");
    }
    return state_->download<glm::u8vec4>(*state_->picture);
}

FrameStats Renderer::stats() const {
    return state_->viewport.stats();
}

Size Renderer::size() const {
    return state_->size;
}

void Renderer::resize(Size size) {
    detail::check_size("size", size);
    state_->size = size;
}

} // namespace gloam
