#include "render/stage.h"
#include "scene/cone_map.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace gloam::test {
namespace {

/// A floor 4 m wide whose red is its u, with a trench 0.25 m deep from x = -1 to 1.
class Parallax : public Stage {
public:
    Parallax() {
        std::vector<glm::u8vec4> heights(std::size_t{256} * 256);
        std::vector<glm::u8vec4> ramp(256);
        for (std::size_t texel = 0; texel < heights.size(); ++texel) {
            heights[texel].r = texel % 256 >= 64 && texel % 256 < 192 ? 0 : 255;
            ramp[texel % 256] = glm::u8vec4(texel % 256);
        }
        add_floor(Material({.base_color = glm::vec3(1),
                            .specular = 0,
                            .height_scale = 0.25F,
                            .occlusion_map = {texture_of(256, ramp)},
                            .height_map = {texture_of(256, heights)}}),
                  4);
        size = {1, 1};
    }

    void look_at(double x, double from_x) {
        camera = {.eye = {x + from_x, 1, 0}, .target = {x, 0, 0}, .up = {0, 0, -1}, .lens = {.fov = 0.2F}};
    }
};

TEST_F(Parallax, ShowsWhereTheRayMeetsTheRelief) {
    settings.lights.ambient = glm::vec3(1);
    const auto x_seen = [this](double x, double from_x) {
        look_at(x, from_x);
        return center().r * 4 - 2;
    };
    EXPECT_NEAR(x_seen(-1.5, -2), -1.5, 0.03) << "the top";
    EXPECT_NEAR(x_seen(0, -2), 0.5, 0.03) << "the bottom";
    EXPECT_NEAR(x_seen(0, 1), -0.25, 0.03);
    EXPECT_NEAR(x_seen(0.8, -2), 1, 0.03) << "the far wall";
}

TEST_F(Parallax, AShadowFallsIntoTheTrench) {
    // Its edge meets the floor's plane at x = 0, and the trench's bottom at 0.25.
    scene.add(Sun{.direction = {1, -1, 0}, .lux = 3});
    add(shapes::plane({2, 2}), {}, {.position = {-4, 3, 0}});
    settings.shadows = {.resolution = 2048, .distance = 5};
    for (const ShadingPath path : {ShadingPath::deferred, ShadingPath::forward}) {
        settings.shading.path = path;
        look_at(0.2, 0);
        EXPECT_EQ(center().r, 0);
        look_at(0.3, 0);
        EXPECT_GT(center().r, 0.6);
        look_at(0.05, -1);
        EXPECT_GT(center().r, 0.6);
    }
}

TEST(ConeMap, NoConeTouchesTheSurface) {
    Random random;
    constexpr int side = 24;
    Image heights{{side, side}, std::vector<glm::u8vec4>(std::size_t{side} * side)};
    std::ranges::generate(heights.pixels, [&] { return glm::u8vec4(random.below(30) == 0 ? random.below(256) : 0); });
    const Image cones = detail::make_cone_map(heights);
    const auto apart = [](int a, int b) { return std::min(std::abs(a - b), side - std::abs(a - b)); };
    double mean_share = 0;
    for (int from = 0; from < side * side; ++from) {
        const glm::u8vec4 cone = cones.at(from % side, from / side);
        double widest = 1;
        for (int to = 0; to < side * side; ++to) {
            const double rise = (heights.pixels[static_cast<std::size_t>(to)].r - cone.r) / 255.0;
            const int steps = std::max(apart(from % side, to % side), apart(from / side, to / side));
            widest = rise > 0 ? std::min(widest, steps / rise / side) : widest;
        }
        ASSERT_LE(std::pow(cone.g / 255.0, 2), widest + 1e-6);
        mean_share += std::pow(cone.g / 255.0, 2) / widest / (side * side);
    }
    EXPECT_GT(mean_share, 0.8);
}

} // namespace
} // namespace gloam::test
