#include "api/viewport.h"

#include "api/scene_state.h"
#include "core/access.h"
#include "core/files.h"
#include "gpu/pipelines.h"
#include "io/lut.h"
#include "io/probes.h"
#include "io/sky.h"
#include "render/deform/deform.h"
#include "render/extensions/passes.h"
#include "render/particles/systems.h"
#include "render/scene/assets.h"
#include "render/scene/gpu_scene.h"
#include "render/sky/sky.h"
#include "render/water/waters.h"
#include "scene/terrain/terrain.h"

#include <gloam/error.h>
#include <gloam/particles.h>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace gloam::detail {
namespace {

render::ParticleSystems* update_particles(SceneState& state, const ParticleSettings& settings) {
    if (!state.swarms) {
        return nullptr;
    }
    if (!state.particles) {
        state.particles = std::make_shared<render::ParticleSystems>(state.engine->assets());
    }
    return state.particles->update(state.world, *state.swarms, settings, state.time);
}

std::vector<std::uint32_t> unseen_indices(const SceneState& scene) {
    std::vector<std::uint32_t> indices;
    if (const std::shared_ptr figure = scene.first_person.lock(); figure && scene.world.contains(*figure)) {
        indices.push_back(static_cast<std::uint32_t>(*figure));
        for (const EntityId id : animation::descendants(scene.world, *figure)) {
            indices.push_back(static_cast<std::uint32_t>(id));
        }
    }
    return indices;
}

} // namespace

void check_size(std::string_view what, Size size) {
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_image_side) {
        throw Error(fmt::format("{}: {}x{} is not allowed; each side must be from 1 to {}", what, size.width,
                                size.height, max_image_side));
    }
}

Viewport::Viewport(std::shared_ptr<EngineState> engine)
    : engine_(std::move(engine)), graph_(engine_->device(), engine_->jobs) {}

render::FrameImages Viewport::begin_frame(const Scene& scene, const Camera& camera, Size size,
                                          const std::optional<render::StillFrame>& still, bool is_rehearsal) {
    SceneState& state = *Access::state(scene);
    if (state.engine != engine_) {
        throw Error("the scene belongs to another engine");
    }
    graph_.begin_frame(!still && state.settings.debug.overlap);
    frame_start_ = std::chrono::steady_clock::now();
    std::ranges::for_each(memory_.all(), &render::RasterMemory::check);
    state.setting_fields.check();
    Settings settings = still && still->bake != nullptr ? still->bake->settings_from(state.settings) : state.settings;
    settings.sky.mode = settings.sky_mode();
    take_overflow();
    // A still must not depend on what came before it.
    if (kept_scene_.lock() != Access::state(scene) || (still && still->index == 0)) {
        memory_.forget();
        kept_scene_ = Access::state(scene);
    }

    engine_->assets().drop_unused_programs();
    state.scatterer.update(Access::state(scene));
    if (!state.gpu) {
        state.gpu = std::make_shared<render::GpuScene>(engine_->assets());
    }
    const render::Panorama* panorama = state.gpu->panorama(settings.sky, io::load_sky, engine_->jobs);
    memory_.lut.update(engine_->device(), settings.post, io::load_lut);
    state.gpu->cloth().advance(graph_, state.drapery, engine_->jobs);
    state.gpu->begin_frame(this, state.time, engine_->jobs);
    render::ParticleSystems* const particles = is_rehearsal ? nullptr : update_particles(state, settings.particles);
    state.gpu->set_unseen(unseen_indices(state));
    render::FrameScene contents = state.gpu->update(graph_, state.world, settings, camera.eye, engine_->jobs);
    contents.particles = particles;
    state.wind.advance(settings.wind, 0);
    state.gpu->blow(graph_, state.wind, camera.eye, contents.record);
    if (contents.meadows != nullptr) {
        contents.meadows->set_treads(state.tracks.treads(walkers_in(state), state.time), state.time);
    }
    vet_extensions(contents.extensions, settings.gi.mode, still.has_value());
    contents.baked_probes = state.gpu->baked_probes(settings.gi, io::load_probes, camera.eye);
    render::add_sky(contents, settings, panorama, state.sky_clock.follow(settings.day, settings.clouds, state.time),
                    camera.eye);
    // Loose bounds depend on the scene's past, and a still must not.
    contents.bounds = still ? state.world.bounds() : state.world.loose_bounds();
    contents.bounds.include(terrain_bounds(state.world));
    contents.bounds.min -= contents.reach;
    contents.bounds.max += contents.reach;
    contents.solid_bounds = contents.bounds;
    render::Waters waters(state.world, state.rings, settings, state.time);
    waters.add_to(contents);
    const bool follows = !still && last_scene_.lock() == Access::state(scene);
    frames_drawn_ = follows ? frames_drawn_ + 1 : 0;
    const render::Sampling sampling = render::plan_sampling(settings, size, still, frames_drawn_);
    const render::Viewpoint viewpoint(camera, sampling.size, sampling.jitter, contents.bounds, size);
    contents.record.time = static_cast<float>(state.time);
    contents.record.ahead = viewpoint.ahead();

    stats_.uploaded_bytes = contents.uploaded_bytes;
    stats_.instances = contents.instance_count;
    stats_.lights = contents.light_count + contents.suns.size();
    stats_.triangles = contents.triangle_count();
    std::optional<render::PastFrame> past;
    if (follows) {
        past = {last_viewpoint_->eye(), viewpoint.rejittered(*last_viewpoint_), last_time_};
    }
    const render::FrameContext frame{.graph = graph_,
                                     .adapter = engine_->device().adapter(),
                                     .settings = settings,
                                     .scene = contents,
                                     .viewpoint = viewpoint,
                                     .size = sampling.size,
                                     .samples = still ? still->count : 1,
                                     .sample = still ? still->index : 0,
                                     .is_still = still.has_value(),
                                     .number = still ? static_cast<std::uint32_t>(still->index) : frames_drawn_,
                                     .past = past,
                                     .time = state.time,
                                     .picture_size = size,
                                     .anti_aliasing = sampling.anti_aliasing};
    last_scene_ = still ? nullptr : Access::state(scene);
    last_viewpoint_ = viewpoint;
    last_time_ = state.time;
    std::vector<std::shared_ptr<render::PosedMesh>> poses = state.gpu->stale_poses();
    state.gpu->cloth().shape(graph_, poses);
    render::deform_meshes(graph_, std::move(poses), engine_->jobs);
    render::FrameImages images = render::add_frame(frame, memory_, still);
    if (grid_) {
        images.picture = render::draw_floor_grid(frame, *grid_, images.depth, images.picture);
    }
    return images;
}

