#include "navigation/roaming.h"

#include <gloam/physics.h>

#include <glm/geometric.hpp>

#include <algorithm>
#include <chrono>

namespace gloam::test {
namespace {

constexpr double step_seconds = 1.0 / 60;

struct Roamer {
    Entity entity;
    glm::dvec3 position;
    std::optional<glm::dvec3> goal{};
    double deadline = 0;
    bool was_blocked = false;
};

class Herd {
public:
    Herd(Scene& scene, const glm::dvec3& start, const Roaming& roaming)
        : scene_(scene), navigation_(scene), physics_(scene), start_(start), roaming_(roaming) {
        while (std::ssize(roamers_) < roaming.agents) {
            const glm::dvec3 place = navigation_.random_point(start, roaming.radius).value();
            if (std::ranges::all_of(roamers_,
                                    [&](const Roamer& it) { return glm::distance(it.position, place) > 1; })) {
                Entity entity = scene.add({.position = place});
                if (roaming.has_characters) {
                    entity.set(Character{});
                }
                entity.set(Agent{});
                roamers_.push_back({entity, place});
            }
        }
    }

    Roamed run() && {
        for (const double end = scene_.time() + roaming_.most_seconds;
             result_.reached + result_.failed < roaming_.goals && scene_.time() < end;) {
            std::ranges::for_each(roamers_, [this](Roamer& roamer) { send(roamer); });
            const auto before = std::chrono::steady_clock::now();
            scene_.update(step_seconds);
            result_.step_milliseconds.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - before).count());
            std::ranges::for_each(roamers_, [this](Roamer& roamer) { watch(roamer); });
        }
        for (const Roamer& roamer : roamers_) {
            result_.ends.push_back(roamer.position);
        }
        return std::move(result_);
    }

private:
    void send(Roamer& roamer) {
        if (roamer.goal || sent_ == roaming_.goals) {
            return;
        }
        ++sent_;
        roamer.goal = navigation_.random_point(start_, roaming_.radius).value();
        const double length = navigation_.find_path(roamer.position, *roamer.goal).length();
        roamer.deadline =
            scene_.time() + 10 + (3 * length / (roaming_.runs ? Character().run_speed : Character().walk_speed));
        roamer.was_blocked = false;
        navigation_.go_to(roamer.entity, {.position = *roamer.goal, .run = roaming_.runs});
    }

    void watch(Roamer& roamer) {
        const glm::dvec3 before = std::exchange(roamer.position, roamer.entity.transform().position);
        result_.metres += glm::distance(before, roamer.position);
        // Above a step, and below the top of its head.
        for (const glm::dvec3 up : {glm::dvec3(0, 0.5, 0), glm::dvec3(0, 1.6, 0)}) {
            if (roaming_.checks_walls && before != roamer.position &&
                physics_.cast_ray(before + up, roamer.position + up, {.characters = false})) {
                ++result_.crossings;
                result_.faults.push_back(before);
            }
        }
        if (!roamer.goal) {
            return;
        }
        const AgentStatus status = navigation_.agent_state(roamer.entity).status;
        result_.blocked += status == AgentStatus::blocked && !std::exchange(roamer.was_blocked, true) ? 1 : 0;
        if (status == AgentStatus::arrived) {
            ++result_.reached;
            result_.farthest_miss = std::max(result_.farthest_miss, glm::distance(roamer.position, *roamer.goal));
            roamer.goal.reset();
        } else if (status == AgentStatus::unreachable || scene_.time() > roamer.deadline) {
            ++result_.failed;
            result_.faults.push_back(roamer.position);
            roamer.goal.reset();
        }
    }

    Scene scene_;
    Navigation navigation_;
    Physics physics_;
    glm::dvec3 start_;
    Roaming roaming_;
    std::vector<Roamer> roamers_;
    int sent_ = 0;
    Roamed result_;
};

} // namespace

Roamed roam(Scene& scene, const glm::dvec3& start, const Roaming& roaming) {
    return Herd(scene, start, roaming).run();
}

} // namespace gloam::test
