// A gait is made from the paths of its feet, so a planted foot goes back at exactly the gait's speed. Each loop starts
// with the weight on the left foot.

#include "builtin/mannequin_pose.h"

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam::builtin::rig {
namespace {

struct Gait {
    std::string_view name;
    float speed;
    float seconds;
    float stance; ///< The part of the loop for which a foot is down.
    float strike; ///< The foot's pitch as it comes down.
    float lift;   ///< Of a swinging foot.
    float crouch;
    float bounce; ///< How far the hips rise over a planted foot. A runner's sink.
    float lean;
    float twist;
    float arm_swing;
    float elbow;
};

constexpr std::array<Gait, 3> gaits{{{"walk", 1.4F, 1.0F, 0.6F, -18, 0.055F, 0.031F, 0.023F, 3, 6, 20, 20},
                                     {"jog", 2.8F, 0.75F, 0.36F, -10, 0.17F, 0.05F, -0.026F, 8, 8, 30, 80},
                                     {"run", 5.5F, 0.65F, 0.24F, -4, 0.33F, 0.055F, -0.032F, 14, 11, 48, 88}}};

/// To go sideways the hips turn, while the shoulders keep nearly to the front.
struct Heading {
    std::string_view name;
    float direction;
    float hips_yaw;
};

constexpr std::array<Heading, 8> headings{{{"", 0, 0},
                                           {"_forward_left", 45, 22},
                                           {"_forward_right", -45, -22},
                                           {"_strafe_left", 90, 38},
                                           {"_strafe_right", -90, -38},
                                           {"_backwards_left", 135, 0},
                                           {"_backwards_right", -135, 0},
                                           {"_backwards", 180, 0}}};

constexpr float toe_out = 6;

float wave(float loops) {
    return std::sin(2 * pi * loops);
}

float ease(float from, float to, float at) {
    return glm::smoothstep(from, to, at);
}

/// `loops` is 0 in the middle of the foot's stance.
Foot step(const Gait& gait, const glm::vec3& way, float yaw, float side, float loops) {
    const float length = gait.speed * gait.seconds * gait.stance;
    const float ahead = 0.35F + (0.18F * gait.stance); // a runner lands nearer to the hips
    const glm::vec3 lane = rotation_of({0, yaw, 0}) * glm::vec3(side * (0.085F - (0.004F * gait.speed)), 0, 0);
    const auto on_the_ground = [&](float part) {
        const float pitch =
            (gait.strike * (1 - ease(0, 0.2F, part))) + (52 * std::pow(std::max((part - 0.5F) * 2, 0.0F), 2.0F));
        return planted(lane + (way * length * (ahead - part)), pitch, yaw + (side * toe_out));
    };
    const float since_strike = glm::fract(loops + (gait.stance / 2));
    if (since_strike <= gait.stance) {
        return on_the_ground(since_strike / gait.stance);
    }

    const float t = (since_strike - gait.stance) / (1 - gait.stance);
    const Foot from = on_the_ground(1);
    const Foot to = on_the_ground(0);
    // It leaves the ground, and meets it, already going the ground's way.
    const float drag = 0.45F * gait.speed * gait.seconds * (1 - gait.stance) * t * (1 - t) * (1 - (2 * t));
    const float arc = std::sin(pi * t) * (1 + (0.45F * std::cos(pi * t)));
    return {.ankle = glm::mix(from.ankle, to.ankle, ease(0, 1, t)) - (way * drag) + glm::vec3(0, gait.lift * arc, 0),
            .pitch = std::lerp(from.pitch, to.pitch, ease(0, 0.9F, t)) + (150 * gait.lift * arc * (1 - t)),
            .yaw = from.yaw,
            .toe_bend = from.toe_bend * (1 - ease(0, 0.3F, t))};
}

Pose stride(const Gait& gait, const Heading& heading, float loops) {
    // Going backwards is going forwards with time reversed, but upright.
    const bool backs = std::abs(heading.direction) > 90;
    const float at = backs ? -loops : loops;
    const float yaw = heading.hips_yaw;
    const glm::vec3 way = rotation_of({0, heading.direction + (backs ? 180.0F : 0.0F), 0}) * glm::vec3(0, 0, 1);
    const float lean = backs ? 0.2F * gait.lean : gait.lean;
    const float swing = wave(at - 0.02F);
    const float on_left = wave(at + 0.25F);
    const auto swung = [&](float forward) {
        return Arm{.swing = (gait.arm_swing * forward) - (0.16F * gait.elbow),
                   .spread = 7 + (0.08F * gait.elbow) + (0.12F * std::abs(yaw)),
                   .elbow = gait.elbow + (13 * forward)};
    };
    return {.shift = rotation_of({0, yaw, 0}) *
                     glm::vec3(0.025F * on_left / gait.speed, (gait.bounce * wave((2 * at) + 0.25F)) - gait.crouch, 0),
            .pelvis = {0.7F * lean, yaw + (gait.twist * swing), 3 * on_left},
            .shoulders = {lean + (0.8F * wave(2 * at)), (0.4F * yaw) - (gait.twist * swing), -1.5F * on_left},
            .gaze = {0.3F * lean, 0.08F * yaw, 0},
            .feet = {step(gait, way, yaw, 1, at), step(gait, way, yaw, -1, at + 0.5F)},
            .arms = {swung(swing), swung(-swing)}};
}

/// On both feet, and sunk by `depth` from 0 to 1.
Pose crouched(float depth) {
    const Arm reach{.swing = 34 * depth, .spread = 8 + (22 * depth), .elbow = 12 + (40 * depth)};
    return {.shift = {0, -0.005F - (0.2F * depth), -0.07F * depth},
            .pelvis = {22 * depth, 0, 0},
            .shoulders = {28 * depth, 0, 0},
            .gaze = {12 * depth, 0, 0},
            .feet = {planted({0.115, 0, 0.01}, 0, 10), planted({-0.115, 0, -0.03}, 0, -10)},
            .arms = {reach, reach}};
}

Pose idle(float loops) {
    const float sway = wave(loops);
    const float breath = wave(2 * loops);
    Pose pose = crouched(0);
    pose.shift.x = 0.012F * sway;
    pose.pelvis.z = 0.8F * sway;
    pose.shoulders = {-0.8F * breath, 1.5F * wave(loops + 0.2F), -sway};
    pose.gaze = {1 + (0.6F * breath), 5 * wave(loops + 0.1F), 0};
    pose.arms = {Arm{-2 + breath, 8 + sway, 15 + breath}, Arm{-2 + breath, 8 - sway, 15 + breath}};
    return pose;
}

Pose jump(float progress) {
    const float push = ease(0, 0.3F, progress);
    const float tuck = ease(0.25F, 1, progress);
    Pose pose = crouched(0.45F * (1 - push));
    pose.shoulders.x += 8 * tuck;
    pose.feet = {planted({0.1, 0, 0.01}, (40 * push) - (20 * tuck), 8),
                 planted({-0.1, 0, -0.03}, (40 * push) + (20 * tuck), -8)};
    pose.shift.y += 0.06F * push;
    pose.feet[0].ankle += glm::vec3(0, 0.34, 0.14) * tuck;
    pose.feet[1].ankle += glm::vec3(0, 0.14, -0.28) * tuck;
    pose.feet[0].toe_bend *= 1 - tuck;
    pose.feet[1].toe_bend *= 1 - tuck;
    pose.arms = {Arm{10 - (45 * tuck), 14 + (16 * tuck), 30 + (25 * push)},
                 Arm{10 + (45 * push), 14 + (8 * tuck), 30 + (45 * push)}};
    return pose;
}

Pose fall(float loops) {
    const float paddle = wave(loops);
    const float circle = wave(loops + 0.25F);
    return {.pelvis = {4, 0, 0},
            .shoulders = {7, 3 * paddle, 0},
            .gaze = {16, 0, 0},
            .feet = {Foot{{0.12F, 0.23F + (0.03F * circle), 0.1F + (0.04F * paddle)}, 18, 8},
                     Foot{{-0.12F, 0.18F - (0.03F * circle), -0.12F - (0.04F * paddle)}, 38, -8}},
            .arms = {Arm{5 - (10 * paddle), 55 + (7 * circle), 40}, Arm{20 + (10 * paddle), 52 - (7 * circle), 45}}};
}

Pose land(float progress) {
    return crouched(std::lerp(0.3F, 1.0F, ease(-0.1F, 0.22F, progress)) * (1 - ease(0.22F, 1, progress)));
}

} // namespace

std::vector<Clip> clips(const std::vector<ModelNode>& nodes) {
    std::vector<Clip> all{record(nodes, "idle", 6, idle), record(nodes, "jump", 0.4F, jump),
                          record(nodes, "fall", 1.2F, fall), record(nodes, "land", 0.55F, land)};
    for (const Gait& gait : gaits) {
        for (const Heading& heading : headings) {
            // No one runs flat out backwards.
            if (&gait != &gaits.back() || std::abs(heading.direction) <= 90) {
                all.push_back(record(nodes, std::string(gait.name).append(heading.name), gait.seconds,
                                     [&](float loops) { return stride(gait, heading, loops); }));
            }
        }
    }
    return all;
}

} // namespace gloam::builtin::rig
