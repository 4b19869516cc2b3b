// Sounds and their volumes. flow.lua makes a voice of the number that a sound is given.

#include "script/playthrough.h"
#include "script/records.h"

#include <array>

namespace gloam::script {
namespace {

constexpr int cost_of_sound = 5000;

Soundtrack& soundtrack_of(const Call& call) {
    return call.game().playthrough->soundtrack;
}

float single(const Call& call, int index) {
    return static_cast<float>(call.number(index));
}

float fade_at(const Call& call, int index) {
    return call.has(index) ? single(call, index) : 0;
}

void read_settings(const Records& records, const Json& options, SoundSettings& settings) {
    level::Form form(settings);
    form.add("group", &settings.group, {});
    records.fill(form, options);
}

/// The sound and its options are the arguments from `first` on.
void play(Call& call, int first, std::optional<Entity> entity) {
    call.spend(cost_of_sound);
    Records records(call);
    Json options = records.read_object(first + 1);
    entity = entity ? entity : records.take_entity(options, "entity");
    std::optional<glm::dvec3> position;
    if (options.contains("position")) {
        position = Records::place_in({{"position", options["position"]}}).position;
        options.erase("position");
    }
    if (entity && position) {
        throw Error("a sound may have an entity or a position, not both");
    }
    SoundSettings settings;
    read_settings(records, options, settings);
    const Sound sound = call.game().playthrough->media.sound(std::string(call.text(first)));
    Soundtrack& soundtrack = soundtrack_of(call);
    if (entity && *entity) {
        call.give(lua_Integer{soundtrack.keep(soundtrack.audio.play(sound, *entity, settings), false)});
    } else if (position) {
        call.give(lua_Integer{soundtrack.keep(soundtrack.audio.play(sound, *position, settings), false)});
    } else {
        call.give(lua_Integer{soundtrack.keep(soundtrack.audio.play(sound, settings), !settings.loops)});
    }
}

void set_music(Call& call) {
    call.spend(cost_of_sound);
    Records records(call);
    SoundSettings settings{.loops = true, .fade = 1, .pauses = false, .group = "music"};
    read_settings(records, records.read_object(2), settings);
    call.give(lua_Integer{soundtrack_of(call).set_music(std::string(call.has(1) ? call.text(1) : ""), settings)});
}

Voice voice_of(const Call& call) {
    return soundtrack_of(call).voice(static_cast<std::int64_t>(call.number(1)));
}

constexpr auto sound_table = std::to_array<Native>({
    {"sound.play", [](Call& call) { play(call, 1, std::nullopt); }},
    {"entity.play_sound", [](Call& call) { play(call, 2, call.entity(1)); }},
    {"sound.music", set_music},
    {"sound.volume",
     [](Call& call) { call.give(level::json_of(soundtrack_of(call).audio.volume(call.text(1))).get<double>()); }},
    {"sound.set_volume",
     [](Call& call) { soundtrack_of(call).audio.set_volume(call.text(1), single(call, 2), fade_at(call, 3)); }},
    {"is_voice_playing", [](Call& call) { call.give(voice_of(call).is_playing()); }},
    {"stop_voice", [](Call& call) { voice_of(call).stop(fade_at(call, 2)); }},
    {"set_voice_volume", [](Call& call) { voice_of(call).set_volume(single(call, 2), fade_at(call, 3)); }},
    {"set_voice_pitch", [](Call& call) { voice_of(call).set_pitch(single(call, 2)); }},
    {"set_voice_position", [](Call& call) { voice_of(call).set_position(call.vector(2)); }},
});

} // namespace

std::span<const Native> sound_natives() {
    return sound_table;
}

} // namespace gloam::script
