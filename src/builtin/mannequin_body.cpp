#include "builtin/mannequin_shell.h"

namespace gloam::builtin::rig {
namespace {

// The first two multiply the skin's colour.
constexpr glm::vec3 bare(1);
constexpr glm::vec3 lips(0.85F, 0.42F, 0.48F);
constexpr glm::vec3 hair(0.03F, 0.014F, 0.008F);
constexpr glm::vec3 linen(0.78F, 0.76F, 0.7F);
constexpr glm::vec3 navy(0.015F, 0.035F, 0.07F);
constexpr glm::vec3 teal(0.01F, 0.22F, 0.27F);

/// `degrees` are about X, Y and Z.
Shell tilted(Shell shell, const glm::vec3& degrees) {
    for (const int axis : {1, 0, 2}) {
        shell.place = glm::rotate(shell.place, glm::radians(degrees[axis]), glm::mat3(1)[axis]);
    }
    return shell;
}

Shell paired(Shell shell) {
    shell.is_paired = true;
    return shell;
}

std::vector<Shell> bare_head() {
    return {{{chest, neck, head},
             {{1.42, 0, 0, -0.012},
              {1.45, 0.1, 0.07, -0.006},
              {1.495, 0.062, 0.055, -0.012},
              {1.535, 0.043, 0.046, -0.008},
              {1.61, 0.044, 0.048, -0.002},
              {1.64, 0, 0, 0}}},
            {{head},
             {{1.558, 0, 0, 0.056},
              {1.569, 0.029, 0.031, 0.05},
              {1.605, 0.058, 0.069, 0.024},
              {1.66, 0.072, 0.088, 0.008},
              {1.715, 0.075, 0.093, 0.003},
              {1.762, 0.054, 0.068, 0},
              {1.785, 0, 0, -0.002}},
             bare,
             20,
             3},
            {{head},
             {{1.627, 0, 0, 0.094},
              {1.633, 0.014, 0.015, 0.096},
              {1.646, 0.011, 0.017, 0.094},
              {1.675, 0.007, 0.009, 0.092},
              {1.69, 0, 0, 0.092}},
             bare,
             8},
            blob(head, {0, 1.606, 0.085}, {0.02, 0.0065, 0.011}, lips, 8),
            paired(tilted(blob(head, {0.074, 1.662, 0}, {0.007, 0.025, 0.015}, bare, 8), {-12, -20, -8}))};
}

std::vector<Shell> bare_limbs() {
    const glm::mat4 behind = moved({0, 0, bones[arm].place.z});
    // The balls keep an elbow and a knee round when they are bent.
    return {{{arm, forearm, hand},
             {{0.735, 0, 0, 0.004},
              {0.748, 0.01, 0.025, 0.004},
              {0.8, 0.016, 0.039, 0.002},
              {0.855, 0.019, 0.035, 0},
              {0.9, 0.018, 0.024, 0},
              {0.97, 0.025, 0.029, 0},
              {1.07, 0.036, 0.039, 0},
              {1.145, 0.034, 0.036, 0},
              {1.21, 0.037, 0.041, 0},
              {1.31, 0.042, 0.047, 0.001},
              {1.37, 0.04, 0.044, 0},
              {1.39, 0, 0, 0}},
             bare,
             12,
             2,
             behind},
            blob(forearm, {0, 1.145, -0.005}, glm::vec3(0.032F), bare, 10),
            tilted(blob(hand, {-0.012, 0.838, 0.03}, {0.011, 0.036, 0.012}, bare, 8), {-27, 0, -11}),
            {{thigh, shin},
             {{0.04, 0, 0, 0},
              {0.06, 0.028, 0.036, -0.002},
              {0.13, 0.027, 0.032, -0.002},
              {0.2, 0.033, 0.037, -0.005},
              {0.3, 0.048, 0.053, -0.012},
              {0.385, 0.054, 0.06, -0.013},
              {0.455, 0.048, 0.051, -0.002},
              {0.505, 0.048, 0.051, 0.003},
              {0.555, 0.052, 0.056, 0.005},
              {0.64, 0.062, 0.067, 0.007},
              {0.75, 0.072, 0.078, 0.006},
              {0.8, 0.068, 0.072, 0.004},
              {0.82, 0, 0, 0}},
             bare,
             14},
            blob(shin, {0, 0.505, 0.001}, glm::vec3(0.046F), bare)};
}

std::vector<Shell> hair_and_eyes() {
    return {tilted(blob(head, {0, 1.71, -0.009}, {0.084, 0.083, 0.104}, hair, 20), {-32, 0, 0}),
            blob(head, {0, 1.742, -0.118}, {0.042, 0.042, 0.04}, hair),
            paired(tilted(blob(head, {0.027, 1.742, 0.052}, {0.056, 0.028, 0.044}, hair), {20, 20, -35})),
            paired(tilted(blob(head, {0.032, 1.672, 0.085}, {0.012, 0.0075, 0.005}, hair, 8), {0, 25, 4})),
            paired(tilted(blob(head, {0.034, 1.694, 0.086}, {0.018, 0.003, 0.005}, hair, 8), {0, 27, -3}))};
}

std::vector<Shell> shirt_and_shorts() {
    return {{{hips, spine, chest},
             {{1.01, 0, 0, 0},
              {1.03, 0.126, 0.086, 0},
              {1.11, 0.12, 0.085, 0.003},
              {1.18, 0.13, 0.093, 0.005},
              {1.26, 0.148, 0.11, 0.011},
              {1.335, 0.16, 0.118, 0.013},
              {1.41, 0.176, 0.098, 0},
              {1.458, 0.186, 0.072, -0.008},
              {1.503, 0.08, 0.058, -0.014},
              {1.512, 0, 0, -0.014}},
             teal,
             20},
            {{arm},
             {{1.31, 0, 0, -0.004},
              {1.3, 0.044, 0.049, -0.004},
              {1.31, 0.049, 0.054, -0.004},
              {1.38, 0.051, 0.057, -0.005},
              {1.425, 0.049, 0.057, -0.005},
              {1.456, 0.032, 0.042, -0.005},
              {1.468, 0, 0, -0.005}},
             teal},
            {{hips},
             {{0.85, 0, 0, 0},
              {0.868, 0.05, 0.06, -0.003},
              {0.93, 0.125, 0.1, -0.01},
              {0.995, 0.142, 0.098, -0.006},
              {1.04, 0.124, 0.084, 0},
              {1.05, 0, 0, 0}},
             navy,
             16},
            blob(hips, {0, 1.062, 0}, {0.138, 0.035, 0.1}, navy, 20),
            {{thigh},
             {{0.77, 0, 0, 0.006},
              {0.76, 0.071, 0.077, 0.006},
              {0.775, 0.076, 0.082, 0.006},
              {0.86, 0.076, 0.082, 0.002},
              {0.93, 0.066, 0.07, 0},
              {0.975, 0.04, 0.045, 0},
              {0.99, 0, 0, 0}},
             navy}};
}

std::vector<Shell> shoes() {
    // A foot is lofted from heel to toe, so the last number of its sections is how far below the ground they lie.
    const glm::mat4 lying = glm::rotate(glm::mat4(1), pi / 2, {1, 0, 0});
    return {blob(foot, {0, 0.072, 0}, {0.036, 0.04, 0.045}, linen),
            {{foot},
             {{-0.068, 0, 0, -0.028},
              {-0.055, 0.029, 0.038, -0.03},
              {-0.01, 0.039, 0.052, -0.034},
              {0.05, 0.043, 0.049, -0.028},
              {0.11, 0.047, 0.032, -0.016},
              {0.135, 0.043, 0.026, -0.015},
              {0.142, 0, 0, -0.017}},
             linen,
             12,
             2,
             lying},
            {{toes},
             {{0.105, 0, 0, -0.016},
              {0.118, 0.044, 0.027, -0.015},
              {0.16, 0.044, 0.025, -0.013},
              {0.192, 0.028, 0.017, -0.012},
              {0.202, 0, 0, -0.012}},
             linen,
             12,
             2,
             lying}};
}

MeshData loft_all(std::initializer_list<std::vector<Shell>> groups) {
    std::vector<Shell> all;
    for (const std::vector<Shell>& group : groups) {
        all.insert(all.end(), group.begin(), group.end());
    }
    return loft(all);
}

} // namespace

MeshData flesh() {
    return loft_all({bare_head(), bare_limbs()});
}

MeshData clothes() {
    return loft_all({hair_and_eyes(), shirt_and_shorts(), shoes()});
}

} // namespace gloam::builtin::rig
