#include <gloam/gloam.h>

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <cmath>
#include <initializer_list>

namespace gloam {
namespace {

MATCHER_P(is_close_to, expected, "") {
    *result_listener << "which is " << arg.x << ", " << arg.y << ", " << arg.z;
    return glm::distance(arg, expected) < 1e-6;
}

auto is_at(double x, double y, double z) {
    return is_close_to(glm::dvec3(x, y, z));
}

/// Its diagonal is 3 x `scale`.
Scene box_scene(float scale = 1) {
    Scene scene = Engine().create_scene();
    scene.add(MeshInstance{.mesh = Mesh(shapes::box(glm::vec3(2, 1, 2) * scale))});
    return scene;
}

const Camera in_front{.eye = {0, 0, 10}, .target = {0, 0, 9}, .lens = {.fov = 90}};

Frame holding(std::initializer_list<Button> buttons, double seconds = 1) {
    Frame frame{.seconds = seconds, .size = {800, 600}};
    for (const Button button : buttons) {
        frame.input.press(button);
    }
    return frame;
}

Frame dragging(Button button, glm::dvec2 pixels) {
    Frame frame = holding({button});
    frame.input.move_cursor(pixels);
    return frame;
}

Frame scrolling(double notches) {
    Frame frame = holding({});
    frame.input.add_scroll({0, notches});
    return frame;
}

FlyCamera flying_at_one_metre_a_second() {
    FlyCamera camera(box_scene(), in_front);
    camera.speed = 1;
    return camera;
}

TEST(FlyCamera, StartsAsTheScenesCameraAtASpeedThatFollowsItsScale) {
    for (const float scale : {1.0F / 1024, 1.0F, 4096.0F}) {
        const Scene scene = box_scene(scale);
        const FlyCamera camera{scene};
        EXPECT_EQ(camera.eye, scene.camera().eye);
        EXPECT_NEAR(camera.speed / scale, 3.0 / 8, 1e-6);
    }
}

TEST(FlyCamera, CanMoveInAnEmptyScene) {
    EXPECT_EQ(FlyCamera(Engine().create_scene()).speed, 2);
}

TEST(FlyCamera, EachKeyMovesItsWay) {
    const auto after = [](std::initializer_list<Button> buttons) {
        FlyCamera camera = flying_at_one_metre_a_second();
        camera.update(holding(buttons));
        EXPECT_THAT(camera.target - camera.eye, is_at(0, 0, -1));
        return camera.eye - in_front.eye;
    };
    EXPECT_THAT(after({Button::w}), is_at(0, 0, -1));
    EXPECT_THAT(after({Button::s}), is_at(0, 0, 1));
    EXPECT_THAT(after({Button::a}), is_at(-1, 0, 0));
    EXPECT_THAT(after({Button::d}), is_at(1, 0, 0));
    EXPECT_THAT(after({Button::q}), is_at(0, -1, 0));
    EXPECT_THAT(after({Button::e}), is_at(0, 1, 0));
    EXPECT_THAT(after({Button::w, Button::s}), is_at(0, 0, 0));
    EXPECT_THAT(after({Button::w, Button::left_shift}), is_at(0, 0, -4));
    EXPECT_NEAR(glm::length(after({Button::w, Button::d})), 1, 1e-9);
}

TEST(FlyCamera, CoversTheSameGroundAtAnyFrameRate) {
    for (const int rate : {30, 144}) {
        FlyCamera camera = flying_at_one_metre_a_second();
        for (int frame = 0; frame < rate; ++frame) {
            camera.update(holding({Button::w}, 1.0 / rate));
        }
        EXPECT_THAT(camera.eye, is_at(0, 0, 9));
    }
}

TEST(FlyCamera, DraggingRightLooksRight) {
    FlyCamera camera = flying_at_one_metre_a_second();
    camera.update(dragging(Button::mouse_right, {450, 0}));
    EXPECT_EQ(camera.eye, in_front.eye);
    EXPECT_THAT(camera.target - camera.eye, is_at(1, 0, 0));
}

TEST(FlyCamera, NeverTipsOverTheTop) {
    FlyCamera camera = flying_at_one_metre_a_second();
    camera.update(dragging(Button::mouse_left, {0, -5000}));
    EXPECT_GT(camera.target.y, 0.999);
    EXPECT_LT(camera.target.z, camera.eye.z);
}

TEST(FlyCamera, KeepsItsHeadingWhenItStartsStraightDown) {
    FlyCamera camera(box_scene(), {.eye = {0, 1, 0}, .target = {0, 0, 0}, .up = {1, 0, 0}});
    camera.update(dragging(Button::mouse_left, {0, -450}));
    EXPECT_THAT(camera.target - camera.eye, is_at(1, 0, 0));
    EXPECT_THAT(camera.up, is_at(0, 1, 0));
}

TEST(FlyCamera, MovesWhileLookingAlongItsUp) {
    FlyCamera camera(box_scene(), {.eye = {0, 1, 0}, .target = {0, 0, 0}});
    camera.update(holding({Button::d}));
    EXPECT_THAT(camera.eye, is_at(camera.speed, 1, 0));
}

TEST(FlyCamera, IsNotHurriedByGroundThatReachesTheHorizon) {
    Scene scene = Engine().create_scene();
    scene.add(MeshInstance{Mesh(shapes::plane({1e4, 1e4}))});
    EXPECT_EQ(FlyCamera(scene, {.eye = {0, 1.7, 0}}).speed, 5);
    EXPECT_EQ(FlyCamera(scene, {.eye = {0, 300, 0}}).speed, 300);
}

TEST(FlyCamera, TheWheelSetsASpeedThatStaysUsable) {
    FlyCamera camera = flying_at_one_metre_a_second();
    camera.update(scrolling(2));
    EXPECT_NEAR(camera.speed, 1.44, 1e-9);
    camera.update(scrolling(-1e5));
    EXPECT_GT(camera.speed, 0);
    camera.update(scrolling(1e5));
    EXPECT_TRUE(std::isfinite(camera.speed));
}

TEST(CameraControls, LeaveATiltedCameraAloneUntilItIsTurned) {
    const Camera tilted{.eye = {1, 2, 3}, .target = {0, 0, 0}, .up = {1, 1, 0}};
    FlyCamera fly(box_scene(), tilted);
    OrbitCamera orbit(box_scene(), tilted);
    fly.update(holding({}));
    orbit.update(holding({}));
    for (const Camera& camera : std::initializer_list<Camera>{fly, orbit}) {
        EXPECT_EQ(camera.eye, tilted.eye);
        EXPECT_THAT(camera.target, is_at(0, 0, 0));
        EXPECT_EQ(camera.up, tilted.up);
    }
}

TEST(OrbitCamera, CirclesTheScenesMiddle) {
    OrbitCamera camera(box_scene(), in_front);
    camera.update(dragging(Button::mouse_left, {225, 0}));
    EXPECT_THAT(camera.target, is_at(0, 0, 0));
    EXPECT_THAT(camera.eye, is_at(-10, 0, 0));
}

TEST(OrbitCamera, KeepsItsViewWhenTheSceneIsBehindIt) {
    const OrbitCamera camera(box_scene(), {.eye = {0, 0, 10}, .target = {0, 0, 11}});
    EXPECT_THAT(glm::normalize(camera.target - camera.eye), is_at(0, 0, 1));
}

TEST(OrbitCamera, PanningKeepsTheTargetsDepthUnderTheCursor) {
    // The picture is 20 m and 600 pixels high there.
    OrbitCamera camera(box_scene(), in_front);
    camera.update(dragging(Button::mouse_right, {30, 60}));
    EXPECT_THAT(camera.target, is_at(-1, 2, 0));
    EXPECT_THAT(camera.eye, is_at(-1, 2, 10));
}

TEST(OrbitCamera, ZoomsBetweenItsLimits) {
    OrbitCamera camera(box_scene(), in_front);
    camera.update(scrolling(-1));
    EXPECT_THAT(camera.eye, is_at(0, 0, 12));
    camera.update(scrolling(1e5));
    EXPECT_THAT(camera.eye, is_at(0, 0, camera.min_distance));
    EXPECT_GT(camera.min_distance, 0);
    camera.update(scrolling(-1e5));
    EXPECT_THAT(camera.eye, is_at(0, 0, camera.max_distance));
}

TEST(OrbitCamera, ZoomsAParallelViewByItsHeight) {
    OrbitCamera camera(box_scene(), in_front);
    camera.lens.orthographic_height = 6;
    camera.update(scrolling(1));
    EXPECT_FLOAT_EQ(*camera.lens.orthographic_height, 5);
    EXPECT_EQ(camera.eye, in_front.eye);
}

} // namespace
} // namespace gloam
