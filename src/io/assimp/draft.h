#pragma once

// A model as plain data, in metres, which can pass from one process to another.

#include "scene/mesh_members.h"

#include <gloam/model.h>

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace gloam {

inline auto members(ModelSkin& skin) {
    return std::tie(skin.joints, skin.inverse_bind_matrices);
}

inline auto members(Track& track) {
    return std::tie(track.node, track.node_index, track.property, track.times, track.values);
}

inline auto members(ClipData& clip) {
    return std::tie(clip.name, clip.tracks);
}

} // namespace gloam

namespace gloam::io::assimp {

struct NodeDraft {
    ModelNode node{}; ///< Without its meshes.
    std::vector<std::size_t> meshes{};
};

struct MeshDraft {
    std::string name{};
    MeshData data{};
    std::size_t material = 0;
};

struct ImageDraft {
    std::string name{}; ///< The path as the file has it.
    std::string embedded{};
};

enum class Role { color, opacity, emission, normal, occlusion, metallic, roughness, gloss, specular };

struct MapDraft {
    Role role = Role::color;
    std::size_t image = 0;
    int uv_set = 0;
    TextureWrap wrap_u = TextureWrap::repeat;
    TextureWrap wrap_v = TextureWrap::repeat;
    glm::vec2 offset{0};
    glm::vec2 scale{1};

    [[nodiscard]] auto key() const {
        return std::tuple(role, image, uv_set, wrap_u, wrap_v, offset.x, offset.y, scale.x, scale.y);
    }
    bool operator<(const MapDraft& other) const { return key() < other.key(); }
};

struct MaterialDraft {
    MaterialData data{}; ///< As it would be with no maps.
    float emission_strength = 1;
    std::vector<MapDraft> maps{};
};

struct Draft {
    std::vector<NodeDraft> nodes{};
    std::optional<std::size_t> first_camera{};
    std::vector<MeshDraft> meshes{};
    std::vector<MaterialDraft> materials{};
    std::vector<ImageDraft> images{};
    std::vector<ClipData> clips{};
    std::vector<std::string> warnings{};

    void warn(std::string text) {
        if (std::ranges::find(warnings, text) == warnings.end()) {
            warnings.push_back(std::move(text));
        }
    }
};

// The members that pass between the processes.

inline auto members(NodeDraft& draft) {
    ModelNode& node = draft.node;
    return std::tie(node.name, node.parent, node.transform, node.sun, node.point_light, node.spot_light, node.lens,
                    node.skin, draft.meshes);
}

inline auto members(MeshDraft& draft) {
    MeshData& data = draft.data;
    return std::tie(draft.name, data.positions, data.indices, data.normals, data.uv0, data.uv1, data.colors,
                    data.joint_weights, data.morph_targets, draft.material);
}

inline auto members(ImageDraft& image) {
    return std::tie(image.name, image.embedded);
}

inline auto members(MaterialDraft& draft) {
    MaterialData& data = draft.data;
    return std::tie(data.name, data.base_color, data.alpha, data.metallic, data.roughness, data.specular, data.emission,
                    data.normal_scale, data.alpha_mode, data.two_sided, data.clearcoat, data.clearcoat_roughness,
                    data.anisotropy, data.sheen_color, data.sheen_roughness, draft.emission_strength, draft.maps);
}

inline auto members(Draft& draft) {
    return std::tie(draft.nodes, draft.first_camera, draft.meshes, draft.materials, draft.images, draft.clips,
                    draft.warnings);
}

} // namespace gloam::io::assimp
