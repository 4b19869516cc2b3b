#include "script/playing.h"

#include <gloam/error.h>

#include <glm/geometric.hpp>
#include <sndfile.hh>

#include <cmath>
#include <cstdlib>
#include <numbers>

namespace gloam::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr int rate = Audio::loopback_rate;
constexpr int tenth = rate / 10;

/// Of 400 Hz, in each channel.
std::vector<float> tone(int frames, int channels = 1) {
    std::vector<float> samples;
    for (int index = 0; index < frames * channels; ++index) {
        const int frame = index / channels;
        samples.push_back(0.5F * static_cast<float>(std::sin(2 * std::numbers::pi * 400 * frame / rate)));
    }
    return samples;
}

/// The root mean square of the next tenth of a second, once changes have settled.
glm::dvec2 level_of(Audio& audio) {
    audio.update(0);
    std::ignore = audio.mix(tenth / 2);
    glm::dvec2 sum(0);
    for (const glm::vec2& frame : audio.mix(tenth)) {
        sum += frame * frame;
    }
    return glm::sqrt(sum / double{tenth});
}

class Mixing : public testing::Test {
public:
    glm::dvec2 level_at(const glm::dvec3& place, const SoundSettings& settings = {.loops = true}) {
        Voice voice = audio.play(sound, place, settings);
        const glm::dvec2 level = level_of(audio);
        voice.stop();
        return level;
    }
    double loudness() { return glm::length(level_of(audio)); }

    Audio audio{AudioOutput::loopback};
    Sound sound{tone(rate), 1, rate};
};

TEST_F(Mixing, ASourceOnTheLeftIsLouderOnTheLeft) {
    const glm::dvec2 left = level_at({-3, 0, 0});
    const glm::dvec2 right = level_at({3, 0, 0});
    const glm::dvec2 ahead = level_at({0, 0, -3});
    RecordProperty("left_to_right", std::to_string(left.x / left.y));
    EXPECT_GT(left.x, 5 * left.y);
    EXPECT_NEAR(right.y, left.x, 1e-4);
    EXPECT_NEAR(right.x, left.y, 1e-4);
    EXPECT_NEAR(ahead.x, ahead.y, 1e-4);

    // Far from the origin, and turned so that -Z is on the left.
    audio.set_listener({.eye = {1e9, 0, 0}, .target = {1e9 + 1, 0, 0}});
    EXPECT_NEAR(glm::distance(level_at({1e9, 0, -3}), left), 0, 1e-4);
}

TEST_F(Mixing, ItFadesWithDistanceAsTheClosedFormSays) {
    const SoundSettings settings{.loops = true, .radius = 4, .range = 200};
    const double full = glm::length(level_at({-4, 0, 0}, settings));
    EXPECT_GT(full, 0.25);
    double worst = 0;
    for (const double distance : {3.0, 5.0, 8.0, 16.0, 50.0, 150.0, 175.0, 195.0}) {
        const double expected = std::min(4 / distance, 1.0) * std::min(4 * (1 - (distance / 200)), 1.0);
        worst = std::max(worst, std::abs((glm::length(level_at({-distance, 0, 0}, settings)) / full / expected) - 1));
    }
    RecordProperty("worst_share", std::to_string(worst));
    EXPECT_LT(worst, 0.01);
    EXPECT_LT(glm::length(level_at({-201, 0, 0}, settings)), 1e-6);
}

TEST_F(Mixing, VolumesGroupsAndFadesMultiply) {
    Voice voice = audio.play(sound, {.loops = true, .group = "birds"});
    const double full = loudness();
    audio.set_volume("master", 0.5F);
    audio.set_volume("birds", 0, 2);
    audio.set_volume("effects", 0);
    voice.set_volume(3);
    audio.update(0.5);
    EXPECT_NEAR(loudness() / full, 0.5 * 0.75 * 3, 1e-3);
    voice.stop(1);
    audio.update(0.5);
    EXPECT_NEAR(loudness() / full, 0.5 * 0.5 * 3 * 0.5, 1e-3);
    EXPECT_TRUE(voice.is_playing());
    audio.update(0.5);
    EXPECT_FALSE(voice.is_playing());
    audio.play(sound, {.loops = true, .fade = 4, .group = "other"});
    audio.update(1);
    EXPECT_NEAR(loudness() / full, 0.5 * 0.25, 1e-3);
}

