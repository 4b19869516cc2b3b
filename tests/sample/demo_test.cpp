#include "sample/bot.h"

#include <gloam/physics.h>

namespace gloam::test {
namespace {

using Demo = Bot;

TEST_F(Demo, TheTourCratersTheBeachShutsTheVaultAndReachesTheLights) {
    open("demo.gloam");
    const Physics physics(game->scene());
    const auto sand_below = [&](const glm::dvec3& point) {
        return physics.cast_ray(point, point - glm::dvec3(0, 5, 0), {.dynamic = false}).value().point.y;
    };
    runs = true;
    walk_to({-12, -1.25, 41});
    press("swap_view");
    wait(0.3);
    const glm::dvec3 barrel = place_of("Barrel");
    const double sand = sand_below(barrel);
    shoot_at(barrel);
    wait(2);
    EXPECT_LT(sand_below(barrel), sand - 0.4);
    EXPECT_LE(all_named("Barrel").size(), 5U) << "it sets its neighbours off";

    press("swap_view");
    walk_to({0, 0.06, 16});
    walk_to({-1, 0.06, 6}, place_of("Flag"));
    walk_to({-8, 0.1, -9});
    press("swap_view");
    walk_to({-1, 0.1, -13});
    look_at({-16, 3, -11});
    wait(1);

    const glm::dvec3 door = place_of("Great door") + glm::dvec3(0, 1.5, 0);
    const auto is_shut = [&] {
        return physics.cast_ray(door - glm::dvec3(1, 0, 0), door + glm::dvec3(0.5, 0, 0)).has_value();
    };
    walk_to({8.6, 0.1, 5.2});
    EXPECT_FALSE(is_shut());
    look_at(door + glm::dvec3(0, 0, -1.4));
    press("use");
    wait(3);
    EXPECT_TRUE(is_shut());

    walk_to({13, 0.1, 0.8});
    look_at(place_of("Inner door") + glm::dvec3(0, 1.4, 0));
    press("use");
    wait(1);
    runs = false;
    walk_to({13, 0.1, -12});
    EXPECT_GT(all_named("Mote").size(), 2000U);
    save("tour.txt");
}

TEST_F(Demo, EachKeySwitchesItsTechniqueAndBack) {
    open("demo.gloam");
    EXPECT_GT(game->scene().settings().day.hour, 15.705F);
    press("stop_clock");
    const auto state = [this] {
        std::string text;
        for (const Field& field : Fields(game->scene().settings())) {
            text += field.text() + ' ';
        }
        float relief = 0;
        for (const Material& material : game->scene().materials()) {
            relief += material.data().height_map.texture ? material.data().height_scale : 0;
        }
        return std::pair(text, relief);
    };
    const auto usual = state();
    for (const char key : std::string_view("1234567890tblof")) {
        SCOPED_TRACE(key);
        press(std::string("switch_") + key);
        EXPECT_NE(state().first, usual.first);
        EXPECT_EQ(state().second < usual.second, key == '7');
        press(std::string("switch_") + key);
        EXPECT_EQ(state(), usual);
    }
}

} // namespace
} // namespace gloam::test
