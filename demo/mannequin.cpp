// The body is a set of shells, each lofted through a few cross-sections, with a dark ball in each joint.

#include "demo/mannequin.h"

#include "demo/meshes.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>

namespace gloam::demo {
namespace rig {
namespace {

constexpr glm::vec3 ivory(0.78F, 0.69F, 0.57F);
constexpr glm::vec3 slate(0.035F, 0.04F, 0.05F);
constexpr glm::vec3 amber(0.85F, 0.3F, 0.04F);

/// An ellipse: its height, half its width, half its depth, and how far forward its middle is.
using Section = glm::vec4;

struct Shell {
    Bone bone;
    std::vector<Section> sections; ///< From the bottom up. The first and the last close it, with no size.
    glm::vec3 color = ivory;
    int around = 14;
    int rings_per_section = 2;
    glm::mat4 place{1}; ///< Relative to the bone's X, at the model's origin.
};

Section section_at(const std::vector<Section>& sections, int ring, int rings_per_section) {
    const int last = static_cast<int>(sections.size()) - 1;
    const int index = std::min(ring / rings_per_section, last - 1);
    // Beyond an end the outline goes on through the axis, which rounds that end.
    const auto at = [&](int which) {
        const int within = last - std::abs(last - std::abs(which));
        return sections[static_cast<std::size_t>(within)] * (within == which ? Section(1) : Section(1, -1, -1, 1));
    };
    const float t = static_cast<float>(ring - (index * rings_per_section)) / static_cast<float>(rings_per_section);
    const Section start_slope = (at(index + 1) - at(index - 1)) / 2.0F;
    const Section end_slope = (at(index + 2) - at(index)) / 2.0F;
    return glm::mix(at(index), at(index + 1), glm::smoothstep(0.0F, 1.0F, t)) +
           (t * (1 - t) * (((1 - t) * start_slope) - (t * end_slope)));
}

/// Only the waist and the neck bend. All else is rigid.
void add_weights(JointWeights& skin, Bone bone, float side, float height) {
    glm::u16vec4 joints(static_cast<std::uint16_t>(node_of(bone, side)));
    glm::vec4 weights(1, 0, 0, 0);
    if (bone == spine || bone == neck) {
        const float middle = bone == spine ? 1.12F : 1.54F;
        const float lean = std::clamp((height - middle) / (bone == spine ? 0.09F : 0.06F), -1.0F, 1.0F);
        joints.y = static_cast<std::uint16_t>(lean < 0 ? bone - 1 : bone + 1);
        weights = {1 - std::abs(lean), std::abs(lean), 0, 0};
    }
    skin.joints.push_back(joints);
    skin.weights.push_back(weights);
}

void add_shell(MeshData& mesh, const Shell& shell, float side) {
    const auto base = static_cast<int>(mesh.positions.size());
    const int rings = (static_cast<int>(shell.sections.size()) - 1) * shell.rings_per_section;
    // Each end is a single vertex.
    const auto vertex = [&](int ring, int step) {
        const int on_ring = ring == 0 || ring == rings ? 0 : step % shell.around;
        return static_cast<std::uint32_t>(base + (ring == 0 ? 0 : 1 + ((ring - 1) * shell.around) + on_ring));
    };
    for (int ring = 0; ring <= rings; ++ring) {
        const Section section = section_at(shell.sections, ring, shell.rings_per_section);
        for (int step = 0; step < (ring == 0 || ring == rings ? 1 : shell.around); ++step) {
            const float angle = side * 2 * pi * static_cast<float>(step) / static_cast<float>(shell.around);
            glm::vec3 point = shell.place * glm::vec4(section.y * std::sin(angle), section.x,
                                                      section.w + (section.z * std::cos(angle)), 1);
            point = {side * (point.x + bones[shell.bone].place.x), std::max(point.y, 0.0F), point.z}; // flat soles
            mesh.positions.push_back(point);
            mesh.colors.emplace_back(shell.color, 1);
            add_weights(mesh.joint_weights.front(), shell.bone, side, point.y);
        }
    }
    for (int ring = 0; ring < rings; ++ring) {
        for (int step = 0; step < shell.around; ++step) {
            if (ring > 0) {
                mesh.indices.insert(mesh.indices.end(),
                                    {vertex(ring, step), vertex(ring, step + 1), vertex(ring + 1, step + 1)});
            }
            if (ring + 1 < rings) {
                mesh.indices.insert(mesh.indices.end(),
                                    {vertex(ring, step), vertex(ring + 1, step + 1), vertex(ring + 1, step)});
            }
        }
    }
}

void add_normals(MeshData& mesh) {
    mesh.normals.resize(mesh.positions.size(), glm::vec3(0));
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const std::span corners = std::span(mesh.indices).subspan(first, 3);
        const glm::vec3 origin = mesh.positions[corners[0]];
        const glm::vec3 area = glm::cross(mesh.positions[corners[1]] - origin, mesh.positions[corners[2]] - origin);
        for (const std::uint32_t corner : corners) {
            mesh.normals[corner] += area;
        }
    }
    for (glm::vec3& normal : mesh.normals) {
        normal = glm::length(normal) > 0 ? glm::normalize(normal) : glm::vec3(0, -1, 0);
    }
}

Shell blob(Bone bone, const glm::vec3& middle, const glm::vec3& radii, const glm::vec3& color, int around = 12) {
    Shell shell{bone, {}, color, around, 1, moved(middle)};
    const int rings = (around / 2) + 1;
    for (int ring = 0; ring <= rings; ++ring) {
        const float angle = pi * static_cast<float>(ring) / static_cast<float>(rings);
        shell.sections.emplace_back(-radii.y * std::cos(angle), radii.x * std::sin(angle), radii.z * std::sin(angle),
                                    0);
    }
    return shell;
}

Shell ball(Bone bone, float radius) {
    return blob(bone, bones[bone].place * glm::vec3(0, 1, 1), glm::vec3(radius), slate);
}

std::vector<Shell> trunk() {
    return {{hips,
             {{0.85, 0, 0, 0},
              {0.868, 0.05, 0.06, -0.003},
              {0.93, 0.125, 0.102, -0.012},
              {0.995, 0.156, 0.106, -0.01},
              {1.045, 0.142, 0.095, -0.002},
              {1.066, 0.118, 0.08, 0},
              {1.07, 0, 0, 0}},
             ivory,
             24},
            {spine,
             {{1.02, 0, 0, 0},
              {1.04, 0.118, 0.08, 0},
              {1.11, 0.112, 0.08, 0.004},
              {1.2, 0.122, 0.086, 0.005},
              {1.23, 0, 0, 0}},
             slate,
             20},
            {chest,
             {{1.145, 0, 0, 0.004},
              {1.15, 0.108, 0.078, 0.004},
              {1.18, 0.134, 0.097, 0.005},
              {1.26, 0.153, 0.113, 0.008},
              {1.345, 0.168, 0.12, 0.01},
              {1.42, 0.172, 0.102, 0},
              {1.47, 0.142, 0.074, -0.01},
              {1.505, 0.062, 0.05, -0.014},
              {1.515, 0, 0, -0.014}},
             ivory,
             24},
            {neck,
             {{1.47, 0, 0, -0.015},
              {1.49, 0.05, 0.048, -0.014},
              {1.55, 0.04, 0.043, -0.008},
              {1.62, 0.043, 0.046, 0},
              {1.64, 0, 0, 0}},
             slate},
            {head,
             {{1.562, 0, 0, 0.05},
              {1.574, 0.034, 0.036, 0.044},
              {1.615, 0.061, 0.074, 0.022},
              {1.67, 0.075, 0.094, 0.008},
              {1.725, 0.079, 0.098, 0.002},
              {1.775, 0.056, 0.072, 0},
              {1.8, 0, 0, -0.002}},
             ivory,
             24,
             3},
            blob(head, {0, 1.686, 0.03}, {0.075, 0.05, 0.077}, slate, 24),
            blob(chest, {0, 1.36, 0.123}, {0.024, 0.024, 0.009}, amber)};
}

std::vector<Shell> limbs() {
    const glm::mat4 behind = moved({0, 0, bones[arm].place.z});
    // A foot is lofted from heel to toe, so the last number of its sections is how far below the ground they lie.
    const glm::mat4 lying = glm::rotate(glm::mat4(1), pi / 2, {1, 0, 0});
    Shell thumb = blob(hand, {}, {0.012, 0.036, 0.013}, ivory, 8);
    thumb.place = glm::rotate(moved({-0.012, 0.835, 0.036}), -0.5F, {1, 0, 0.4});
    return {ball(arm, 0.047F),
            blob(arm, {0.012, 1.425, -0.005}, {0.05, 0.066, 0.057}, ivory, 14),
            {arm,
             {{1.162, 0, 0, 0},
              {1.174, 0.03, 0.032, 0},
              {1.22, 0.038, 0.042, 0},
              {1.3, 0.044, 0.05, 0.002},
              {1.375, 0.05, 0.053, 0},
              {1.41, 0.044, 0.046, 0},
              {1.42, 0, 0, 0}},
             ivory,
             14,
             2,
             behind},
            ball(forearm, 0.034F),
            {forearm,
             {{0.906, 0, 0, 0},
              {0.914, 0.02, 0.024, 0},
              {0.97, 0.026, 0.03, 0},
              {1.06, 0.038, 0.041, 0},
              {1.115, 0.034, 0.036, 0},
              {1.13, 0, 0, 0}},
             ivory,
             14,
             2,
             behind},
            ball(hand, 0.022F),
            {hand,
             {{0.725, 0, 0, 0.004},
              {0.738, 0.011, 0.026, 0.004},
              {0.79, 0.017, 0.041, 0.002},
              {0.845, 0.02, 0.038, 0},
              {0.878, 0.016, 0.024, 0},
              {0.885, 0, 0, 0}},
             ivory,
             12,
             2,
             behind},
            thumb,
            ball(thigh, 0.069F),
            {thigh,
             {{0.525, 0, 0, 0},
              {0.54, 0.045, 0.047, 0.002},
              {0.61, 0.058, 0.062, 0.005},
              {0.73, 0.073, 0.08, 0.008},
              {0.84, 0.077, 0.083, 0.004},
              {0.895, 0.066, 0.07, 0},
              {0.91, 0, 0, 0}},
             ivory,
             16},
            ball(shin, 0.048F),
            {shin,
             {{0.1, 0, 0, 0},
              {0.11, 0.027, 0.03, 0},
              {0.19, 0.032, 0.036, -0.002},
              {0.3, 0.048, 0.053, -0.01},
              {0.39, 0.054, 0.06, -0.012},
              {0.465, 0.045, 0.048, -0.002},
              {0.485, 0, 0, 0}},
             ivory,
             16},
            ball(foot, 0.031F),
            {foot,
             {{-0.068, 0, 0, -0.026},
              {-0.055, 0.027, 0.032, -0.026},
              {-0.01, 0.037, 0.047, -0.03},
              {0.05, 0.042, 0.044, -0.024},
              {0.11, 0.047, 0.031, -0.015},
              {0.128, 0.04, 0.024, -0.015},
              {0.133, 0, 0, -0.017}},
             ivory,
             14,
             2,
             lying},
            {toes,
             {{0.112, 0, 0, -0.016},
              {0.122, 0.042, 0.025, -0.014},
              {0.16, 0.044, 0.024, -0.012},
              {0.192, 0.028, 0.016, -0.011},
              {0.202, 0, 0, -0.011}},
             ivory,
             14,
             2,
             lying}};
}

} // namespace

MeshData body() {
    MeshData mesh{.joint_weights = {{}}};
    for (const Shell& shell : trunk()) {
        add_shell(mesh, shell, 1);
    }
    for (const Shell& shell : limbs()) {
        add_shell(mesh, shell, 1);
        add_shell(mesh, shell, -1);
    }
    add_normals(mesh);
    return mesh;
}

} // namespace rig

