// The CPU counts births and knows the longest life, so each emitter's living particles are a run of numbers, kept in
// a ring. Nothing is allocated on the GPU, and no particle depends on another.

#include "generated/render_shaders.h"
#include "render/particles/systems.h"
#include "scene/particles/schedule.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace gloam::render {
namespace {

static_assert(shape_box == static_cast<uint>(EmitterShape::box) && shape_disc == static_cast<uint>(EmitterShape::disc));
static_assert(collision_vanish == static_cast<uint>(ParticleCollision::vanish));

/// Few enough for the loops that lavapipe allows.
constexpr std::size_t steps_per_dispatch = 32;
/// The eddies drift through themselves by this many of their sizes in a second, so that no particle is caught in one.
constexpr glm::dvec3 eddy_drift(0.13, -0.6, 0.21);

LaunchRecord launch_record(const detail::SwarmStep& step) {
    const Emitter& emitter = *step.emitter;
    const ParticleLaunch& launch = emitter.launch;
    const glm::dvec3 stride = emitter.motion.follows ? glm::dvec3(0) : step.to.position - step.from.position;
    return {.axes = step.to.axes,
            .from = step.to.position - stride - step.origin,
            .to = step.to.position - step.origin,
            .inherited = stride * (launch.inheritance / detail::particle_step),
            .half_size = launch.size / 2.0F,
            .direction = glm::normalize(glm::dvec3(launch.direction)),
            .speeds = {launch.speed, launch.outward, launch.swirl},
            .least_cosine = std::cos(glm::radians(launch.spread)),
            .hollow = launch.hollow,
            .speed_variation = launch.speed_variation,
            .life = emitter.life,
            .life_variation = emitter.life_variation,
            .shape = static_cast<uint>(launch.shape)};
}

/// Turns the steps of one frame into records.
class StepWriter {
public:
    explicit StepWriter(const FrameContext& frame)
        : frame_(&frame), nothing_(frame.graph.constants<WindRecord>(std::array{WindRecord{}})) {}

    /// Moves `ring` on by the step.
    ParticleStep record(const detail::Swarm& swarm, const detail::SwarmStep& step, ParticleRing& ring) {
        const ParticleMotion& motion = step.emitter->motion;
        const auto index_of = [&](std::uint64_t number) { return std::max(number, swarm.first()) - swarm.first(); };
        const double scale = std::max(step.to.scale(), 1e-9);
        const double eddies_per_metre = 1 / (motion.eddy_size * scale);
        ParticleStep record{
            .wind = nothing_,
            .attractors = {nothing_.value},
            .carry = ring.carry(step.origin, step.to, motion.follows),
            .launch = launch_record(step),
            .births = {index_of(ring.end), index_of(step.end_of_bursts), index_of(step.end)},
            .gravity = glm::dvec3(motion.gravity) * scale,
            .eddy_offset = glm::mod((step.origin * eddies_per_metre) + (eddy_drift * step.time), double{eddy_period}),
            .origin = step.origin - frame_->viewpoint.eye(),
            .drag = motion.drag,
            .turbulence = static_cast<float>(motion.turbulence * scale),
            .eddies_per_metre = static_cast<float>(eddies_per_metre),
            .collision = static_cast<uint>(motion.collision),
            .bounce = motion.bounce,
            .friction = motion.friction};
        add_wind(record, step);
        add_attractors(record, step);
        ring.end = step.end;
        ring.origin = step.origin;
        ring.axes = step.to.axes;
        return record;
    }

private:
    void add_wind(ParticleStep& record, const detail::SwarmStep& step) const {
        const ParticleMotion& motion = step.emitter->motion;
        if (motion.wind > 0 && motion.drag > 0 && step.surroundings->is_windy) {
            const detail::LocalWind wind = step.surroundings->wind.around(step.origin, glm::dvec3(0));
            record.wind = {frame_->graph.constants(std::span(&wind, 1)).value};
            record.wind_share = motion.wind;
        }
    }

