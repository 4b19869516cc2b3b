#version 460
// Takes each particle through some steps, giving birth to it in the one that its number belongs to.

#include "render/particles/params.h"
PARAMS(MoveParticlesParams);

#include "render/common/queue.glsl"
#include "render/common/sampling.glsl"
#include "render/common/wind.glsl"
#include "render/particles/chance.glsl"
#include "render/particles/eddies.glsl"
#ifdef COLLISIONS
#include "render/particles/collide.glsl"
#endif

layout(local_size_x = particles_per_group) in;

// The step that is being taken. It is too large to load whole.
READS(ParticleStep) steps;
uint step_index;
#define STEP steps.at[step_index]

/// Spread evenly over the directions whose cosine with +z is at least this.
vec3 in_cone(float least_cosine, inout uint chance) {
    float cosine = 1 - (1 - least_cosine) * roll(chance);
    float angle = 2 * pi * roll(chance);
    return vec3(sqrt(saturate(1 - square(cosine))) * vec2(cos(angle), sin(angle)), cosine);
}

/// Where the shape runs from -1 to 1.
vec3 in_shape(uint shape, float hollow, inout uint chance) {
    float dimensions = shape == shape_disc ? 2 : 3;
    float empty = hollow * hollow * (shape == shape_disc ? 1 : hollow);
    float radius = pow(max(mix(empty, 1, roll(chance)), 1e-12), 1 / dimensions);
    if (shape == shape_box) {
        vec3 point = 2 * vec3(roll(chance), roll(chance), roll(chance)) - 1;
        return point * (radius / max(largest(abs(point)), 1e-9));
    }
    vec3 point = in_cone(-1, chance).xzy;
    return radius * (shape == shape_disc ? normalize_or(point * vec3(1, 0, 1), vec3(1, 0, 0)) : point);
}

/// `share` of the step has passed.
Particle born(LaunchRecord launch, float share, uint chance) {
    vec3 place = in_shape(launch.shape, launch.hollow, chance);
    vec3 offset = place * launch.half_size;
    vec3 outward = normalize_or(offset, normalize_or(place, vec3(0)));
    mat3 ways = mat3(frame_around(launch.direction) * in_cone(launch.least_cosine, chance), outward,
                     normalize_or(vec3(outward.z, 0, -outward.x), vec3(0)));
    vec3 velocity = ways * launch.speeds * (1 - launch.speed_variation * roll(chance));
    return Particle(mix(launch.from, launch.to, share) + launch.axes * offset, 0,
                    launch.axes * velocity + launch.inherited,
                    launch.life * (1 - launch.life_variation * roll(chance)));
}

/// All but the drag on its own velocity.
vec3 acceleration_at(vec3 position, inout bool is_absorbed) {
    vec3 sum = STEP.gravity;
    if (STEP.wind_share > 0) {
        READS(WindRecord) wind = STEP.wind;
        sum += wind_at(wind, position, 0) * (STEP.wind_share * STEP.drag);
    }
    if (STEP.turbulence > 0) {
        sum += eddies_at(position * STEP.eddies_per_metre + STEP.eddy_offset) * STEP.turbulence;
    }
    uint count = STEP.attractor_count;
    for (uint index = 0; index < count; ++index) {
        AttractorRecord attractor = STEP.attractors.at[safe_index(index, count)];
        vec3 way = attractor.position - position;
        float gap = length(way);
        float inverse = 1 / max(gap, attractor.radius);
        sum += way * (gap < attractor.range ? attractor.strength * inverse * inverse * inverse : 0);
        is_absorbed = is_absorbed || (attractor.absorbs != 0 && gap < attractor.radius);
    }
    return sum;
}

#ifdef COLLISIONS
/// It has moved here from `before`.
void collide(inout Particle particle, Particle before, float seconds) {
    vec3 origin = STEP.origin;
    vec3 from = before.position + origin;
    Contact contact;
    // The second turn takes the rest of the step, in which it slides or meets another surface.
    for (int turn = 0; turn < 2 && meets_scene(from, particle.position + origin, particle.life < 0, contact); ++turn) {
        vec3 velocity = mix(before.velocity, particle.velocity, contact.share);
        float impact = max(-dot(velocity, contact.normal), 0);
        // What one step's pull gives is no bounce, or nothing would come to rest.
        vec3 pull = particle.velocity - before.velocity;
        bool bounces = impact > 2 * length(pull);
        velocity = bounces ? velocity : particle.velocity;
        impact = max(-dot(velocity, contact.normal), 0);
        float rebound = bounces ? impact * STEP.bounce : 0;
        vec3 sliding = velocity - contact.normal * dot(velocity, contact.normal);
        sliding *= saturate(1 - STEP.friction * (impact + rebound) / max(length(sliding), 1e-9));

        float rest = turn == 0 ? 1 - contact.share : 0;
        before.velocity = sliding + contact.normal * rebound;
        particle.velocity = before.velocity + (bounces ? pull * rest : vec3(0));
        from = contact.position;
        particle.position = from - origin + (before.velocity + particle.velocity) * (0.5 * rest * seconds);
        particle.life = STEP.collision == collision_vanish ? 0 : -abs(particle.life);
    }
}
#endif

/// Exact under drag and a steady pull. With the pull taken halfway it is also the leapfrog, so orbits do not decay.
void advance(inout Particle particle, float seconds) {
    Particle before = particle;
    bool is_absorbed = false;
    float drag = STEP.drag;
    vec3 acceleration =
        acceleration_at(before.position + before.velocity * (seconds / 2), is_absorbed) - drag * before.velocity;
    float decay = drag * seconds;
    float second = decay < 0.1 ? 0.5 - decay * (1.0 / 6 - decay / 24) : (exp(-decay) - 1 + decay) / square(decay);
    particle.position += (before.velocity + acceleration * (seconds * second)) * seconds;
    particle.velocity += acceleration * (seconds * (1 - decay * second));
    particle.age += seconds;
#ifdef COLLISIONS
    if (STEP.collision != 0) {
        collide(particle, before, seconds);
    }
#endif
    particle.life = is_absorbed ? 0 : particle.life;
}

void main() {
    uint own = search(params.firsts, 0, params.job_count, group_index());
    MoveJob job = params.jobs.at[own];
    uint index = (group_index() - params.firsts.at[own]) * particles_per_group + gl_LocalInvocationIndex;
    if (index >= job.count) {
        return;
    }
    uint number = job.first + index;
    steps = job.steps;
    Particle particle = Particle(vec3(0), 0, vec3(0), 0);
    if (index < job.steps.at[0].births.x) {
        particle = job.source.at[number & job.source_mask];
    }
    for (uint next = 0; next < job.step_count; ++next) {
        step_index = safe_index(next, job.step_count);
        uvec3 births = STEP.births;
        float share = 0;
        if (index < births.x) {
            Carry carry = STEP.carry;
            particle.position = carry.turn * particle.position + carry.shift;
            particle.velocity = carry.turn * particle.velocity;
        } else if (index < births.z) {
            share = index < births.y ? 0 : (index - births.y + 0.5) / (births.z - births.y);
            particle = born(STEP.launch, share, chance_of(job.seed, number, 0));
        }
        if (particle.age < abs(particle.life)) {
            advance(particle, params.step_seconds * (1 - share));
        }
    }
    job.particles.at[number & job.mask] = particle;
}
