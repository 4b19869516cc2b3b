#include "scene/matchers.h"

#include <gloam/camera.h>
#include <gloam/geometry.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace gloam::test {
namespace {

std::array<glm::dvec4, 8> corners_of(const Bounds& box) {
    std::array<glm::dvec4, 8> corners{};
    for (unsigned index = 0; index < corners.size(); ++index) {
        corners[index] = {glm::mix(box.min, box.max, glm::bvec3(index & 1U, index & 2U, index & 4U)), 1};
    }
    return corners;
}

TEST(Transform, ScalesThenRotatesThenMoves) {
    // A quarter turn about Z, not of unit length.
    const Transform transform{.position = {1e9, 0, 0.001}, .rotation = {3, 0, 0, 3}, .scale = {2, 3, -4}};
    EXPECT_THAT(glm::dvec3(transform.matrix() * glm::dvec4(1)), is_near({1e9 - 3, 2, -3.999}, 1e-6));
}

TEST(Transform, LooksAtATargetAndStaysLevel) {
    const glm::dvec3 eye(1, 2, 3);
    for (const glm::dvec3& way : {glm::dvec3(3, -1, 2), {0, 0, 1}, {0, 5, 0}, {0, -5, 0}}) {
        const glm::dmat4 matrix = Transform::looking(eye, eye + way).matrix();
        EXPECT_THAT(glm::dvec3(matrix * glm::dvec4(0, 0, -glm::length(way), 1)), is_near(eye + way));
        EXPECT_NEAR(matrix[0].y, 0, 1e-6);
        EXPECT_GT(matrix[1].y, -1e-6);
    }
    EXPECT_THAT(error_of([&] { return Transform::looking(eye, eye); }), testing::HasSubstr("target"));
}

TEST(Bounds, StayEmptyUntilTheyIncludeAPoint) {
    Bounds bounds;
    bounds.include(Bounds());
    EXPECT_TRUE(bounds.transformed(glm::dmat4(1)).empty());
    bounds.include(glm::dvec3(1, 2, 3));
    EXPECT_FALSE(bounds.empty());
    bounds.include(Bounds{.min = {-1, 2, 4}, .max = {0, 2, 9}});
    EXPECT_EQ(bounds.center(), glm::dvec3(0, 2, 6));
    EXPECT_EQ(bounds.size(), glm::dvec3(2, 0, 6));
}

TEST(Bounds, TransformToTheBoxAroundTheirCorners) {
    const Bounds box{.min = {-1, 2, 3}, .max = {4, 5, 9}};
    const glm::dmat4 matrix = Transform{.position = {7, 8, 9}, .rotation = {1, 2, 3, 4}, .scale = {-1, 2, 3}}.matrix();
    Bounds expected;
    for (const glm::dvec4& corner : corners_of(box)) {
        expected.include(glm::dvec3(matrix * corner));
    }
    EXPECT_THAT(box.transformed(matrix).min, is_near(expected.min, 1e-12));
    EXPECT_THAT(box.transformed(matrix).max, is_near(expected.max, 1e-12));
}

/// How far the box reaches from the picture's middle, where 1 is the edge.
double framed_reach(const Bounds& box, double aspect) {
    const Camera camera = Camera::framing(box, aspect);
    const glm::dmat4 view = glm::lookAt(camera.eye, camera.target, camera.up);
    const double slope = std::tan(glm::radians(double{camera.lens.fov}) / 2);
    double reach = 0;
    for (const glm::dvec4& corner : corners_of(box)) {
        const glm::dvec4 seen = view * corner;
        EXPECT_GT(-seen.z, camera.lens.near_plane);
        reach = std::max(reach, std::max(std::abs(seen.x) / aspect, std::abs(seen.y)) / (-seen.z * slope));
    }
    return reach;
}

TEST(Framing, FillsThePictureAtAnyScaleAndShape) {
    for (const double scale : {1e-6, 1.0, 1e9}) {
        for (const glm::dvec3& size : {glm::dvec3(1), glm::dvec3(9, 0, 9), glm::dvec3(0, 5, 0), glm::dvec3(1, 1, 50)}) {
            for (const double aspect : {0.25, 1.0, 2.4}) {
                const Bounds box{.min = glm::dvec3(100 * scale), .max = (100.0 + size) * scale};
                EXPECT_NEAR(framed_reach(box, aspect), 0.95, 1e-6) << "scale " << scale << ", aspect " << aspect;
            }
        }
    }
}

TEST(Framing, StandsBackFromAPointOrFromNothing) {
    const Camera at_point = Camera::framing({.min = glm::dvec3(5), .max = glm::dvec3(5)});
    EXPECT_EQ(at_point.target, glm::dvec3(5));
    EXPECT_GT(glm::distance(at_point.eye, at_point.target), 1);
    EXPECT_THAT(Camera::framing({}).eye, is_near(at_point.eye - 5.0));
}

TEST(Framing, RefusesWhatHasNoPicture) {
    EXPECT_EQ(error_of([] { return Camera::framing({}, 0); }), "aspect: must be above 0, not 0");
    EXPECT_EQ(error_of([] { return Camera::framing({.min = glm::dvec3(0), .max = glm::dvec3(HUGE_VAL)}); }),
              "bounds: cannot frame a box that is not finite");
}

} // namespace
} // namespace gloam::test
