// Occlusion culling may save work, but must never change a pixel.

#include "render/shadow_stage.h"

#include <glm/gtc/quaternion.hpp>

namespace gloam::test {
namespace {

class Occlusion : public Stage, public testing::WithParamInterface<RasterMode> {
public:
    Occlusion() {
        settings.raster.mode = GetParam();
        settings.debug.view = DebugView::triangles;
        size = {157, 93};
        renderer.resize(size);
        plain.resize(size);
    }

    /// Returns the share of the meshlets that was still drawn.
    double expect_the_same_picture() {
        settings.raster.occlusion = false;
        plain.draw(scene, camera);
        settings.raster.occlusion = true;
        renderer.draw(scene, camera);
        EXPECT_TRUE(renderer.picture().pixels == plain.picture().pixels);
        return static_cast<double>(renderer.stats().visible_meshlets) /
               static_cast<double>(plain.stats().visible_meshlets);
    }

    Renderer plain = engine().create_renderer();
    Random random;
};

INSTANTIATE_TEST_SUITE_P(Modes, Occlusion,
                         testing::Values(RasterMode::hardware, RasterMode::compute, RasterMode::split), mode_name);

TEST_P(Occlusion, LosesNothingThroughCutsMovesAndRemovals) {
    const Mesh ball(shapes::sphere(0.3F, 24));
    const Mesh wall(shapes::box({5, 4, 0.1}));
    const Material sieve(
        {.alpha_mode = AlphaMode::mask, .base_color_map = {texture_of(2, {{0, 0, 0, 255}, {0, 0, 0, 0}})}});
    for (int index = 0; index < 300; ++index) {
        scene.add(MeshInstance{ball}, {random.in_cube(-8, 8)});
    }
    std::vector<Entity> walls(16);
    for (int index = 0; Entity& it : walls) {
        it = scene.add(MeshInstance{wall, index++ % 4 == 0 ? sieve : Material()},
                       {random.in_cube(-6, 6), random.rotation()});
    }
    double least = 1;
    for (int frame = 0; frame < 36 && !HasFailure(); ++frame) {
        SCOPED_TRACE(frame);
        if (frame % 4 == 0) {
            camera = {.eye = random.in_cube(-9, 9), .target = random.in_cube(-2, 2)};
            camera.lens.orthographic_height = frame % 12 == 8 ? std::optional(8.0F) : std::nullopt;
        } else if (frame % 4 == 2) {
            camera.eye += random.in_cube(-0.3F, 0.3F);
        } else if (frame % 4 == 3) {
            walls[random.below(walls.size())].set_position(random.in_cube(-6, 6));
            walls.back().destroy();
            walls.pop_back();
        }
        least = std::min(least, expect_the_same_picture());
    }
    EXPECT_LT(least, 0.7);
}

TEST_P(Occlusion, SkipsWhatAWallHidesAndShowsItTheFrameTheWallGoes) {
    const Mesh ball(shapes::sphere(0.3F, 24));
    for (int index = 0; index < 100; ++index) {
        scene.add(MeshInstance{ball}, {random.in_cube(-1, 1) - glm::vec3(0, 2, 0)});
    }
    Entity wall = add_floor({});
    expect_the_same_picture();
    EXPECT_LT(expect_the_same_picture(), 0.02);
    wall.destroy();
    expect_the_same_picture();
}

TEST_P(Occlusion, BreaksTiesAlikeInBothRounds) {
    // The patch has the lower ID, so the floor wins; but the lid postpones the patch to the second round.
    settings.debug.view = DebugView::base_color;
    camera.lens.orthographic_height = 4;
    add_floor(lambertian({1, 0, 0}), 0.5F);
    add_floor(lambertian({0, 1, 0}), 64);
    Entity lid = add(shapes::plane({2, 2}), {}, {{0, 2, 0}});
    expect_the_same_picture();
    expect_the_same_picture();
    lid.destroy();
    expect_the_same_picture();
}

} // namespace
} // namespace gloam::test
