#include "scene/closedness.h"
#include "scene/matchers.h"
#include "scene/subdivision.h"
#include "scene/triangles.h"
#include "scene/vertices.h"

#include <gloam/shapes.h>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <set>

namespace gloam::test {
namespace {

using detail::MeshState;
using testing::ElementsAre;
using testing::SizeIs;

constexpr float tau = 2 * std::numbers::pi_v<float>;

/// Of `side` by `side` squares. `place` takes 0..1 on both axes.
MeshData grid(std::uint32_t side, const std::function<glm::vec3(glm::vec2)>& place) {
    MeshData mesh;
    for (std::uint32_t y = 0; y <= side; ++y) {
        for (std::uint32_t x = 0; x <= side; ++x) {
            const std::uint32_t at = (y * (side + 1)) + x;
            mesh.positions.push_back(place(glm::vec2(x, y) / static_cast<float>(side)));
            if (x < side && y < side) {
                mesh.indices.insert(mesh.indices.end(), {at, at + 1, at + side + 2, at, at + side + 2, at + side + 1});
            }
        }
    }
    return mesh;
}

MeshData sheet() {
    return grid(16, [](glm::vec2 at) { return glm::vec3(at, 0); });
}

glm::vec2 around(float turns) {
    return {std::cos(tau * std::fmod(turns, 1.0F)), std::sin(tau * std::fmod(turns, 1.0F))};
}

MeshData torus() {
    return grid(16, [](glm::vec2 at) { return glm::vec3(around(at.x) * (2 + around(at.y).x), around(at.y).y); });
}

MeshData terrain() {
    return grid(16, [](glm::vec2 at) {
        const float noise = std::sin(1e4F * at.x * (at.y + 0.3F));
        return glm::vec3(at, (0.1F * std::sin(7 * at.x) * at.y) + (0.01F * noise));
    });
}

MeshData scattered(const MeshData& part, int count) {
    MeshData mesh;
    for (int copy = 0; copy < count; ++copy) {
        for (const std::uint32_t index : part.indices) {
            mesh.indices.push_back(index + static_cast<std::uint32_t>(mesh.positions.size()));
        }
        const glm::vec3 place = glm::sin(glm::vec3(1, 2.3F, 3.7F) * static_cast<float>(copy + 1));
        for (const glm::vec3& position : part.positions) {
            mesh.positions.push_back(place + (glm::quat(place * 3.0F) * position));
        }
    }
    return mesh;
}

MeshData leaves() {
    return scattered(grid(4, [](glm::vec2 at) { return glm::vec3(at, at.x * at.x * at.y) * 0.1F; }), 16);
}

std::vector<Triangle> level_of(const Mesh& mesh, std::size_t level) {
    return triangles_of(state_of(mesh), level);
}

template <class Value>
Value blend(const std::vector<Value>& values, const Triangle& corners, const glm::vec3& shares) {
    return (values[corners[0]] * shares.x) + (values[corners[1]] * shares.y) + (values[corners[2]] * shares.z);
}

/// The point's shares of the corners, if it is moved straight onto the triangle's plane.
glm::vec3 shares_of(const std::vector<glm::vec3>& positions, const Triangle& corners, const glm::vec3& point) {
    const glm::vec3 a = positions[corners[0]] - point;
    const glm::vec3 b = positions[corners[1]] - point;
    const glm::vec3 c = positions[corners[2]] - point;
    const glm::vec3 normal = glm::cross(b - a, c - a);
    return normal * glm::mat3(glm::cross(b, c), glm::cross(c, a), glm::cross(a, b)) / glm::dot(normal, normal);
}

bool is_inside(const glm::vec3& shares) {
    return shares.x >= -1e-6F && shares.y >= -1e-6F && shares.z >= -1e-6F;
}

float distance_to(const std::vector<glm::vec3>& positions, const Triangle& corners, const glm::vec3& point) {
    if (const glm::vec3 shares = shares_of(positions, corners, point); is_inside(shares)) {
        return glm::distance(blend(positions, corners, shares), point);
    }
    float nearest = std::numeric_limits<float>::max();
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const glm::vec3 from = positions[corners[edge]];
        const glm::vec3 along = positions[corners[(edge + 1) % 3]] - from;
        const float share = std::clamp(glm::dot(point - from, along) / glm::dot(along, along), 0.0F, 1.0F);
        nearest = std::min(nearest, glm::distance(from + (along * share), point));
    }
    return nearest;
}

/// By brute force, from each triangle's first corner and from a point that the simplifier does not sample.
float two_sided_distance(const std::vector<glm::vec3>& positions, const std::vector<Triangle>& one,
                         const std::vector<Triangle>& other) {
    float farthest = 0;
    for (const auto& [from, to] : {std::tie(one, other), std::tie(other, one)}) {
        std::size_t last = 0;
        for (std::size_t sample = 0; sample < 2 * from.size(); ++sample) {
            const glm::vec3 shares = sample % 2 == 0 ? glm::vec3(1, 0, 0) : glm::vec3(0.5F, 0.4F, 0.1F);
            const glm::vec3 point = blend(positions, from[sample / 2], shares);
            float nearest = distance_to(positions, to[last], point);
            for (std::size_t tried = 1; tried < to.size() && nearest > farthest; ++tried) {
                last = (last + 1) % to.size();
                nearest = std::min(nearest, distance_to(positions, to[last], point));
            }
            farthest = std::max(farthest, nearest);
        }
    }
    return farthest;
}

/// For a mesh in the XY plane: the most that a level changes `values` at any vertex.
template <class Value>
float largest_change(const Mesh& mesh, std::size_t level, const std::vector<Value>& values) {
    const std::vector<glm::vec3>& positions = state_of(mesh).positions;
    const std::vector<Triangle> triangles = level_of(mesh, level);
    float largest = 0;
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        for (const Triangle& corners : triangles) {
            if (const glm::vec3 shares = shares_of(positions, corners, positions[vertex]); is_inside(shares)) {
                largest = std::max(largest, glm::distance(blend(values, corners, shares), values[vertex]));
                break;
            }
        }
    }
    return largest;
}

