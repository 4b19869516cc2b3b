#include "gi/rooms.h"

#include <glm/gtc/color_space.hpp>

#include <cmath>
#include <numeric>

namespace gloam::test {

Rooms::Rooms() {
    settings.gi.mode = GiMode::traced;
    settings.post = unprocessed();
    size = {48, 32};
    camera = {.eye = {0.3, 0.1, 0.8}, .target = {-0.5, -0.2, -1}};
}

std::vector<Entity> Rooms::add_room(const glm::dvec3& inside, double thickness, const Material& material,
                                    const glm::dvec3& center) {
    std::vector<Entity> walls;
    for (int side = 0; side < 6; ++side) {
        Bounds box{center - (inside / 2.0) - thickness, center + (inside / 2.0) + thickness};
        if (const int axis = side / 2; side % 2 == 0) {
            box.max[axis] = box.min[axis] + thickness;
        } else {
            box.min[axis] = box.max[axis] - thickness;
        }
        walls.push_back(add_slab(box, material));
    }
    return walls;
}

Entity Rooms::add_slab(const Bounds& box, const Material& material) {
    Entity slab = add(shapes::box(box.size()), material, {.position = box.center()});
    slab.set_parent(house);
    return slab;
}

double Rooms::mean_luminance(int frames) {
    const HdrImage image = luminance(frames);
    return std::reduce(image.pixels.begin(), image.pixels.end()).g / static_cast<double>(image.pixels.size());
}

std::vector<double> Rooms::live_luminances() {
    renderer.resize(size);
    renderer.draw(scene, camera);
    std::vector<double> values;
    values.reserve(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height));
    for (const Image picture = renderer.picture(); const glm::u8vec4& pixel : picture.pixels) {
        values.push_back(glm::convertSRGBToLinear(glm::vec3(pixel) / 255.0F).g);
    }
    return values;
}

double Rooms::live_luminance() {
    const std::vector<double> values = live_luminances();
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

Material glowing_wall(float albedo, float emission) {
    return Material({.base_color = glm::vec3(albedo), .specular = 0, .emission = glm::vec3(emission)});
}

std::string mode_name(const testing::TestParamInfo<GiMode>& test) {
    return std::string(choice_names(test.param)[static_cast<std::size_t>(test.param)]);
}

} // namespace gloam::test
