#include "render/gi/solver.h"

#include "render/common/particles.h"
#include "render/common/quality.h"
#include "render/gi/faces.h"
#include "render/gi/propagation.h"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

namespace gloam::render {
namespace {

/// By then a room of albedo 0.9 is within 1% of its light.
constexpr uint settling_bounces = 48;
/// Propagation takes several frames for one bounce.
constexpr uint settling_frames = 240;
/// With any link pass they must be even, so that the flows end in the buffer that is kept.
constexpr int steps_per_frame = 4;
/// A change shows nine tenths after about twice this many frames.
constexpr uint least_frames_averaged = 6;
constexpr uint most_frames_averaged = 64;

bool is_same_light(const Sun& a, const Sun& b) {
    return a.direction == b.direction && a.color == b.color && a.lux == b.lux;
}

void count_up(uint& age, bool has_changed) {
    age = has_changed ? 0 : std::min(age + 1, settling_frames);
}

} // namespace

void GiSolver::update(const FrameContext& frame, Lighting& lighting, RasterMemory& memory, const Covering& covering) {
    const GiMode mode = frame.settings.gi.mode;
    const bool is_idle = mode == GiMode::off || frame.scene.solid_bounds.empty();
    if (std::exchange(mode_, mode) != mode || is_idle) {
        forget();
    }
    if (is_idle) {
        return;
    }
    const Voxels& voxels =
        lighting.voxels.emplace(voxeliser_.update(frame, frame.viewpoint.eye(), mode != GiMode::baked, memory));
    notice_changes(frame, voxels, covering);
    if (mode == GiMode::baked) {
        lighting.probes = Probes{frame.scene.baked_probes};
        return;
    }
    const FaceLight faces(frame, voxels, covering);
    const bool restarts = voxels.is_new || faces.is_new();
    // A frame that has scrolled the voxels leaves their light to the next, but never twice in a row.
    rests_ = !rests_ && !restarts && voxels.has_changed && !voxels.has_edits;
    phase_ = restarts ? 0 : (phase_ + (rests_ ? 0 : 1)) % phase_count;
    if (mode == GiMode::traced) {
        trace(frame, lighting, faces, restarts);
    } else {
        propagate(frame, lighting, faces, restarts);
    }
}

uint GiSolver::steady_frames() const {
    // The faces need some frames to follow a change, and those must be forgotten too.
    constexpr uint lag = 24;
    return std::clamp(std::max(scene_age_, lag) - lag, least_frames_averaged, most_frames_averaged);
}

uint GiSolver::relinks() const {
    if (links_age_ < phase_count) {
        return relink_all;
    }
    return sky_age_ < phase_count ? relink_sky : relink_none;
}

void GiSolver::notice_changes(const FrameContext& frame, const Voxels& voxels, const Covering& covering) {
    const SkyRecord sky = frame.settings.sky.lighting ? frame.scene.sky : SkyRecord{};
    const auto sky_bytes = std::as_bytes(std::span(&sky, 1));
    const bool sky_changed = std::exchange(sky_state_, frame.scene.sky_state) != frame.scene.sky_state ||
                             !std::ranges::equal(sky_bytes, sky_);
    const bool lights_changed = notice_modules(frame) || sky_changed || covering_ != covering.state ||
                                light_changes_ != frame.scene.light_changes ||
                                !std::ranges::equal(suns_, frame.scene.suns, is_same_light);
    sky_.assign(sky_bytes.begin(), sky_bytes.end());
    suns_ = frame.scene.suns;
    covering_ = covering.state;
    light_changes_ = frame.scene.light_changes;
    const bool has_changed = voxels.has_changed || rests_;
    count_up(links_age_, has_changed);
    count_up(sky_age_, sky_changed);
    count_up(light_age_, has_changed || lights_changed);
    const bool probes_changed =
        std::exchange(baked_probes_, frame.scene.baked_probes.probes.value) != frame.scene.baked_probes.probes.value;
    count_up(scene_age_, voxels.has_edits || voxels.is_new || lights_changed || probes_changed ||
                             frame.settings.debug.propagation_steps);
    if (!frame.past) {
        scene_age_ = settling_frames; // there is no older light to forget
    }
}

bool GiSolver::notice_modules(const FrameContext& frame) {
    const std::vector<FrameExtension> before = std::exchange(modules_, frame.scene.extensions);
    std::erase_if(modules_, std::mem_fn(&FrameExtension::is_pass));
    const bool has_time_passed = frame.past && frame.past->time != frame.time;
    return modules_ != before || std::ranges::any_of(modules_, [&](const FrameExtension& module) {
               return has_time_passed && module.program->source().is_restless;
           });
}

void GiSolver::trace(const FrameContext& frame, Lighting& lighting, const FaceLight& faces, bool restarts) {
    if (restarts) {
        for (uint phase = 0; phase < phase_count; ++phase) {
            faces.sample(lighting, phase, relink_all);
        }
        for (uint bounce = 0; bounce < settling_bounces; ++bounce) {
            faces.bounce(std::nullopt);
        }
        links_age_ = light_age_ = settling_frames;
    }
    if (light_age_ < phase_count && !rests_) {
        faces.sample(lighting, phase_, relinks());
    }
    if (light_age_ < phase_count + settling_bounces && !rests_) {
        faces.bounce(std::nullopt);
    }
    // What the picture's depth does not hold reads the faces' light through probes.
    if (frame.scene.has(is_see_through) || has_lit_particles(frame.scene) ||
        frame.settings.fog.mode == FogMode::volumetric || frame.settings.debug.view == DebugView::probes) {
        Propagation volume(frame, lighting, restarts);
        if (volume.is_new() || light_age_ < settling_frames) {
            volume.link(phase_, rests_ ? relink_none : relinks());
            // The faces have all the bounces already, so their light has less far to go.
            constexpr int first_steps = 65;
            const int later_steps = by_quality(frame.settings, 1, 3, 3);
            volume.step(volume.is_new() ? first_steps : later_steps);
        }
        lighting.probes = volume.probes();
    }
}

void GiSolver::propagate(const FrameContext& frame, Lighting& lighting, const FaceLight& faces, bool restarts) {
    const std::optional<int> shown_steps = frame.settings.debug.propagation_steps;
    Propagation volume(frame, lighting, restarts || shown_steps);
    lighting.probes = volume.probes();
    if (volume.is_new()) {
        for (uint phase = 0; phase < phase_count; ++phase) {
            faces.sample(lighting, phase, relink_all);
        }
        faces.bounce(volume.probes());
        volume.link();
        constexpr int bounces = 20;
        constexpr int steps_per_bounce = 11;
        volume.step(shown_steps.value_or(1));
        for (int bounce = 0; bounce < bounces && !shown_steps; ++bounce) {
            volume.step(steps_per_bounce);
            faces.bounce(volume.probes());
        }
        links_age_ = light_age_ = shown_steps ? 0 : settling_frames;
    } else if (rests_) {
        volume.link();
        volume.step(1);
    } else if (light_age_ < settling_frames) {
        if (light_age_ < phase_count) {
            faces.sample(lighting, phase_, relinks());
        }
        if (relinks() != relink_none) {
            volume.link(phase_, relinks());
        }
        volume.step(relinks() != relink_none ? steps_per_frame + 1 : steps_per_frame);
        faces.bounce(volume.probes());
    }
}

} // namespace gloam::render
