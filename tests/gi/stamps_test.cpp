#include "core/access.h"
#include "gi/rooms.h"
#include "scene/mesh_state.h"

#include <glm/packing.hpp>

#include <algorithm>
#include <span>

namespace gloam::test {
namespace {

using Stamps = Rooms;

bool holds(const detail::Surfel& surfel, const glm::vec3& point) {
    constexpr float rounding = 1e-5F;
    const glm::vec3 offset = point - surfel.center;
    const float height = glm::dot(offset, glm::vec3(glm::unpackSnorm4x8(surfel.normal)));
    return glm::all(glm::lessThanEqual(glm::abs(offset), surfel.half_size + rounding)) &&
           std::abs(height - surfel.height) <= surfel.half_thickness + rounding;
}

TEST_F(Stamps, EachLevelHoldsEveryPointAndAllTheAreaOfItsMesh) {
    Random random;
    MeshData soup;
    double area = 0;
    for (int triangle = 0; triangle < 600; ++triangle) {
        const glm::vec3 first = random.in_cube(-1, 1);
        const glm::mat2x3 edges(random.in_cube(-1, 1) * (triangle % 50 == 0 ? 2 : 0.1F), random.in_cube(-0.2F, 0.2F));
        soup.positions.insert(soup.positions.end(), {first, first + edges[0], first + edges[1]});
        area += glm::length(glm::cross(edges[0], edges[1])) / 2;
    }
    const Mesh mesh(soup);
    const detail::MeshState& state = *detail::Access::state(mesh);
    ASSERT_GE(state.stamp.levels.size(), 2);
    for (const detail::LevelRange& level : state.stamp.levels) {
        const auto runs =
            std::span(state.stamp.runs).subspan(level.first_meshlet - state.meshlets.size(), level.meshlet_count);
        const auto surfels = std::span(state.stamp.surfels)
                                 .first(runs.back().first_triangle + runs.back().triangle_count)
                                 .subspan(runs.front().first_triangle);
        double sum = 0;
        for (const detail::Surfel& surfel : surfels) {
            sum += surfel.width * surfel.width;
        }
        EXPECT_NEAR(sum, area, 1e-4 * area);
        for (std::size_t corner = 0; corner < soup.positions.size(); corner += 3) {
            const glm::vec3 on_edge =
                glm::mix(soup.positions[corner], soup.positions[corner + 1], random.between(0, 1));
            const glm::vec3 point = glm::mix(on_edge, soup.positions[corner + 2], random.between(0, 1));
            ASSERT_TRUE(std::ranges::any_of(surfels, [&](const detail::Surfel& it) { return holds(it, point); }));
        }
    }
}

TEST_F(Stamps, ADenseShellKeepsItsLightInAndTheSkyOutHoweverItIsPlaced) {
    const Mesh shell(shapes::sphere(1, 160), {});
    settings.gi.voxel_size = 0.5F;
    ASSERT_LT(detail::Access::state(shell)->stamp.levels[0].error * 3, 0.4 * *settings.gi.voxel_size);
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1000)};
    MaterialData wall = glowing_wall(0.5F).data();
    wall.two_sided = true;
    Entity entity = scene.add(MeshInstance{shell, Material(wall)});
    Random random;
    for (const glm::vec3 scale : {glm::vec3(3), glm::vec3(-2, 3, 2.5F)}) {
        entity.set_transform({.position = random.in_cube(0, 0.3F), .rotation = random.rotation(), .scale = scale});
        EXPECT_NEAR(mean_luminance(), 2, 0.06);
    }
}

TEST_F(Stamps, ServeMoreTrianglesThanCouldBeListed) {
    const MeshInstance pebble{Mesh(shapes::sphere(0.15F, 200), {}), glowing(glm::vec3(1))};
    constexpr int side = 62;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            scene.add(pebble, {.position = {0.2 * (column - 30.5), 0.5, 0.2 * (row - 30.5)}});
        }
    }
    add_floor(lambertian(glm::vec3(0.5F)), 12);
    settings.gi.voxel_size = 0.25F;
    camera = {.eye = {0, 0.2, 0}, .target = {0, 0, 0}};
    // They overlap, so the floor sees a glowing ceiling.
    EXPECT_NEAR(mean_luminance(), 0.5, 0.03);
    EXPECT_GT(renderer.stats().triangles, 1U << 27U);
}

} // namespace
} // namespace gloam::test
