#include "render/stage.h"
#include "support/scratch_folder.h"

#include <fstream>

namespace gloam::test {
namespace {

/// Ten pixels to the metre.
class Motion : public Stage {
public:
    Motion() {
        camera.lens.orthographic_height = 4.9F;
        settings.debug.view = DebugView::motion;
        renderer.resize(size);
    }

    /// In the next frame, at the centre.
    glm::dvec3 pixels_moved() {
        scene.update(0.5);
        renderer.draw(scene, camera);
        return (glm::dvec3(renderer.picture().at(32, 24)) - 128.0) / 8.0;
    }
};

TEST_F(Motion, FollowsAnInstanceAndTheCameraAndThenStops) {
    Entity floor = add_floor({});
    EXPECT_EQ(pixels_moved(), glm::dvec3(0));
    floor.set_position({0.3, 0, -0.1});
    EXPECT_EQ(pixels_moved(), glm::dvec3(3, -1, 0));
    camera.eye.x = camera.target.x = 0.2;
    EXPECT_EQ(pixels_moved(), glm::dvec3(-2, 0, 0));
    EXPECT_EQ(pixels_moved(), glm::dvec3(0));
}

TEST_F(Motion, TheSkyTurnsButDoesNotPass) {
    camera = {};
    pixels_moved();
    camera = {.eye = {5, 0, 0}, .target = {5, 0, -1}};
    EXPECT_EQ(pixels_moved(), glm::dvec3(0));
    camera.target.x += 0.1;
    EXPECT_THAT(pixels_moved(), is_near({-0.1 * 24.5 * std::numbers::sqrt3, 0, 0}, 0.1));
}

TEST_F(Motion, FollowsAPose) {
    MeshData mesh = shapes::plane({20, 20});
    mesh.morph_targets = {{.positions = std::vector(mesh.positions.size(), glm::vec3(1, 0, 0))}};
    MeshInstance instance{Mesh(mesh)};
    Entity floor = scene.add(instance);
    pixels_moved();
    for (float weight = 0; const float step : {0.2F, 0.5F, -0.1F}) {
        instance.morph_weights = {weight += step};
        floor.set(instance);
        EXPECT_THAT(pixels_moved(), is_near({10 * step, 0, 0}, 0.01));
    }
    EXPECT_EQ(pixels_moved(), glm::dvec3(0));
}

TEST_F(Motion, FollowsAMaterialsVertexFunction) {
    const ScratchFolder folder;
    std::ofstream(folder.path() / "belt.material") << "option reach = 9;\n"
                                                      "void vertex(inout Vertex v) { v.position.z += time; }\n"
                                                      "void surface(Point p, inout Surface s) {}\n";
    add_floor(Material({.shader = engine().load_shader(folder.path() / "belt.material")}));
    pixels_moved();
    EXPECT_EQ(pixels_moved(), glm::dvec3(0, 5, 0));
}

} // namespace
} // namespace gloam::test
