#include "render/stage.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace gloam::test {
namespace {

bool is_black(const glm::vec3& pixel) {
    return pixel == glm::vec3(0);
}

class Raster : public Stage, public testing::WithParamInterface<RasterMode> {
public:
    Raster() { settings.raster.mode = GetParam(); }

    /// Balls, boxes and cut-out leaves, some mirrored or squashed, all around the origin.
    void add_clutter() {
        Random random;
        const Texture holes = texture_of(2, {{255, 0, 0, 255}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 255, 0, 255}});
        const std::array kinds{
            MeshInstance{Mesh(shapes::sphere(0.5F, 40)), Material({.base_color = {0.9F, 0.3F, 0.1F}})},
            MeshInstance{Mesh(shapes::box()), Material({.base_color_map = {holes}})},
            MeshInstance{Mesh(shapes::plane({2, 2})),
                         Material({.alpha_mode = AlphaMode::mask, .two_sided = true, .base_color_map = {holes}})}};
        for (std::size_t index = 0; index < 90; ++index) {
            scene.add(
                kinds.at(index % kinds.size()),
                {.position = random.in_cube(-6, 6), .rotation = random.rotation(), .scale = random.in_cube(-2, 2)});
        }
        add_floor(lambertian(glm::vec3(0.5F)), 1000).set_position({0, -3, 0});
        scene.add(Sun{.direction = {1, -3, 1}, .lux = 3});
        settings.lights.ambient = glm::vec3(0.2F);
        camera = {.eye = {0.3, 0.2, 5}, .target = {0, -1, 0}, .lens = {.fov = 80}};
        size = {200, 120};
    }
};

INSTANTIATE_TEST_SUITE_P(Modes, Raster, testing::Values(RasterMode::hardware, RasterMode::compute, RasterMode::split),
                         [](const auto& test) {
                             return std::string(choice_names(test.param)[static_cast<std::size_t>(test.param)]);
                         });

using Corners = std::array<glm::ivec2, 3>;

/// Vulkan's rule, in quarter pixels: a point on an edge counts as lying a little right of it, and less below.
bool covers(const Corners& corners, glm::ivec2 point) {
    int sides = 0;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const glm::dvec2 along = corners.at((edge + 1) % 3) - corners.at(edge);
        const glm::dvec2 offset = glm::dvec2(point - corners.at(edge)) + glm::dvec2(1e-4, 1e-8);
        sides += along.x * offset.y > along.y * offset.x ? 1 : -1;
    }
    return std::abs(sides) == 3;
}

TEST_P(Raster, CoversExactlyThePixelsOfTheFillRule) {
    size = {128, 128};
    camera = {.eye = {256, -256, 1000}, .target = {256, -256, 0}, .lens = {.orthographic_height = 512}};
    Random random;
    std::vector<Corners> triangles;
    for (int index = 0; index < 150; ++index) {
        // Corners on half pixels put many pixel centres exactly on edges.
        const auto near_to = [&](glm::ivec2 point, int reach) {
            const glm::ivec2 step(random.in_cube(0, static_cast<float>(2 * reach)));
            return glm::clamp(point + 2 * (step - reach), 0, 512);
        };
        const glm::ivec2 first = near_to({256, 256}, 128);
        const int reach = 200 / (1 + index / 3);
        const Corners& corners = triangles.emplace_back(Corners{first, near_to(first, reach), near_to(first, reach)});
        MeshData mesh;
        for (const glm::ivec2& corner : corners) {
            mesh.positions.emplace_back(corner.x, -corner.y, index);
        }
        add(mesh, glowing(glm::vec3(static_cast<float>(index + 1)), true));
    }

    const HdrImage image = luminance();
    for_each_pixel([&](int x, int y) {
        float nearest = 0;
        for (float number = 1; const Corners& corners : triangles) {
            nearest = covers(corners, {4 * x + 2, 4 * y + 2}) ? number : nearest;
            ++number;
        }
        EXPECT_EQ(image.at(x, y).r, nearest) << "at " << x << ", " << y;
    });
}

