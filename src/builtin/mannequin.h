#pragma once

// The bones and parts of `make_figure`.

#include <gloam/model.h>

#include <glm/ext/matrix_transform.hpp>

#include <array>
#include <cstddef>
#include <numbers>
#include <string_view>
#include <vector>

namespace gloam::builtin::rig {

inline constexpr float pi = std::numbers::pi_v<float>;

inline glm::mat4 moved(const glm::vec3& offset) {
    return glm::translate(glm::mat4(1), offset);
}

/// The left limbs' bones, which are followed by the right ones in the same order.
enum Bone : std::size_t { root, hips, spine, chest, neck, head, arm, forearm, hand, thigh, shin, foot, toes };

struct BoneAtRest {
    std::string_view name;
    Bone parent;
    glm::vec3 place; ///< In the model's space. No bone is rotated.
};

inline constexpr std::array<BoneAtRest, toes + 1> bones{{{"root", root, {0, 0, 0}},
                                                         {"hips", root, {0, 0.97, 0}},
                                                         {"spine", hips, {0, 1.08, 0}},
                                                         {"chest", spine, {0, 1.22, 0}},
                                                         {"neck", chest, {0, 1.5, -0.012}},
                                                         {"head", neck, {0, 1.59, 0}},
                                                         {"arm", chest, {0.195, 1.435, -0.005}},
                                                         {"forearm", arm, {0.195, 1.145, -0.005}},
                                                         {"hand", forearm, {0.195, 0.895, -0.005}},
                                                         {"thigh", hips, {0.09, 0.93, 0}},
                                                         {"shin", thigh, {0.09, 0.505, 0}},
                                                         {"foot", shin, {0.09, 0.085, 0}},
                                                         {"toes", foot, {0.09, 0.022, 0.125}}}};
inline constexpr std::size_t limb_bones = bones.size() - arm;
inline constexpr std::size_t node_count = bones.size() + limb_bones;

/// A `side` is 1 for the left and -1 for the right.
constexpr std::size_t node_of(Bone bone, float side = 1) {
    return bone + (bone >= arm && side < 0 ? limb_bones : 0);
}

MeshData flesh();
/// With the shoes and the hair.
MeshData clothes();
/// For a model with these nodes.
std::vector<Clip> clips(const std::vector<ModelNode>& nodes);

} // namespace gloam::builtin::rig
