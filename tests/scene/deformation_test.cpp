#include "scene/matchers.h"
#include "scene/triangles.h"
#include "scene/world.h"

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include <limits>
#include <random>

namespace gloam::test {
namespace {

using detail::EntityId;
using detail::MeshState;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

JointWeights all_on(std::uint16_t joint, std::size_t vertices = 3) {
    return {std::vector(vertices, glm::u16vec4(joint, 0, 0, 0)), std::vector(vertices, glm::vec4(1, 0, 0, 0))};
}

MeshData triangle(std::vector<JointWeights> weights = {}, std::vector<MorphTarget> targets = {}) {
    return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
            .joint_weights = std::move(weights),
            .morph_targets = std::move(targets)};
}

TEST(DeformingMesh, WeightsAreScaledAcrossSetsAndUnusedJointsDoNotCount) {
    JointWeights first{std::vector(3, glm::u16vec4(1, 900, 0, 0)), std::vector(3, glm::vec4(3, 0, 0, 0))};
    const Mesh mesh(triangle({first, {}, all_on(4)}));
    const MeshState& state = state_of(mesh);
    EXPECT_EQ(state.joint_count, 5);
    ASSERT_EQ(state.joint_weights.size(), 2);
    EXPECT_EQ(state.joint_weights[0].joints[0], glm::u16vec4(1, 0, 0, 0));
    EXPECT_EQ(state.joint_weights[0].weights[0].x, 0.75F);
    EXPECT_EQ(state.joint_weights[1].weights[0].x, 0.25F);

    first.weights.assign(3, glm::vec4(0));
    EXPECT_EQ(state_of(Mesh(triangle({first}))).joint_weights[0].weights[0], glm::vec4(1, 0, 0, 0));
}

TEST(DeformingMesh, RefusesBadArrays) {
    const auto error = [](const MeshData& data) { return error_of([&] { return Mesh(data); }); };
    JointWeights negative = all_on(0);
    negative.weights[1].z = -1;
    EXPECT_THAT(error(triangle({negative})), HasSubstr("joint_weights[0].weights[1]: is negative"));
    EXPECT_THAT(error(triangle({all_on(0, 2)})), HasSubstr("joint_weights[0].joints: there are 2"));
    EXPECT_THAT(error(triangle({{.joints = all_on(0).joints}})), HasSubstr("3 joints for 0 weights"));
    EXPECT_THAT(error(triangle({}, {{}, {.normals = std::vector(3, glm::vec3(not_a_number))}})),
                HasSubstr("morph_targets[1].normals[0]: is NaN"));
}

TEST(DeformingMesh, VerticesThatAnyOfManyTargetsPartsStayApart) {
    for (const std::size_t parting : {0, 14, 39}) {
        MeshData data{.positions = std::vector(6, glm::vec3(0)),
                      .morph_targets = std::vector(40, MorphTarget{"still", std::vector(6, glm::vec3(0))})};
        data.morph_targets[parting] = {"open", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {0, 0, 0}, {0, 1, 0}}};
        const Mesh mesh(data);
        EXPECT_EQ(state_of(mesh).positions.size(), 3);
        EXPECT_EQ(triangles_of(state_of(mesh)).size(), 1);
        EXPECT_EQ(mesh.morph_target_names().at(parting), "open");
    }
}

TEST(DeformingMesh, EachVertexKeepsItsValuesWhenSplitAndReordered) {
    // The UVs are mirrored about the shared edge.
    MeshData data{.positions = {{3, 0, 0}, {2, 1, 0}, {2, 0, 0}, {1, 0, 0}},
                  .indices = {2, 0, 1, 3, 2, 1},
                  .normals = std::vector(4, glm::vec3(0, 0, 1)),
                  .uv0 = {{1, 1}, {0, 0}, {0, 1}, {1, 1}},
                  .joint_weights = {all_on(0, 4)}};
    data.morph_targets = {{.positions = data.positions, .normals = data.positions}};
    for (std::size_t vertex = 0; vertex < 4; ++vertex) {
        data.joint_weights[0].joints[vertex].x = static_cast<std::uint16_t>(data.positions[vertex].x);
    }
    const Mesh mesh(data);
    const MeshState& state = state_of(mesh);
    ASSERT_EQ(state.positions.size(), 6);
    EXPECT_EQ(state.morph_targets.at(0).positions, state.positions);
    EXPECT_EQ(state.morph_targets.at(0).normals, state.positions);
    for (std::size_t vertex = 0; vertex < 6; ++vertex) {
        EXPECT_EQ(state.joint_weights.at(0).joints.at(vertex).x, state.positions[vertex].x);
    }
}

TEST(DeformingMesh, IsNeverClosed) {
    MeshData data{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                  .indices = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}};
    EXPECT_TRUE(state_of(Mesh(data)).closed);
    data.joint_weights = {all_on(0, 4)};
    EXPECT_FALSE(state_of(Mesh(data)).closed);
}

