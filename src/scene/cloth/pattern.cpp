#include "scene/cloth/pattern.h"

#include "core/access.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace gloam::detail {
namespace {

using std::uint32_t;

std::vector<uint32_t> vertices_in(std::span<const PinBox> boxes, const MeshState& mesh) {
    std::vector<uint32_t> vertices;
    for (const PinBox& box : boxes) {
        const glm::dmat4 to_box = glm::inverse(box.matrix);
        // A vertex on a side is inside, however it was rounded.
        const glm::dvec3 half_size = (glm::dvec3(box.size) / 2.0) + (1e-6 * glm::length(mesh.bounds.size()));
        for (uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const glm::dvec3 place = to_box * glm::dvec4(mesh.positions[vertex], 1);
            if (glm::all(glm::lessThanEqual(glm::abs(place), half_size))) {
                vertices.push_back(vertex);
            }
        }
    }
    return vertices;
}

std::size_t heaviest_joint(const MeshState& mesh, std::vector<uint32_t> vertices) {
    if (vertices.empty()) {
        vertices.resize(mesh.positions.size());
        std::iota(vertices.begin(), vertices.end(), 0U);
    }
    std::vector<double> sums(mesh.joint_count);
    for (const JointWeights& set : mesh.joint_weights) {
        for (const uint32_t vertex : vertices) {
            for (int place = 0; place < 4; ++place) {
                sums[set.joints[vertex][place]] += set.weights[vertex][place];
            }
        }
    }
    return static_cast<std::size_t>(std::ranges::max_element(sums) - sums.begin());
}

glm::dmat3 metric_of(const glm::dmat3& axes) {
    return glm::transpose(axes) * axes;
}

double trace(const glm::dmat3& matrix) {
    return matrix[0][0] + matrix[1][1] + matrix[2][2];
}

} // namespace

glm::vec3 Posture::position(uint32_t vertex) const {
    const MeshState& state = *Access::state(mesh);
    glm::vec3 morphed = state.positions[vertex];
    for (std::size_t target = 0; target < morph_weights.size(); ++target) {
        if (const std::vector<glm::vec3>& offsets = state.morph_targets[target].positions; !offsets.empty()) {
            morphed += offsets[vertex] * morph_weights[target];
        }
    }
    if (joint_matrices.empty()) {
        return morphed;
    }
    glm::vec4 sum(0);
    for (const JointWeights& set : state.joint_weights) {
        for (int place = 0; place < 4; ++place) {
            sum += joint_matrices[set.joints[vertex][place]] * glm::vec4(morphed, 1) * set.weights[vertex][place];
        }
    }
    return sum;
}

Pattern::Pattern(const Posture& posture, std::vector<PinBox> pin_boxes)
    : mesh(posture.mesh), boxes(std::move(pin_boxes)), is_skinned(!posture.joint_matrices.empty()) {
    const MeshState& state = *Access::state(mesh);
    const std::vector<uint32_t> pinned = vertices_in(boxes, state);
    anchor_joint = is_skinned ? heaviest_joint(state, pinned) : 0;
    metric = metric_of(axes(posture));
    if (!std::isnormal(static_cast<float>(glm::determinant(axes(posture))))) {
        return;
    }
    weave = weld_masses(state, axes(posture));

    std::vector<bool> is_pinned(state.positions.size());
    std::ranges::for_each(pinned, [&is_pinned](uint32_t vertex) { is_pinned[vertex] = true; });
    Bounds around_pins;
    for (uint32_t mass = 0; mass < weave.places.size(); ++mass) {
        if (is_pinned[weave.vertex_of_mass[mass]]) {
            pins.push_back(mass);
            around_pins.include(state.positions[weave.vertex_of_mass[mass]]);
        }
    }
    center = (pins.empty() ? state.bounds : around_pins).center();
    add_springs(weave, pins);
    tethers = make_tethers(weave, pins);

    const glm::vec3 middle = axes(posture) * center;
    for (std::size_t mass = 0; mass < tethers.size(); ++mass) {
        const float length = tethers[mass].lengths.x;
        has_loose_piece |= length == untethered;
        longest_tether = std::max(longest_tether, length == untethered ? 0 : length);
        radius = std::max(radius, glm::distance(weave.places[mass], middle));
    }
}

bool Pattern::is_for(const Posture& posture) const {
    return mesh == posture.mesh && is_skinned != posture.joint_matrices.empty();
}

bool Pattern::fits(const Posture& posture, std::span<const PinBox> pin_boxes) const {
    if (!is_for(posture) || !std::ranges::equal(boxes, pin_boxes)) {
        return false;
    }
    constexpr double tolerance = 0.04;
    const glm::dmat3 now = metric_of(axes(posture));
    const glm::dmat3 error = (now * (trace(metric) / trace(now))) - metric;
    for (int index = 0; index < 9; ++index) {
        const int column = index / 3;
        const int row = index % 3;
        const double allowed = tolerance * std::sqrt(metric[column][column] * metric[row][row]);
        if (std::isnan(error[column][row]) || std::abs(error[column][row]) > allowed) {
            return false;
        }
    }
    return true;
}

glm::dmat4 Pattern::anchor(const Posture& posture) const {
    return is_skinned ? glm::dmat4(posture.joint_matrices[anchor_joint]) : glm::dmat4(1);
}

double Pattern::scale(const glm::dmat3& axes_now) const {
    return std::sqrt(trace(metric_of(axes_now)) / trace(metric));
}

} // namespace gloam::detail
