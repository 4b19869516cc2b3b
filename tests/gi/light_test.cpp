// The light that each solver settles at.

#include "gi/rooms.h"
#include "support/scratch_folder.h"

#include <glm/gtc/quaternion.hpp>

#include <fstream>

namespace gloam::test {
namespace {

class Solvers : public Rooms, public testing::WithParamInterface<GiMode> {
public:
    Solvers() { settings.gi.mode = GetParam(); }

    /// Bakes the scene as it is, if the mode needs that.
    void prepare(float spacing = 0.5F) {
        if (GetParam() == GiMode::baked) {
            settings.gi.probes = folder.path() / "bake";
            renderer.bake(scene, settings.gi.probes, {.spacing = spacing});
        }
    }

    ScratchFolder folder;
};

INSTANTIATE_TEST_SUITE_P(Gi, Solvers, testing::Values(GiMode::traced, GiMode::lpv, GiMode::baked), mode_name);

TEST_P(Solvers, AGlowingRoomOfAlbedoOneHalfSettlesAtTwiceItsEmissionEvenAroundAPillar) {
    add_room({3, 2, 3}, 0.1, glowing_wall(0.5F));
    add_slab({{-0.6, -1, -0.9}, {0.1, 1, -0.2}}, glowing_wall(0.5F));
    prepare();
    const HdrImage image = luminance(2);
    for_each_pixel([&](int x, int y) { EXPECT_NEAR(image.at(x, y).g, 2, 0.2) << x << ", " << y; });
    EXPECT_NEAR(mean_luminance(), 2, 0.05);
}

TEST_P(Solvers, NoLightPassesAThinWallThatIsTurnedAndFarFromTheOrigin) {
    const Material white = lambertian(glm::vec3(0.75F));
    add_room({4, 2, 2.5}, 0.01, white, {0.5, 0, 0});
    add_slab({{0.995, -1, -1.25}, {1.005, 1, 1.25}}, white);
    scene.add(PointLight{.candela = 20}, {{1.3, 0, 0}}).set_parent(house);
    scene.add(Sun{.direction = {0.4, -0.7, 0.6}, .lux = 20});
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(5)};
    settings.shadows.resolution = 1024;
    house.set_transform({{9000, 40, -7000}, glm::angleAxis(0.6F, glm::normalize(glm::vec3(0.3, 1, 0.2)))});
    const auto look = [&](const glm::dvec3& eye, const glm::dvec3& target) {
        camera = {.eye = house.world_matrix() * glm::dvec4(eye, 1),
                  .target = house.world_matrix() * glm::dvec4(target, 1)};
        return mean_luminance();
    };
    prepare();
    const double lit = look({2.3, 0, 0.5}, {1, 0, -0.5});
    EXPECT_GT(lit, 5);
    EXPECT_LT(look({-1.3, 0, 0.5}, {1, 0, -0.5}), 0.001 * lit);
}

TEST_P(Solvers, GlassIsLitLikeTheRoomAroundIt) {
    add_room({3, 2, 3}, 0.1, glowing_wall(0.5F));
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(50)};
    prepare();
    const Material veil({.base_color = glm::vec3(1), .specular = 0, .alpha_mode = AlphaMode::blend});
    scene.add(MeshInstance{.mesh = Mesh(shapes::sphere(0.3F)), .material = veil, .casts_shadows = false},
              {camera.target / 2.0});
    camera.target /= 2.0;
    EXPECT_NEAR(center().g, 2, 0.15);
}

class Traced : public Rooms {};

TEST_F(Traced, ThousandsOfLampsBounceAsOneOfTheirSumDoes) {
    add_room({3, 2, 3}, 0.1, lambertian(glm::vec3(0.6F)));
    // Behind the camera, and aimed away from all that it sees.
    const SpotLight lamp{
        .direction = {0, 0, 1}, .candela = 30, .inner_angle = 40, .outer_angle = 50, .casts_shadows = false};
    Entity one = scene.add(lamp, {{0, 0, 0.9}});
    const double expected = mean_luminance();
    EXPECT_GT(expected, 0.1);
    one.destroy();
    Random random;
    for (int index = 0; index < 2000; ++index) {
        SpotLight part = lamp;
        part.candela *= (index % 2 == 0 ? 1.5F : 0.5F) / 2000;
        scene.add(part, {random.in_cube(-0.05F, 0.05F) + glm::vec3(0, 0, 0.9)});
    }
    EXPECT_NEAR(mean_luminance(), expected, 0.03 * expected);
}

TEST_F(Traced, ALampsFluxIsAllAbsorbedInTheEnd) {
    // In a sphere, light that has bounced is even: albedo / (1 - albedo) of the direct light's mean.
    add(shapes::sphere(1.5F, 64), Material({.base_color = glm::vec3(0.6F), .specular = 0, .two_sided = true}));
    scene.add(PointLight{.candela = 1});
    EXPECT_NEAR(mean_luminance(), 0.6 / (1.5 * 1.5 * pi) / (1 - 0.6), 0.006);
}