class Posing : public testing::Test {
public:
    struct Report {
        glm::dmat4 matrix{0};
        std::optional<detail::Pose> pose;
    };

    /// What the renderer is told of the entity, if it has changed.
    std::optional<Report> take_report(EntityId id) {
        std::optional<Report> report;
        world.take_changes([&](const detail::EntityChange& change) {
            if (change.index == static_cast<std::uint32_t>(id) && change.matrix != nullptr) {
                report = {*change.matrix, change.pose != nullptr ? std::optional(*change.pose) : std::nullopt};
            }
        });
        return report;
    }

    void skin_to(EntityId id, const std::vector<EntityId>& joints) {
        world.set(id, MeshInstance{.mesh = Mesh(triangle({all_on(static_cast<std::uint16_t>(joints.size() - 1))}))});
        world.set_skin(id, {joints, std::vector(joints.size(), glm::mat4(1))});
    }

    detail::World world;
    EntityId body = world.create({.position = {0, 50, 0}});
    EntityId joint = world.create({});
};

TEST_F(Posing, AJointThatMovesChangesAllThatItSkins) {
    const EntityId hat = world.create({});
    skin_to(body, {joint});
    skin_to(hat, {joint});
    EXPECT_TRUE(take_report(body));
    EXPECT_FALSE(take_report(body));

    world.set_position(joint, {5, 0, 0});
    EXPECT_THAT(world.bounds().max, is_near({6, 1, 0}));
    EXPECT_EQ(take_report(hat).value().matrix[3].x, 5);

    const EntityId carrier = world.create({});
    world.set_parent(joint, carrier);
    world.destroy(hat);
    take_report(body);
    world.set_position(carrier, {10, 0, 0});
    EXPECT_EQ(take_report(body).value().matrix[3].x, 15);
    EXPECT_GE(world.loose_bounds().max.x, 16);
}

TEST_F(Posing, MorphsAloneKeepTheEntitysMatrixAndRestAtZero) {
    const Mesh mesh(triangle({}, {{.positions = {{0, 0, 1}, {0, 0, 0}, {0, 0, 0}}}}));
    world.set(body, MeshInstance{.mesh = mesh, .morph_weights = {-2, 7}});
    const Report report = take_report(body).value();
    EXPECT_EQ(report.matrix, world.world_matrix(body));
    EXPECT_THAT(report.pose.value().bounds.min, is_near({0, 0, -2}));
    EXPECT_THAT(world.find<MeshInstance>(body)->morph_weights, ElementsAre(-2));

    world.set_morph_weights(body, std::vector{0.0F});
    EXPECT_FALSE(take_report(body).value().pose);
    EXPECT_THAT(error_of([&] { world.set_morph_weights(body, std::vector{not_a_number}); }),
                HasSubstr("morph_weights[0]"));
}

TEST_F(Posing, AMirroredSkinHasAMirroredMatrix) {
    skin_to(body, {joint});
    world.set_transform(joint, {.position = {3, 0, 0}, .scale = {1, -1, 1}});
    const Report report = take_report(body).value();
    EXPECT_EQ(glm::determinant(report.matrix), -1);
    EXPECT_EQ(report.matrix * glm::dmat4(report.pose.value().joint_matrices.at(0)), world.world_matrix(joint));
}

TEST_F(Posing, DestroyingAJointRemovesTheSkin) {
    const EntityId other = world.create({});
    skin_to(body, {other, joint, joint});
    take_report(body);
    world.destroy(joint);
    const Report report = take_report(body).value();
    EXPECT_FALSE(report.pose);
    EXPECT_EQ(report.matrix[3].y, 50);
    EXPECT_EQ(world.find_skin(body), nullptr);

    world.set_position(other, {1, 0, 0});
    world.set_position(world.create({}), {1, 0, 0});
    EXPECT_FALSE(take_report(body));
}

TEST_F(Posing, RefusesASkinThatDoesNotFit) {
    skin_to(body, {joint, joint});
    const auto error = [&](const detail::SkinBinding& skin) { return error_of([&] { world.set_skin(body, skin); }); };
    EXPECT_THAT(error({{joint}, {glm::mat4(1)}}), HasSubstr("the skin has 1, but the mesh needs 2"));
    EXPECT_THAT(error({{joint, joint}, {glm::mat4(1)}}), HasSubstr("there are 1 for 2 joints"));
    EXPECT_THAT(error({{joint, joint}, {glm::mat4(1), glm::mat4(not_a_number)}}),
                HasSubstr("inverse_bind_matrices[1]"));
    EXPECT_THAT(error({}), HasSubstr("at least one"));
    EXPECT_THAT(error_of([&] { world.set(body, MeshInstance{.mesh = Mesh(triangle({all_on(2)}))}); }),
                HasSubstr("the skin has 2, but the mesh needs 3"));
    EXPECT_THAT(error_of([&] { world.set(body, PointLight{}); }), HasSubstr("both a skin and a light"));
    EXPECT_EQ(take_report(body).value().pose.value().joint_matrices.size(), 2);
}

