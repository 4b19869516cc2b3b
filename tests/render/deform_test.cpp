// Skinning and morphing on the GPU.

#include "render/stage.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <cstdint>

namespace gloam::test {
namespace {

/// Every vertex follows joint 0 alone.
MeshData rigidly_skinned(MeshData mesh) {
    const std::size_t count = mesh.positions.size();
    mesh.joint_weights = {{std::vector(count, glm::u16vec4(0)), std::vector(count, glm::vec4(1, 0, 0, 0))}};
    return mesh;
}

class Deform : public Stage {
public:
    Deform() {
        size = {120, 90};
        settings.lights.ambient = glm::vec3(0.1F);
        scene.add(Sun{.direction = {1, -2, 0.5}, .lux = 3});
        add_floor(lambertian(glm::vec3(0.5F)), 8).set_position({0, -1.5, 0});
    }

    /// Compares the picture with that of a mesh which the CPU has posed.
    void expect_like(Entity posed, const MeshData& reference, const Transform& place = {}) {
        const HdrImage image = luminance();
        const MeshInstance instance = *posed.get<MeshInstance>();
        posed.remove<MeshInstance>();
        const HdrImage without = luminance();
        Entity stand_in = add(reference, instance.material, place);
        EXPECT_GE(agreement(image, luminance(), 0.03F), 0.99);
        EXPECT_LT(agreement(image, without, 0.03F), 0.97) << "it must show";
        stand_in.destroy();
        posed.set(instance);
    }
};

TEST_F(Deform, MorphsAndThenSkinsWithEightOfAThousandJoints) {
    Random random;
    Skin skin;
    for (int joint = 0; joint < 1024; ++joint) {
        skin.joints.push_back(scene.add({.position = random.in_cube(-0.5F, 0.5F),
                                         .rotation = glm::angleAxis(random.between(-1, 1), glm::vec3(0, 0, 1))}));
        skin.inverse_bind_matrices.emplace_back(Transform{.position = random.in_cube(-0.2F, 0.2F)}.matrix());
    }
    MeshData mesh = shapes::sphere(1, 32);
    MeshData reference = mesh;
    mesh.joint_weights.resize(2);
    mesh.morph_targets.resize(3);
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const glm::vec3 rest = mesh.positions[vertex];
        mesh.morph_targets[0].positions.emplace_back(9);
        mesh.morph_targets[2].positions.emplace_back(rest.x, 0, 0);
        mesh.morph_targets[2].normals.emplace_back(0, 0.4F, 0);
        glm::mat4 blend(0);
        for (int set = 0; set < 2; ++set) {
            const glm::u16vec4 joints = glm::ivec4(1, 300, 700, 1022) + set;
            const glm::vec4 weights = (set == 0 ? 1.0F + glm::vec4(rest, 0) : 1.0F - glm::vec4(rest, 0)) / 8.0F;
            mesh.joint_weights.at(static_cast<std::size_t>(set)).joints.push_back(joints);
            mesh.joint_weights.at(static_cast<std::size_t>(set)).weights.push_back(weights);
            for (int place = 0; place < 4; ++place) {
                blend += glm::mat4(skin.joints[joints[place]].world_matrix()) *
                         skin.inverse_bind_matrices[joints[place]] * weights[place];
            }
        }
        reference.positions[vertex] = blend * glm::vec4(rest + glm::vec3(0.5F * rest.x, 0, 0), 1);
        reference.normals[vertex] =
            glm::transpose(glm::inverse(glm::mat3(blend))) * (mesh.normals[vertex] + glm::vec3(0, 0.2F, 0));
    }
    Entity body = scene.add(MeshInstance{.mesh = Mesh(mesh), .morph_weights = {0, 0, 0.5F}}, {.position = {50, 0, 0}});
    body.set(skin);
    expect_like(body, reference);
}

TEST_F(Deform, AJointCarriesAMeshIntoViewWithItsShadow) {
    MeshData far_box = shapes::box();
    for (glm::vec3& position : far_box.positions) {
        position.x += 100;
    }
    Entity joint = scene.add();
    Entity body = add(rigidly_skinned(far_box), {});
    body.set(Skin{{joint}, {glm::mat4(1)}});
    luminance();
    for (const RasterMode mode : {RasterMode::hardware, RasterMode::compute}) {
        settings.raster.mode = mode;
        const Transform place{.position = {mode == RasterMode::compute ? -100 : -101, 0, 0}};
        joint.set_transform(place);
        expect_like(body, far_box, place);
    }
}

TEST_F(Deform, AMirroredSkinKeepsItsFrontFacesAndNormalMap) {
    const Transform mirrored{.rotation = glm::angleAxis(0.5F, glm::vec3(1, 0, 0)), .scale = {-1, 1, 1}};
    Entity body =
        add(rigidly_skinned(shapes::sphere(1)), Material({.normal_map = {texture_of(1, {{204, 166, 222, 255}})}}));
    body.set(Skin{{scene.add(mirrored)}, {glm::mat4(1)}});
    expect_like(body, shapes::sphere(1), mirrored);
}

TEST_F(Deform, InstancesOfOneMeshHavePosesOfTheirOwnAndKeepThem) {
    MeshData mesh = shapes::sphere();
    mesh.morph_targets = {{.positions = mesh.positions}};
    const Mesh shared(mesh);
    const Entity large = scene.add(MeshInstance{.mesh = shared, .morph_weights = {1}}, {.position = {-1, 0, 0}});
    scene.add(MeshInstance{.mesh = shared, .morph_weights = {-0.5F}}, {.position = {1, 0, 0}});

    camera.lens.fov = 0;
    error_of([this] { luminance(); }); // a frame that is abandoned must not lose the poses
    camera.lens.fov = 60;
    const HdrImage first = luminance();
    EXPECT_TRUE(first == luminance());
    EXPECT_THAT(renderer.stats().passes, testing::Each(testing::Field(&PassTime::name, testing::Ne("deform"))));
    expect_like(large, shapes::sphere(1), {.position = {-1, 0, 0}});
}

} // namespace
} // namespace gloam::test