TEST_F(Traced, ALargeThinRoomStaysDarkInTheCoarserCascades) {
    add_room({60, 5, 6}, 0.01, lambertian(glm::vec3(0.75F)), {-28, 0, 0});
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1)};
    settings.gi.voxel_size = 0.25F;
    camera = {.eye = {0, 0, 0}, .target = {-1, 0, 0}, .lens = {.fov = 20}};
    EXPECT_LT(mean_luminance(), 1e-4);
}

TEST_F(Traced, ABoxWithOneOpeningIsAsBrightFromAfar) {
    const Material white = lambertian(glm::vec3(0.6F));
    add_room({6, 4, 6}, 0.2, white)[5].destroy();
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1)};
    add_slab({{-3, -2.2, 60}, {3, -2, 61}}, white);
    const auto from = [&](double distance) {
        const auto fov = static_cast<float>(glm::degrees(2 * std::atan(1 / (distance + 3))));
        camera = {.eye = {0, 0, distance}, .target = {0, 0, -3}, .lens = {.fov = fov}};
        return mean_luminance();
    };
    const double near = from(2);
    for (const double distance : {15.0, 30.0, 60.0}) {
        EXPECT_NEAR(from(distance), near, 0.15 * near) << distance;
    }
}

TEST_F(Traced, TexturesCutoutsSkinsAndUsersMaterialsTakePart) {
    // A white floor under a ceiling far wider than it is high reads the ceiling's mean luminance.
    add_floor(lambertian(glm::vec3(1)), 0.2F).set_position({0, -1, 0});
    camera = {.eye = {0, -0.9, 0}, .target = {0, -1, 0}, .up = {0, 0, -1}};
    Entity ceiling = scene.add({.position = {0, 0, 0}, .scale = {1, -1, 1}});
    const Mesh sheet(shapes::plane({14, 14}));
    MaterialData lit = glowing(glm::vec3(1)).data();
    const Texture half = texture_of(2, {{255, 255, 255, 255}, {0, 0, 0, 0}});
    lit.emission_map = {.texture = half, .filter = TextureFilter::nearest};
    ceiling.set(MeshInstance{sheet, Material(lit)});
    EXPECT_NEAR(mean_luminance(), 0.5, 0.06);

    lit.base_color_map = std::exchange(lit.emission_map, {});
    lit.alpha_mode = AlphaMode::mask;
    ceiling.set(MeshInstance{sheet, Material(lit)});
    EXPECT_NEAR(mean_luminance(), 0.5, 0.06);

    const ScratchFolder folder;
    std::ofstream(folder.path() / "own.material") << R"(
        option reach = 7;
        void vertex(inout Vertex vertex) { vertex.position.x += 7; }
        void surface(Point point, inout Surface surface) { surface.emission = vec3(3); })";
    ceiling.set(MeshInstance{
        sheet, Material({.base_color = glm::vec3(0), .shader = engine().load_shader(folder.path() / "own.material")})});
    EXPECT_NEAR(mean_luminance(), 1.5, 0.2);

    MeshData skinned = shapes::plane({14, 14});
    skinned.joint_weights = {{std::vector(4, glm::u16vec4(0)), std::vector(4, glm::vec4(1, 0, 0, 0))}};
    ceiling.set(MeshInstance{Mesh(skinned), glowing(glm::vec3(1), true)});
    ceiling.set(Skin{{scene.add({.position = {7, 0, 7}})}, {glm::mat4(1)}});
    EXPECT_NEAR(mean_luminance(), 0.25, 0.05);
}

TEST_F(Traced, ALampWithNoPlaceInTheAtlasDoesNotShineThroughAWall) {
    add_room({3, 2, 3}, 0.05, lambertian(glm::vec3(0.5F)));
    Entity lamp = scene.add(PointLight{.candela = 10}, {{0, 2, 0}});
    settings.shadows.lamps = 0;
    EXPECT_EQ(mean_luminance(), 0);
    lamp.set_position({0, 0.5, 0});
    const double traced = mean_luminance();
    settings.shadows.lamps = 1;
    EXPECT_NEAR(traced, mean_luminance(), 0.02 * traced);
}

TEST_F(Traced, AFlattenedMeshBlocksNothing) {
    add_room({3, 2, 3}, 0.1, glowing_wall(0.5F));
    add(shapes::plane({2, 2}), lambertian(glm::vec3(0)),
        {.rotation = glm::angleAxis(0.9F, glm::normalize(glm::vec3(0, 1, 1))), .scale = {1, 1, 0}});
    EXPECT_NEAR(mean_luminance(), 2, 0.03);
}

TEST_F(Traced, AStillHasTheSameBytesWhateverCameBefore) {
    add_room({3, 2, 3}, 0.1, lambertian({0.7, 0.5, 0.3}));
    Entity box = add_slab({{-1, -1, -1}, {0, 0, 0}}, Material({.roughness = 0.2F}));
    scene.add(PointLight{.candela = 3}, {{0.5, 0.6, 0}});
    const HdrImage first = luminance(2);
    box.set_position({0, 0, -1});
    live_luminance();
    box.set_position({-0.5, -0.5, -0.5});
    live_luminance();
    EXPECT_TRUE(luminance(2) == first);
}

} // namespace
} // namespace gloam::test
