#include <gloam/engine.h>

#include "api/scene_state.h"
#include "core/access.h"
#include "core/files.h"
#include "io/model.h"

#include <algorithm>
#include <utility>

namespace gloam {
namespace detail {

EngineState::EngineState(EngineSettings engine_settings)
    : settings(std::move(engine_settings)), log(settings.on_message), jobs(settings.threads),
      shaders(settings.cache_folder.value_or(user_cache_folder()), jobs, log) {}

gpu::Device& EngineState::device() {
    if (!device_) {
        device_ = std::make_unique<gpu::Device>(gpu::choose_adapter(settings.device, settings.validation, log),
                                                settings.cache_folder.value_or(user_cache_folder()));
    }
    return *device_;
}

render::Assets& EngineState::assets() {
    if (!assets_) {
        assets_ = std::make_unique<render::Assets>(device());
    }
    return *assets_;
}

} // namespace detail

Engine::Engine(EngineSettings settings) : state_(std::make_shared<detail::EngineState>(std::move(settings))) {}

Model Engine::load_model(const std::filesystem::path& path, const ImportSettings& settings) const {
    return io::load_model(path, settings, state_->jobs, state_->log);
}

Scene Engine::load_scene(const std::filesystem::path& path, const ImportSettings& settings) const {
    const Model model = load_model(path, settings);
    Scene scene = create_scene();
    scene.add(model);
    if (std::ranges::any_of(model.nodes,
                            [](const ModelNode& node) { return node.sun || node.point_light || node.spot_light; })) {
        scene.settings().sky.mode = SkyMode::none;
    }
    return scene;
}

MaterialShader Engine::load_shader(const std::filesystem::path& path) const {
    return detail::Access::make<MaterialShader>(state_->shaders.load(path));
}

void Engine::reload_shaders() {
    state_->shaders.reload();
}

Scene Engine::create_scene() const {
    auto scene = std::make_shared<detail::SceneState>();
    scene->engine = state_;
    return detail::Access::make<Scene>(std::move(scene));
}

std::string Engine::device_name() {
    return state_->device().adapter().name();
}

} // namespace gloam