TEST_F(Mixing, PitchChangesTheFrequencyAndTheLength) {
    const Voice voice = audio.play(sound, {.pitch = 2});
    audio.update(0);
    const std::vector<glm::vec2> frames = audio.mix(rate);
    int rises = 0;
    for (std::size_t index = 1; index < frames.size(); ++index) {
        rises += frames[index - 1].x < 0.05F && frames[index].x >= 0.05F ? 1 : 0;
    }
    EXPECT_NEAR(rises, 400, 1);
    EXPECT_LT(std::abs(frames[(rate / 2) + 2000].x), 1e-3);
    audio.update(0.49);
    EXPECT_TRUE(voice.is_playing());
    audio.update(0.01);
    EXPECT_FALSE(voice.is_playing());
}

TEST_F(Mixing, APauseHoldsASoundWhereItIs) {
    std::vector<float> late = tone(rate);
    std::fill_n(late.begin(), rate / 2, 0.0F);
    const Voice voice = audio.play(Sound(late, 1, rate));
    audio.update(0.6);
    audio.set_paused(true);
    audio.update(10);
    EXPECT_LT(loudness(), 1e-6);
    EXPECT_TRUE(voice.is_playing());
    audio.set_paused(false);
    EXPECT_GT(loudness(), 0.2);
}

TEST_F(Mixing, TheLoudestOfManyAreHeardAndTwoMixersAreApart) {
    const double alone = glm::length(level_at({0, 0, -1}));
    for (int index = 0; index < 5000; ++index) {
        audio.play(sound, glm::dvec3(0, 0, 50), {.volume = 1e-4F, .loops = true});
    }
    Audio other(AudioOutput::loopback);
    audio.update(0);
    EXPECT_NEAR(glm::length(level_at({0, 0, -1})), alone, 1e-3);
    EXPECT_LT(glm::length(level_of(other)), 1e-6);
}

TEST(Sounds, WithNoDeviceTheyPlayOnAndNothingIsPrinted) {
    // In a process of its own, as OpenAL reads this once.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto play = [] {
        setenv("ALSOFT_DRIVERS", "none-such", 1);
        Audio audio;
        const Voice voice = audio.play(make_sound("shot"));
        audio.update(0.1);
        std::exit(!audio.is_audible() && voice.is_playing() ? 0 : 1);
    };
    EXPECT_EXIT(play(), testing::ExitedWithCode(0), testing::Eq(""));
}

TEST(Sounds, TheBuiltInOnesAreCleanAtTheirEnds) {
    for (const std::string_view name : sound_names()) {
        const Sound sound = make_sound(name);
        const std::span<const std::int16_t> samples = sound.samples();
        double sum = 0;
        int largest_step = 0;
        for (std::size_t index = 1; index < samples.size(); ++index) {
            sum += samples[index];
            largest_step = std::max(largest_step, std::abs(samples[index] - samples[index - 1]));
        }
        EXPECT_LT(std::abs(sum) / static_cast<double>(samples.size()), 330) << name;
        EXPECT_THAT(std::max<int>(std::ranges::max(samples), -std::ranges::min(samples)),
                    testing::AllOf(testing::Gt(10'000), testing::Lt(32'000)))
            << name;
        EXPECT_LE(std::abs(samples.front() - samples.back()), sound.duration() > 5 ? largest_step / 2 : 8) << name;
    }
}

class SoundFiles : public Playing {
public:
    std::filesystem::path write(const std::string& name, int format, int channels = 2, int frames = rate) {
        const std::vector<float> samples = tone(frames, channels);
        SndfileHandle((folder / name).string(), SFM_WRITE, format, channels, rate).writef(samples.data(), frames);
        return folder / name;
    }

    void expect_refusal(const std::string& bytes, const std::string& cause) {
        folder.write("bad.wav", bytes);
        EXPECT_THAT([&] { load_sound(folder / "bad.wav"); },
                    ThrowsMessage<Error>(testing::AllOf(HasSubstr("bad.wav: "), HasSubstr(cause))));
    }
};