    void add_attractors(ParticleStep& record, const detail::SwarmStep& step) const {
        const float share = step.emitter->motion.attraction;
        if (share == 0 || step.surroundings->attractors.empty()) {
            return;
        }
        std::vector<AttractorRecord> attractors;
        for (const auto& [attractor, position] : step.surroundings->attractors) {
            attractors.push_back({position - step.origin, attractor.strength * share, attractor.radius,
                                  attractor.range.value_or(1e30F), attractor.absorbs ? 1U : 0U});
        }
        record.attractors = frame_->graph.constants<AttractorRecord>(attractors);
        record.attractor_count = gpu::count_of(attractors);
    }

    const FrameContext* frame_;
    READS(WindRecord) nothing_; ///< lavapipe loads from an address even in a branch that is not taken.
};

/// The jobs of one dispatch.
struct Batch {
    std::vector<MoveJob> jobs;
    ParticleGroups groups;
};

/// Takes up to `steps_per_dispatch` steps of the backlog, from `first`.
void add_job(const FrameContext& frame, StepWriter& writer, ParticleSystem& system, std::size_t first,
             std::array<Batch, 2>& batches) {
    const detail::Swarm& swarm = *system.swarm;
    std::vector<ParticleStep> steps;
    for (std::size_t index = first; index < std::min(first + steps_per_dispatch, swarm.backlog().size()); ++index) {
        steps.push_back(writer.record(swarm, swarm.backlog()[index], system.moved));
    }
    if (steps.empty() || steps.back().births.z == 0) {
        return;
    }
    const ParticleRing& source = first == 0 && system.ring.buffer ? system.ring : system.moved;
    Batch& batch = batches[std::ranges::any_of(steps, &ParticleStep::collision) ? 1 : 0];
    batch.jobs.push_back({.source = source.buffer->address<const Particle>(),
                          .particles = system.moved.buffer->address<Particle>(),
                          .steps = frame.graph.constants<ParticleStep>(steps),
                          .step_count = gpu::count_of(steps),
                          .source_mask = source.mask,
                          .mask = system.moved.mask,
                          .first = static_cast<uint>(swarm.first()),
                          .count = steps.back().births.z,
                          .seed = swarm.seed()});
    batch.groups.add(batch.jobs.back().count);
}

void fit_ring(gpu::Device& device, ParticleRing& ring, std::uint64_t count) {
    const std::uint64_t slots = std::bit_ceil(std::max<std::uint64_t>(count, particles_per_group));
    if (!ring.buffer || slots > ring.mask + 1 || 8 * slots <= ring.mask) {
        ring.buffer = std::make_shared<gpu::Buffer>(device, "particles", slots * sizeof(Particle));
        ring.mask = static_cast<uint>(slots - 1);
    }
}

} // namespace

void ParticleSystems::simulate(const FrameContext& frame, const Lighting& lighting) {
    std::size_t most_steps = 0;
    for (ParticleSystem& system : systems_) {
        if (!system.swarm->backlog().empty()) {
            fit_ring(assets_->device(), system.moved, system.swarm->count());
            most_steps = std::max(most_steps, system.swarm->backlog().size());
        }
    }
    if (most_steps == 0) {
        return;
    }
    graph::Pass& pass = frame.graph.add_pass("particles move");
    MoveParticlesParams params{.view = frame.viewpoint.view(),
                               .voxels = lighting.voxels ? lighting.voxels->read(pass) : VoxelScene{},
                               .depth = pass.read(lighting.visibility.depth),
                               .step_seconds = static_cast<float>(detail::particle_step)};
    StepWriter writer(frame);
    for (std::size_t first = 0; first < most_steps; first += steps_per_dispatch) {
        std::array<Batch, 2> batches; // without collisions, and with them
        for (ParticleSystem& system : systems_) {
            add_job(frame, writer, system, first, batches);
        }
        pass.order_dispatches();
        for (const Batch& batch : batches) {
            if (!batch.jobs.empty()) {
                params.jobs = frame.graph.constants<MoveJob>(batch.jobs);
                params.firsts = frame.graph.constants<uint>(batch.groups.firsts);
                params.job_count = gpu::count_of(batch.jobs);
                pass.dispatch(&batch == batches.data() ? shaders::move_particles : shaders::move_particles_collisions,
                              params, in_rows(batch.groups.count));
            }
        }
    }
    pass.publish_outside_writes();
    frame.graph.after_submit([this] {
        for (ParticleSystem& system : systems_) {
            system.ring = system.moved;
            system.swarm->clear_backlog();
        }
    });
}

} // namespace gloam::render
