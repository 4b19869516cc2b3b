#include "scene/matchers.h"
#include "scene/sky_clock.h"

#include <gloam/settings.h>

#include <cmath>

namespace gloam::test {
namespace {

TEST(SkyClock, GoesOnFromWhereItIsWhenItsSpeedsChange) {
    detail::SkyClock clock;
    clock.follow({.hour = 6.0F, .rate = 60}, {.wind = {2, 0, 0}}, 0);
    const detail::SkyProgress turned = clock.follow({.hour = 6.0F, .rate = -1}, {.wind = {0, 1, 3}}, 10);
    EXPECT_EQ(turned.day_seconds, 600);
    EXPECT_EQ(turned.cloud_drift, glm::dvec3(20, 0, 0));

    EXPECT_THAT(error_of([&] { clock.follow({.rate = NAN}, {}, 11); }), testing::HasSubstr("day.rate"));
    const detail::SkyProgress later = clock.follow({.hour = 6.0F, .rate = -1}, {.wind = {0, 1, 3}}, 12);
    EXPECT_EQ(later.day_seconds, 598);
    EXPECT_EQ(later.cloud_drift, glm::dvec3(20, 2, 6));

    const detail::SkyProgress noon = clock.follow({.hour = 12.0F, .rate = -1}, {.wind = {0, 1, 3}}, 12);
    EXPECT_EQ(noon.day_seconds, 0);
    EXPECT_EQ(noon.cloud_drift, later.cloud_drift);
}

TEST(SkyMode, AutoFollowsTheImageAndThenTheHour) {
    Settings settings;
    EXPECT_EQ(settings.sky_mode(), SkyMode::gradient);
    settings.day.hour = 7.0F;
    EXPECT_EQ(settings.sky_mode(), SkyMode::atmosphere);
    settings.sky.hdri = "sky.hdr";
    EXPECT_EQ(settings.sky_mode(), SkyMode::hdri);
    settings.sky.mode = SkyMode::uniform;
    EXPECT_EQ(settings.sky_mode(), SkyMode::uniform);
}

} // namespace
} // namespace gloam::test
