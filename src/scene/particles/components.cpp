#include "scene/particles/indexed_fields.h"

#include <gloam/particles.h>

#include <array>

namespace gloam {
namespace {

constexpr double longest = 1e6; // seconds
constexpr double fastest = 1e5; // m/s

constexpr FieldInfo share(std::string_view doc) {
    return {.doc = doc, .min = 0, .max = 1};
}

constexpr FieldInfo seconds(std::string_view doc, double least = 0) {
    return {.doc = doc, .unit = "s", .min = least, .max = longest};
}

constexpr FieldInfo velocity(std::string_view doc) {
    return {.doc = doc, .unit = "m/s", .min = -fastest, .max = fastest};
}

} // namespace

std::span<const std::string_view> choice_names(EmitterShape) {
    static constexpr auto names = std::to_array<std::string_view>({"sphere", "box", "disc"});
    return names;
}

std::span<const std::string_view> choice_names(ParticleCollision) {
    static constexpr auto names = std::to_array<std::string_view>({"none", "bounce", "vanish"});
    return names;
}

std::span<const std::string_view> choice_names(ParticleBlend) {
    static constexpr auto names = std::to_array<std::string_view>({"sorted", "additive"});
    return names;
}

void Burst::reflect(Fields& fields) {
    fields.add("count", &count, {.doc = "How many are born.", .min = 0, .max = max_particles});
    fields.add("time", &time, seconds("When, by the emitter's clock."));
}

void ParticleLaunch::reflect(Fields& fields) {
    fields.add("shape", &shape, {.doc = "What they are spread evenly through. A disc lies across Y."});
    fields.add("size", &size, {.doc = "Of the shape, from side to side.", .unit = "m", .min = 0, .max = 1e5});
    fields.add("hollow", &hollow, share("The share of its width that is empty; 1 leaves its surface or rim."));
    fields.add("direction", &direction, {.doc = "The axis of the cone that they leave in."});
    fields.add("spread", &spread,
               {.doc = "From that axis to the cone's side.", .unit = "degrees", .min = 0, .max = 180});
    fields.add("speed", &speed, velocity("Within the cone."));
    fields.add("outward", &outward, velocity("Added away from the shape's middle."));
    fields.add("swirl", &swirl, velocity("Added around Y, anticlockwise from above."));
    fields.add("speed_variation", &speed_variation, share("The share by which one may be slower."));
    fields.add("inheritance", &inheritance, share("The share of the entity's velocity that they keep."));
}

void ParticleMotion::reflect(Fields& fields) {
    fields.add("gravity", &gravity, {.doc = "Upward for what is hot.", .unit = "m/s2", .min = -1e4, .max = 1e4});
    fields.add("drag", &drag, {.doc = "How fast they take the air's velocity.", .unit = "1/s", .min = 0, .max = 1e3});
    fields.add("wind", &wind, {.doc = "Multiplies the scene's wind, which acts through drag.", .min = 0, .max = 100});
    fields.add("turbulence", &turbulence,
               {.doc = "The typical push of curl noise.", .unit = "m/s2", .min = 0, .max = 1e4});
    fields.add("eddy_size", &eddy_size, {.doc = "Of that noise.", .unit = "m", .min = 1e-3, .max = 1e5});
    fields.add("attraction", &attraction, {.doc = "Multiplies the pull of attractors.", .min = -1e3, .max = 1e3});
    fields.add("collision", &collision, {.doc = "What one does when it meets a surface."});
    fields.add("bounce", &bounce, share("The share of its speed into a surface that it comes back with."));
    fields.add("friction", &friction,
               {.doc = "The tangent of the steepest slope that it stays on.", .min = 0, .max = 100});
    fields.add("follows", &follows, {.doc = "Those that are alive move with the entity."});
}

void ParticleKey::reflect(Fields& fields) {
    fields.add("at", &at, share("The share of its life that has passed."));
    fields.add("size", &size, {.doc = "From side to side.", .unit = "m", .min = 0, .max = 1e5});
    fields.add("opacity", &opacity, share("Multiplies its light too."));
    fields.add("color", &color,
               {.doc = "The share of light that it scatters, unless it is additive. Thick smoke acts as if above 1.",
                .min = 0,
                .max = 4,
                .is_color = true});
    fields.add("emission", &emission,
               {.doc = "Its own luminance.", .unit = "cd/m2", .min = 0, .max = 1e12, .is_color = true});
}

void FlipBook::reflect(Fields& fields) {
    fields.add("columns", &columns, {.doc = "Frames from left to right.", .min = 1, .max = 256});
    fields.add("rows", &rows, {.doc = "Frames from top to bottom.", .min = 1, .max = 256});
    fields.add("rate", &rate,
               {.doc = "Loops at this speed from a random frame; auto plays once in each life.",
                .unit = "1/s",
                .min = 0,
                .max = 1e3});
}

void ParticleLook::reflect(Fields& fields) {
    fields.add("blend", &blend, {.doc = "Sorted ones are lit and hide what is behind; additive ones only emit."});
    detail::add_each(fields, "keys", keys);
    fields.add_group("flip_book", &flip_book);
    fields.add("size_variation", &size_variation, share("The share by which one may be smaller."));
    fields.add("brightness_variation", &brightness_variation, share("The share by which one may be darker."));
    fields.add("tilt", &tilt,
               {.doc = "The most that one starts turned, either way.", .unit = "degrees", .min = 0, .max = 180});
    fields.add("spin", &spin,
               {.doc = "The fastest that one turns, either way.", .unit = "degrees/s", .min = 0, .max = 1e4});
    fields.add("stretch", &stretch,
               {.doc = "Draws each along its velocity, as far back as it goes in this time.",
                .unit = "s",
                .min = 0,
                .max = 100});
    fields.add("softness", &softness,
               {.doc = "One fades within this share of its size before a surface.", .min = 0, .max = 100});
    fields.add("relief", &relief, share("How much brighter its side toward the light is."));
    fields.add("anisotropy", &anisotropy,
               {.doc = "Above 0 they scatter direct light onward, and glow against it.", .min = -0.95, .max = 0.95});
    fields.add("self_shadow", &self_shadow,
               {.doc = "How strongly they shade each other from suns and the sky.", .min = 0, .max = 100});
}

void EmitterLight::reflect(Fields& fields) {
    fields.add("candela", &candela,
               {.doc = "Luminous intensity; 0 for no light.", .unit = "cd", .min = 0, .max = 1e12});
    fields.add("color", &color, {.doc = "Multiplies the intensity.", .min = 0, .max = 1e6, .is_color = true});
    fields.add("range", &range, {.doc = "Where the light has faded to nothing.", .unit = "m", .min = 1e-3, .max = 1e7});
    fields.add("flicker", &flicker, share("The share by which it wavers."));
    fields.add("flash", &flash,
               seconds("It dies away in this time after each burst; auto shines while the rate runs.", 1e-3));
    fields.add("casts_shadows", &casts_shadows, {.doc = "Give it a place in the shadow atlas."});
}

void Emitter::reflect(Fields& fields) {
    fields.add("rate", &rate, {.doc = "Steady births.", .unit = "1/s", .min = 0, .max = 1e9});
    fields.add("delay", &delay, seconds("When the rate starts."));
    fields.add("duration", &duration, seconds("How long the rate runs; auto is for ever."));
    detail::add_each(fields, "bursts", bursts);
    fields.add("period", &period, seconds("The emitter's clock starts again after this; auto is never.", 1e-3));
    fields.add("head_start", &head_start,
               {.doc = "It starts as if it had run for this long.", .unit = "s", .min = 0, .max = 60});
    fields.add("life", &life, seconds("Of the longest-lived particle.", 1e-3));
    fields.add("life_variation", &life_variation, share("The share by which one's life may be shorter."));
    fields.add_group("launch", &launch);
    fields.add_group("motion", &motion);
    fields.add_group("look", &look);
    fields.add_group("light", &light);
    fields.add("seed", &seed, {.doc = "The same seed gives the same particles; auto differs for each entity."});
    fields.add("is_emitting", &is_emitting, {.doc = "Without it none are born, and the rest live on."});
    fields.add("removes_entity", &removes_entity,
               {.doc = "Destroy the entity once nothing is alive or to come, and no child has an emitter."});
}

void Attractor::reflect(Fields& fields) {
    fields.add("strength", &strength,
               {.doc = "Its mass times the constant of gravitation; below 0 it repels.",
                .unit = "m3/s2",
                .min = -1e15,
                .max = 1e15});
    fields.add("radius", &radius,
               {.doc = "Within this it pulls as an even ball does.", .unit = "m", .min = 1e-4, .max = 1e7});
    fields.add("range", &range,
               {.doc = "Beyond this it does not pull; auto has no end.", .unit = "m", .min = 0, .max = 1e9});
    fields.add("absorbs", &absorbs, {.doc = "Particles that come within its radius vanish."});
}

} // namespace gloam
