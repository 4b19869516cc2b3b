// Luminances are near those of real flames, and so suit real daylight and lamps.

#include <gloam/effects.h>

#include "api/effects/flip_books.h"

namespace gloam::effects {
namespace {

using glm::vec3;

constexpr vec3 forward(0, 0, -1);
constexpr vec3 weightless(0);
constexpr vec3 black(0);
constexpr vec3 firelight(1, 0.42F, 0.12F);
constexpr vec3 sand(1.25F, 0.88F, 0.52F);
constexpr vec3 pale_sand(1.55F, 1.15F, 0.72F);

/// Glowing specks that cool from yellow to red.
ParticleLook cinders(float size, float luminance, float stretch) {
    return {.blend = ParticleBlend::additive,
            .keys = {{.size = size, .emission = luminance * vec3(1, 0.55F, 0.18F)},
                     {.at = 0.35F, .size = size, .emission = luminance * vec3(0.45F, 0.14F, 0.018F)},
                     {.at = 0.75F, .size = size, .emission = luminance * vec3(0.12F, 0.02F, 0.001F)},
                     {.at = 1, .size = size / 2}},
            .size_variation = 0.6F,
            .brightness_variation = 0.8F,
            .stretch = stretch,
            .softness = 0};
}

/// Lit puffs that swell, fast at first, and fade in and out.
ParticleLook puffs(const FlipBook& book, const vec3& color, float opacity, float first_size, float last_size) {
    const auto key = [&](float at, float growth, float share) {
        return ParticleKey{at, first_size + ((last_size - first_size) * growth), opacity * share, color};
    };
    return {
        .keys = {key(0, 0, 0), key(0.1F, 0.25F, 1), key(0.45F, 0.65F, 0.7F), key(0.75F, 0.87F, 0.25F), key(1, 1, 0)},
        .flip_book = book,
        .size_variation = 0.4F,
        .brightness_variation = 0.2F,
        .tilt = 180,
        .spin = 20,
        .softness = 0.35F,
        .relief = 0.8F,
        .anisotropy = 0.15F,
        .self_shadow = 0.8F};
}

/// They are thin, but hide enough of a bright ground to keep their colour.
ParticleLook flames(float size, float luminance) {
    const auto key = [&](float at, float growth, float opacity) {
        return ParticleKey{at, size * growth, opacity, black, vec3(luminance)};
    };
    return {.keys = {key(0, 0.6F, 0), key(0.2F, 0.95F, 0.4F), key(0.6F, 1, 0.36F), key(1, 0.7F, 0)},
            .flip_book = detail::flame_book(),
            .size_variation = 0.45F,
            .brightness_variation = 0.3F,
            .tilt = 14,
            .softness = 0.15F};
}

ParticleLook fireballs(float size, float luminance) {
    const auto key = [&](float at, float growth, float opacity, float glow) {
        return ParticleKey{at, size * growth, opacity, black, vec3(luminance * glow)};
    };
    return {.keys = {key(0, 0.25F, 1, 4), key(0.1F, 0.7F, 1, 1.6F), key(0.35F, 0.9F, 1, 1), key(0.7F, 1, 0.8F, 0.6F),
                     key(1, 1.1F, 0, 0.3F)},
            .flip_book = detail::fireball_book(),
            .size_variation = 0.5F,
            .brightness_variation = 0.4F,
            .tilt = 180,
            .spin = 40,
            .softness = 0.2F};
}

/// A jet of burning gas that goes with its gun.
Emitter blast(int count, float spread, float speed, float size) {
    const vec3 glow(90'000);
    return {.bursts = {{count}},
            .life = 0.06F,
            .launch = {.direction = forward, .spread = spread, .speed = speed, .speed_variation = 0.8F},
            .motion = {.gravity = weightless, .drag = 45, .wind = 0, .attraction = 0, .follows = true},
            .look = {.blend = ParticleBlend::additive,
                     .keys = {{.size = size, .emission = glow},
                              {.at = 1, .size = 1.6F * size, .opacity = 0, .emission = glow / 3.0F}},
                     .flip_book = detail::flame_book(),
                     .size_variation = 0.4F,
                     .stretch = 0.03F,
                     .softness = 0.1F}};
}

} // namespace

Effect fire() {
    return {{{"flames",
              {.rate = 36,
               .life = 0.8F,
               .life_variation = 0.4F,
               .launch = {.shape = EmitterShape::disc,
                          .size = vec3(0.6F),
                          .speed = 0.3F,
                          .outward = -0.25F,
                          .speed_variation = 0.5F},
               .motion = {.gravity = {0, 3.2F, 0}, .drag = 1.5F, .wind = 0.25F, .turbulence = 1.5F, .eddy_size = 0.4F},
               .look = flames(0.9F, 32'000)},
              {0, 0.22F, 0}},
             {"embers",
              {.rate = 45,
               .life = 2.6F,
               .life_variation = 0.7F,
               .launch = {.size = vec3(0.5F), .spread = 35, .speed = 1.8F, .speed_variation = 0.6F},
               .motion = {.gravity = {0, 2.2F, 0}, .drag = 1.5F, .wind = 0.6F, .turbulence = 5, .eddy_size = 0.6F},
               .look = cinders(0.012F, 100'000, 0.025F)},
              {0, 0.3F, 0}},
             {"smoke",
              {.rate = 12,
               .life = 4,
               .life_variation = 0.3F,
               .launch = {.size = vec3(0.3F), .spread = 12, .speed = 1.2F},
               .motion = {.gravity = {0, 0.9F, 0}, .drag = 0.9F, .turbulence = 0.6F},
               .look = puffs(detail::dust_book(), vec3(0.45F), 0.4F, 0.5F, 2.2F)},
              {0, 0.9F, 0}},
             {"light",
              {.life = 0.3F, .light = {.candela = 12'000, .color = firelight, .range = 14, .flicker = 0.35F}},
              {0, 0.65F, 0}}}};
}

Effect smoke() {
    return {{{"smoke",
              {.rate = 16,
               .life = 7,
               .life_variation = 0.3F,
               .launch = {.size = vec3(0.4F), .spread = 16, .speed = 2, .speed_variation = 0.4F},
               .motion = {.gravity = {0, 0.9F, 0}, .drag = 0.7F, .turbulence = 0.7F, .eddy_size = 1.6F},
               .look = puffs(detail::smoke_book(), vec3(1.3F), 0.85F, 0.5F, 3.6F)}}}};
}

Effect explosion() {
    const vec3 grit(0.1F, 0.08F, 0.06F);
    // It starts as dark as the fireball ends.
    ParticleLook soot = puffs(detail::smoke_book(), {0.62F, 0.57F, 0.52F}, 0.95F, 1.5F, 4.8F);
    soot.keys[0].color *= 0.1F;
    soot.keys[1].color *= 0.35F;
    return {
        {{"fireball",
          {.rate = 130,
           .duration = 0.25F,
           .bursts = {{36}},
           .life = 1.4F,
           .life_variation = 0.45F,
           .launch = {.size = vec3(0.6F), .speed = 4, .outward = 10, .speed_variation = 0.6F},
           .motion = {.gravity = {0, 9, 0}, .drag = 5, .wind = 0.4F, .turbulence = 4, .eddy_size = 1.5F},
           .look = fireballs(2.7F, 55'000)},
          {0, 0.6F, 0}},
         {"smoke",
          {.rate = 80,
           .delay = 0.15F,
           .duration = 0.8F,
           .life = 6,
           .life_variation = 0.4F,
           .launch = {.size = {2.2F, 2.6F, 2.2F}, .speed = 5, .outward = 2.6F, .speed_variation = 0.9F},
           .motion = {.gravity = {0, 2, 0}, .drag = 1.8F, .wind = 0.7F, .turbulence = 1.3F, .eddy_size = 2},
           .look = soot},
          {0, 1.5F, 0}},
         {"dust",
          {.bursts = {{70}},
           .life = 3.5F,
           .life_variation = 0.5F,
           .launch =
               {.shape = EmitterShape::disc, .size = vec3(1), .speed = 0.8F, .outward = 17, .speed_variation = 0.55F},
           .motion = {.gravity = {0, 0.3F, 0}, .drag = 3, .turbulence = 1},
           .look = puffs(detail::dust_book(), pale_sand, 0.7F, 1.1F, 3.4F)},
          {0, 0.35F, 0}},
         {"sparks",
          {.bursts = {{1100}},
           .life = 2.4F,
           .life_variation = 0.75F,
           .launch = {.size = vec3(0.6F), .spread = 80, .speed = 24, .speed_variation = 0.8F},
           .motion = {.drag = 1.2F, .turbulence = 5, .collision = ParticleCollision::bounce},
           .look = cinders(0.02F, 110'000, 0.05F)},
          {0, 0.5F, 0}},
         {"debris",
          {.bursts = {{160}},
           .life = 3.5F,
           .life_variation = 0.4F,
           .launch = {.size = vec3(0.6F), .spread = 60, .speed = 16, .speed_variation = 0.7F},
           .motion = {.drag = 0.3F, .collision = ParticleCollision::bounce, .bounce = 0.25F, .friction = 0.8F},
           .look = {.keys = {{.at = 0.8F, .size = 0.16F, .color = grit},
                             {.at = 1, .size = 0.16F, .opacity = 0, .color = grit}},
                    .flip_book = detail::smoke_book(),
                    .size_variation = 0.8F,
                    .tilt = 180,
                    .softness = 0}},
          {0, 0.5F, 0}},
         {"flash",
          {.light = {.candela = 1'500'000, .color = firelight, .range = 45, .flicker = 0.15F, .flash = 1.4F}},
          {0, 1.8F, 0}}}};
}

Effect sparks() {
    return {{{"sparks",
              {.bursts = {{90}},
               .life = 1.3F,
               .life_variation = 0.7F,
               .launch = {.direction = forward, .spread = 55, .speed = 7, .speed_variation = 0.8F},
               .motion = {.drag = 0.9F, .collision = ParticleCollision::bounce, .bounce = 0.45F, .friction = 0.15F},
               .look = cinders(0.01F, 80'000, 0.025F)},
              0.02F * forward},
             {"flash",
              {.light = {.candela = 500, .color = {1, 0.6F, 0.25F}, .range = 4, .flash = 0.2F, .casts_shadows = false}},
              0.15F * forward}}};
}

Effect tracer() {
    const vec3 glow = 200'000.0F * vec3(1, 0.16F, 0.03F);
    return {{{"tracer",
              {.bursts = {{1}},
               .life = 2.5F,
               .launch = {.direction = forward, .speed = 120},
               .motion = {.attraction = 0, .collision = ParticleCollision::vanish},
               .look = {.blend = ParticleBlend::additive,
                        .keys = {{.at = 0.7F, .size = 0.035F, .emission = glow}, {.at = 1, .size = 0.035F}},
                        .stretch = 0.025F,
                        .softness = 0}}}}};
}

Effect muzzle_flash() {
    return {{{"jet", blast(9, 5, 26, 0.17F)},
             {"petals", blast(10, 75, 8, 0.09F)},
             {"smoke",
              {.bursts = {{5}},
               .life = 1.1F,
               .life_variation = 0.4F,
               .launch = {.direction = forward, .spread = 14, .speed = 5, .speed_variation = 0.8F},
               .motion = {.gravity = {0, 1, 0}, .drag = 5, .turbulence = 1.5F, .eddy_size = 0.3F},
               .look = puffs(detail::dust_book(), vec3(1), 0.25F, 0.1F, 0.7F)}},
             {"flash",
              {.light = {.candela = 8000, .color = {1, 0.6F, 0.25F}, .range = 10, .flash = 0.09F}},
              0.25F * forward}}};
}

Effect dust() {
    return {{{"dust",
              {.bursts = {{24}},
               .life = 2.2F,
               .life_variation = 0.5F,
               .launch = {.shape = EmitterShape::disc,
                          .size = vec3(0.3F),
                          .spread = 40,
                          .speed = 1.1F,
                          .outward = 2.6F,
                          .speed_variation = 0.8F},
               .motion = {.gravity = {0, 0.1F, 0}, .drag = 3.2F, .wind = 0.5F, .turbulence = 0.8F, .eddy_size = 0.5F},
               .look = puffs(detail::dust_book(), pale_sand, 0.8F, 0.4F, 1.6F)},
              {0, 0.1F, 0}}}};
}

Effect sandstorm() {
    ParticleLook clouds = puffs(detail::dust_book(), sand, 0.55F, 9, 15);
    clouds.self_shadow = 0.12F;
    ParticleLook drifts = puffs(detail::dust_book(), 1.15F * sand, 0.45F, 0.8F, 2);
    drifts.stretch = 0.3F;
    drifts.self_shadow = 0;
    const auto grain = [](float at, float opacity) { return ParticleKey{at, 0.005F, opacity, 1.3F * sand}; };
    return {{{"clouds",
              {.rate = 130,
               .life = 4,
               .life_variation = 0.3F,
               .launch = {.shape = EmitterShape::box, .size = {60, 8, 60}},
               .motion = {.gravity = weightless, .drag = 3, .wind = 0.7F, .turbulence = 4, .eddy_size = 8},
               .look = clouds},
              {0, 3.5F, 0}},
             {"drifts",
              {.rate = 900,
               .life = 1.8F,
               .life_variation = 0.3F,
               .launch = {.shape = EmitterShape::box, .size = {60, 0.5F, 60}},
               .motion = {.gravity = weightless, .drag = 5, .turbulence = 3, .eddy_size = 3},
               .look = drifts},
              {0, 0.3F, 0}},
             {"grains",
              {.rate = 50'000,
               .life = 1.2F,
               .launch = {.shape = EmitterShape::box, .size = {24, 4, 24}},
               .motion = {.gravity = {0, -2, 0}, .drag = 6, .turbulence = 12, .eddy_size = 1.5F},
               .look = {.keys = {grain(0, 0), grain(0.2F, 0.8F), grain(0.8F, 0.8F), grain(1, 0)},
                        .size_variation = 0.6F,
                        .stretch = 0.015F,
                        .softness = 0}},
              {0, 2, 0}}}};
}

} // namespace gloam::effects
