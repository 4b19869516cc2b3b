// The country around the courtyard: ridge behind ridge, fading into the horizon.

#include "demo/courtyard.h"
#include "demo/materials.h"
#include "demo/meshes.h"

#include <glm/gtc/color_space.hpp>

#include <cmath>
#include <utility>

namespace gloam::demo {
namespace {

constexpr float nearest = outer_half;
constexpr float farthest = 40;
constexpr float ridges = 5;

/// `t.x` goes round the courtyard, and `t.y` away from it.
glm::vec3 ground_at(glm::vec2 t) {
    const float distance = nearest * std::pow(farthest / nearest, t.y);
    const float crest = std::cos(2 * pi * ridges * t.y) * t.y;
    // Each ridge stands at a greater angle than the one before, so that all show from the terrace.
    const float elevation =
        glm::mix(-0.26F, 0.022F, std::pow(t.y, 0.45F)) + 0.03F * crest + 0.055F * t.y * noise(t, 17);
    return {distance * std::cos(2 * pi * t.x), 1 + distance * elevation, distance * std::sin(2 * pi * t.x)};
}

/// The engine has no fog, so the ground glows with the haze that lies before it.
TextureMap haze_by_distance() {
    constexpr int steps = 64;
    Image ramp{.size = {1, steps}};
    for (int i = 0; i < steps; ++i) {
        const float t = static_cast<float>(i) / (steps - 1);
        const glm::vec3 haze = glm::mix(glm::vec3(0.2, 0.25, 0.5), {0.85, 0.46, 0.4}, t * t) * t * t;
        ramp.pixels.emplace_back(glm::round(255.0F * glm::convertLinearToSRGB(haze)), 255);
    }
    return {.texture = Texture(std::move(ramp)), .wrap_v = TextureWrap::clamp};
}

} // namespace

void add_hills(Scene& scene) {
    MeshData mesh = surface({320, 30}, [](glm::vec2 t) {
        constexpr float step = 0.002F;
        const glm::vec3 point = ground_at(t);
        const glm::vec3 normal =
            glm::cross(ground_at(t + glm::vec2(step, 0)) - point, ground_at(t + glm::vec2(0, step)) - point);
        return SurfacePoint{point, normal, t * pattern_size};
    });
    for (const glm::vec2 t : mesh.uv0) {
        mesh.colors.emplace_back(glm::vec3(1 - glm::smoothstep(0.0F, 0.8F, t.y)), 1);
    }
    const Material ground({.base_color = {0.06, 0.09, 0.03},
                           .specular = 0,
                           .emission = glm::vec3(100),
                           .emission_map = haze_by_distance()});
    scene.add(MeshInstance{.mesh = Mesh(std::move(mesh)), .material = ground, .casts_shadows = false})
        .set_name("hills");
}

} // namespace gloam::demo
