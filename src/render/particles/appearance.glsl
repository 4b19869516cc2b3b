// From a particle to its sprite. Needs `params.view` and `params.crowd`.
#ifndef GLOAM_PARTICLES_APPEARANCE_GLSL
#define GLOAM_PARTICLES_APPEARANCE_GLSL

#include "render/common/view.glsl"
#include "render/particles/chance.glsl"
#include "render/particles/screen.glsl"

/// In pixels. What is thinner is drawn this wide and fainter, so that its light does not depend on where it falls.
const float least_radius = 1.5;

uint look_index;
#define LOOK params.crowd.looks.at[look_index]

/// A particle as the clock stands.
struct Appearance {
    vec3 position;
    vec3 velocity;
    float age;
    float radius;
    float opacity;
    vec3 color;
    vec3 emission;
    float angle;
    float frame;
    uint index; ///< Within its emitter.
};

KeyRecord key_at(float share) {
    uint count = LOOK.key_count;
    uint later = 0;
    for (uint index = 1; index < count; ++index) {
        later = LOOK.keys.at[safe_index(index - 1, count)].at <= share ? index : later;
    }
    KeyRecord from = LOOK.keys.at[max(later, 1) - 1];
    KeyRecord to = LOOK.keys.at[later];
    float past = saturate((share - from.at) / max(to.at - from.at, 1e-9));
    return KeyRecord(mix(from.color, to.color, past), share, mix(from.emission, to.emission, past),
                     mix(from.size, to.size, past), mix(from.opacity, to.opacity, past));
}

/// Sets `LOOK`. False if no particle of that ID is alive.
bool find_particle(uint id, out Appearance own) {
    look_index = search(params.crowd.firsts, 0, params.crowd.look_count, id / particles_per_group);
    own.index = id - params.crowd.firsts.at[look_index] * particles_per_group;
    uint number = LOOK.first + own.index;
    Particle particle = LOOK.particles.at[number & LOOK.mask];
    own.age = particle.age + params.crowd.seconds_ahead;
    float share = own.age / abs(particle.life);
    if (own.index >= LOOK.count || !(share < 1)) {
        return false;
    }
    Carry carry = LOOK.carry;
    own.velocity = carry.turn * particle.velocity;
    own.position = carry.turn * particle.position + carry.shift + own.velocity * params.crowd.seconds_ahead;

    KeyRecord key = key_at(share);
    uint chance = chance_of(LOOK.seed, number, 1);
    own.radius = key.size / 2 * LOOK.scale * (1 - LOOK.size_variation * roll(chance));
    own.opacity = key.opacity;
    float brightness = 1 - LOOK.brightness_variation * roll(chance);
    own.color = key.color * brightness;
    own.emission = key.emission * brightness;
    own.angle = LOOK.tilt * (2 * roll(chance) - 1) + LOOK.spin * own.age * (2 * roll(chance) - 1);
    float frames = LOOK.book.grid.x * LOOK.book.grid.y;
    own.frame = LOOK.frame_rate < 0 ? share * (frames - 1)
                                    : mod(floor(roll(chance) * frames) + own.age * LOOK.frame_rate, frames);
    return own.radius > 0 && own.opacity > 0;
}

/// Its first and last pixels.
ivec4 box_of(View view, Sprite sprite, bool is_square) {
    vec2 across = sprite.across / dot(sprite.across, sprite.across);
    vec2 up = sprite.up / dot(sprite.up, sprite.up);
    vec2 reach = is_square ? abs(across) + abs(up) : sqrt(across * across + up * up);
    vec2 size = vec2(view.size);
    return ivec4(clamp(ceil(sprite.center - reach - 0.5), vec2(0), size),
                 clamp(floor(sprite.center + reach - 0.5), vec2(-1), size - 1));
}

/// False if it is out of view.
bool project(View view, Appearance own, out Sprite sprite, out ivec4 box) {
    vec3 head = own.position * view.to_world;
    vec3 velocity = own.velocity * view.to_world;
    vec3 tail = head - velocity * min(LOOK.stretch, own.age);
    // Sprites fade before the camera, as they do before surfaces.
    float near = linear_depth(1);
    float clear = near + min(own.radius, max(head.z, tail.z) - near);
    if (!(clear > near)) {
        return false;
    }
    head = head.z < clear - 1e-6 ? mix(head, tail, saturate((clear - head.z) / (tail.z - head.z))) : head;
    tail = tail.z < clear - 1e-6 ? mix(tail, head, saturate((clear - tail.z) / (head.z - tail.z))) : tail;
    vec2 front = point_in(view, head);
    vec2 way = (front - point_in(view, tail)) / 2;
    float z = (head.z + tail.z) / 2;
    float width = pixel_width(view, z);
    float half_length = length(way);
    vec2 up = half_length > 1e-3 ? way / half_length : vec2(sin(own.angle), -cos(own.angle));
    vec2 radii = own.radius / width + vec2(0, half_length);
    vec2 drawn = max(radii, least_radius);

    vec2 texels = LOOK.book.texels / (2 * drawn);
    // What moves by a good share of its width in a frame, or has no inside for TAA to go by.
    float stride = length(velocity.xy) / (60 * width);
    float restlessness = max(smoothstep(0.1, 0.4, stride / drawn.x), 1 - smoothstep(3, 8, drawn.x));
    sprite = Sprite(front - way, vec2(-up.y, up.x) / drawn.x, up / drawn.y, z, (head.z - tail.z) / 2,
                    1 / max(2 * own.radius * LOOK.softness, 1e-12),
                    own.opacity * (radii.x / drawn.x) * (radii.y / drawn.y) * saturate((clear - near) / own.radius), 0,
                    own.frame, log2(max(max(texels.x, texels.y), 1e-6)), restlessness, look_index, unlit);
    box = box_of(view, sprite, LOOK.book.colors.index != 0);
    return all(lessThanEqual(box.xy, box.zw)) && abs(sprite.center.x) + abs(sprite.center.y) + drawn.y < 1e12;
}

#endif