float ripple(const glm::vec3& position) {
    return std::sin(9 * position.x) * std::sin(11 * position.y);
}

TEST(Levels, HalveDownToAFewDozenTrianglesAndStayClosed) {
    const Mesh mesh(shapes::sphere(1, 48));
    const MeshState& state = state_of(mesh);
    const std::vector<std::size_t> counts = mesh.level_triangle_counts();
    EXPECT_LT(counts.back(), 100);
    EXPECT_TRUE(state.closed);
    for (std::size_t level = 1; level < counts.size(); ++level) {
        EXPECT_NEAR(static_cast<double>(counts[level]) / static_cast<double>(counts[level - 1]), 0.55, 0.1);
        EXPECT_GT(state.levels[level].error, state.levels[level - 1].error);
        MeshData data{.positions = state.positions};
        for (const Triangle& corners : level_of(mesh, level)) {
            data.indices.insert(data.indices.end(), corners.begin(), corners.end());
        }
        EXPECT_THAT(data.indices, SizeIs(3 * counts[level]));
        EXPECT_TRUE(detail::is_closed(data));
    }
    EXPECT_EQ(state_of(Mesh(shapes::sphere(1, 48))).meshlet_vertices, state.meshlet_vertices);
    EXPECT_THAT(Mesh(shapes::box()).level_triangle_counts(), ElementsAre(12));
    EXPECT_THAT(Mesh().level_triangle_counts(), SizeIs(0));
}

