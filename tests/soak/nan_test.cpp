#include "soak/cast.h"
#include "soak/frames.h"
#include "soak/trials.h"
#include "soak/workshop.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

namespace gloam::test {
namespace {

bool is_sound(const glm::vec3& color) {
    return std::isfinite(color.r + color.g + color.b) && std::min({color.r, color.g, color.b}) >= 0;
}

bool is_black(const glm::vec3& color) {
    return color == glm::vec3(0);
}

/// Shading turns NaN into black, so a black pixel fails too, unless the setting takes the light away.
bool may_darken(const Trial& trial) {
    static const std::set<std::string> darkening{"sky.mode=none", "fog.albedo=0,0,0"};
    return darkening.contains(trial.key + "=" + trial.value);
}

void expect_light(const std::vector<glm::vec3>& pixels, bool may_be_black, const char* what) {
    EXPECT_EQ(std::ranges::count_if(pixels, std::not_fn(is_sound)), 0) << "NaN, infinite or negative in " << what;
    EXPECT_EQ(may_be_black ? 0 : std::ranges::count_if(pixels, is_black), 0) << "black in " << what;
}

class EveryValue : public Workshop, public testing::WithParamInterface<std::size_t> {};

TEST_P(EveryValue, DrawsWithoutNaNAndLeavesNoneBehind) {
    Settings mood = moods().at(GetParam());
    mood.lights.ambient = glm::vec3(50);
    std::vector<Role> cast = whole_cast(engine, folder);
    // A terrain rules out forward shading.
    std::erase_if(cast, [&](const Role& it) { return it.name == "land" && mood.shading.path == ShadingPath::forward; });
    assemble(scene, cast);
    Renderer renderer = engine.create_renderer({.size = size});
    Frames frames(engine, size);
    const auto draw = [&] {
        scene.update(1.0 / 60);
        frames.draw(scene, camera);
        return frames.radiance();
    };
    for (bool has_drawn_the_mood = false; const Trial& trial : is_full_soak() ? every_trial() : some_trials(7)) {
        if (!trial.changes(mood) && std::exchange(has_drawn_the_mood, true)) {
            continue;
        }
        SCOPED_TRACE(trial.key + "=" + trial.value);
        scene.settings() = mood;
        scene.settings().set(trial.key, trial.value);
        // Half floats may underflow while the exposure catches up.
        expect_light(draw(), true, "a real-time frame");
        expect_light(renderer.render_luminance(scene, camera, {.frames = 1}).pixels, may_darken(trial), "a still");

        scene.settings() = mood;
        scene.settings().post.exposure = 12;
        expect_light(draw(), false, "the frame after");
    }
}

INSTANTIATE_TEST_SUITE_P(InMood, EveryValue, testing::Range<std::size_t>(0, is_full_soak() ? 3 : 1));

using TemporalHistory = Workshop;

TEST_F(TemporalHistory, IsDroppedIfItHoldsNaNOrInfinity) {
    Settings& settings = scene.settings();
    settings.gi.mode = GiMode::off;
    settings.sky = {.mode = SkyMode::uniform, .color = {300, 600, 900}};
    // Only TAA and what follows it then have the picture's size.
    settings.post = {.exposure = 10, .render_scale = 0.5F, .dither = false};
    for (const float value : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        Frames frames(engine, size);
        frames.draw(scene, camera);
        frames.draw(scene, camera);
        const glm::ivec3 sky(frames.picture().front());
        ASSERT_GT(sky.r, 50);
        ASSERT_GE(frames.spoil(value), 2);
        frames.draw(scene, camera);
        EXPECT_TRUE(std::ranges::all_of(frames.picture(), [&](glm::u8vec4 pixel) {
            return glm::all(glm::lessThanEqual(glm::abs(glm::ivec3(pixel) - sky), glm::ivec3(1)));
        })) << value;
    }
}

} // namespace
} // namespace gloam::test
