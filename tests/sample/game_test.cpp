// The small game, and the project that `gloam new` makes.

#include "sample/bot.h"

namespace gloam::test {
namespace {

using testing::Contains;
using testing::EndsWith;
using testing::IsEmpty;

using SampleGame = Bot;
using Starter = Bot;

TEST_F(SampleGame, IsWonByFindingTheKeyAndClimbingTheKeep) {
    open("main.gloam");
    press("menu_accept");
    wait(0.5);
    runs = true;
    const glm::dvec3 door = place_of("Door");
    const glm::dvec3 shut = place_of("Leaf");
    const auto use_door = [&] {
        walk_to(door + glm::dvec3(0, 0, 1.6));
        look_at(door + glm::dvec3(0, 1.4, 0));
        press("use");
        wait(1);
    };
    use_door();
    EXPECT_EQ(place_of("Leaf"), shut);

    walk_to(place_of("Key"));
    EXPECT_THAT(all_named("Key"), IsEmpty());
    use_door();
    EXPECT_GT(glm::distance(place_of("Leaf"), shut), 1);
    walk_to(place_of("Goal"));
    wait(0.5);

    ASSERT_TRUE(game->scene().find("Beacon"));
    walk_to(place_of("Goal"));
    look_at(place_of("Beacon"));
    EXPECT_THAT(printed, IsEmpty());
    wait(3);
    EXPECT_THAT(printed, Contains(EndsWith("You win")));
    save("win.txt");
}

TEST_F(Starter, OneWhoStandsBeforeTheEnemyFallsAndCanTryAgain) {
    open("starter.gloam");
    Entity player = game->scene().find("Player");
    const glm::dvec3 home = place_of("Player");
    player.set_position(place_of("Enemy") + glm::dvec3(0, 0, 5));
    wait(40);
    ASSERT_TRUE(game->is_paused());
    press("menu_accept");
    EXPECT_FALSE(game->is_paused());
    EXPECT_LT(glm::distance(place_of("Player"), home), 0.1);

    walk_to(place_of("Pickup"));
    EXPECT_TRUE(game->scene().find("Pickup")) << "one who is well leaves it lying";
}

TEST_F(Starter, AnEnemyThatFallsOffTheLevelGoes) {
    open("starter.gloam");
    game->scene().find("Enemy").set_position({1000, 0, 0});
    wait(4);
    EXPECT_THAT(all_named("Enemy"), IsEmpty());
}

TEST_F(Starter, AClickSwapsToALevelViewAndAKeySwapsBack) {
    open("starter.gloam");
    const auto aim = [this] { return glm::normalize(game->camera().target - game->camera().eye); };
    const glm::dvec3 behind = aim();
    press("fire");
    EXPECT_LT(glm::distance(aim(), glm::normalize(behind * glm::dvec3(1, 0, 1))), 1e-4);
    press("swap_view");
    EXPECT_LT(glm::distance(aim(), behind), 1e-4);
}

} // namespace
} // namespace gloam::test