TEST(Levels, ErrorIsCloseAboveTheDistanceBetweenTheSurfaces) {
    for (const MeshData& data :
         {scattered(shapes::sphere(1, 24), 1), torus(), terrain(), leaves(), scattered(shapes::sphere(0.05F, 8), 10)}) {
        const Mesh mesh(data);
        const MeshState& state = state_of(mesh);
        ASSERT_GT(state.levels.size(), 1);
        for (std::size_t level = 1; level < state.levels.size(); ++level) {
            const float distance = two_sided_distance(state.positions, level_of(mesh, 0), level_of(mesh, level));
            EXPECT_GT(state.levels[level].error, 0.8F * distance);
            EXPECT_LT(state.levels[level].error, 3 * distance);
        }
    }
}

TEST(Levels, ErrorFollowsTheScaleOfTheMesh) {
    const std::vector<detail::LevelRange> unit = state_of(Mesh(terrain())).levels;
    for (const float scale : {1e-6F, 1e6F}) {
        MeshData data = terrain();
        for (glm::vec3& position : data.positions) {
            position = (position + 100.0F) * scale;
        }
        const Mesh mesh(data);
        ASSERT_THAT(state_of(mesh).levels, SizeIs(unit.size()));
        EXPECT_NEAR(state_of(mesh).levels.back().error / scale / unit.back().error, 1, 0.25);
    }
}

TEST(Levels, OfAPlainSheetAreFreeAndKeepItsWholeBorder) {
    const Mesh mesh(sheet());
    const MeshState& state = state_of(mesh);
    EXPECT_LT(state.levels.back().error, 1e-4);
    EXPECT_LT(mesh.level_triangle_counts().back(), 80);
    std::set<std::uint32_t> border;
    for (const Triangle& corners : level_of(mesh, state.levels.size() - 1)) {
        std::ranges::copy_if(corners, std::inserter(border, border.end()), [&](std::uint32_t vertex) {
            return std::fmod(state.positions[vertex].x, 1.0F) == 0 || std::fmod(state.positions[vertex].y, 1.0F) == 0;
        });
    }
    EXPECT_THAT(border, SizeIs(4 * 16));
}

TEST(Levels, CountHowFarTheTextureSlides) {
    for (const auto uvs : {&MeshData::uv0, &MeshData::uv1}) {
        constexpr float repeats = 50;
        MeshData data = sheet();
        for (const glm::vec3& position : data.positions) {
            (data.*uvs).push_back((glm::vec2(position) + (0.01F * ripple(position))) * repeats);
        }
        const Mesh mesh(data);
        const MeshState& state = state_of(mesh);
        ASSERT_GT(state.levels.size(), 2);
        for (std::size_t level = 1; level < state.levels.size(); ++level) {
            const float slide = largest_change(mesh, level, state.uv0.empty() ? state.uv1 : state.uv0) / repeats;
            EXPECT_GT(state.levels[level].error, 0.7F * slide);
            EXPECT_LT(state.levels[level].error, 4 * slide);
        }
    }
}

TEST(Levels, CountPaintedColoursAndBentNormals) {
    MeshData painted = sheet();
    MeshData bent = sheet();
    for (const glm::vec3& position : painted.positions) {
        painted.colors.emplace_back(0.5F + (0.5F * ripple(position)), 0, 0, 1);
        bent.normals.emplace_back(ripple(position), 0, 1);
    }
    const Mesh colors(painted);
    const Mesh normals(bent);
    constexpr float square = 1.0F / 16;
    for (const std::size_t level : {1U, 2U}) {
        EXPECT_GT(state_of(colors).levels.at(level).error,
                  largest_change(colors, level, state_of(colors).colors) * square);
        EXPECT_GT(state_of(normals).levels.at(level).error,
                  largest_change(normals, level, state_of(normals).normals) * square / 4);
    }
}

/// Gives each triangle its own vertices, and each of those what `describe(mesh, first_corner, position)` adds.
template <class Describe>
MeshData split(const MeshData& whole, const Describe& describe) {
    MeshData mesh;
    for (std::size_t corner = 0; corner < whole.indices.size(); ++corner) {
        mesh.positions.push_back(whole.positions[whole.indices[corner]]);
        describe(mesh, corner - (corner % 3), mesh.positions.back());
    }
    return mesh;
}

