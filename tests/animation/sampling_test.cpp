#include "animation/sampling.h"

#include "animation/clock.h"
#include "scene/matchers.h"

#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <limits>
#include <numbers>

namespace gloam::test {
namespace {

using animation::sample_rotation;
using animation::sample_vector;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr double day = 86'400;

glm::dvec3 turned_x(const Track& track, double time) {
    return sample_rotation(track, time) * glm::vec3(1, 0, 0);
}

TEST(Sampling, LinearKeysAreJoinedAndTheEndsAreHeld) {
    const Track track{.times = {1, 2, 6}, .values = {1, 0, 0, 3, 0, 0, 3, 8, 0}};
    EXPECT_THAT(sample_vector(track, -5), is_near({1, 0, 0}));
    EXPECT_THAT(sample_vector(track, 1.25), is_near({1.5, 0, 0}));
    EXPECT_THAT(sample_vector(track, 5), is_near({3, 6, 0}));
    EXPECT_THAT(sample_vector(track, 60), is_near({3, 8, 0}));
}

TEST(Sampling, AStepIsTakenAtItsKey) {
    const Track track{.interpolation = Interpolation::step, .times = {0, 0.1F}, .values = {1, 1, 1, 2, 2, 2}};
    EXPECT_EQ(sample_vector(track, 0.0999).x, 1);
    EXPECT_EQ(sample_vector(track, 0.1).x, 2);
}

TEST(Sampling, TwoKeysAtOneTimeMakeAJump) {
    const Track track{.times = {0, 1, 1, 2}, .values = {0, 0, 0, 1, 0, 0, 5, 0, 0, 6, 0, 0}};
    EXPECT_EQ(sample_vector(track, 0.75).x, 0.75);
    EXPECT_EQ(sample_vector(track, 1).x, 5);
}

TEST(Sampling, ACubicScaleWithZeroTangentsPassesThroughItsValues) {
    const Track track{.property = TrackProperty::scale,
                      .interpolation = Interpolation::cubic,
                      .times = {0, 1},
                      .values = {0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 3, 3, 3, 0, 0, 0}};
    for (const double t : {0.0, 0.1, 0.5, 0.8, 1.0}) {
        EXPECT_THAT(sample_vector(track, t), is_near(glm::dvec3(1 + (2 * t * t * (3 - (2 * t))))));
    }
}

TEST(Sampling, CubicKeysReproduceACubicWhateverTheirSpacing) {
    // Two weights, t^3 and -t. The slopes into the first key and out of the last play no part.
    const Track track{.property = TrackProperty::morph_weights,
                      .interpolation = Interpolation::cubic,
                      .times = {1, 4},
                      .values = {99, 99, 1, -1, 3, -1, 48, -1, 64, -4, 99, 99}};
    std::vector<float> weights;
    for (const float t : {1.0F, 1.5F, 2.75F, 4.0F}) {
        animation::sample_weights(track, t, weights);
        EXPECT_THAT(weights, ElementsAre(testing::FloatEq(t * t * t), testing::FloatEq(-t)));
    }
}

TEST(Sampling, RotationsTurnSteadilyTheShortWay) {
    constexpr double angle = 2 * std::numbers::pi / 3;
    for (const double factor : {1.0, -1.0, -3.0}) {
        const auto z = static_cast<float>(factor * std::sin(angle / 2));
        const auto w = static_cast<float>(factor * std::cos(angle / 2));
        const Track track{.property = TrackProperty::rotation, .times = {0, 1}, .values = {0, 0, 0, 1, 0, 0, z, w}};
        for (const double t : {0.0, 0.2, 0.5, 1.0}) {
            EXPECT_THAT(turned_x(track, t), is_near({std::cos(angle * t), std::sin(angle * t), 0}));
        }
    }
}

TEST(Sampling, ACubicRotationHasUnitLengthEvenWhereItsCurveIsZero) {
    Track track{.property = TrackProperty::rotation,
                .interpolation = Interpolation::cubic,
                .times = {0, 1},
                .values = std::vector<float>(24)};
    track.values[7] = 1;
    track.values[18] = 1;
    EXPECT_THAT(turned_x(track, 0.5), is_near({0, 1, 0}));
    track.values[18] = 0;
    track.values[19] = -1;
    EXPECT_FLOAT_EQ(glm::length(sample_rotation(track, 0.5)), 1);
}

TEST(Clip, LastsUntilItsLastKeyAndSharesItsKeysWhenRenamed) {
    const Clip clip({"take", {{.times = {3}, .values = {0, 0, 0}}, {.times = {2}, .values = {0, 0, 0}}}});
    const Clip renamed = clip.renamed("walk");
    EXPECT_EQ(renamed.duration(), 3);
    EXPECT_EQ(renamed.name(), "walk");
    EXPECT_EQ(clip.name(), "take");
    EXPECT_EQ(&renamed.tracks(), &clip.tracks());
}

TEST(Clip, RefusesBadKeys) {
    const auto error = [](const Track& track) { return error_of([&] { return Clip({"walk", {track}}); }); };
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_THAT(error({.node = "hip"}), HasSubstr("clip 'walk': track 0 of node 'hip': times"));
    EXPECT_THAT(error({.times = {2, 1}, .values = std::vector<float>(6)}), HasSubstr("times[1]: 1 is out of order"));
    EXPECT_THAT(error({.times = {nan}, .values = {0, 0, 0}}), HasSubstr("times[0]: is NaN"));
    EXPECT_THAT(error({.times = {0}, .values = {0, nan, 0}}), HasSubstr("values[1]: is NaN"));
    EXPECT_THAT(error({.interpolation = Interpolation::cubic, .times = {0}, .values = {0, 0, 0}}), HasSubstr("need 9"));
    EXPECT_THAT(error({.property = TrackProperty::morph_weights, .times = {0, 1}, .values = {0, 0, 0}}),
                HasSubstr("need"));
    EXPECT_THAT(error({.property = TrackProperty::rotation, .times = {0}, .values = {0, 0, 0, 0}}),
                HasSubstr("is zero"));
}

TEST(Playback, LoopsFromItsStart) {
    const Playback loop{.start = 10};
    EXPECT_EQ(loop.local_time(3, 2), 0);
    EXPECT_EQ(loop.local_time(10.5, 2), 0.5);
    EXPECT_EQ(loop.local_time(12, 2), 0);
    EXPECT_EQ(loop.local_time(10.25 + (400 * day), 2), 0.25);
    EXPECT_EQ(loop.local_time(11, 0), 0);
}

TEST(Playback, RunsAtItsRate) {
    EXPECT_EQ(Playback{.rate = 3}.local_time(0.5, 2), 1.5);
    EXPECT_EQ(Playback{.rate = 3}.local_time(1, 2), 1);
    EXPECT_EQ(Playback{.rate = 0}.local_time(1, 2), 0);
}

TEST(Playback, HoldsWhereItsRepeatsEnd) {
    const Playback thrice{.repeats = 3};
    EXPECT_EQ(thrice.local_time(4.5, 2), 0.5);
    EXPECT_EQ(thrice.local_time(6, 2), 2);
    EXPECT_EQ(thrice.local_time(day, 2), 2);
    EXPECT_EQ(Playback{.repeats = 1.25}.local_time(day, 2), 0.5);
    EXPECT_EQ(Playback{.repeats = 0}.local_time(day, 2), 0);
}

TEST(Playback, RunsBackwardsFromTheEnd) {
    const Playback reverse{.start = 1, .rate = -1, .repeats = 2};
    EXPECT_EQ(reverse.local_time(0, 2), 2);
    EXPECT_EQ(reverse.local_time(1.5, 2), 1.5);
    EXPECT_EQ(reverse.local_time(4.5, 2), 0.5);
    EXPECT_EQ(reverse.local_time(day, 2), 0);
}

TEST(Clock, IsExactAfterDaysOfFrames) {
    double time = 0;
    double carry = 0;
    for (int frame = 0; frame < 3 * 86'400 * 60; ++frame) {
        animation::advance_clock(time, carry, 1.0 / 60);
    }
    EXPECT_EQ(time, 3 * day);
}

} // namespace
} // namespace gloam::test