/// A tree of joints far from the origin, which moves a cloud of morphed vertices.
class LargeRig : public Posing {
public:
    static constexpr std::size_t joint_count = 1500;
    static constexpr std::size_t vertex_count = 600;

    LargeRig() {
        world.set_position(joint, {6e6, 0, -4e6});
        for (std::size_t index = 0; index < joint_count; ++index) {
            const EntityId id = skin.joints.emplace_back(world.create({}));
            world.set_parent(id, index > 0 ? skin.joints[index / 4] : joint);
            skin.inverse_bind_matrices.emplace_back(any_transform().matrix());
        }
        MeshData data{.joint_weights = std::vector<JointWeights>(2), .morph_targets = std::vector<MorphTarget>(2)};
        for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
            data.positions.push_back(any_vector());
            for (std::size_t set = 0; set < 2; ++set) {
                data.joint_weights[set].joints.emplace_back(random() % joint_count, random() % joint_count, 0, 0);
                data.joint_weights[set].weights.emplace_back(glm::abs(any_vector()), 0);
                data.morph_targets[set].positions.push_back(any_vector());
            }
        }
        instance = {.mesh = Mesh(data), .morph_weights = {3, -2}};
        world.set(body, instance);
        world.set_skin(body, skin);
    }

    glm::vec3 any_vector() {
        std::uniform_real_distribution<float> any(-1, 1);
        return {any(random), any(random), any(random)};
    }

    Transform any_transform() {
        return {.position = any_vector(), .rotation = glm::quat(any_vector()), .scale = 1.0F + (any_vector() / 4.0F)};
    }

    [[nodiscard]] glm::dvec4 morphed(std::size_t vertex) const {
        const MeshState& state = state_of(instance.mesh);
        return {state.positions[vertex] + (instance.morph_weights[0] * state.morph_targets[0].positions[vertex]) +
                    (instance.morph_weights[1] * state.morph_targets[1].positions[vertex]),
                1};
    }

    /// `matrix_of(joint)` leads from the mesh's space.
    template <class MatrixOf>
    glm::dvec4 skinned(std::size_t vertex, const MatrixOf& matrix_of) const {
        glm::dvec4 sum(0);
        for (const JointWeights& set : state_of(instance.mesh).joint_weights) {
            for (int slot = 0; slot < 4; ++slot) {
                sum += matrix_of(set.joints[vertex][slot]) * morphed(vertex) * double{set.weights[vertex][slot]};
            }
        }
        return sum / sum.w;
    }

    std::mt19937 random{1}; // NOLINT(bugprone-random-generator-seed): every run must be the same.
    detail::SkinBinding skin;
    MeshInstance instance;
};

TEST_F(LargeRig, PosesMatchSkinningInDoublesAndTheirBoundsHoldIt) {
    for (int round = 0; round < 3; ++round) {
        for (const EntityId id : skin.joints) {
            world.set_transform(id, any_transform());
        }
        const Report report = take_report(body).value();
        const detail::Pose pose = report.pose.value();
        const Bounds bounds = world.bounds();
        EXPECT_LT(glm::length(bounds.size()), 200);
        for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
            const glm::dvec3 exact = skinned(vertex, [&](std::size_t index) {
                return world.world_matrix(skin.joints[index]) * glm::dmat4(skin.inverse_bind_matrices[index]);
            });
            const glm::dvec3 local =
                skinned(vertex, [&](std::size_t index) { return glm::dmat4(pose.joint_matrices.at(index)); });
            ASSERT_THAT(glm::dvec3(report.matrix * glm::dvec4(local, 1)), is_near(exact));
            ASSERT_THAT(glm::clamp(local, pose.bounds.min, pose.bounds.max), is_near(local));
            ASSERT_THAT(glm::clamp(exact, bounds.min, bounds.max), is_near(exact));
        }
    }
}

TEST_F(Posing, EachJointCarriesOnlyItsOwnVerticesAndTheirMorphs) {
    MeshData data = triangle({all_on(0)}, {{.positions = std::vector(3, glm::vec3(0, 0, 1))}});
    data.joint_weights[0].joints[1].x = 2;
    const EntityId unused = world.create({.position = {-90, 0, 0}});
    const EntityId tip = world.create({.position = {4, 0, 0}, .scale = glm::vec3(2)});
    world.set(body, MeshInstance{.mesh = Mesh(data), .morph_weights = {3}});
    world.set_skin(body, {{joint, unused, tip}, std::vector(3, glm::mat4(1))});
    EXPECT_THAT(world.bounds().min, is_near({0, 0, 3}));
    EXPECT_THAT(world.bounds().max, is_near({6, 1, 6}));
}

} // namespace
} // namespace gloam::test