TEST(Levels, KeepEachTriangleOnItsSideOfASeam) {
    const MeshData whole = terrain();
    const Mesh mesh(split(whole, [&](MeshData& data, std::size_t first_corner, const glm::vec3& position) {
        const bool is_left = whole.positions[whole.indices[first_corner]].x < 0.5F;
        data.uv0.emplace_back(position.x + (is_left ? 0.0F : 1.0F), position.y);
    }));
    const MeshState& state = state_of(mesh);
    ASSERT_GT(state.levels.size(), 2);
    for (const Triangle& corners : level_of(mesh, state.levels.size() - 1)) {
        EXPECT_EQ(std::ranges::count_if(corners, [&](std::uint32_t vertex) { return state.uv0[vertex].x < 1; }) % 3, 0);
    }
}

TEST(Levels, SimplifyFacets) {
    const MeshData whole = torus();
    const Mesh mesh(split(whole, [&](MeshData& data, std::size_t first_corner, const glm::vec3&) {
        data.normals.emplace_back(detail::area_normal(whole, first_corner));
    }));
    EXPECT_LT(mesh.level_triangle_counts().back(), 130);
}

TEST(Levels, KeepCreasesSharp) {
    const MeshData whole = grid(16, [](glm::vec2 at) { return glm::vec3(at, std::abs(at.x - 0.5F)); });
    const Mesh mesh(split(whole, [&](MeshData& data, std::size_t first_corner, const glm::vec3&) {
        data.normals.emplace_back(detail::area_normal(whole, first_corner));
    }));
    const MeshState& state = state_of(mesh);
    for (const Triangle& corners : level_of(mesh, 2)) {
        for (const std::uint32_t vertex : corners) {
            EXPECT_THAT(glm::cross(area_vector(state, corners), glm::dvec3(state.normals[vertex])), is_near({0, 0, 0}));
        }
    }
}

TEST(Levels, NeverThinOutACloudOfParts) {
    const Mesh mesh(scattered(shapes::box(glm::vec3(0.01F)), 200));
    const auto area = [&](std::size_t level) {
        double sum = 0;
        for (const Triangle& corners : level_of(mesh, level)) {
            sum += glm::length(area_vector(state_of(mesh), corners));
        }
        return sum;
    };
    EXPECT_GT(area(state_of(mesh).levels.size() - 1), 0.69 * area(0));
}

TEST(Levels, OfAStraightLimbStillBend) {
    for (const float blend_length : {0.5F, 4.0F}) {
        MeshData data = grid(16, [](glm::vec2 at) { return glm::vec3(around(at.x) * 0.2F, (4 * at.y) - 2); });
        JointWeights& set = data.joint_weights.emplace_back();
        for (const glm::vec3& position : data.positions) {
            const float upper = std::clamp(0.5F + (position.z / blend_length), 0.0F, 1.0F);
            set.joints.emplace_back(0, 1, 0, 0);
            set.weights.emplace_back(1 - upper, upper, 0, 0);
        }
        const Mesh mesh(data);
        const MeshState& state = state_of(mesh);
        std::vector<glm::vec3> bent = state.positions;
        for (std::size_t vertex = 0; vertex < bent.size(); ++vertex) {
            bent[vertex] = glm::mix(bent[vertex], glm::angleAxis(1.0F, glm::vec3(1, 0, 0)) * bent[vertex],
                                    state.joint_weights[0].weights[vertex].y);
        }
        ASSERT_GT(state.levels.size(), 2);
        EXPECT_LT(two_sided_distance(bent, level_of(mesh, 0), level_of(mesh, 1)), 0.05F);
        for (std::size_t level = 1; level < state.levels.size(); ++level) {
            EXPECT_GT(state.levels[level].error,
                      0.7F * two_sided_distance(bent, level_of(mesh, 0), level_of(mesh, level)));
        }
    }
}