TEST_F(SoundFiles, WavOggAndFlacAreReadAndAreRefusedIfCutShort) {
    const std::vector<float> expected = tone(rate, 2);
    for (const auto& [format, margin] :
         {std::pair(SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1e-4), std::pair(SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 0.01),
          std::pair(SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, 1e-4), std::pair(SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 1e-4),
          std::pair(SF_FORMAT_OGG | SF_FORMAT_VORBIS, 0.05), std::pair(SF_FORMAT_OGG | SF_FORMAT_OPUS, 0.05)}) {
        SCOPED_TRACE(format);
        const Sound sound = load_sound(write("tone", format));
        EXPECT_EQ(sound.channels(), 2);
        ASSERT_EQ(sound.duration(), 1);
        for (std::size_t index = tenth; index < expected.size() - tenth; index += 97) {
            ASSERT_NEAR(sound.samples()[index] / 32768.0, expected[index], margin);
        }
        const std::string whole = folder.read("tone");
        expect_refusal(whole.substr(0, whole.size() * 9 / 10), "truncated");
        expect_refusal(whole.substr(0, 20), "");
    }
}

TEST_F(SoundFiles, OthersAreRefusedWithTheCause) {
    expect_refusal("", "empty");
    expect_refusal("ID3 and then an MP3", "not a WAV, Ogg or FLAC");
    write("six", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 6, 100);
    expect_refusal(folder.read("six"), "6 channels");
    write("none", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1, 0);
    expect_refusal(folder.read("none"), "no samples");
    std::filesystem::resize_file(folder / "bad.wav", std::uintmax_t{1} << 30U);
    EXPECT_THAT([&] { load_sound(folder / "bad.wav"); }, ThrowsMessage<Error>(HasSubstr("may have 512 MiB")));
}

class SoundInGames : public SoundFiles {
public:
    void listen(const std::string& script, const std::string& entities = "") {
        write("tone.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1);
        open(script, R"({"id": 2, "name": "Eye", "camera": {}})" + entities);
        game.emplace(engine, folder / "main.gloam", GameSettings{.audio = AudioOutput::loopback});
    }

    glm::dvec2 next_level() {
        run(1);
        return level_of(game->audio());
    }
};

TEST_F(SoundInGames, AComponentFollowsItsEntityAndTheListenerTheCamera) {
    listen(R"(function start()
                local fire = scene.find("Fire")
                wait(1.5) fire.position = vec(3, 0, 0)
                wait(1) scene.find("Eye").rotation = vec(0, 180, 0) fire.sound.volume = fire.sound.volume / 2
                wait(1) fire:destroy()
              end)",
           R"(, {"id": 3, "name": "Fire", "position": [-3, 0, 0], "sound": "tone.wav"})");
    const glm::dvec2 left = next_level();
    EXPECT_GT(left.x, 5 * left.y);
    EXPECT_NEAR(next_level().y, left.x, 1e-3);
    EXPECT_NEAR(next_level().x, left.x / 2, 1e-3);
    EXPECT_LT(glm::length(next_level()), 1e-6);
}

TEST_F(SoundInGames, OnlyTheMusicGoesOnInAPauseAndIntoTheNextLevel) {
    listen(R"(function start(self)
                sound.music("tone.wav", {fade = 0})
                if game.carried.again then return end
                scene.spawn{position = {-3, 0, 0}}:play_sound("tone.wav", {loops = true})
                wait(1.5)
                game.paused = true
              end
              function paused_update() if input.pressed("jump") then game.restart{again = true} end end)");
    const glm::dvec2 both = next_level();
    EXPECT_GT(both.x, 1.5 * both.y);
    const glm::dvec2 music = next_level();
    EXPECT_GT(music.x, 0.15);
    EXPECT_NEAR(music.y, music.x, 1e-3);
    input.press(Button::space);
    EXPECT_NEAR(glm::distance(next_level(), music), 0, 1e-3);
}

TEST_F(SoundInGames, ScriptsSeeTheSameWithAndWithoutAnOutputAndBadFilesOnlyWarn) {
    const std::string script = R"(function start()
          for _ = 1, 2 do print(sound.play("gone.ogg").playing, sound.play("builtin:bang").playing) end
          local voice, steps = sound.play("tone.wav", {position = {500, 0, 0}, pitch = 2}), 0
          while voice.playing do wait() steps = steps + 1 end
          print(steps, select(2, pcall(sound.play, "tone.wav", {pitch = 0})))
        end)";
    for (const bool is_heard : {true, false}) {
        is_heard ? listen(script) : open(script);
        run(1, is_heard ? 5 : 144);
        EXPECT_THAT(printed, ElementsAre("false false", "false false",
                                         testing::ContainsRegex("^30 .*pitch: .0. is not allowed")));
        EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr("gone.ogg: cannot read"), HasSubstr("there are shot, ")));
    }
}

} // namespace
} // namespace gloam::test
