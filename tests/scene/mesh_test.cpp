#include "scene/matchers.h"
#include "scene/property.h"
#include "scene/triangles.h"

#include <gloam/shapes.h>

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace gloam::test {
namespace {

using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr double pi = std::numbers::pi;

MeshData plain_triangle() {
    return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
}

std::string mesh_error(const MeshData& data) {
    return error_of([&] { return Mesh(data); });
}

MeshData moved(MeshData data, float scale, const glm::vec3& offset = {}) {
    for (glm::vec3& position : data.positions) {
        position = (position * scale) + offset;
    }
    return data;
}

MeshData reversed(MeshData data) {
    std::ranges::reverse(data.indices);
    return data;
}

MeshData joined(const MeshData& first, const MeshData& second) {
    MeshData data{.positions = first.positions, .indices = first.indices};
    data.positions.insert(data.positions.end(), second.positions.begin(), second.positions.end());
    for (const std::uint32_t index : second.indices) {
        data.indices.push_back(index + static_cast<std::uint32_t>(first.positions.size()));
    }
    return data;
}

TEST(Mesh, NamesTheArrayAndElementAtFault) {
    EXPECT_EQ(mesh_error({}), "positions: a mesh needs at least one triangle");
    EXPECT_EQ(mesh_error({.positions = {{0, 0, 0}, {1, 0, 0}}}), "positions: 2 do not make whole triangles");
    const std::vector<glm::vec3> positions = plain_triangle().positions;
    EXPECT_EQ(mesh_error({.positions = positions, .indices = {0, 1}}), "indices: 2 do not make whole triangles");
    EXPECT_EQ(mesh_error({.positions = positions, .indices = {0, 1, 3}}),
              "indices: index 3 is out of range for 3 vertices");
    EXPECT_EQ(mesh_error({.positions = positions, .normals = {{0, 0, 1}}}), "normals: there are 1 for 3 positions");
    EXPECT_EQ(mesh_error({.positions = positions, .uv1 = {{0, 0}, {0, std::nanf("")}, {0, 0}}}),
              "uv1[1]: is NaN or infinite");
    EXPECT_EQ(mesh_error(moved(plain_triangle(), 1, {0, std::numeric_limits<float>::infinity(), 0})),
              "positions[0]: is NaN or infinite");
    EXPECT_EQ(mesh_error(moved(plain_triangle(), 1e16F)), "positions[1]: is beyond the limit of 1e+15 m");
}

TEST(Mesh, StartsAsNoMesh) {
    const Mesh none;
    EXPECT_FALSE(none);
    EXPECT_TRUE(none.bounds().empty());
    EXPECT_EQ(none.vertex_count() + none.triangle_count(), 0);
}

TEST(Mesh, WeldsAndDropsButReportsTheCountsGiven) {
    const Mesh mesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-0.0F, 1, 0}, {1, 1, 0}, {9, 9, 9}},
                     .indices = {0, 1, 2, 3, 1, 4, 5, 5, 0}});
    EXPECT_EQ(mesh.vertex_count(), 6);
    EXPECT_EQ(mesh.triangle_count(), 3);
    EXPECT_THAT(state_of(mesh).positions, SizeIs(4));
    EXPECT_THAT(triangles_of(state_of(mesh)), SizeIs(2));
    EXPECT_EQ(mesh.bounds().max, glm::dvec3(1, 1, 0));
}

TEST(Mesh, WithNoAreaDrawsNothing) {
    const Mesh mesh({.positions = {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}}});
    EXPECT_THAT(state_of(mesh).meshlets, IsEmpty());
    EXPECT_TRUE(mesh.bounds().empty());
}

