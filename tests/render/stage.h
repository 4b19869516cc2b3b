#pragma once

#include "scene/matchers.h"

#include <gloam/gloam.h>

#include <functional>
#include <numbers>
#include <random>

namespace gloam::test {

using std::numbers::pi;

/// On the best device. Any message from validation fails the test.
Engine& engine();

Material lambertian(glm::vec3 albedo);
/// Black, and emits this luminance.
Material glowing(glm::vec3 luminance, bool two_sided = false);
/// From rows of pixels, top first.
Texture texture_of(int width, std::vector<glm::u8vec4> pixels);

/// Shows luminance as it is, with 1 cd/m2 as white.
PostSettings unprocessed();

/// Seeded, and the same with every standard library.
class Random {
public:
    float between(float low, float high) { return low + (high - low) * static_cast<float>(bits_() >> 8U) / 0x1p24F; }
    glm::vec3 in_cube(float low, float high) { return {between(low, high), between(low, high), between(low, high)}; }
    std::size_t below(std::size_t count) { return bits_() % count; }
    glm::quat rotation();

private:
    std::mt19937 bits_{1}; // NOLINT(bugprone-random-generator-seed): every run must test the same cases
};

/// A dark, empty scene with small shadow maps and no lens effects or anti-aliasing, seen from 4 m above the origin with
/// +X to the right.
class Stage : public testing::Test {
public:
    Stage();

    /// At y = 0.
    Entity add_floor(const Material& material, float side = 100);
    Entity add(const MeshData& mesh, const Material& material, const Transform& transform = {});

    HdrImage luminance(int frames = 1);
    Image picture();
    /// The luminance at the picture's centre.
    glm::vec3 center();

    /// Where the ray through a pixel's centre meets the floor's plane, which may be behind the camera.
    [[nodiscard]] glm::dvec3 floor_point(int x, int y) const;
    void for_each_pixel(const std::function<void(int x, int y)>& visit) const;

    Scene scene = engine().create_scene();
    Settings& settings = scene.settings();
    Camera camera{.eye = {0, 4, 0}, .target = {0, 0, 0}, .up = {0, 0, -1}};
    Size size{65, 49};
    Renderer renderer = engine().create_renderer();
};

/// The share of pixels that differ by at most `tolerance` of the brighter one.
double agreement(const HdrImage& a, const HdrImage& b, float tolerance);
std::size_t count_pixels(const HdrImage& image, const std::function<bool(const glm::vec3&)>& test);

} // namespace gloam::test