bool Viewport::needs_rehearsal(const Scene& scene, const std::optional<render::StillFrame>& still) const {
    const SceneState& state = *Access::state(scene);
    const bool is_first = still ? still->index == 0 : last_scene_.lock() != Access::state(scene);
    return is_first && state.settings.particles.enabled &&
           std::ranges::any_of(state.world.holders<Emitter>(), [&](EntityId id) {
               return state.world.find<Emitter>(id)->motion.collision != ParticleCollision::none;
           });
}

void Viewport::vet_extensions(std::vector<render::FrameExtension>& extensions, GiMode mode, bool is_still) {
    std::string warning;
    const auto module = std::ranges::find_if_not(extensions, &render::FrameExtension::is_pass);
    if (module != extensions.end() && (mode == GiMode::off || mode == GiMode::baked)) {
        warning = display(module->program->source().files.front()) + ": a GI module needs gi.mode traced or lpv";
    }
    if (const std::optional<std::string> fault = render::find_fault_in_passes(extensions)) {
        if (is_still) {
            throw Error(*fault);
        }
        warning = *fault + "; no pass runs until that is mended";
        std::erase_if(extensions, std::mem_fn(&render::FrameExtension::is_pass));
    }
    if (std::exchange(last_warning_, warning) != warning && !warning.empty()) {
        engine_->log.warn(warning);
    }
}

void Viewport::submit(const gpu::Presentation& presentation) {
    graph_.submit(presentation);
    stats_.cpu_ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - frame_start_).count();
}

bool Viewport::take_overflow() {
    if (memory_.lamps.overflowed) {
        memory_.lamp_atlas.forget();
    }
    if (memory_.voxels.overflowed) {
        memory_.gi.forget();
    }
    bool overflowed = false;
    for (render::RasterMemory* memory : memory_.all()) {
        overflowed |= std::exchange(memory->overflowed, false);
    }
    if (overflowed) {
        memory_.probes.forget();
        last_scene_.reset(); // nothing may follow from a frame with holes
    }
    return overflowed;
}

FrameStats Viewport::stats() const {
    FrameStats stats = stats_;
    stats.passes = graph_.pass_times();
    for (const PassTime& pass : stats.passes) {
        stats.gpu_ms += pass.gpu_ms;
    }
    stats.gpu_memory_mb = static_cast<double>(engine_->device().allocated_bytes()) / (1U << 20U);
    stats.visible_meshlets = memory_.view.visible_meshlets;
    stats.lamp_shadows = memory_.lamp_atlas.stats();
    stats.bricks_voxelized = memory_.gi.bricks_voxelised();
    stats.late_pipelines = engine_->device().pipelines().late_count();
    return stats;
}

} // namespace gloam::detail
