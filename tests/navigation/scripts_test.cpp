#include "script/playing.h"

namespace gloam::test {
namespace {

using namespace std::string_literals;

struct Scripts : Playing {
    /// An enemy at the origin faces +Z. `more` are entities.
    void fight(const std::string& enemy, const std::string& body, const std::string& more = "",
               const std::string& properties = R"("roam_radius": 0)") {
        folder.write("enemy.lua", enemy);
        folder.write("player.lua", "function messages.hit(self, amount) self.lost = (self.lost or 0) + amount end");
        check(R"(local enemy, hero = scene.find("Enemy"), player.entity; local mind = enemy.script )" + body,
              floor +
                  R"(, {"id": 2, "name": "Enemy", "character": {}, "script": {"file": "enemy.lua", "properties": {)"s +
                  properties + R"(}}}, {"id": 3, "position": [0, 0, -12], "player": {}, "script": "player.lua"})" +
                  (more.empty() ? "" : ",") + more);
    }

    static constexpr const char* plain = R"(require("gloam.ai").enemy(_ENV))";
    static constexpr const char* wall = R"({"id": 50, "position": [0, 1.5, 6], "collider": {"size": [8, 3, 0.3]}})";
};

TEST_F(Scripts, PrepareALargeSurfaceOverSomeSteps) {
    check(
        R"(assert(not navigation.prepare(vec(), 110))
             wait()
             assert(navigation.prepare(vec(), 110)))",
        R"({"position": [-105, 0, -105], "collider": {}}, {"position": [105, 0, 105], "collider": {}})");
}

TEST_F(Scripts, FindPathsAndSendAgents) {
    check(R"(
        local path = navigation.find_path(vec(0, 0, 0), {0, 0, 12})
        assert(path.status == "complete" and #path > 2 and path.length > 14)
        near(path[#path], vec(0, 0, 12), 0.01)
        assert(navigation.find_path(vec(), vec(0, 0, 80)).status == "unreachable")
        assert(not navigation.is_clear(vec(), vec(0, 0, 12)) and not navigation.nearest(vec(0, 30, 0)))
        assert(navigation.random_point(vec(), 3):length() <= 3)
        assert(navigation.prepare(vec(), 5))
        assert(scene.settings.navigation.muffling == 0.25)
        scene.settings.navigation.muffling = 1

        local it = scene.spawn{agent = {pace = 2}}
        assert(it.agent.pace == 2 and it.travel.status == "idle" and self.entity.travel == nil)
        near(it.forward, vec(0, 0, 1))
        assert(it:sees(vec(0, 1, 5)) and not it:sees(vec(0, 1, 7)) and not it.heard)
        assert(#navigation.make_noise(vec(0, 1, 7), 100) == 0 and navigation.make_noise(vec(3, 0, 0), 9)[1] == it)
        near(it.heard.position, vec(3, 0, 0))
        it:go_to(vec(0, 0, 12), {within = 0.5})
        wait(1)
        assert(it.travel.status == "moving" and #it.route > 0)
        near(it.travel.velocity:length(), 5, 0.1)
        wait(3)
        assert(it.travel.status == "arrived")
        near(it.position, vec(0, 0, 12), 0.5)
        it.agent = nil
        fails("it is not an agent", it.halt, it)
        fails("expected", navigation.find_path, vec(), "home"))",
          floor + ","s + wall, R"("settings": {"navigation.muffling": 0.25})");
}

TEST_F(Scripts, AnEnemyGuardsHearsChasesAttacksAndDies) {
    fight(plain, R"(
        wait(1)
        assert(mind.state == "patrol")
        near(enemy.position, vec(), 0.1)
        navigation.make_noise(hero, 20, hero)
        wait(0.1)
        assert(mind.state == "search" or mind.state == "chase", mind.state)
        wait(3)
        assert(mind.state == "attack", mind.state)
        local before = hero.script.lost or 0
        wait(2.43)
        assert(hero.script.lost == before + 20, hero.script.lost)
        enemy:send("hit", 60)
        wait()
        assert(mind.health == 40)
        enemy:send("hit", 60)
        wait()
        assert(not enemy.exists))");
}

TEST_F(Scripts, AnEnemyPatrolsItsRouteAndReturnsToItAfterLosingTheTrail) {
    fight(plain, R"(
        hero.position = vec(-45, 0, -45)
        local posts, next_post = scene.find("Route").children, 1
        while next_post < 5 do
          wait()
          if enemy.position:distance(posts[(next_post - 1) % 3 + 1].position) < 0.5 then next_post = next_post + 1 end
        end
        hero.position = enemy.position + enemy.forward * 8
        wait(0.3)
        assert(mind.state == "chase", mind.state)
        hero.position = vec(0, -500, 0)
        wait(1)
        assert(mind.state == "search", mind.state)
        while mind.state ~= "patrol" do wait() end)",
          R"({"id": 4, "name": "Route"}, {"id": 5, "parent": 4, "position": [2, 0, 0]},
             {"id": 6, "parent": 4, "position": [2, 0, 2]}, {"id": 7, "parent": 4, "position": [0, 0, 2]})",
          R"("route": {"entity": 4}, "memory": 0.5)");
}

TEST_F(Scripts, AnEnemyTakesDefaultsAndHooksAndFleesWhenHurt) {
    fight(R"(
        require("gloam.ai").enemy(_ENV, {attack_range = 15, flee_health = 30, flee_distance = 20})
        function strike(self) self.shots = (self.shots or 0) + 1 end
        function enter(self, state) self.story = (self.story or "") .. state .. " " end
        function die(self) self.has_died = true end)",
          R"(
        enemy:send("hit", 1)
        wait(2)
        assert(mind.shots >= 1 and not hero.script.lost and enemy.position:length() < 2)
        enemy:send("hit", 80)
        wait(4)
        assert(enemy.position:distance(hero.position) > 19)
        enemy:send("hit", 80)
        wait(0.1)
        assert(mind.story == "patrol chase attack flee dead ", mind.story)
        assert(mind.has_died and enemy.exists and not enemy.agent))");
}

} // namespace
} // namespace gloam::test
