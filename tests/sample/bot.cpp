#include "sample/bot.h"

#include <gloam/navigation.h>
#include <gloam/physics.h>

#include <algorithm>
#include <cmath>

namespace gloam::test {
namespace {

constexpr int steps_per_second = 60;
constexpr int most_steps = 60 * steps_per_second;

/// Few values make a short recording.
double rounded(double value, double unit) {
    return std::round(value / unit) * unit;
}

glm::dvec2 bearing_of(const glm::dvec3& way) {
    return glm::degrees(glm::dvec2(std::atan2(way.x, -way.z), std::atan2(way.y, std::hypot(way.x, way.z))));
}

} // namespace

Bot::Bot()
    : engine({.cache_folder = "", .on_message = [this](Severity severity, std::string_view text) {
                  EXPECT_EQ(severity, Severity::note) << text;
                  printed.emplace_back(text);
              }}) {}

void Bot::open(const std::string& level) {
    game.emplace(engine, std::filesystem::path(GLOAM_SAMPLE) / level);
    game->record();
    game->update({});
    wait(0.5);
}

void Bot::save(const std::string& name) {
    save_recording(std::filesystem::path(GLOAM_RECORDINGS) / name, game->actions().stop_recording());
}

void Bot::step(const std::map<std::string, double>& values) {
    for (const auto& [action, value] : std::exchange(fed_, values)) {
        game->actions().feed(action, 0);
    }
    for (const auto& [action, value] : values) {
        game->actions().feed(action, value);
    }
    game->update({.seconds = 1.0 / steps_per_second});
}

void Bot::wait(double seconds) {
    for (auto steps = std::lround(seconds * steps_per_second); steps > 0; --steps) {
        step({});
    }
}

void Bot::press(const std::string& action) {
    step({{action, 1}});
    wait(0.1);
}

glm::dvec2 Bot::turn_to(const glm::dvec3& point) const {
    const Camera camera = game->camera();
    const glm::dvec2 turn = bearing_of(point - camera.eye) - bearing_of(camera.target - camera.eye);
    return {std::remainder(turn.x, 360), turn.y};
}

std::map<std::string, double> Bot::looking_at(const glm::dvec3& point) const {
    const auto speed = [](double degrees) {
        return rounded(std::clamp(6 * degrees, -120.0, 120.0), std::abs(degrees) < 2 ? 3 : 15);
    };
    const glm::dvec2 turn = turn_to(point);
    return {{"look_x", speed(turn.x)}, {"look_y", speed(turn.y)}};
}

void Bot::look_at(const glm::dvec3& point) {
    for (int steps = 0; glm::length(turn_to(point)) > 0.5; ++steps) {
        ASSERT_LT(steps, most_steps);
        step(looking_at(point));
    }
}

void Bot::shoot_at(const glm::dvec3& point) {
    look_at(point);
    press("fire");
}

std::optional<glm::dvec3> Bot::enemy_in_sight() {
    const Physics physics(game->scene());
    const glm::dvec3 eye = game->camera().eye;
    for (const Entity& enemy : all_named("Enemy")) {
        const glm::dvec3 chest = glm::dvec3(enemy.world_matrix()[3]) + glm::dvec3(0, 1.2, 0);
        const std::optional hit = physics.cast_ray(eye, chest, {.ignore = game->scene().find("Player")});
        if (hit && hit->entity == enemy && hit->distance < 15) {
            return chest;
        }
    }
    return std::nullopt;
}

void Bot::walk_to(const glm::dvec3& goal, const std::optional<glm::dvec3>& sight) {
    const Entity player = game->scene().find("Player");
    const auto goes_on = [&] { return game->scene().find("Player") == player && !game->is_paused(); };
    for (int steps = 0; goes_on() && glm::distance(place_of("Player"), goal) > 0.5; ++steps) {
        const glm::dvec3 feet = place_of("Player");
        ASSERT_LT(steps, most_steps) << "stuck at " << feet.x << ", " << feet.y << ", " << feet.z;
        if (const std::optional enemy = enemy_in_sight()) {
            std::map values = looking_at(*enemy);
            values["fire"] = glm::length(turn_to(*enemy)) < 3 ? 1 : 0;
            step(values);
            continue;
        }
        const std::vector points = Navigation(game->scene()).find_path(feet, goal).points;
        const auto next =
            std::ranges::find_if(points, [&](const glm::dvec3& point) { return glm::distance(point, feet) > 0.3; });
        const glm::dvec3 way = (next != points.end() ? *next : goal) - feet;
        const glm::dvec3 ahead = game->camera().eye + (20.0 * glm::normalize(glm::dvec3(way.x, 0, way.z)));
        const double aside = glm::radians(turn_to(ahead).x);
        std::map values = looking_at(sight.value_or(ahead));
        values.insert({{"move_x", rounded(std::sin(aside), 0.125)},
                       {"move_y", rounded(std::cos(aside), 0.125)},
                       {"run", runs ? 1 : 0}});
        step(values);
    }
}

glm::dvec3 Bot::place_of(const std::string& name) {
    return game->scene().find(name).world_matrix()[3];
}

std::vector<Entity> Bot::all_named(const std::string& name) {
    std::vector<Entity> entities = game->scene().entities();
    std::erase_if(entities, [&name](const Entity& entity) { return entity.name() != name; });
    return entities;
}

} // namespace gloam::test