Model mannequin() {
    Model model{.name = "mannequin", .nodes = std::vector<ModelNode>(rig::node_count)};
    ModelSkin skin{std::vector<std::size_t>(rig::node_count), std::vector<glm::mat4>(rig::node_count)};
    for (const float side : {1.0F, -1.0F}) {
        for (std::size_t bone = side > 0 ? rig::root : rig::arm; bone < rig::bones.size(); ++bone) {
            const auto& [name, parent, place] = rig::bones[bone];
            const std::size_t node = rig::node_of(static_cast<rig::Bone>(bone), side);
            const glm::vec3 mirror(side, 1, 1);
            const std::string suffix = side > 0 ? ".l" : ".r";
            model.nodes[node] = {.name = std::string(name) + (bone >= rig::arm ? suffix : ""),
                                 .parent = node > 0 ? std::optional(rig::node_of(parent, side)) : std::nullopt,
                                 .transform = {.position = (place - rig::bones[parent].place) * mirror}};
            skin.joints[node] = node;
            skin.inverse_bind_matrices[node] = moved(-place * mirror);
        }
    }
    model.clips = rig::clips(model.nodes);
    const Material lacquer({.name = "mannequin", .base_color = glm::vec3(1), .roughness = 0.42F});
    model.nodes.push_back({.name = "body", .meshes = {{Mesh(rig::body()), lacquer}}, .skin = skin});
    return model;
}

} // namespace gloam::demo
