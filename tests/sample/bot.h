#pragma once

#include <gloam/game.h>

#include <gmock/gmock.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gloam::test {

/// Plays a level of the sample project through its actions alone, as a person would. Any warning fails the test.
class Bot : public testing::Test {
public:
    Bot();

    void open(const std::string& level);
    /// Writes all that it has done into the build folder, from where it can be copied into the project.
    void save(const std::string& name);

    void wait(double seconds);
    void press(const std::string& action);
    void look_at(const glm::dvec3& point);
    void shoot_at(const glm::dvec3& point);
    /// It stops to shoot any enemy that it sees. It looks where it is going, or else at `sight`.
    void walk_to(const glm::dvec3& goal, const std::optional<glm::dvec3>& sight = {});

    [[nodiscard]] glm::dvec3 place_of(const std::string& name);
    [[nodiscard]] std::vector<Entity> all_named(const std::string& name);

    std::vector<std::string> printed;
    Engine engine;
    std::optional<Game> game;
    bool runs = false;

private:
    void step(const std::map<std::string, double>& values);
    /// In degrees, to the right and up.
    [[nodiscard]] glm::dvec2 turn_to(const glm::dvec3& point) const;
    [[nodiscard]] std::map<std::string, double> looking_at(const glm::dvec3& point) const;
    [[nodiscard]] std::optional<glm::dvec3> enemy_in_sight();

    std::map<std::string, double> fed_;
};

} // namespace gloam::test