TEST(Mesh, RepairsNormalsTangentsAndColours) {
    MeshData data = plain_triangle();
    data.normals = {{0, 0, 7}, {0, 0, 0}, {0, 0, 1e-30F}};
    data.tangents = {{3, 0, 3, -0.5F}, {0, 0, 0, -1}, {0, 0, 1, -9}};
    data.uv0.resize(3);
    data.colors.assign(3, {2, -1, 0.5F, 1});
    const Mesh mesh(data);
    EXPECT_THAT(state_of(mesh).normals, Each(glm::vec3(0, 0, 1)));
    EXPECT_THAT(state_of(mesh).tangents, Each(glm::vec4(1, 0, 0, -1)));
    EXPECT_THAT(state_of(mesh).colors, Each(glm::vec4(1, 0, 0.5F, 1)));
}

using Corners = std::array<float, 9>;

/// Starts at the least corner, so that equal triangles of equal winding compare equal.
Corners canonical(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
    return std::min({Corners{a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z},
                     Corners{b.x, b.y, b.z, c.x, c.y, c.z, a.x, a.y, a.z},
                     Corners{c.x, c.y, c.z, a.x, a.y, a.z, b.x, b.y, b.z}});
}

bool keeps_each_triangle_once(const MeshData& data, const detail::MeshState& state) {
    std::vector<Corners> given;
    for (std::size_t first = 0; first < data.indices.size(); first += 3) {
        const auto corner = [&](std::size_t step) { return glm::dvec3(data.positions[data.indices[first + step]]); };
        if (glm::cross(corner(1) - corner(0), corner(2) - corner(0)) != glm::dvec3(0)) {
            given.push_back(canonical(corner(0), corner(1), corner(2)));
        }
    }
    std::vector<Corners> kept;
    for (const auto& [a, b, c] : triangles_of(state)) {
        kept.push_back(canonical(state.positions[a], state.positions[b], state.positions[c]));
    }
    std::ranges::sort(given);
    std::ranges::sort(kept);
    return given == kept;
}

bool meshlets_fit_their_limits_and_spheres(const detail::MeshState& state) {
    return std::ranges::all_of(state.meshlets, [&](const detail::MeshletRange& meshlet) {
        const auto is_inside = [&](std::uint32_t vertex) {
            return glm::distance(glm::dvec3(state.positions[vertex]), glm::dvec3(meshlet.center)) <= meshlet.radius;
        };
        return meshlet.vertex_count <= detail::max_meshlet_vertices &&
               meshlet.triangle_count <= detail::max_meshlet_triangles &&
               std::ranges::all_of(triangles_of(state, meshlet),
                                   [&](const Triangle& corners) { return std::ranges::all_of(corners, is_inside); });
    });
}

TEST(Meshlets, HoldAnyTriangleSoupAtAnyScale) {
    check_property([] {
        const auto coordinate = rc::gen::inRange(-20, 20);
        const float scale = std::ldexp(1.0F, *rc::gen::inRange(-60, 44));
        MeshData data;
        data.positions.resize(*rc::gen::inRange<std::size_t>(3, 300));
        for (glm::vec3& position : data.positions) {
            position = glm::vec3{*coordinate, *coordinate, *coordinate} * scale;
        }
        data.indices = *rc::gen::container<std::vector<std::uint32_t>>(
            3 * *rc::gen::inRange<std::size_t>(1, 500),
            rc::gen::inRange(0U, static_cast<std::uint32_t>(data.positions.size())));
        const Mesh mesh(data);
        RC_ASSERT(keeps_each_triangle_once(data, state_of(mesh)));
        RC_ASSERT(meshlets_fit_their_limits_and_spheres(state_of(mesh)));
    });
}

TEST(Meshlets, HoldLargeFansAndMeshesOfSeveralBlocks) {
    for (const MeshData& data : {shapes::cylinder(1, 1, 2000), shapes::sphere(1, 280)}) {
        const Mesh mesh(data);
        EXPECT_TRUE(keeps_each_triangle_once(data, state_of(mesh)));
        EXPECT_TRUE(meshlets_fit_their_limits_and_spheres(state_of(mesh)));
        EXPECT_GT(mesh.triangle_count() / state_of(mesh).levels[0].meshlet_count, detail::max_meshlet_triangles / 2);
    }
}