TEST(Levels, CountMorphTargetsEvenIfTheyCancel) {
    MeshData data = sheet();
    data.morph_targets.resize(2);
    for (const glm::vec3& position : data.positions) {
        data.morph_targets[0].positions.emplace_back(0, 0, 0.05F * ripple(position));
        data.morph_targets[1].positions.emplace_back(0, 0, -0.05F * ripple(position));
    }
    const Mesh mesh(data);
    const MeshState& state = state_of(mesh);
    ASSERT_GT(state.levels.size(), 2);
    for (std::size_t level = 1; level < state.levels.size(); ++level) {
        EXPECT_GT(state.levels[level].error, 0.7F * largest_change(mesh, level, state.morph_targets[0].positions));
    }
}

TEST(GivenLevels, AreDrawnAsGivenAndShareTheBounds) {
    const Mesh mesh(shapes::sphere(1, 16), {{shapes::box(glm::vec3(4)), 10}, {shapes::plane(), 30}});
    const MeshState& state = state_of(mesh);
    EXPECT_THAT(mesh.level_triangle_counts(), ElementsAre(level_of(Mesh(shapes::sphere(1, 16)), 0).size(), 12, 2));
    EXPECT_EQ(state.levels[2].distance, 30);
    EXPECT_EQ(state.levels[2].error, 0);
    EXPECT_EQ(mesh.bounds().max, glm::dvec3(2));
    EXPECT_THAT(state.tangents, SizeIs(state.positions.size()));
    for (const Triangle& corners : level_of(mesh, 2)) {
        EXPECT_THAT(area_vector(state, corners), is_near({0, 0.5, 0}));
        EXPECT_THAT(state.normals[corners[0]], is_near({0, 1, 0}));
    }
    EXPECT_FALSE(state.closed);
    EXPECT_TRUE(state_of(Mesh(shapes::sphere(), {{shapes::box(), 10}})).closed);
    EXPECT_THAT(Mesh(shapes::sphere(), {}).level_triangle_counts(), SizeIs(1));
    EXPECT_EQ(detail::subdivided(mesh, 10).triangle_count(), mesh.level_triangle_counts()[0]);
}

TEST(GivenLevels, MayUseMoreJoints) {
    const auto on_joint = [](int joint) {
        MeshData data = shapes::plane();
        data.joint_weights = {{std::vector(4, glm::u16vec4(joint)), std::vector(4, glm::vec4(1))}};
        return data;
    };
    const Mesh mesh(on_joint(0), {{on_joint(2), 1}});
    EXPECT_EQ(state_of(mesh).joint_count, 3);
    EXPECT_EQ(state_of(mesh).joint_bounds[2].max, mesh.bounds().max);
}

TEST(GivenLevels, NameTheLevelAtFault) {
    const auto error = [](const MeshData& second, float distance) {
        return error_of([&] { return Mesh(sheet(), {{sheet(), 5}, {second, distance}}); });
    };
    EXPECT_EQ(error(sheet(), 5), "levels[1]: distance: must be finite and more than 5, but is 5");
    EXPECT_EQ(error(sheet(), std::nanf("")), "levels[1]: distance: must be finite and more than 5, but is nan");
    EXPECT_EQ(error_of([] { return Mesh(sheet(), {{sheet()}}); }),
              "levels[0]: distance: must be finite and more than 0, but is 0");
    EXPECT_EQ(error({}, 6), "levels[1]: positions: a mesh needs at least one triangle");
    EXPECT_EQ(error({.positions = std::vector(3, glm::vec3(0))}, 6), "levels[1]: none of its triangles has an area");
    EXPECT_EQ(error(shapes::box(), 6), "levels[1]: has positions, normals, uv0; but the full mesh has positions");
    MeshData morphing = sheet();
    morphing.morph_targets.resize(1);
    EXPECT_EQ(error(morphing, 6), "levels[1]: morph_targets: there are 1, but the full mesh has 0");
}

} // namespace
} // namespace gloam::test
