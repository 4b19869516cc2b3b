#include "render/stage.h"

#include "support/validation.h"

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace gloam::test {
namespace {

/// Closes the device before the process unloads the validation layer.
struct SharedEngine : testing::Environment {
    void TearDown() override { engine.reset(); }

    std::optional<Engine> engine{
        EngineSettings{.validation = true, .cache_folder = "", .threads = 3, .on_message = fail_on_message}};
};

auto* const shared = static_cast<SharedEngine*>(testing::AddGlobalTestEnvironment(new SharedEngine));

} // namespace

Engine& engine() {
    return *shared->engine;
}

Material lambertian(glm::vec3 albedo) {
    return Material({.base_color = albedo, .specular = 0});
}

Material glowing(glm::vec3 luminance, bool two_sided) {
    return Material({.base_color = glm::vec3(0), .specular = 0, .emission = luminance, .two_sided = two_sided});
}

Texture texture_of(int width, std::vector<glm::u8vec4> pixels) {
    const Size size{width, static_cast<int>(pixels.size()) / width};
    return Texture(Image{size, std::move(pixels)});
}

PostSettings unprocessed() {
    return {.exposure = -std::log2(1.2F),
            .anti_aliasing = AntiAliasing::none,
            .render_scale = 1,
            .bloom = {.enabled = false},
            .flare = {.enabled = false},
            .tone_mapper = ToneMapper::none,
            .dither = false};
}

glm::quat Random::rotation() {
    const glm::vec3 axis = glm::normalize(in_cube(-1, 1));
    return glm::angleAxis(between(0, 6), axis);
}

Stage::Stage() {
    settings.gi.mode = GiMode::off;
    settings.sky.mode = SkyMode::none;
    settings.shadows.resolution = 256;
    settings.shadows.atlas = 512;
    settings.post.anti_aliasing = AntiAliasing::none;
    settings.post.render_scale = 1;
    settings.post.bloom.enabled = false;
    settings.post.flare.enabled = false;
}

Entity Stage::add_floor(const Material& material, float side) {
    return add(shapes::plane({side, side}), material);
}

Entity Stage::add(const MeshData& mesh, const Material& material, const Transform& transform) {
    return scene.add(MeshInstance{Mesh(mesh), material}, transform);
}

HdrImage Stage::luminance(int frames) {
    renderer.resize(size);
    return renderer.render_luminance(scene, camera, {.frames = frames});
}

Image Stage::picture() {
    renderer.resize(size);
    return renderer.render(scene, camera, {.frames = 1});
}

glm::vec3 Stage::center() {
    return luminance().at(size.width / 2, size.height / 2);
}

glm::dvec3 Stage::floor_point(int x, int y) const {
    const glm::dvec3 ahead = glm::normalize(camera.target - camera.eye);
    const glm::dvec3 right = glm::normalize(glm::cross(ahead, camera.up));
    const glm::dvec3 across =
        (right * (x + 0.5 - size.width / 2.0) + glm::cross(ahead, right) * (y + 0.5 - size.height / 2.0)) /
        static_cast<double>(size.height);
    const std::optional<float> height = camera.lens.orthographic_height;
    const glm::dvec3 start = camera.eye + across * double{height.value_or(0)};
    const glm::dvec3 ray = height ? ahead : ahead + across * 2.0 * std::tan(camera.lens.fov * pi / 360);
    return start - ray * (start.y / ray.y);
}

void Stage::for_each_pixel(const std::function<void(int, int)>& visit) const {
    // One failure says enough.
    for (int index = 0; index < size.width * size.height && !HasFailure(); ++index) {
        visit(index % size.width, index / size.width);
    }
}

double agreement(const HdrImage& a, const HdrImage& b, float tolerance) {
    double alike = 0;
    for (std::size_t index = 0; index < a.pixels.size(); ++index) {
        const glm::vec3& first = a.pixels[index];
        const glm::vec3& second = b.pixels.at(index);
        alike += glm::distance(first, second) <= tolerance * glm::length(glm::max(first, second)) ? 1 : 0;
    }
    return alike / static_cast<double>(a.pixels.size());
}

std::size_t count_pixels(const HdrImage& image, const std::function<bool(const glm::vec3&)>& test) {
    return static_cast<std::size_t>(std::ranges::count_if(image.pixels, test));
}

} // namespace gloam::test
