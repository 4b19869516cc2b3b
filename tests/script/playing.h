#pragma once

#include "support/scratch_folder.h"

#include <gloam/game.h>

#include <gmock/gmock.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace gloam::test {

/// Plays a level in a folder of its own. A warning that the test has not taken fails it.
class Playing : public testing::Test {
public:
    Playing();

    /// Its first entity, "Main", has the script `main.lua`. `entities` and `header` are JSON members, with no brackets.
    void open(const std::string& script, const std::string& entities = "", const std::string& header = "");
    void run(double seconds, double frames_per_second = 60);
    /// Runs the body of a `start`, which may wait, and expects it to reach its end. It has `near` for comparing.
    void check(const std::string& body, const std::string& entities = "", const std::string& header = "");
    /// Writes a file as a later version, and plays until it has been noticed.
    void save(const std::string& file, const std::string& text);

    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

    static constexpr const char* floor =
        R"({"id": 99, "name": "Floor", "position": [0, -0.5, 0], "collider": {"size": [100, 1, 100]}})";

    ScratchFolder folder;
    /// Without their places.
    std::vector<std::string> printed;
    Engine engine;
    std::optional<Game> game;
    Input input;

protected:
    void TearDown() override { EXPECT_THAT(warnings_, testing::IsEmpty()); }

private:
    std::vector<std::string> warnings_;
    int saves_ = 0;
};

} // namespace gloam::test