TEST_P(Raster, LeavesNoCrackInAClosedRoom) {
    Random random;
    size = {160, 90};
    Entity room = scene.add();
    // From triangles far larger than the screen to ones smaller than a pixel.
    for (const MeshData& walls : {shapes::box({2, 2, 2}), shapes::sphere(1.02F, 24), shapes::sphere(1, 200)}) {
        const Mesh mesh(walls);
        for (const float scale : {1.0F, 500.0F}) {
            room.set(MeshInstance{mesh, glowing(glm::vec3(1), true)});
            room.set_transform({.scale = glm::vec3(scale)});
            for (int view = 0; view < 5; ++view) {
                const glm::dvec3 eye(scale - 0.05, 0, 0);
                camera = {.eye = eye, .target = eye + glm::dvec3(random.in_cube(-1, 1)), .lens = {.fov = 70}};
                EXPECT_EQ(count_pixels(luminance(), is_black), 0) << walls.positions.size() << ' ' << scale;
            }
        }
    }
}

TEST_P(Raster, AgreesWithTheOtherRasteriser) {
    add_clutter();
    const HdrImage image = luminance();
    settings.raster.mode = GetParam() == RasterMode::compute ? RasterMode::hardware : RasterMode::compute;
    EXPECT_GE(agreement(image, luminance(), 0.02F), 0.995);
}

TEST_P(Raster, CullingChangesNothingButTheWork) {
    add_clutter();
    for (const Lens& lens : {Lens{}, Lens{.orthographic_height = 5}}) {
        camera.lens = lens;
        settings.raster.culling = true;
        const HdrImage culled = luminance();
        const std::uint64_t meshlets = renderer.stats().visible_meshlets;
        settings.raster.culling = false;
        EXPECT_EQ(agreement(culled, luminance(), 0), 1);
        EXPECT_LT(meshlets, renderer.stats().visible_meshlets / 2);
    }
}

TEST_P(Raster, GivesTheSameBytesTwice) {
    add_clutter();
    const HdrImage first = luminance(2);
    renderer = engine().create_renderer();
    EXPECT_TRUE(first == luminance(2));
}

TEST_P(Raster, TheLastOfCoplanarDuplicatesWins) {
    const Mesh ball(shapes::sphere(2, 64));
    for (int copy = 1; copy <= 30; ++copy) {
        scene.add(MeshInstance{ball, glowing(glm::vec3(static_cast<float>(copy)))});
    }
    const HdrImage image = luminance();
    EXPECT_EQ(image.at(32, 24).r, 30);
    EXPECT_EQ(count_pixels(image, [](const glm::vec3& pixel) { return pixel.r != 0 && pixel.r != 30; }), 0);
}

TEST_P(Raster, ShowsFrontFacesEvenWhenMirrored) {
    Material material = glowing(glm::vec3(1));
    Entity floor = add_floor(material, 2);
    EXPECT_EQ(center().r, 1);
    floor.set_transform({.scale = {-1, 1, 1}});
    EXPECT_EQ(center().r, 1);
    floor.set_transform({.scale = {1, -1, 1}});
    EXPECT_EQ(center().r, 0);
    material.set(glowing(glm::vec3(1), true).data());
    EXPECT_EQ(center().r, 1);
}

TEST_P(Raster, ClipsAtTheNearAndFarPlanes) {
    add_floor(glowing(glm::vec3(1)), 2000);
    camera = {.eye = {0, 1, 0}, .target = {0, 1, -1}, .lens = {.near_plane = 2.6F, .far_plane = 9}};
    const HdrImage image = luminance();
    for_each_pixel([&](int x, int y) {
        const double depth = -floor_point(x, y).z;
        EXPECT_EQ(image.at(x, y).r, depth > 2.6 && depth < 9 ? 1 : 0) << depth;
    });
}

