// Ready-made decals, painted by formulas. Places run from -1 to 1 across a picture, with Y up.

#include <gloam/decal.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/noise.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace gloam::decals {
namespace {

/// From about -1 to 1, with features 1 apart and smaller.
float rough(glm::vec2 point) {
    float sum = 0;
    float weight = 0.9F;
    for (int octave = 0; octave < 4; ++octave, weight *= 0.55F) {
        sum += weight * glm::perlin(point);
        point = (glm::vec2(point.x - point.y, point.x + point.y) * 1.5F) + 3.7F;
    }
    return sum;
}

/// The same all along a ray from the middle.
float rays(glm::vec2 place, float fineness) {
    return rough((glm::normalize(place) * fineness) + 7.3F);
}

TextureMap paint(int side, const std::function<glm::vec4(glm::vec2)>& texel_at) {
    Image image{.size = {side, side}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec2 place = ((glm::vec2(x, side - 1 - y) + 0.5F) * (2 / static_cast<float>(side))) - 1.0F;
            image.pixels.emplace_back(glm::round(255.0F * glm::clamp(texel_at(place), 0.0F, 1.0F)));
        }
    }
    return {.texture = Texture(std::move(image)), .wrap_u = TextureWrap::clamp, .wrap_v = TextureWrap::clamp};
}

glm::vec4 soot(glm::vec2 place) {
    const float radius = glm::length(place);
    const float reach = 0.78F + (0.16F * rays(place, 1.3F)) + (0.2F * rays(place, 7));
    const float blotches = rough(place * 5.0F);
    const float cover = 1 - glm::smoothstep(0.3F, 1.0F, (radius / reach) + (0.12F * blotches));
    const float ash = glm::smoothstep(0.0F, 0.7F, rough(place * 11.0F) - (1.2F * radius));
    const glm::vec3 char_color = glm::mix(glm::vec3(0.008F), {0.025F, 0.015F, 0.008F}, 1 - cover);
    return {glm::convertLinearToSRGB(glm::mix(char_color, glm::vec3(0.1F), ash)),
            0.98F * cover * (2 - cover) * (1 - glm::smoothstep(0.85F, 0.98F, radius))};
}

glm::vec4 embers(glm::vec2 place) {
    const float veins = 1 - glm::smoothstep(0.0F, 0.14F, std::abs(rough((place * 7.0F) + 2.0F)));
    const float heat = veins * (1 - glm::smoothstep(0.05F, 0.45F, glm::length(place) + (0.2F * rough(place * 4.0F))));
    return {glm::convertLinearToSRGB(glm::vec3(1, 0.22F * heat, 0.015F * heat) * heat), 1};
}

/// 1 at the crater's ragged rim.
float crater_radius(glm::vec2 place) {
    return glm::length(place) / (0.52F + (0.17F * rays(place, 1.6F)));
}

float crater_height(glm::vec2 place) {
    const float within = std::max(1 - crater_radius(place), 0.0F);
    return (-0.3F * within) + (0.05F * std::min(5 * within, 1.0F) * rough(place * 5.0F));
}

glm::vec4 crater(glm::vec2 place) {
    const float radius = glm::length(place);
    const float chipped = 1 - glm::smoothstep(0.93F, 1.03F, crater_radius(place));
    const float hole = 1 - glm::smoothstep(0.13F, 0.2F, radius + (0.03F * rough(place * 6.0F)));
    const float cracks = 1 - glm::smoothstep(0.0F, 0.07F, std::abs(rays(place + (0.03F * rough(place * 6.0F)), 0.9F)));
    const float stain = (0.45F + (0.55F * cracks)) * (1 - glm::smoothstep(0.45F, 0.97F, radius));
    const float dust = (0.3F + (0.1F * rough(place * 9.0F))) * glm::smoothstep(0.1F, 0.5F, radius);
    const float shade = glm::mix(0.02F, dust, chipped) * (1 - hole);
    return {glm::convertLinearToSRGB(shade * glm::vec3(1, 0.95F, 0.88F)), std::max({hole, 0.85F * chipped, stain})};
}

glm::vec4 crater_normal(glm::vec2 place) {
    constexpr float step = 0.01F;
    const auto fall = [place](glm::vec2 way) { return crater_height(place - way) - crater_height(place + way); };
    return {0.5F + (0.5F * glm::normalize(glm::vec3(fall({step, 0}), fall({0, step}), 2 * step))), 1};
}

} // namespace

Decal scorch_mark(float width) {
    static const MaterialData material{.name = "scorch mark",
                                       .base_color = glm::vec3(1),
                                       .roughness = 1,
                                       .specular = 0.1F,
                                       .emission = glm::vec3(20'000),
                                       .base_color_map = paint(256, soot),
                                       .emission_map = paint(256, embers)};
    return {.material = Material(material), .size = {width, width, 0.4F * width}, .glow_half_life = 0.3F};
}

Decal bullet_hole(float width) {
    static const MaterialData material{.name = "bullet hole",
                                       .base_color = glm::vec3(1),
                                       .roughness = 0.9F,
                                       .specular = 0.1F,
                                       .base_color_map = paint(128, crater),
                                       .normal_map = paint(128, crater_normal)};
    return {.material = Material(material), .size = {width, width, 0.6F * width}};
}

} // namespace gloam::decals
