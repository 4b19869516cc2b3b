#pragma once

#include <gloam/navigation.h>
#include <gloam/scene.h>

#include <vector>

namespace gloam::test {

/// Agents that go from one random goal to the next, with rays against the colliders to check on them.
struct Roaming {
    int agents = 20;
    int goals = 200;
    bool has_characters = true;
    bool runs = false;
    /// Rays are cast along each step of each agent.
    bool checks_walls = true;
    double radius = 200; ///< Of the goals, around the start.
    double most_seconds = 3600;
};

struct Roamed {
    int reached = 0;
    /// Given up as unreachable, or not reached in three times what the first path should take, and ten seconds.
    int failed = 0;
    int crossings = 0;
    int blocked = 0; ///< Goals on the way to which it was reported as blocked.
    double metres = 0;
    double farthest_miss = 0;
    std::vector<double> step_milliseconds{}; ///< Of `Scene::update`.
    std::vector<glm::dvec3> ends{};          ///< Where the agents were at last.
    std::vector<glm::dvec3> faults{};        ///< Where they failed, or crossed a wall.
};

Roamed roam(Scene& scene, const glm::dvec3& start, const Roaming& roaming);

} // namespace gloam::test
