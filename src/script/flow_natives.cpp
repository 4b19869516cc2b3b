// Pausing, levels, full screen and the store.

#include "script/playthrough.h"
#include "script/records.h"

#include <array>

namespace gloam::script {
namespace {

using detail::Playthrough;

Playthrough& game_of(const Call& call) {
    return *call.game().playthrough;
}

Json read_carried(const Call& call, int index, const Json& otherwise) {
    call.expect(!call.has(index) || call.type(index) == LUA_TTABLE, index, "a table");
    return call.has(index) ? read_data(call, index) : otherwise;
}

void load(Call& call) {
    call.spend(1'000'000);
    const Json carried = read_carried(call, 2, Json::object());
    game_of(call).go_to(game_of(call).read_level(call.text(1)), carried);
}

void restart(Call& call) {
    Playthrough& game = game_of(call);
    game.go_to(call.game().stage->scope().shared_source(), read_carried(call, 1, game.carried()));
}

void give_level(Call& call) {
    call.give(call.sandbox().files().name_of(call.game().stage->scope().source().path));
}

/// It costs as much as it has values.
void give_data(Call& call, const Json& value) {
    call.spend(value.is_structured() ? std::ssize(value.dump()) : 0);
    push_data(call.lua, value);
}

void get(Call& call) {
    if (const Json* value = level::member(game_of(call).store.values(), call.text(1))) {
        give_data(call, *value);
    } else {
        call.has(2) ? lua_pushvalue(call.lua, 2) : lua_pushnil(call.lua);
    }
}

void give_keys(Call& call) {
    const Json& values = game_of(call).store.values();
    call.spend(40 * std::ssize(values));
    lua_newtable(call.lua);
    for (lua_Integer index = 0; const auto& item : values.items()) {
        push(call.lua, item.key());
        lua_rawseti(call.lua, -2, ++index);
    }
}

constexpr auto flow_table = std::to_array<Native>({
    {"game.quit", [](Call& call) { call.game().end(); }},
    {"game.load", load},
    {"game.restart", restart},
    {"game.level?", give_level},
    {"game.carried?", [](Call& call) { give_data(call, game_of(call).carried()); }},
    {"game.title?", [](Call& call) { call.give(game_of(call).identity.title); }},
    {"game.paused?", [](Call& call) { call.give(game_of(call).is_paused()); }},
    {"game.paused=", [](Call& call) { game_of(call).has_paused = call.boolean(2); }},
    {"game.full_screen?", [](Call& call) { call.give(game_of(call).is_full_screen); }},
    {"game.full_screen=", [](Call& call) { game_of(call).is_full_screen = call.boolean(2); }},
    {"store.get", get},
    {"store.set", [](Call& call) { game_of(call).store.set(std::string(call.text(1)), read_data(call, 2)); }},
    {"store.keys", give_keys},
    {"apply_option", [](Call& call) { game_of(call).apply_options(call.text(1)); }},
});

} // namespace

std::span<const Native> flow_natives() {
    return flow_table;
}

} // namespace gloam::script
