// Lets a character loose in any level, and fails if it or its camera ever gets into or through a wall.

#include "physics/wandering.h"

#include <iostream>
#include <string>

int main(int argc, char** argv) try {
    if (argc < 2 || argc > 4) {
        std::cerr << "usage: wander LEVEL [MINUTES [SEED]]\n";
        return 2;
    }
    gloam::Scene scene = gloam::Engine().load_scene(argv[1]);
    const gloam::test::Wandering result =
        gloam::test::wander(scene, 60 * (argc > 2 ? std::stod(argv[2]) : 10), argc > 3 ? std::stoul(argv[3]) : 1);
    std::cout << result.metres << " m, " << 100 * result.grounded_share << "% grounded, at most "
              << result.longest_flight << " s in the air, " << result.falls << " falls off the level, "
              << result.step_microseconds << " us a frame\n"
              << "capsule: " << result.crossings << " crossings, at most " << 1000 * result.deepest << " mm deep\n"
              << "camera: " << result.camera_crossings << " crossings, at least " << 1000 * result.camera_clearance
              << " mm clear\n";
    return result.is_sound() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
