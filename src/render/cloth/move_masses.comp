#version 460
// The second half of a step: each mass gathers the pulls of its springs, and moves. It reads no other mass.
// Velocities here are relative to the cloth's origin.

#include "render/cloth/collide.glsl"

// Drag coefficients: of a flat plate, and along the cloth.
const float across_drag = 1.2;
const float along_drag = 0.05;
const float fastest = 100;

vec3 gather_pulls(ClothJob job, uint mass) {
    vec3 sum = vec3(0);
    uint end = job.weave.first_links.at[mass + 1] / 4;
    // Sixteen at a time, which is usually all, so that their loads overlap.
    for (uint first = job.weave.first_links.at[mass] / 4; first < end; first += 4) {
        [[unroll]] for (uint four = 0; four < 4; ++four) {
            uvec4 links = job.weave.links.at[min(first + four, end - 1)] * uint(first + four < end);
            [[unroll]] for (int place = 0; place < 4; ++place) {
                sum += job.pulls.at[links[place] >> 8].xyz * float(bitfieldExtract(int(links[place]), 0, 8));
            }
        }
    }
    return sum / 64;
}

/// Implicit, so that no gale makes a mass overtake the air.
vec3 push_of_air(ClothJob job, MassAir air, vec3 velocity) {
    vec3 flow = air.wind.xyz - job.velocity - velocity;
    vec3 across = air.normal.xyz * dot(flow, air.normal.xyz);
    vec2 rates = vec2(across_drag, along_drag) * (job.drag * length(flow) * params.step_seconds);
    return mat2x3(across, flow - across) * (rates / (1 + rates));
}

vec3 pin_position(ClothPinPath pin) {
    return mix(pin.from, pin.to, params.progress);
}

vec3 pin_velocity(ClothPinPath pin) {
    return (pin.to - pin.from) / params.span_seconds;
}

void hold(ClothPinPath pin, float longest, inout vec3 position, inout vec3 velocity) {
    vec3 offset = position - pin_position(pin);
    if (dot(offset, offset) > square(longest)) {
        vec3 outward = normalize(offset);
        position -= offset - outward * longest;
        velocity -= outward * max(dot(velocity - pin_velocity(pin), outward), 0);
    }
}

void main() {
    ClothJob job;
    uint index = find_job(job);
    if (index >= job.weave.mass_count) {
        return;
    }
    ClothTether tether = job.weave.tethers.at[index];
    if (tether.lengths.x == 0) {
        ClothPinPath pin = job.pins.at[tether.pins.x];
        job.masses.at[index] = Mass(vec4(pin_position(pin), 0), vec4(pin_velocity(pin) + job.velocity, 0));
        return;
    }

    Mass mass = job.masses.at[index];
    MassAir air = job.airs.at[index];
    vec3 velocity = mass.velocity.xyz - job.velocity + gather_pulls(job, index) + params.gravity * params.step_seconds;
    velocity = (velocity + push_of_air(job, air, velocity)) * job.speed_kept;
    velocity *= fastest / max(length(velocity), fastest);
    vec3 position = mass.position.xyz + velocity * params.step_seconds;

    if (tether.lengths.x < endless_range) {
        [[unroll]] for (int slot = 2; slot >= 0; --slot) {
            hold(job.pins.at[tether.pins[slot]], tether.lengths[slot] * job.scale * (1 + job.slack), position,
                 velocity);
        }
    } else {
        velocity = mix(velocity, vec3(0), greaterThan(abs(position), vec3(job.extent)));
        position = clamp(position, -job.extent, job.extent);
    }
    for (uint obstacle = 0; obstacle < job.obstacle_count; ++obstacle) {
        collide(job.obstacles.at[safe_index(obstacle, job.obstacle_count)], job.thickness, position, velocity);
    }
    job.masses.at[index] = Mass(vec4(position, 0), vec4(velocity + job.velocity, 0));
}
