// Clips, graphs and bones.

#include "script/game_state.h"
#include "script/records.h"

#include <gloam/animator.h>

#include <array>

namespace gloam {
// Inline, so that `Form` finds it by argument-dependent lookup.
inline namespace {

std::span<const std::string_view> choice_names(ClipEnding) {
    static constexpr auto names = std::to_array<std::string_view>({"loop", "hold", "resume"});
    return names;
}

} // namespace

namespace script {
namespace {

Entity figure_of(const Call& call) {
    call.spend(500);
    return call.game().figure_of(call.entity(1));
}

/// Only `play` gives a figure a graph, which would end a clip that the level has started.
Animator animator_of(const Call& call) {
    const Entity figure = figure_of(call);
    if (!call.game().has_graph(figure)) {
        throw Error("the entity has no animation graph");
    }
    return Animator(figure);
}

CrossFade read_fade(Call& call, int index) {
    CrossFade how;
    level::Form form;
    form.add("layer", &how.layer, {});
    form.add("fade", &how.fade, {.min = 0});
    form.add("ending", &how.ending, {});
    form.add("rate", &how.rate, {});
    Records(call).read_options(form, index);
    return how;
}

void play(Call& call) {
    const std::string_view name = call.text(2);
    const CrossFade how = read_fade(call, 3);
    Animator(figure_of(call)).play(name, how);
}

void stop(Call& call) {
    const CrossFade how = read_fade(call, 2);
    if (Entity figure = figure_of(call); call.game().has_graph(figure)) {
        Animator(figure).stop(how.layer, how.fade);
    } else {
        figure.stop();
    }
}

void playing(Call& call) {
    const std::string_view layer = call.has(2) ? call.text(2) : "";
    const Entity figure = figure_of(call);
    const std::string state = call.game().has_graph(figure) ? Animator(figure).state(layer) : "";
    state.empty() ? lua_pushnil(call.lua) : call.give(state, Animator(figure).phase(layer));
}

void set_parameter(Call& call) {
    const double value = call.type(3) == LUA_TBOOLEAN ? static_cast<double>(call.boolean(3)) : call.number(3);
    animator_of(call).set(call.text(2), value);
}

void set_weight(Call& call) {
    animator_of(call).set_weight(call.text(2), static_cast<float>(call.number(3)),
                                 static_cast<float>(call.number(4, 0)));
}

void give_clips(Call& call) {
    const std::vector<Clip> clips = figure_of(call).clips();
    lua_newtable(call.lua);
    for (const Clip& clip : clips) {
        put(call.lua, clip.name().c_str(), clip.duration());
    }
}

void attach_to_bone(Call& call) {
    attach(call.entity(2), figure_of(call), call.text(3), Records(call).read_place(4));
}

constexpr auto animation_table = std::to_array<Native>({
    {"entity.play", play},
    {"entity.stop", stop},
    {"entity.playing", playing},
    {"entity.clips?", give_clips},
    {"entity.parameter", [](Call& call) { call.give(animator_of(call).get(call.text(2))); }},
    {"entity.set_parameter", set_parameter},
    {"entity.set_weight", set_weight},
    {"entity.attach", attach_to_bone},
});

} // namespace

std::span<const Native> animation_natives() {
    return animation_table;
}

} // namespace script
} // namespace gloam
