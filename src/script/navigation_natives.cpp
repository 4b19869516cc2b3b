// Paths, agents and their senses.

#include "api/navigation_surface.h"
#include "api/scene_physics.h"
#include "navigation/crowd.h"
#include "script/game_state.h"
#include "script/lent.h"
#include "script/records.h"

#include <gloam/navigation.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>

namespace gloam::script {
namespace {

constexpr int cost_of_search = 300;
constexpr int cost_of_effort = 5;
constexpr double milliseconds_per_tile = 0.44;

Navigation navigation_of(const Call& call) {
    call.spend(cost_of_search);
    return Navigation(call.game().scene);
}

/// The character of the entity there, if there is one.
Character walker_at(const Call& call, int index) {
    return call.has(index) ? call.entity(index).get<Character>().value_or(Character{}) : Character{};
}

/// A point, or where an entity is.
glm::dvec3 place_at(const Call& call, int index) {
    return call.has(index) && to_entity(call.lua, index) ? glm::dvec3(call.entity(index).world_matrix()[3])
                                                         : call.vector(index);
}

/// A script cannot know how far a search will go, so new tiles never use up its budget.
std::size_t affordable_tiles(const Call& call) {
    return static_cast<std::size_t>(call.sandbox().budget().spare_work() / milliseconds_per_tile);
}

struct GivenUp : std::exception {};

/// Gives what the work gives for the walker at 3, and charges for its searches and for the tiles that it makes.
template <class Result, class Work>
Result paying(const Call& call, Result if_given_up, const Work& work) {
    const Character walker = walker_at(call, 3);
    const Lent charging(detail::surface_for(call.game().scene, walker).before_new_tile, [&call] {
        if (affordable_tiles(call) == 0) {
            throw GivenUp();
        }
        call.sandbox().budget().prepay(milliseconds_per_tile);
    });
    const auto& crowd = detail::Access::state(call.game().scene)->crowd;
    const std::int64_t before = crowd->effort;
    Result result;
    try {
        result = work(navigation_of(call), walker);
    } catch (const GivenUp&) {
        result = std::move(if_given_up);
    }
    call.spend(cost_of_effort * (crowd->effort - before));
    return result;
}

template <class Choice>
std::string_view name_of(Choice choice) {
    return choice_names(choice)[static_cast<std::size_t>(choice)];
}

void give_point(const Call& call, const std::optional<glm::dvec3>& point) {
    point ? call.give(*point) : lua_pushnil(call.lua);
}

void give_points(const Call& call, const std::vector<glm::dvec3>& points) {
    call.spend(16 * std::ssize(points));
    lua_newtable(call.lua);
    for (lua_Integer index = 0; const glm::dvec3& point : points) {
        push(call.lua, point);
        lua_rawseti(call.lua, -2, ++index);
    }
}

void find_path(Call& call) {
    const NavigationPath path =
        paying(call, NavigationPath{PathStatus::too_far}, [&](const Navigation& navigation, const Character& walker) {
            return navigation.find_path(place_at(call, 1), place_at(call, 2), walker);
        });
    give_points(call, path.points);
    put(call.lua, "status", name_of(path.status));
    put(call.lua, "length", path.length());
}

void random_point(Call& call) {
    give_point(call, paying(call, std::optional<glm::dvec3>(), [&](Navigation navigation, const Character& walker) {
                   return navigation.random_point(place_at(call, 1), call.number(2), walker);
               }));
}

void nearest(Call& call) {
    constexpr double cost_of_square_metre = 0.5;
    const double reach = call.number(2, 4);
    call.spend(std::llround(cost_of_square_metre * std::pow(2 * std::clamp(reach, 0.0, 100.0), 2)));
    give_point(call,
               paying(call, std::optional<glm::dvec3>(), [&](const Navigation& navigation, const Character& walker) {
                   return navigation.nearest(place_at(call, 1), reach, walker);
               }));
}

void is_clear(Call& call) {
    call.give(paying(call, false, [&](const Navigation& navigation, const Character& walker) {
        return navigation.is_clear(place_at(call, 1), place_at(call, 2), walker);
    }));
}

void prepare(Call& call) {
    const glm::dvec3 middle = place_at(call, 1);
    const double radius = call.number(2);
    call.expect(radius >= 0 && radius <= 1000, 2, "a radius from 0 to 1000");
    const Character walker = walker_at(call, 3);
    std::vector<glm::ivec2> keys = detail::tiles_in(call.game().scene, {middle - radius, middle + radius}, walker);
    navigation::Surface& surface = detail::surface_for(call.game().scene, walker);
    call.spend(cost_of_search + (4 * std::ssize(keys)));
    std::erase_if(keys, [&surface](const glm::ivec2& key) { return surface.is_wanted(key); });
    const std::size_t most = affordable_tiles(call);
    const bool is_all = keys.size() <= most;
    if (!is_all) {
        const glm::dvec2 home = (surface.in_cells(middle) / double{navigation::tile_cells}) - 0.5;
        std::ranges::stable_sort(keys, {},
                                 [&home](const glm::ivec2& key) { return glm::distance(glm::dvec2(key), home); });
        keys.resize(most);
    }
    call.sandbox().budget().prepay(milliseconds_per_tile * static_cast<double>(keys.size()));
    surface.prepare(keys);
    call.give(is_all);
}

void make_noise(Call& call) {
    const std::vector<Entity> hearers =
        navigation_of(call).make_noise({place_at(call, 1), static_cast<float>(call.number(2)), call.entity_or_none(3)});
    call.spend(cost_of_search * std::ssize(hearers));
    call.give(std::span(hearers));
}

void go_to(Call& call) {
    AgentGoal goal{.position = place_at(call, 2), .entity = to_entity(call.lua, 2).value_or(Entity())};
    if (call.has(3)) {
        level::Form form;
        form.add("within", &goal.within, {.min = 0});
        form.add("run", &goal.run, {});
        Records(call).read_options(form, 3);
    }
    navigation_of(call).go_to(call.entity(1), goal);
}

void face(Call& call) {
    navigation_of(call).face(call.entity(1), call.has(2) ? std::optional(place_at(call, 2)) : std::nullopt);
}

void give_travel(Call& call) {
    const Navigation navigation = navigation_of(call);
    if (!call.entity(1).get<Agent>()) {
        lua_pushnil(call.lua);
        return;
    }
    const AgentState travel = navigation.agent_state(call.entity(1));
    lua_newtable(call.lua);
    put(call.lua, "status", name_of(travel.status));
    put(call.lua, "distance", travel.distance);
    put(call.lua, "velocity", glm::dvec3(travel.velocity));
}

void sees(Call& call) {
    const Navigation navigation = navigation_of(call);
    call.give(call.has(2) && to_entity(call.lua, 2) ? navigation.sees(call.entity(1), call.entity(2))
                                                    : navigation.sees(call.entity(1), call.vector(2)));
}

void give_heard(Call& call) {
    const std::optional<HeardNoise> heard = navigation_of(call).heard(call.entity(1));
    if (!heard) {
        lua_pushnil(call.lua);
        return;
    }
    lua_newtable(call.lua);
    put(call.lua, "position", heard->noise.position);
    put(call.lua, "source", heard->noise.source ? heard->noise.source : Entity());
    put(call.lua, "strength", double{heard->strength});
    put(call.lua, "time", heard->time);
}

constexpr auto navigation_table = std::to_array<Native>({
    {"navigation.find_path", find_path},
    {"navigation.nearest", nearest},
    {"navigation.random_point", random_point},
    {"navigation.is_clear", is_clear},
    {"navigation.prepare", prepare},
    {"navigation.make_noise", make_noise},
    {"entity.go_to", go_to},
    {"entity.halt", [](Call& call) { navigation_of(call).halt(call.entity(1)); }},
    {"entity.face", face},
    {"entity.travel?", give_travel},
    {"entity.route?", [](Call& call) { give_points(call, navigation_of(call).route(call.entity(1))); }},
    {"entity.sees", sees},
    {"entity.heard?", give_heard},
});

} // namespace

std::span<const Native> navigation_natives() {
    return navigation_table;
}

} // namespace gloam::script