TEST(Meshlets, ConesCullOnlyTrianglesThatFaceAway) {
    const Mesh mesh(shapes::sphere(1, 96));
    const detail::MeshState& state = state_of(mesh);
    int culled = 0;
    check_property([&] {
        const auto coordinate = rc::gen::inRange(-500, 500);
        const glm::vec3 eye = glm::vec3{*coordinate, *coordinate, *coordinate} / 100.0F;
        for (const detail::MeshletRange& meshlet : state.meshlets) {
            const glm::vec3 view = meshlet.center - eye;
            if (glm::dot(view, meshlet.cone_axis) >= (meshlet.cone_cutoff * glm::length(view)) + meshlet.radius) {
                ++culled;
                RC_ASSERT(std::ranges::all_of(triangles_of(state, meshlet), [&](const Triangle& corners) {
                    return glm::dot(area_vector(state, corners), glm::dvec3(state.positions[corners[0]] - eye)) >= 0;
                }));
            }
        }
    });
    EXPECT_GT(culled, 100);
}

TEST(Tangents, PointAlongUWithTheBitangentUpTheImageForAnyMapping) {
    check_property([] {
        const auto slope = rc::gen::resize(100, rc::gen::inRange(-9, 10));
        const glm::mat2 uv_of_xy{*slope, *slope, *slope, *slope};
        RC_PRE(glm::determinant(uv_of_xy) != 0);
        MeshData data = plain_triangle();
        data.normals.assign(3, {0, 0, 1});
        data.uv0 = {{0, 0}, uv_of_xy[0], uv_of_xy[1]};

        const glm::mat2 xy_of_uv = glm::inverse(uv_of_xy);
        const Mesh mesh(data);
        RC_ASSERT(state_of(mesh).tangents.size() == std::size_t{3});
        for (const glm::vec4& tangent : state_of(mesh).tangents) {
            const glm::vec3 bitangent = glm::cross(glm::vec3(0, 0, 1), glm::vec3(tangent)) * tangent.w;
            RC_ASSERT(glm::distance(glm::vec3(tangent), glm::vec3(glm::normalize(xy_of_uv[0]), 0)) < 1e-5F);
            RC_ASSERT(glm::dot(glm::vec2(bitangent), xy_of_uv[1]) < 0);
        }
    });
}

TEST(Tangents, SplitTheVerticesOnAMirrorSeam) {
    const Mesh mesh({.positions = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}},
                     .indices = {0, 2, 1, 0, 1, 3},
                     .normals = std::vector<glm::vec3>(4, {0, 0, 1}),
                     .uv0 = {{0, 1}, {0, 0}, {1, 1}, {1, 1}}});
    const detail::MeshState& state = state_of(mesh);
    ASSERT_THAT(state.positions, SizeIs(6));
    for (const Triangle& corners : triangles_of(state)) {
        const float side =
            state.positions[corners[0]].x + state.positions[corners[1]].x + state.positions[corners[2]].x;
        for (const std::uint32_t vertex : corners) {
            EXPECT_EQ(state.tangents[vertex], glm::vec4(side, 0, 0, side));
        }
    }
}

TEST(Tangents, FollowASpheresParallels) {
    const Mesh mesh(shapes::sphere(1, 64));
    const detail::MeshState& state = state_of(mesh);
    for (std::size_t vertex = 0; vertex < state.positions.size(); ++vertex) {
        const glm::dvec3 east = glm::cross(glm::vec3(0, 1, 0), state.normals[vertex]);
        if (glm::length(east) > 0) {
            // Beside the seam a vertex has triangles on one side only, half a segment round.
            ASSERT_THAT(glm::dvec3(state.tangents[vertex]), is_near(glm::normalize(east), 1.01 * pi / 64));
        }
        ASSERT_EQ(state.tangents[vertex].w, 1);
    }
}

