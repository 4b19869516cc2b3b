#include "cloth/tailor.h"

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam::test {
namespace {

using testing::FloatNear;
using testing::HasSubstr;

/// Seen along -Z, at 20 pixels to the metre.
class Drapes : public Tailor {
public:
    Drapes() {
        camera = {.eye = {0, 0, 4}, .target = {0, 0, 0}, .lens = {.orthographic_height = 2.45F}};
        renderer.resize(size);
    }

    /// A curtain that a sideways gravity has swung up to lie flat, at y = 0.5, on the side of +Z.
    Entity add_awning(const Material& material) {
        Entity awning = add_curtain(8, {.drag = 0, .damping = 20});
        awning.set(MeshInstance{awning.get<MeshInstance>()->mesh, material});
        settings.cloth = {.gravity = {0, 0, 100}, .substeps = 12};
        run(1.5);
        return awning;
    }
};

TEST_F(Drapes, IsTwoSidedAndLitByTheWayThatItNowFaces) {
    add_awning(lambertian(glm::vec3(0.5F)));
    Entity sun = scene.add(Sun{.direction = {0, -1, 0}, .lux = 2 * pi});
    camera = {.eye = {0, 4, 0.5}, .target = {0, 0, 0.5}, .up = {0, 0, -1}};
    EXPECT_THAT(center().g, FloatNear(1, 0.02F));
    camera.eye.y = -4;
    EXPECT_THAT(center().g, FloatNear(0, 0.02F));
    sun.set(Sun{.direction = {0, 1, 0}, .lux = 2 * pi});
    EXPECT_THAT(center().g, FloatNear(1, 0.02F));
}

TEST_F(Drapes, CastsItsShadowAndItsLightFromWhereItHasMovedTo) {
    add_floor(lambertian(glm::vec3(0.5F)), 4).set_position({0, -0.6, 0});
    Entity sun = scene.add(Sun{.direction = {0, -1, 0}, .lux = 2 * pi});
    camera = {.eye = {3, 0, 0.5}, .target = {0, -0.6, 0.5}};
    EXPECT_THAT(center().g, FloatNear(1, 0.02F));
    add_awning(glowing(glm::vec3(10)));
    EXPECT_THAT(center().g, FloatNear(0, 0.02F));

    sun.destroy();
    settings.quality = Quality::low;
    settings.gi = {.mode = GiMode::traced, .reflections = false, .voxel_size = 0.125F, .distance = 4.0F};
    // The form factor of a square, from a point below its middle.
    const double tangent = 0.5 / std::hypot(0.5, 1.1);
    const double expected = 0.5 * 10 * 4 / pi * tangent * std::atan(tangent);
    EXPECT_NEAR(luminance(4).at(32, 24).g, expected, 0.3 * expected);
}

TEST_F(Drapes, HasMotionVectors) {
    settings.debug.view = DebugView::motion;
    add_cloth(shapes::sheet({2, 2}, {4, 4}), {.drag = 0, .damping = 0});
    renderer.draw(scene, camera);
    for (const double sixtieths_squared : {9, 27, 45}) {
        scene.update(0.05);
        renderer.draw(scene, camera);
        EXPECT_NEAR((renderer.picture().at(32, 24).g - 128) / 8.0, 20 * 9.81 / 2 * sixtieths_squared / 3600, 0.13);
    }
}

TEST_F(Drapes, ViewportsShareOneSimulationThatNoDrawingChanges) {
    const auto play = [this](bool is_watched) {
        const Settings kept = scene.settings();
        scene = engine().create_scene();
        scene.settings() = kept;
        scene.settings().wind.velocity = {4, 0, 3};
        const Entity curtain = add_curtain(8);
        Renderer other = engine().create_renderer({.size = {16, 16}});
        run(0.4, 30, [&](double) {
            if (is_watched) {
                renderer.draw(scene, camera);
                other.draw(scene, camera);
            }
        });
        const HdrImage image = luminance();
        return std::pair(image, masses(curtain));
    };
    EXPECT_TRUE(play(true) == play(false));
}

TEST_F(Drapes, StaysWithinItsBoundsAndKeepsItsStateThroughEdits) {
    Entity curtain = add_curtain(8);
    curtain.set_transform({.rotation = glm::angleAxis(0.4F, glm::vec3(0, 1, 0)), .scale = {-1, 0.5F, 1}});
    const HdrImage at_rest = luminance();
    settings.wind.velocity = {12, 0, 3};
    run(0.3);
    Bounds both = scene.bounds();
    both.include(box_around(masses(curtain)));
    EXPECT_EQ(both.size(), scene.bounds().size());
    EXPECT_LT(both.size().y, 1.1);

    const HdrImage blown = luminance();
    EXPECT_NE(blown, at_rest);
    curtain.set(MeshInstance{curtain.get<MeshInstance>()->mesh, glowing(glm::vec3(1))});
    curtain.set(Cloth{.bend = 1});
    EXPECT_EQ(luminance(), blown);
    curtain.remove<Cloth>();
    curtain.set(Cloth{});
    EXPECT_EQ(luminance(), at_rest);
}

TEST_F(Drapes, FollowsAnEntityThatMovesWhileTheClockStands) {
    Entity curtain = add_curtain(8);
    settings.wind.velocity = {5, 0, 3};
    run(0.2);
    const HdrImage before = luminance();
    curtain.set_position({8, 0, 0});
    camera.eye.x = camera.target.x = 8;
    EXPECT_EQ(luminance(), before);
}

TEST_F(Drapes, ASkinnedClothIsDrawnAtThisFramesPose) {
    MeshData mesh = shapes::sheet({1, 1}, {8, 8});
    mesh.joint_weights = {{std::vector(64, glm::u16vec4(1)), std::vector(64, glm::vec4(1, 0, 0, 0))}};
    Entity cape = add_cloth(mesh);
    Entity collar = scene.add();
    cape.set(Skin{{scene.add(), collar}, {glm::mat4(1), glm::mat4(1)}});
    pin(cape, {0, 0.5, 0}, {1, 0, 0});
    Entity twin = add_curtain(8);
    twin.set_position({0, 0, 20}); // behind the camera
    settings.wind = {.velocity = {5, 0, 3}, .gusts = 0};
    run(0.2);

    const Transform place{.position = {0.4, -0.3, 0}, .rotation = glm::angleAxis(0.5F, glm::vec3(0, 0, 1))};
    collar.set_transform(place);
    const HdrImage skinned = luminance();
    EXPECT_GT(count_pixels(skinned, [](const glm::vec3& pixel) { return pixel.g > 0; }), 200);
    cape.destroy();
    twin.set_transform(place);
    EXPECT_GT(agreement(skinned, luminance(), 0), 0.999);
}

TEST_F(Drapes, AClothThatIsLongUnseenIsCarriedOverTheStepsThatAreDropped) {
    settings.cloth.substeps = 2;
    Entity curtain = add_curtain(4);
    run(0.1);
    curtain.set_transform({.position = {50, 0, 0}, .rotation = glm::angleAxis(3.0F, glm::vec3(0, 1, 0))});
    run(12, 10);
    const Points now = masses(curtain);
    const Points at_rest = rest(curtain);
    for (std::size_t mass = 0; mass < now.size(); ++mass) {
        EXPECT_THAT(now[mass], is_near(curtain.world_matrix() * glm::dvec4(at_rest[mass], 1), 0.03));
    }
}

TEST_F(Drapes, BadValuesAreRefusedAndOddEntitiesAreHarmless) {
    EXPECT_THAT(error_of([&] { scene.add(Cloth{.stretch = 2}); }), HasSubstr("stretch"));
    EXPECT_THAT(error_of([&] { scene.add(ClothCollider{.radius = -1}); }), HasSubstr("radius"));
    EXPECT_THAT(error_of([] { shapes::sheet({1, 1}, {1, 8}); }), HasSubstr("vertices"));

    scene.add(Cloth{});
    scene.add(ClothPin{});
    scene.add(ClothCollider{}, {.scale = glm::vec3(0)});
    add_cloth({.positions = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}});
    add_cloth(shapes::box(), {}, {.scale = glm::vec3(0)});
    Entity doomed = add_cloth(shapes::sphere(0.5F, 8));
    Entity swapped = add_curtain(4);
    run(0.05);
    doomed.destroy();
    swapped.set(MeshInstance{Mesh(shapes::sheet({1, 1}, {6, 6})), glowing(glm::vec3(3))});
    EXPECT_EQ(center(), glm::vec3(3));
    run(0.05);
    EXPECT_EQ(center(), glm::vec3(3));
    EXPECT_EQ(masses(swapped).size(), 36);

    settings.cloth.substeps = 0;
    EXPECT_THAT(error_of([&] { scene.update(0.1); }), HasSubstr("cloth.substeps"));
    settings.wind.gust_size = 0;
    EXPECT_THAT(error_of([&] { scene.update(0.1); }), HasSubstr("wind.gust_size"));
}

} // namespace
} // namespace gloam::test
