#ifndef GLOAM_CLOTH_PARAMS_H
#define GLOAM_CLOTH_PARAMS_H

#include "render/common/records.h"
#include "render/common/wind.h"

SHARED_BEGIN

const uint cloth_per_group = 128;

/// In the world's axes. The position is from the cloth's origin, but the velocity is the world's. It is kept in
/// place of Verlet's last position, from which rounding would take most of a step's fall.
struct Mass {
    vec4 position;
    vec4 velocity;
};
ADDRESSABLE(Mass, 16);

/// What a mass last felt.
struct MassAir {
    vec4 normal;
    vec4 wind;
};
ADDRESSABLE(MassAir, 16);

/// See `detail::Spring`.
struct ClothSpring {
    uvec3 masses;
    float share;
    float rest_length;
    float strength;
};
ADDRESSABLE(ClothSpring, 8);

/// See `detail::Tether`.
struct ClothTether {
    uvec3 pins;
    vec3 lengths;
};
ADDRESSABLE(ClothTether, 8);

/// See `detail::PinPath`.
struct ClothPinPath {
    vec3 from;
    vec3 to;
};
ADDRESSABLE(ClothPinPath, 8);

/// See `detail::ObstaclePath`.
struct ClothObstacle {
    vec4 turn_from;
    vec4 turn_to;
    vec3 from;
    float radius;
    vec3 to;
    float friction;
    vec3 half_size;
    float reach;
};
ADDRESSABLE(ClothObstacle, 16);

/// See `detail::Weave`.
struct WeaveRecord {
    READS(ClothSpring) springs;
    READS(uint) first_links;
    READS(uvec4) links;
    READS(uint) first_fans;
    READS(uvec2) fans;
    READS(ClothTether) tethers;
    READS(uint) mass_of_vertex;
    READS(uint) vertex_of_mass;
    uvec2 kind_ends;
    uint mass_count;
    uint spring_count;
};

/// One cloth, for one span of steps. See `detail::DrapeMove`.
struct ClothJob {
    WeaveRecord weave;
    WRITES(Mass) masses;
    WRITES(MassAir) airs;
    WRITES(vec4) pulls; ///< What each spring adds to the velocity of its first mass.
    READS(ClothPinPath) pins;
    READS(ClothObstacle) obstacles;
    READS(WindRecord) wind;
    mat3 carry;
    vec3 velocity_before; ///< Of the origin.
    vec3 velocity;
    vec3 stiffness; ///< Of each kind of spring.
    uint obstacle_count;
    float scale;
    float slack;
    float extent;
    float thickness;
    float drag;       ///< Half the air's density, over the cloth's.
    float speed_kept; ///< By a step.
    ARRAY(uint, 3) padding;
};
ADDRESSABLE(ClothJob, 16);

/// A thread takes each mass, or each spring, of all the jobs.
struct ClothStepParams {
    READS(ClothJob) jobs;
    READS(uint) firsts; ///< Each job's first group.
    uint job_count;
    float progress; ///< Through the span, at this step's end.
    float step_seconds;
    float span_seconds;
    vec3 gravity;
    uint padding;
};

/// Turns a cloth's masses into its instance's vertices. See `detail::DrapeView`.
struct ClothShapeParams {
    WeaveRecord weave;
    READS(Mass) masses;
    READS(vec3) pins;
    READS(vec3) rest_positions;
    READS(VertexAttributes) rest_attributes;
    WRITES(vec3) positions;
    WRITES(VertexAttributes) attributes;
    mat4 from_masses;
    vec3 low;
    uint vertex_count;
    vec3 high;
    uint padding;
};

SHARED_END

#endif
