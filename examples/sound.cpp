// sound [FILE]: plays a sound that passes from left to right.

#include <gloam/audio.h>
#include <gloam/error.h>

#include <chrono>
#include <iostream>
#include <thread>

int main(int argc, char** argv) try {
    const gloam::Sound sound = argc > 1 ? gloam::load_sound(argv[1]) : gloam::make_sound("pickup");
    gloam::Audio audio;
    audio.set_listener(gloam::Camera{});
    gloam::Voice voice = audio.play(sound);

    constexpr std::chrono::duration<double> frame(1.0 / 60);
    for (double x = -3; voice.is_playing(); x += 6 * frame.count() / sound.duration()) {
        voice.set_position({x, 0, -1});
        audio.update(frame.count());
        std::this_thread::sleep_for(frame);
    }
} catch (const gloam::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
