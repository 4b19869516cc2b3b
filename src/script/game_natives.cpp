// Time, input, the player and the camera.

#include "io/input.h"
#include "io/recording.h"
#include "script/playthrough.h"
#include "script/records.h"

#include <fmt/format.h>

#include <array>

namespace gloam::script {
namespace {

using detail::GameState;

constexpr std::size_t most_actions = 256;
constexpr int most_bindings = 32;
constexpr std::size_t longest_name = 64;

void print(Call& call) {
    call.spend(10'000);
    if (const GameState* game = call.sandbox().game()) {
        game->note(io::located(place_in_script(call.lua), call.bytes(1).substr(0, longest_text)));
    }
}

void wait(Call& call) {
    const GameState& game = call.game();
    if (!call.sandbox().is_task(call.lua)) {
        throw Error("wait: it cannot be used in a coroutine of your own");
    }
    call.sandbox().wait_until(game.scene.time() + call.number(1));
}

void schedule(Call& call) {
    call.spend(200);
    const GameState& game = call.game();
    const double time = call.number(1);
    lua_pushvalue(call.lua, 2);
    game.behaviours->schedule(time, Ref(call.lua));
}

void bind(Call& call) {
    call.spend(20'000);
    const std::string action(call.text(1));
    io::check_action_name(action);
    std::vector<InputBinding> bindings;
    for (int index = 2; index <= std::min(call.count(), most_bindings + 2); ++index) {
        bindings.push_back(InputBinding::parse(call.text(index).substr(0, longest_name)));
    }
    // A top level may do this, and the editor runs that with no game.
    if (GameState* game = call.sandbox().game()) {
        const std::vector<std::string> names = game->actions().names();
        if (action.size() > longest_name || std::ssize(bindings) > most_bindings ||
            (names.size() >= most_actions && !std::ranges::binary_search(names, action))) {
            throw Error(fmt::format("there may be {} actions, each with {} letters and {} bindings", most_actions,
                                    longest_name, most_bindings));
        }
        game->actions().bind(action, std::move(bindings));
        game->playthrough->unbound_actions.erase(action);
    }
}

void give_bindings(Call& call) {
    const std::vector<InputBinding>& bindings = call.game().actions().bindings(call.text(1));
    lua_newtable(call.lua);
    for (lua_Integer index = 0; const InputBinding& binding : bindings) {
        push(call.lua, binding.text());
        lua_rawseti(call.lua, -2, ++index);
    }
}

template <auto Read>
void give_action(Call& call) {
    call.game().playthrough->watches_pause |= call.text(1) == "pause";
    call.give((call.game().actions().*Read)(call.text(1)));
}

Player& player_of(const Call& call) {
    GameState& game = call.game();
    if (!game.player || !game.character) {
        throw Error("the level has no player");
    }
    return *game.player;
}

void give_eye(Call& call) {
    player_of(call);
    call.give(call.game().eye());
}

void set_aim(Call& call) {
    player_of(call).set_aim(call.direction(2));
    call.game().place_held();
}

void hold(Call& call) {
    GameState& game = call.game();
    const Entity object = call.entity_or_none(1);
    const Transform place = Records(call).read_place(2);
    player_of(call);
    if (object == game.character) {
        throw Error("the player cannot hold itself");
    }
    game.hold(object, place);
}

Entity if_alive(const Entity& entity) {
    return entity ? entity : Entity();
}

constexpr auto game_table = std::to_array<Native>({
    {"print", print},
    {"wait", wait},
    {"schedule", schedule},
    {"scene.time?", [](Call& call) { call.give(call.game().scene.time()); }},
    {"scene.camera?", [](Call& call) { call.give(if_alive(call.game().camera)); }},
    {"scene.camera=", [](Call& call) { call.game().camera = call.entity_or_none(2); }},
    {"input.bind", bind},
    {"input.bindings", give_bindings},
    {"input.value", give_action<&Actions::value>},
    {"input.held", give_action<&Actions::held>},
    {"input.pressed", give_action<&Actions::pressed>},
    {"input.released", give_action<&Actions::released>},
    {"input.captures_mouse?", [](Call& call) { call.give(call.game().captures_mouse); }},
    {"input.captures_mouse=", [](Call& call) { call.game().captures_mouse = call.boolean(2); }},
    {"player.entity?", [](Call& call) { call.give(if_alive(call.game().character)); }},
    {"player.eye?", give_eye},
    {"player.aim?", [](Call& call) { call.give(player_of(call).aim()); }},
    {"player.aim=", set_aim},
    {"player.held?", [](Call& call) { call.give(if_alive(call.game().held)); }},
    {"player.hold", hold},
});

} // namespace

std::span<const Native> game_natives() {
    return game_table;
}

} // namespace gloam::script