TEST(Tangents, LieInTheSurfaceWhereTheUvsGiveNoDirection) {
    MeshData data = shapes::box();
    std::ranges::fill(data.uv0, glm::vec2(0.5F));
    const Mesh mesh(data);
    ASSERT_THAT(state_of(mesh).tangents, SizeIs(24));
    for (std::size_t vertex = 0; vertex < 24; ++vertex) {
        const glm::vec3 tangent = state_of(mesh).tangents[vertex];
        EXPECT_FLOAT_EQ(glm::length(tangent), 1);
        EXPECT_EQ(glm::dot(tangent, state_of(mesh).normals[vertex]), 0);
    }
}

TEST(Tangents, NeedBothNormalsAndUvs) {
    MeshData data = shapes::plane();
    data.tangents.assign(4, {1, 0, 0, 1});
    data.normals.clear();
    EXPECT_THAT(state_of(Mesh(data)).tangents, IsEmpty());
}

bool is_closed(const MeshData& data) {
    return state_of(Mesh(data)).closed;
}

TEST(Closedness, HoldsForSolidsOfAnySizeAndPlace) {
    for (const MeshData& solid : {shapes::box(), shapes::sphere(), shapes::sphere(1, 3), shapes::cylinder()}) {
        EXPECT_TRUE(is_closed(solid));
        EXPECT_TRUE(is_closed(moved(solid, 1e-12F)));
        EXPECT_TRUE(is_closed(moved(solid, 1, glm::vec3(1000))));
    }
    EXPECT_TRUE(is_closed(joined(shapes::box(), moved(shapes::box(), 1, {3, 0, 0}))));
}

TEST(Closedness, FailsForHolesSheetsAndRooms) {
    MeshData holed = shapes::box();
    holed.indices.resize(holed.indices.size() - 3);
    EXPECT_FALSE(is_closed(holed));
    EXPECT_FALSE(is_closed(joined(shapes::plane(), reversed(shapes::plane()))));
    EXPECT_FALSE(is_closed(reversed(shapes::box())));
    EXPECT_FALSE(is_closed(joined(moved(shapes::box(), 9, {20, 0, 0}), reversed(shapes::box()))));
}

/// Also checks that the triangles wind the way that their normals point.
void expect_shape(const MeshData& data, const glm::dvec3& size, double area, double volume, double tolerance) {
    const Mesh mesh(data);
    const detail::MeshState& state = state_of(mesh);
    double area_sum = 0;
    double volume_sum = 0;
    for (const Triangle& corners : triangles_of(state)) {
        const glm::dvec3 normal = area_vector(state, corners);
        area_sum += glm::length(normal);
        volume_sum += glm::dot(normal, glm::dvec3(state.positions[corners[0]])) / 3;
        ASSERT_THAT(glm::normalize(normal), is_near(state.normals[corners[0]], 0.1));
    }
    EXPECT_NEAR(area_sum, area, tolerance * area);
    EXPECT_NEAR(volume_sum, volume, tolerance * volume);
    EXPECT_THAT(mesh.bounds().max, is_near(size / 2.0));
    EXPECT_THAT(mesh.bounds().min, is_near(-size / 2.0));
    EXPECT_EQ(triangles_of(state).size(), mesh.triangle_count());
}

TEST(Shapes, HaveTheirClosedFormAreasAndVolumes) {
    expect_shape(shapes::plane({2, 3}), {2, 0, 3}, 6, 0, 1e-9);
    expect_shape(shapes::box({1, 2, 3}), {1, 2, 3}, 22, 6, 1e-9);
    expect_shape(shapes::sphere(2, 128), {4, 4, 4}, 16 * pi, 32 * pi / 3, 2e-3);
    expect_shape(shapes::cylinder(2, 3, 128), {4, 3, 4}, 20 * pi, 12 * pi, 1e-3);
}

TEST(Shapes, RefuseImpossibleSizes) {
    EXPECT_THAT(error_of([] { return shapes::box({1, -1, 1}); }), HasSubstr("size.y: must be a length"));
    EXPECT_THAT(error_of([] { return shapes::sphere(std::nanf("")); }), HasSubstr("radius: must be a length"));
    EXPECT_EQ(error_of([] { return shapes::cylinder(1, 1, 2); }), "segments: must be from 3 to 8192, not 2");
}

} // namespace
} // namespace gloam::test
