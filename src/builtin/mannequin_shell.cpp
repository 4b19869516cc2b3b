#include "builtin/mannequin_shell.h"

#include <algorithm>
#include <cmath>

namespace gloam::builtin::rig {
namespace {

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

void add_weights(JointWeights& skin, std::span<const Bone> chain, float side, float height) {
    glm::u16vec4 joints(static_cast<std::uint16_t>(node_of(chain[0], side)));
    glm::vec4 weights(1, 0, 0, 0);
    for (int link = 1; const Bone bone : chain.subspan(1)) {
        const float beyond = (height - bones[bone].place.y) * (bone < arm ? 1.0F : -1.0F);
        const float reach = bone == spine || bone == chest ? 0.07F : 0.04F;
        joints[link] = static_cast<std::uint16_t>(node_of(bone, side));
        weights[link] = weights[link - 1] * glm::smoothstep(-reach, reach, beyond);
        weights[link - 1] -= weights[link];
        ++link;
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
            point = {side * (point.x + bones[shell.bones[0]].place.x), std::max(point.y, 0.0F), point.z}; // flat soles
            mesh.positions.push_back(point);
            mesh.colors.emplace_back(shell.color, 1);
            add_weights(mesh.joint_weights.front(), shell.bones, side, point.y);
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

} // namespace

Shell blob(Bone bone, const glm::vec3& middle, const glm::vec3& radii, const glm::vec3& color, int around) {
    Shell shell{{bone}, {}, color, around, 1, moved(middle)};
    const int rings = (around / 2) + 1;
    for (int ring = 0; ring <= rings; ++ring) {
        const float angle = pi * static_cast<float>(ring) / static_cast<float>(rings);
        shell.sections.emplace_back(-radii.y * std::cos(angle), radii.x * std::sin(angle), radii.z * std::sin(angle),
                                    0);
    }
    return shell;
}

MeshData loft(std::span<const Shell> shells) {
    MeshData mesh{.joint_weights = {{}}};
    for (const Shell& shell : shells) {
        add_shell(mesh, shell, 1);
        if (shell.is_paired || shell.bones[0] >= arm) {
            add_shell(mesh, shell, -1);
        }
    }
    add_normals(mesh);
    return mesh;
}

} // namespace gloam::builtin::rig
