// Times the navigation in any level, or on a 500 m island, and fails if an agent sticks or crosses a wall.

#include "navigation/roaming.h"

#include <gloam/engine.h>
#include <gloam/physics.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <numeric>
#include <string>

namespace {

using namespace gloam;

template <class Work>
double milliseconds_of(const Work& work) {
    const auto before = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - before).count();
}

/// Hills with 3,000 trunks.
Scene island(Engine& engine, HeightField& ground) {
    Scene scene = engine.create_scene();
    ground = make_height_field({1001, 1001}, 0.5F, {.height = 40, .hill_size = 200});
    scene.add(Collider{.shape = ColliderShape::height_field, .height_field = ground});
    for (int trunk = 0; trunk < 3000; ++trunk) {
        const glm::vec2 at = glm::fract(glm::dvec2(0.7548776662, 0.5698402910) * static_cast<double>(trunk)) * 500.0;
        scene.add(Collider{.shape = ColliderShape::capsule, .radius = 0.3F, .height = 6},
                  {.position = {at.x, ground.height_at(at), at.y}});
    }
    return scene;
}

void time_island(Engine& engine) {
    HeightField ground;
    const Scene scene = island(engine, ground);
    Navigation navigation(scene);
    const auto at = [&](float x, float z) { return glm::dvec3(x, ground.height_at({x, z}), z); };
    static_cast<void>(Physics(scene).cast_ray({}, {}));
    NavigationPath path;
    for (const char* name : {"first", "second"}) {
        const double taken = milliseconds_of([&] { path = navigation.find_path(at(20, 20), at(480, 480)); });
        std::cout << name << " path of " << path.length() << " m: " << taken << " ms, "
                  << choice_names(path.status)[static_cast<std::size_t>(path.status)] << '\n';
    }
    const Bounds all{{0, 0, 0}, {500, 0, 500}};
    std::cout << "the rest of the surface: " << milliseconds_of([&] { navigation.prepare(all); }) << " ms\n";
    ground.crater({.center = {250, 250}, .radius = 3}, 2);
    static_cast<void>(Physics(scene).cast_ray({}, {}));
    std::cout << "after a crater: " << milliseconds_of([&] { navigation.prepare({at(230, 230), at(270, 270)}); })
              << " ms\n";
}

bool time_level(Engine& engine, const std::string& file, test::Roaming roaming) {
    Scene scene = engine.load_scene(file);
    if (std::ranges::none_of(scene.entities(), [](const Entity& it) { return it.get<Collider>().has_value(); })) {
        for (const Entity& entity : scene.entities()) {
            entity.parent() ? void() : add_colliders(entity);
        }
    }
    const glm::dvec3 start = find_start(scene).position;
    std::cout << "surface: " << milliseconds_of([&] { Navigation(scene).prepare(scene.bounds()); }) << " ms\n";
    test::Roamed result = test::roam(scene, start, roaming);
    std::vector<double>& times = result.step_milliseconds;
    std::ranges::sort(times);
    std::cout << roaming.agents << (roaming.has_characters ? " characters: " : " agents alone: ") << result.reached
              << " goals reached, " << result.failed << " failed, " << result.blocked << " blocked for a while, "
              << result.crossings << " crossings, " << result.metres << " m\n"
              << times.size() << " frames: mean "
              << std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size()) << " ms, median "
              << times[times.size() / 2] << ", p99 " << times[times.size() * 99 / 100] << ", worst " << times.back()
              << '\n';
    for (const glm::dvec3& place : result.faults) {
        std::cout << "fault at " << place.x << ',' << place.y << ',' << place.z << '\n';
    }
    return result.faults.empty();
}

} // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    const auto has = [&](const char* word) { return std::ranges::find(words, word) != words.end(); };
    if (words.empty() || (words.size() < 3 && words[0] != "island")) {
        std::cerr << "usage: navigation_bench island | LEVEL AGENTS GOALS [characters] [run] [minute] [one-thread]\n";
        return 2;
    }
    Engine engine({.threads = has("one-thread") ? 1 : 0});
    if (words[0] == "island") {
        time_island(engine);
        return 0;
    }
    const test::Roaming roaming{.agents = std::max(std::stoi(words[1]), 1),
                                .goals = std::max(std::stoi(words[2]), 1),
                                .has_characters = has("characters"),
                                .runs = has("run"),
                                .most_seconds = has("minute") ? 60.0 : 1e6};
    return time_level(engine, words[0], roaming) ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
