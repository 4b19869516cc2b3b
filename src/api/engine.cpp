#include <gloam/engine.h>

#include "api/scene_state.h"
#include "core/access.h"
#include "core/files.h"
#include "gpu/device.h"
#include "io/model.h"
#include "render/programs.h"
#include "render/scene/assets.h"
#include "render/scene/block_cache.h"

#include <algorithm>
#include <utility>

namespace gloam {
namespace detail {

EngineState::EngineState(EngineSettings engine_settings)
    : settings(std::move(engine_settings)), cache(settings.cache_folder.value_or(user_cache_folder())),
      log(settings.on_message), jobs(settings.threads),
      shaders(cache, jobs, log, [this](const ShaderLibrary::Version& version) { compile_reloaded(version); }) {
    if (settings.texture_budget_mb.value_or(1) < 1) {
        throw Error("texture_budget_mb: it must be at least 1");
    }
}

EngineState::~EngineState() = default;

gpu::Device& EngineState::device() {
    const std::scoped_lock lock(opening_);
    if (!device_) {
        device_ = std::make_unique<gpu::Device>(gpu::choose_adapter(settings.device, settings.validation, log),
                                                cache.folder());
    }
    return *device_;
}

render::Assets& EngineState::assets() {
    if (!assets_) {
        textures_ = std::make_unique<render::TextureStore>(device(), cache, settings.texture_budget_mb, jobs, log);
        assets_ = std::make_unique<render::Assets>(device(), *textures_);
    }
    return *assets_;
}

void EngineState::compile_pipelines() {
    if (!has_compiled_pipelines_) {
        render::compile_built_in_programs(device(), jobs);
        has_compiled_pipelines_ = true;
    }
    render::compile_users_programs(shaders.versions(), device(), jobs);
}

void EngineState::compile_reloaded(const ShaderLibrary::Version& version) {
    std::unique_lock lock(opening_);
    if (device_ && (has_compiled_pipelines_ || !device_->adapter().is_cpu())) {
        lock.unlock();
        render::compile_users_programs({&version, 1}, *device_, jobs);
    }
}

} // namespace detail

Engine::Engine(EngineSettings settings) : state_(std::make_shared<detail::EngineState>(std::move(settings))) {}

Model Engine::load_model(const std::filesystem::path& path, const ImportSettings& settings) const {
    return io::load_model(path, settings, state_->jobs, state_->log, state_->cache);
}

Scene Engine::create_scene(const Model& model) const {
    Scene scene = create_scene();
    scene.add(model);
    if (std::ranges::any_of(model.nodes,
                            [](const ModelNode& node) { return node.sun || node.point_light || node.spot_light; })) {
        scene.settings().sky.mode = SkyMode::none;
    }
    return scene;
}

MaterialShader Engine::load_shader(const std::filesystem::path& path) const {
    return detail::Access::make<MaterialShader>(state_->shaders.load(path, detail::ShaderUse::material));
}

Extension Engine::load_extension(const std::filesystem::path& path) const {
    const auto shader = detail::Access::make<MaterialShader>(state_->shaders.load(path, detail::ShaderUse::extension));
    return detail::Access::make<Extension>(Material({.shader = shader}));
}

void Engine::reload_shaders() {
    state_->shaders.reload();
}

Scene Engine::create_scene() const {
    auto scene = std::make_shared<detail::SceneState>();
    scene->engine = state_;
    return detail::Access::make<Scene>(std::move(scene));
}

void Engine::prepare_textures(const Scene& scene, const std::function<void(int, int)>& on_progress) const {
    if (state_->device().adapter().has_bc7) {
        render::BlockCache(state_->cache, state_->jobs).fill(scene.materials(), on_progress);
    }
}

void Engine::prepare_pipelines() {
    if (!state_->device().adapter().is_cpu()) {
        state_->compile_pipelines();
    }
}

std::string Engine::device_name() {
    return state_->device().adapter().name();
}

} // namespace gloam