TEST_P(Raster, KeepsAFloorThatReachesTheHorizonAtItsHeight) {
    Entity floor = add_floor(glowing(glm::vec3(1)), 10);
    add(shapes::box(), glowing(glm::vec3(2)));
    camera = {.eye = {0.5, 1.3, 2.8}, .target = {0, 0, 0}, .lens = {.fov = 30}};
    const HdrImage small = luminance();
    floor.set_transform({.scale = glm::vec3(2000)});
    EXPECT_GE(agreement(small, luminance(), 0), 0.995);
}

TEST_P(Raster, CutsHolesWhereAlphaIsLow) {
    const TextureMap left_half{.texture = texture_of(2, {{0, 0, 0, 255}, {0, 0, 0, 0}}), .wrap_u = TextureWrap::clamp};
    add_floor(Material({.emission = glm::vec3(1),
                        .alpha_mode = AlphaMode::mask,
                        .alpha_cutoff = 0.25F,
                        .base_color_map = left_half}),
              40);
    // At a slant and through the near plane, where only perspective-correct UVs put the edge right.
    camera = {.eye = {2, 1, 4}, .target = {5, -1, 3}, .lens = {.fov = 50}};
    const HdrImage image = luminance();
    for_each_pixel([&](int x, int y) {
        const double across = floor_point(x, y).x;
        if (std::abs(across - 5) > 0.1) {
            EXPECT_EQ(image.at(x, y).r, across < 5 ? 1 : 0) << across;
        }
    });
}

TEST_P(Raster, GrowsItsListsForMoreLargeTriangles) {
    MeshData stack;
    for (int layer = 0; layer < 1000; ++layer) {
        const float y = static_cast<float>(layer) * -1e-3F;
        stack.positions.insert(stack.positions.end(), {{0, y, 0}, {0, y, 1}, {1, y, 0}});
    }
    const Mesh mesh(stack);
    camera.lens.orthographic_height = 5;
    size = {50, 50};
    for (int copy = 0; copy < 300; ++copy) {
        scene.add(MeshInstance{mesh, glowing(glm::vec3(1))}, {.position = {copy % 2 - 2, 0, 0}});
    }
    scene.add(MeshInstance{mesh, glowing(glm::vec3(2))}, {.position = {1.01, 0, 0}});
    EXPECT_EQ(count_pixels(luminance(), [](const glm::vec3& pixel) { return pixel.r == 2; }), 55);
}

TEST_P(Raster, GrowsItsListsForMoreMeshlets) {
    // From inside, each dome is in view but all its meshlets face away.
    const MeshInstance dome{Mesh(shapes::sphere(100, 256)), glowing(glm::vec3(1))};
    for (int copy = 0; copy < 2500; ++copy) {
        scene.add(dome, {.position = {0, -100, 0}});
    }
    camera = {.eye = {0, -50, 0}, .target = {0, 0, 0}};
    scene.add(MeshInstance{Mesh(shapes::box()), glowing(glm::vec3(3))}, {.position = {0, -45, 0}});
    EXPECT_EQ(center().r, 3);
}

TEST_P(Raster, IsAsSteadyFarFromTheOrigin) {
    add_clutter();
    settings.shadows.enabled = false;
    const HdrImage at_home = luminance();
    const glm::dvec3 far(1e6, -2e5, 3e6);
    for (Entity entity : scene.entities()) {
        entity.set_position(entity.transform().position + far);
    }
    camera.eye += far;
    camera.target += far;
    EXPECT_GE(agreement(at_home, luminance(), 0.01F), 0.999);
}

class RasterLimits : public Stage {};

TEST_F(RasterLimits, RefusesMoreMeshletsThanItCanNumber) {
    const MeshInstance dense{Mesh(shapes::sphere(1, 1024), {})};
    scene.add(dense);
    settings.raster.culling = false;
    luminance();
    // Just past 2^32, where a plain sum would wrap to a small number.
    for (std::uint64_t copies = (std::uint64_t{1} << 32U) / renderer.stats().visible_meshlets; copies > 0; --copies) {
        scene.add(dense);
    }
    EXPECT_THAT(error_of([this] { luminance(); }), testing::HasSubstr("too much is in view"));
}

} // namespace
} // namespace gloam::test
