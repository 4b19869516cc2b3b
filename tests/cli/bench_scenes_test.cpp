// The expected numbers were worked out from the scenes' definitions, apart from this code.

#include "bench/measure.h"
#include "bench/meshes.h"
#include "bench/scenes.h"

#include <gloam/grass.h>
#include <gloam/scatter.h>

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace gloam::bench {
namespace {

testing::AssertionResult is_near(const glm::dvec3& actual, const glm::dvec3& expected) {
    return testing::AssertionResult(glm::distance(actual, expected) < 1e-5)
           << actual.x << ", " << actual.y << ", " << actual.z;
}

template <Component T>
std::vector<Entity> entities_with(const Scene& scene) {
    std::vector<Entity> entities = scene.entities();
    std::erase_if(entities, [](const Entity& entity) { return !entity.get<T>(); });
    return entities;
}

bool faces_its_normals(const MeshData& mesh) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t n) { return mesh.positions.at(mesh.indices.at(i + n)); };
        if (glm::dot(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), mesh.normals[mesh.indices[i]]) <= 0) {
            return false;
        }
    }
    return true;
}

TEST(BenchMeshes, HaveTheirDefinedSizesAndWinding) {
    const MeshData sphere = sphere_mesh();
    EXPECT_EQ(sphere.positions.size(), 544U);
    EXPECT_EQ(sphere.indices.size(), 3U * 960);
    EXPECT_TRUE(is_near(sphere.positions.at(32 * 8 + 8), {0, 0, 0.5}));
    EXPECT_TRUE(faces_its_normals(sphere));

    const MeshData torus = torus_mesh(64, 16);
    EXPECT_EQ(torus.positions.size(), 1024U);
    EXPECT_EQ(torus.indices.size(), 3U * 2048);
    EXPECT_TRUE(is_near(torus.positions.at(16 * 16 + 4), {0, 0.4, 0.15}));
    EXPECT_TRUE(faces_its_normals(torus));
    EXPECT_TRUE(faces_its_normals(floor_mesh(50)));
}

TEST(BenchScenes, OnlyTheLodScenesHaveLevelsAndChurnKeepsItsCount) {
    const auto levels_of = [](const Benchmark& benchmark) {
        return entities_with<MeshInstance>(benchmark.scene).back().get<MeshInstance>()->mesh.level_triangle_counts();
    };
    EXPECT_THAT(levels_of(lights(Engine(), 1)), testing::ElementsAre(960));
    EXPECT_THAT(levels_of(instances(Engine(), 4)), testing::ElementsAre(2048));
    EXPECT_THAT(levels_of(instances_lod(Engine(), 4)), testing::ElementsAre(2048, 512, 128, 48));

    Benchmark changing = churn(Engine(), 2000);
    const std::vector before = entities_with<MeshInstance>(changing.scene);
    changing.move(changing.camera, 0);
    EXPECT_EQ(std::ranges::count_if(before, std::logical_not{}), 100);
    EXPECT_EQ(entities_with<MeshInstance>(changing.scene).size(), before.size());
}

TEST(BenchScenes, TerrainHasNByNSamplesAndGrass) {
    Benchmark benchmark = terrain(Engine(), 513);
    const std::vector grounds = entities_with<Grass>(benchmark.scene);
    ASSERT_EQ(grounds.size(), 1U);
    EXPECT_EQ(grounds[0].get<Terrain>()->height_field.data().size, glm::ivec2(513));
    benchmark.move(benchmark.camera, 2);
    EXPECT_NEAR(benchmark.camera.eye.y - ground_at(grounds[0], benchmark.camera.eye)->position.y, 1.7, 1e-6);
    EXPECT_THROW(terrain(Engine(), 2), Error);
}

TEST(BenchScenes, ClothHasNByNMasses) {
    const Benchmark benchmark = cloth(Engine(), 12);
    const std::vector flags = entities_with<Cloth>(benchmark.scene);
    ASSERT_EQ(flags.size(), 1U);
    EXPECT_EQ(flags[0].get<MeshInstance>()->mesh.vertex_count(), 144U);
    EXPECT_THROW(cloth(Engine(), 1), Error);
}

TEST(BenchScenes, Lights) {
    const Benchmark benchmark = lights(Engine(), 2048);
    const std::vector meshes = entities_with<MeshInstance>(benchmark.scene);
    ASSERT_EQ(meshes.size(), 1U + 1024);
    EXPECT_TRUE(is_near(meshes.back().transform().position, {48.4375, 0.5, 48.4375}));
    EXPECT_TRUE(is_near(benchmark.scene.bounds().max, {50, 1, 50}));

    const std::vector lamps = entities_with<PointLight>(benchmark.scene);
    ASSERT_EQ(lamps.size(), 2048U);
    const PointLight light = lamps[1000].get<PointLight>().value();
    EXPECT_TRUE(is_near(lamps[1000].transform().position, {-12.233375, 1.5, -15.970900}));
    EXPECT_TRUE(is_near(light.color * light.candela, {1.977283, 0.694902, 0.327815}));
    EXPECT_EQ(light.range, 4);

    EXPECT_TRUE(is_near(benchmark.camera.eye, {0, 30, 50}));
    EXPECT_TRUE(is_near(benchmark.camera.target, {0, 0, 15}));
    EXPECT_EQ(benchmark.camera.lens.near_plane, 0.5F);
    EXPECT_EQ(benchmark.scene.settings().lights.ambient, glm::vec3(0.01F));
    EXPECT_EQ(benchmark.scene.settings().sky.mode, SkyMode::none);
}

