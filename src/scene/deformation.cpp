#include "scene/deformation.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>

namespace gloam::detail {
namespace {

void normalise_vertex(std::vector<JointWeights>& sets, std::size_t vertex) {
    double sum = 0;
    for (const JointWeights& set : sets) {
        const glm::dvec4 weights = set.weights[vertex];
        sum += weights.x + weights.y + weights.z + weights.w;
    }
    if (sum == 0) {
        sets.front().weights[vertex].x = 1;
        sum = 1;
    }
    for (JointWeights& set : sets) {
        set.weights[vertex] = glm::dvec4(set.weights[vertex]) / sum;
        for (int slot = 0; slot < 4; ++slot) {
            // Exporters leave any number in an unused slot.
            if (set.weights[vertex][slot] == 0) {
                set.joints[vertex][slot] = 0;
            }
        }
    }
}

} // namespace

void check_joint_weights(const MeshData& mesh) {
    for (std::size_t index = 0; index < mesh.joint_weights.size(); ++index) {
        const JointWeights& set = mesh.joint_weights[index];
        if (set.joints.size() != set.weights.size()) {
            throw Error(fmt::format("joint_weights[{}]: there are {} joints for {} weights", index, set.joints.size(),
                                    set.weights.size()));
        }
        const auto negative = std::ranges::find_if(set.weights, [](const glm::vec4& weights) {
            return std::min({weights.x, weights.y, weights.z, weights.w}) < 0;
        });
        if (negative != set.weights.end()) {
            throw Error(
                fmt::format("joint_weights[{}].weights[{}]: is negative", index, negative - set.weights.begin()));
        }
    }
}

void normalise_joint_weights(MeshData& mesh) {
    std::erase_if(mesh.joint_weights, [](const JointWeights& set) { return set.joints.empty(); });
    for (std::size_t vertex = 0; vertex < mesh.positions.size() && !mesh.joint_weights.empty(); ++vertex) {
        normalise_vertex(mesh.joint_weights, vertex);
    }
}

void measure_deformation(MeshState& mesh) {
    for (const JointWeights& set : mesh.joint_weights) {
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            for (int slot = 0; slot < 4; ++slot) {
                const std::size_t joint = set.joints[vertex][slot];
                mesh.joint_bounds.resize(std::max(mesh.joint_bounds.size(), joint + 1));
                if (set.weights[vertex][slot] > 0) {
                    mesh.joint_bounds[joint].include(mesh.positions[vertex]);
                }
            }
        }
    }
    mesh.joint_count = static_cast<std::uint32_t>(mesh.joint_bounds.size());

    for (const MorphTarget& target : mesh.morph_targets) {
        Bounds& offsets = mesh.morph_offsets.emplace_back();
        for (const glm::vec3& offset : target.positions) {
            offsets.include(offset);
        }
    }
}

} // namespace gloam::detail
