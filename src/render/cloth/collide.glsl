#ifndef GLOAM_CLOTH_COLLIDE_GLSL
#define GLOAM_CLOTH_COLLIDE_GLSL

#include "render/cloth/step.glsl"

vec3 turned(vec4 turn, vec3 v) {
    return v + 2 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
}

/// The way out of an obstacle, in its own space, and in w the distance from its surface.
vec4 nearest_surface(ClothObstacle obstacle, vec3 point) {
    if (obstacle.radius < 0) {
        return vec4(0, 1, 0, point.y);
    }
    vec3 outside = point - clamp(point, -obstacle.half_size, obstacle.half_size);
    if (dot(outside, outside) > 1e-24) {
        return vec4(normalize(outside), length(outside) - obstacle.radius);
    }
    vec3 gaps = abs(point) - obstacle.half_size;
    float gap = largest(gaps);
    vec3 axis = gaps.x == gap ? vec3(1, 0, 0) : gaps.y == gap ? vec3(0, 1, 0) : vec3(0, 0, 1);
    return vec4(dot(axis, point) < 0 ? -axis : axis, gap - obstacle.radius);
}

/// Being pushed out adds no speed, so cloth that finds itself deep in an obstacle is not flung.
void collide(ClothObstacle obstacle, float thickness, inout vec3 position, inout vec3 velocity) {
    vec3 offset = position - mix(obstacle.from, obstacle.to, params.progress);
    if (dot(offset, offset) > square(obstacle.reach + thickness)) {
        return;
    }
    vec4 turn = normalize(mix(obstacle.turn_from, obstacle.turn_to, params.progress));
    vec3 local = turned(vec4(-turn.xyz, turn.w), offset);
    vec4 surface = nearest_surface(obstacle, local);
    if (surface.w >= thickness) {
        return;
    }
    vec3 normal = turned(turn, surface.xyz);
    vec3 travel = obstacle.to - obstacle.from + (turned(obstacle.turn_to, local) - turned(obstacle.turn_from, local));
    vec3 relative = velocity - travel / params.span_seconds;
    float impact = max(-dot(relative, normal), 0);
    vec3 sliding = relative - normal * dot(relative, normal);
    vec3 grip = -sliding * min(obstacle.friction * impact / max(length(sliding), 1e-12), 1);
    velocity += normal * impact + grip;
    position += normal * (thickness - surface.w) + grip * params.step_seconds;
}

#endif