TEST(BenchScenes, Instances) {
    const Benchmark benchmark = instances(Engine(), 6000);
    const std::vector meshes = entities_with<MeshInstance>(benchmark.scene);
    ASSERT_EQ(meshes.size(), 1U + 6000);
    EXPECT_FALSE(meshes[0].get<MeshInstance>().value().casts_shadows);
    const glm::dmat4 copy = meshes[1 + 100].world_matrix();
    EXPECT_TRUE(is_near(copy[3], {-33, 0.55, 75}));
    EXPECT_TRUE(is_near(copy[0], {0.329256, 0, 0.944241}));
    EXPECT_EQ(benchmark.scene.bounds().max.x, 88);

    const Sun sun = entities_with<Sun>(benchmark.scene).at(0).get<Sun>().value();
    EXPECT_TRUE(is_near(3.0F * sun.direction, {-2, -2, -1}));
    EXPECT_EQ(sun.lux, 3);
    EXPECT_TRUE(is_near(benchmark.camera.eye, {0.5, 1.7, 80}));
    EXPECT_TRUE(is_near(benchmark.camera.target, {0.5, 0, 72}));
    EXPECT_EQ(benchmark.scene.settings().shadows.distance, 150);
    EXPECT_EQ(benchmark.scene.settings().shadows.resolution, 2048);
}

TEST(BenchScenes, SponzaLightsAfterTwoSeconds) {
    Benchmark benchmark = sponza_lights(Engine(), Model());
    EXPECT_EQ(benchmark.warm_up_frames, 60);
    EXPECT_EQ(benchmark.frames, 300);
    benchmark.move(benchmark.camera, 2);
    EXPECT_TRUE(is_near(benchmark.camera.eye, {-3, 1.7, -0.3}));
    EXPECT_TRUE(is_near(benchmark.camera.target - benchmark.camera.eye, {0.996417, 0.15, 0.084571}));

    const Sun sun = entities_with<Sun>(benchmark.scene).at(0).get<Sun>().value();
    EXPECT_TRUE(is_near(sun.direction, {0.276318, -1, 0.116826}));
    EXPECT_EQ(sun.lux, 100'000);

    const std::vector lamps = entities_with<PointLight>(benchmark.scene);
    ASSERT_EQ(lamps.size(), 4096U);
    const PointLight light = lamps[1000].get<PointLight>().value();
    EXPECT_TRUE(is_near(lamps[1000].transform().position, {-7.776045, 0.648854, 1.511823}));
    EXPECT_TRUE(is_near(light.color, {0.988642, 0.347451, 0.163907}));
    EXPECT_EQ(light.candela, 500);
    EXPECT_EQ(light.range, 1.5F);
}

TEST(BenchScenes, SponzaFull) {
    const Benchmark benchmark = sponza_full(Engine(), Model());
    const std::vector lamps = entities_with<PointLight>(benchmark.scene);
    ASSERT_EQ(lamps.size(), 4096U);
    for (const std::size_t k : {0U, 15U, 16U, 4095U}) {
        const PointLight light = lamps[k].get<PointLight>().value();
        EXPECT_EQ(light.casts_shadows, k < 16);
        EXPECT_EQ(light.range, k < 16 ? 6 : 1.5F);
        EXPECT_EQ(light.candela, 500);
    }
    const Settings& settings = benchmark.scene.settings();
    EXPECT_EQ(settings.gi.mode, GiMode::traced);
    EXPECT_EQ(settings.fog.extinction, 0.02F);
    EXPECT_EQ(settings.clouds.coverage, 0.5F);
    EXPECT_EQ(settings.post.anti_aliasing, AntiAliasing::taa);
    EXPECT_FALSE(settings.post.exposure);
}

TEST(BenchForest, HasSixThousandTreesOfTenThousandTriangles) {
    const Benchmark benchmark = forest(Engine());
    std::size_t trees = 0;
    for (const char* name : {"broadleaves", "conifers"}) {
        for (const Entity& tree : scattered_by(benchmark.scene.find(name))) {
            std::size_t triangles = 0;
            for (const Entity& part : tree.children()) {
                triangles += part.get<MeshInstance>()->mesh.triangle_count();
            }
            trees += triangles >= 10'000 ? 1 : 0;
        }
    }
    EXPECT_GE(trees, 6000);
    const Settings& settings = benchmark.scene.settings();
    EXPECT_EQ(settings.gi.mode, GiMode::traced);
    EXPECT_EQ(settings.fog.mode, FogMode::volumetric);
    EXPECT_GT(settings.clouds.coverage, 0);
}

TEST(BenchStatistics, MedianAndNearestRank) {
    EXPECT_EQ(median({9, 1, 2}), 2);
    EXPECT_EQ(median({9, 1, 2, 4}), 3);

    std::vector<double> times(300);
    std::iota(times.rbegin(), times.rend(), 1);
    EXPECT_EQ(percentile(times, 99), 297);
    EXPECT_EQ(percentile({3, 1, 2}, 99), 3);
}

} // namespace
} // namespace gloam::bench
