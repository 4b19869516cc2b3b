// How much the fog hides, against closed forms.

#include "fog/air.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace gloam::test {
namespace {

class Medium : public Air, public testing::WithParamInterface<FogMode> {
public:
    Medium() { settings.fog.mode = GetParam(); }
};

INSTANTIATE_TEST_SUITE_P(Fog, Medium, testing::Values(FogMode::distance, FogMode::volumetric));

TEST_P(Medium, UniformFogFollowsBeerLambert) {
    settings.fog.distance = 20;
    for (const double z : {-0.3, -7.0, -60.0}) {
        Entity wall = add_wall(z, glowing(glm::vec3(1)));
        for (const std::optional<float> height : {std::optional<float>(), std::optional(4.0F)}) {
            camera.lens.orthographic_height = height;
            EXPECT_LT(worst_error([&](const Ray& ray) { return std::exp(-0.05 * ray.distance_to(z)); }), 0.02) << z;
        }
        wall.destroy();
    }
}

TEST_P(Medium, ScattersTheSunTheSkyAndAmbientLightAndGlows) {
    add_wall(-30, glowing(glm::vec3(0)));
    const glm::vec3 to_sun = glm::normalize(glm::vec3(1, 1, -1));
    scene.add(Sun{.direction = -to_sun, .lux = 20, .casts_shadows = false});
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1)};
    settings.lights.ambient = glm::vec3(0.5F);
    settings.fog.emission = glm::vec3(0.7F);
    settings.fog.distance = 10;
    const auto expected = [&](const Ray& ray) {
        const double light = 1.5 + (20 * phase(glm::dot(ray.direction, glm::dvec3(to_sun))));
        return ((0.9 * light) + 0.7) * (1 - std::exp(-0.05 * ray.distance_to(-30)));
    };
    for (const Quality quality : {Quality::low, Quality::medium, Quality::high}) {
        settings.quality = quality;
        EXPECT_LT(worst_error(expected), 0.02);
    }
}

TEST_P(Medium, HeightFogThinsOutOnTheWayToTheSky) {
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1), .lighting = false};
    settings.fog = {.mode = GetParam(), .extinction = 0.01F, .emission = glm::vec3(0.1F), .height = 1e6, .falloff = 8};
    for (const double above : {-5.0, 12.0}) {
        camera = {.eye = {0, 1e6 + above, 0}, .target = {0, 1e6 + above, -1}};
        const auto expected = [&](const Ray& ray) {
            const auto extinction = [&](double far) {
                return 0.01 * std::exp(-std::max(ray.at(far).y - 1e6, 0.0) / 8);
            };
            const double passed = ray.direction.y > 0 ? std::exp(-integral(100 / ray.direction.y, extinction)) : 0;
            return passed + (0.1 * (1 - passed));
        };
        EXPECT_LT(worst_error(expected), 0.02);
    }
}

TEST_P(Medium, SeeThroughSurfacesHaveTheFogOfTheirOwnDepth) {
    settings.fog.emission = glm::vec3(0.4F);
    add_wall(-20, glowing(glm::vec3(2)));
    const glm::quat facing = glm::angleAxis(static_cast<float>(pi / 2), glm::vec3(1, 0, 0));
    MaterialData veil = glowing(glm::vec3(5)).data();
    veil.alpha_mode = AlphaMode::blend;
    veil.alpha = 0.25F;
    add(shapes::plane({40, 40}), Material(veil), {.position = {0, 0, -6}, .rotation = facing});
    const auto fogged = [](double behind, double distance) {
        return glm::mix(0.4, behind, std::exp(-0.05 * distance));
    };
    const auto expected = [&](const Ray& ray) {
        const double behind = fogged(2, ray.distance_to(-20) - ray.distance_to(-6));
        return fogged(glm::mix(behind, 5.0, 0.25), ray.distance_to(-6));
    };
    EXPECT_LT(worst_error(expected), 0.02);
    settings.shading.path = ShadingPath::forward;
    EXPECT_LT(worst_error(expected), 0.02);
}

TEST_F(Air, VolumesAreAsThickAsTheirShapes) {
    settings.fog.extinction = 0;
    size = {192, 128};
    add_wall(-12, glowing(glm::vec3(1)));
    const Transform place{.position = {0.5, 0, -6},
                          .rotation = glm::angleAxis(0.6F, glm::normalize(glm::vec3(1, 2, 0))),
                          .scale = {2, 1, -1}};
    Entity entity = scene.add(place);
    const glm::dmat4 to_own = glm::inverse(entity.world_matrix());
    for (const FogShape shape : {FogShape::box, FogShape::sphere}) {
        entity.set(FogVolume{.shape = shape, .size = {3, 5, 4}, .emission = glm::vec3(0.2F), .softness = 0.6F});
        const auto extinction = [&](const glm::dvec3& point) {
            const glm::dvec3 unit = glm::dvec3(to_own * glm::dvec4(point, 1)) / glm::dvec3(1.5, 2.5, 2);
            const glm::dvec3 inside =
                shape == FogShape::box ? 1.0 - glm::abs(unit) : glm::dvec3(1 - glm::length(unit), 1, 1);
            const glm::dvec3 shares = glm::smoothstep(0.0, 0.6, inside);
            return 0.5 * shares.x * shares.y * shares.z;
        };
        const auto expected = [&](const Ray& ray) {
            return glm::mix(0.2, 1.0, std::exp(-integral(12, [&](double far) { return extinction(ray.at(far)); })));
        };
        EXPECT_LT(worst_error(expected, 7), 0.03);
    }
}

TEST_F(Air, AVolumeJustBehindAWallOrWithNoSizeAddsNothing) {
    add_wall(-9, glowing(glm::vec3(0)));
    const FogVolume fire{.size = {4, 4, 2}, .extinction = 100, .emission = glm::vec3(1e6F), .softness = 0};
    Entity volume = scene.add(fire, {.position = {0, 0, -10.01}});
    scene.add(fire, {.position = {0, 0, -4}, .scale = {1, 0, 1}});
    EXPECT_EQ(mean_luminance(), 0);
    volume.set_position({0, 0, -9.9});
    EXPECT_NEAR(center().g, 1e6 * std::exp(-0.05 * 8.9), 3e4);
}

TEST_F(Air, AnyShapeOfPictureWorks) {
    settings.fog.emission = glm::vec3(3);
    for (const Size shape : {Size{1, 1}, {3000, 1}, {3, 700}}) {
        size = shape;
        EXPECT_NEAR(mean_luminance(), 3, 0.01);
    }
}

} // namespace
} // namespace gloam::test
