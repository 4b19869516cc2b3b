#include "animation/blend_space.h"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <numeric>
#include <random>

namespace gloam::test {
namespace {

using Places = std::vector<glm::vec2>;
using Weights = std::vector<float>;

struct Space {
    explicit Space(const Places& clips, BlendAxes axes = BlendAxes::plain) : count(clips.size()), space(clips, axes) {}

    [[nodiscard]] Weights at(float x, float y = 0) const {
        Weights weights(count);
        space.weigh({x, y}, weights);
        return weights;
    }

    std::size_t count;
    animation::BlendSpace space;
};

auto are(const Weights& expected, float tolerance = 1e-5F) {
    return testing::Pointwise(testing::FloatNear(tolerance), expected);
}

/// Idle, walk, run, two strafes and a slow walk backwards.
const Places gaits{{0, 0}, {0, 1.5}, {0, 6}, {90, 4}, {-90, 4}, {180, 1}};

TEST(BlendSpace, OfOneAxisBlendsNeighboursAndHoldsItsEnds) {
    const Space line({{4, 0}, {0, 0}, {1, 0}});
    EXPECT_THAT(line.at(0.25F), are({0, 0.75F, 0.25F}));
    EXPECT_THAT(line.at(3, 7), are({2 / 3.0F, 0, 1 / 3.0F}));
    EXPECT_THAT(line.at(-5), are({0, 1, 0}));
    EXPECT_THAT(line.at(1e6F), are({1, 0, 0}));
}

TEST(BlendSpace, TakesCollinearDuplicateAndLonePoints) {
    EXPECT_THAT(Space({{0, 0}, {2, 20}, {1, 10}}).at(1.5F, 15), are({0, 0.5F, 0.5F}));
    EXPECT_THAT(Space({{0, 0}, {1, 0}, {0, 1}, {1, 0}}).at(0.5F, 0.25F), are({0.25F, 0.25F, 0.25F, 0.25F}));
    EXPECT_THAT(Space({{3, 3}, {3, 3}}).at(0), are({0.5F, 0.5F}));
    EXPECT_THAT(Space({{3, 3}}).at(0), are({1}));
    EXPECT_THAT(Space({{0, 0}}, BlendAxes::direction_speed).at(170, 3), are({1}));
}

TEST(BlendSpace, TakesAPointOutsideToTheNearestOnTheHull) {
    const Space triangle({{0, 0}, {1, 0}, {0, 1}});
    EXPECT_THAT(triangle.at(1, 1), are({0, 0.5F, 0.5F}));
    EXPECT_THAT(triangle.at(0.25F, -9), are({0.75F, 0.25F, 0}));
    EXPECT_THAT(triangle.at(-1, -1), are({1, 0, 0}));
}

TEST(BlendSpace, JoinsTheDelaunayDiagonal) {
    // The long diagonal of this kite would give weight to its ends.
    const Weights middle = Space({{0, 0}, {1, 1}, {0.6, 0.4}, {0.4, 0.6}}).at(0.5F, 0.5F);
    EXPECT_THAT(middle, are({0, 0, 0.5F, 0.5F}));
}

TEST(BlendSpace, ItsWeightsGiveThePointBackAmongAnyPlacesOfAGrid) {
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): repeatable
    std::uniform_real_distribution<float> anywhere(0, 4);
    for (int round = 0; round < 40; ++round) {
        Places places{{0, 0}, {4, 0}, {0, 4}, {4, 4}};
        for (int extra = 0; extra < round; ++extra) {
            places.emplace_back(random() % 5, random() % 5);
        }
        const Space space(places);
        for (int trial = 0; trial < 20; ++trial) {
            const glm::vec2 point{anywhere(random), trial < 5 ? static_cast<float>(trial) : anywhere(random)};
            const Weights weights = space.at(point.x, point.y);
            ASSERT_THAT(weights, testing::Each(testing::Ge(0)));
            ASSERT_NEAR(std::reduce(weights.begin(), weights.end()), 1, 1e-5);
            const glm::vec2 back = std::inner_product(weights.begin(), weights.end(), places.begin(), glm::vec2(0));
            ASSERT_LT(glm::distance(back, point), 1e-4);
        }
    }
}

TEST(BlendSpace, DirectionWrapsAtStraightBackwards) {
    const Space space(gaits, BlendAxes::direction_speed);
    EXPECT_THAT(space.at(-180, 1), are({0, 0, 0, 0, 0, 1}));
    EXPECT_THAT(space.at(-135, 9), are({0, 0, 0, 0, 0.5F, 0.5F}));
    EXPECT_THAT(space.at(30 + 720, 2), are(space.at(30, 2)));
    // It is never the forward run that lends speed to going backwards.
    EXPECT_THAT(space.at(180, 5), are({0, 0, 0, 0, 0, 1}));
    EXPECT_THAT(space.at(77, 0), are({1, 0, 0, 0, 0, 0}));

    Weights mirrored = space.at(-50, 2);
    std::swap(mirrored[3], mirrored[4]);
    EXPECT_THAT(space.at(50, 2), are(mirrored));
}

TEST(BlendSpace, IsContinuousAllTheWayRoundWithOrWithoutAClipOnTheSeam) {
    for (const Places& places : {gaits, Places(gaits.begin(), gaits.end() - 1), Places(gaits.begin() + 1, gaits.end()),
                                 Places{{0, 1}, {0, 3}, {100, 1}, {100, 3}, {-120, 1}, {-120, 3}}}) {
        const Space space(places, BlendAxes::direction_speed);
        for (const float speed : {0.1F, 0.8F, 1.5F, 2.5F, 7.0F}) {
            for (int direction = -181; direction < 181; ++direction) {
                const auto x = static_cast<float>(direction);
                ASSERT_THAT(space.at(x + 1, speed), are(space.at(x, speed), 0.07F)) << x << ", " << speed;
            }
        }
    }
}

TEST(BlendSpace, WithOnlyForwardClipsDirectionChangesNothing) {
    const Space space({{0, 0}, {0, 2}, {0, 6}}, BlendAxes::direction_speed);
    EXPECT_THAT(space.at(0, 3), are({0, 0.75F, 0.25F}));
    EXPECT_THAT(space.at(140, 3), are({0, 0.75F, 0.25F}));
}

} // namespace
} // namespace gloam::test
