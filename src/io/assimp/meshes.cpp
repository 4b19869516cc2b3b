// Meshes with their skins and blend shapes.

#include "io/assimp/conversion.h"

#include "io/assimp/normals.h"

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

namespace gloam::io::assimp {
namespace {

constexpr std::size_t max_influences = 16;
/// Stands for the node that holds the mesh, which vertices with no weights follow.
constexpr std::size_t own_node = std::numeric_limits<std::size_t>::max();

template <class Value, class Convert>
auto converted(const Value* values, const aiMesh& mesh, const Convert& convert) {
    std::vector<decltype(convert(*values))> result(values ? mesh.mNumVertices : 0);
    std::ranges::transform(std::span(values, result.size()), result.begin(), convert);
    return result;
}

std::vector<glm::vec3> scaled(const aiVector3D* vectors, const aiMesh& mesh, double factor) {
    return converted(vectors, mesh,
                     [&](const aiVector3D& vector) { return to_glm(vector) * static_cast<float>(factor); });
}

std::vector<std::uint32_t> read_triangles(const aiMesh& mesh, Draft& draft) {
    std::vector<std::uint32_t> indices;
    const std::span faces(mesh.mFaces, mesh.mFaces ? mesh.mNumFaces : 0);
    for (const aiFace& face : faces) {
        if (face.mNumIndices == 3) {
            indices.insert(indices.end(), face.mIndices, face.mIndices + 3);
        }
    }
    if (indices.size() < 3 * faces.size()) {
        draft.warn("points and lines are not drawn");
    }
    return indices;
}

/// assimp gives the whole shape.
std::vector<glm::vec3> differences(std::vector<glm::vec3> shape, const std::vector<glm::vec3>& base) {
    if (shape.size() != base.size()) {
        return {};
    }
    std::ranges::transform(shape, base, shape.begin(), std::minus());
    return shape;
}

/// assimp joins the names of channel and shape with a dot. They are most often the same, and may hold dots.
std::string shape_name(const aiAnimMesh& shape) {
    const std::string joined = text_of(shape.mName);
    const std::string half = joined.substr(0, joined.size() / 2);
    return joined == half + "." + half ? half : joined.substr(joined.rfind('.') + 1);
}

std::vector<MorphTarget> read_morph_targets(const aiMesh& mesh, const MeshData& base, double metres_per_unit) {
    std::vector<MorphTarget> targets;
    for (const unsigned index : morph_order(mesh)) {
        const aiAnimMesh& shape = *mesh.mAnimMeshes[index];
        if (shape.mNumVertices != mesh.mNumVertices) {
            throw Error(fmt::format("the blend shape {} does not fit it", excerpt(shape_name(shape))));
        }
        targets.push_back({.name = shape_name(shape),
                           .positions = differences(scaled(shape.mVertices, mesh, metres_per_unit), base.positions),
                           .normals = differences(scaled(shape.mNormals, mesh, 1), base.normals)});
    }
    return targets;
}

MeshDraft read_mesh(const aiMesh& mesh, Conversion& conversion) {
    const auto flip = [](const aiVector3D& uv) { return glm::vec2(uv.x, 1 - uv.y); };
    const auto linear = [](const aiColor4D& color) {
        return glm::convertSRGBToLinear(glm::vec4(color.r, color.g, color.b, color.a));
    };
    const bool is_faceted = conversion.source.format == Format::stl;
    MeshDraft draft{.name = text_of(mesh.mName),
                    .data = {.positions = scaled(mesh.mVertices, mesh, conversion.metres_per_unit),
                             .indices = read_triangles(mesh, conversion.draft),
                             .normals = scaled(is_faceted ? nullptr : mesh.mNormals, mesh, 1),
                             .uv0 = converted(mesh.mTextureCoords[0], mesh, flip),
                             .uv1 = converted(mesh.mTextureCoords[1], mesh, flip),
                             .colors = converted(mesh.mColors[0], mesh, linear)},
                    .material = mesh.mMaterialIndex};
    draft.data.morph_targets = read_morph_targets(mesh, draft.data, conversion.metres_per_unit);
    return draft;
}

/// Gathers the joints of all the meshes of one node, which share a skin.
class SkinBuilder {
public:
    explicit SkinBuilder(const Conversion& conversion) : conversion_(&conversion) {}

    std::vector<JointWeights> read_weights(const aiMesh& mesh) {
        std::vector<std::vector<std::pair<float, std::uint16_t>>> influences(mesh.mNumVertices);
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const std::uint16_t joint = joint_of(*bone);
            for (const aiVertexWeight& entry : std::span(bone->mWeights, bone->mWeights ? bone->mNumWeights : 0)) {
                if (entry.mVertexId >= mesh.mNumVertices || !std::isfinite(entry.mWeight)) {
                    throw Error(fmt::format("the bone {} has a weight that is not finite or has no vertex",
                                            excerpt(text_of(bone->mName))));
                }
                if (entry.mWeight > 0) {
                    influences[entry.mVertexId].emplace_back(entry.mWeight, joint);
                }
            }
        }

        std::vector<JointWeights> sets;
        for (std::size_t vertex = 0; vertex < influences.size(); ++vertex) {
            auto& list = influences[vertex];
            if (list.empty()) {
                list.emplace_back(1.0F, joint_of(own_node, glm::mat4(1)));
            }
            std::ranges::sort(list, std::greater());
            dropped_weights_ = dropped_weights_ || list.size() > max_influences;
            for (std::size_t rank = 0; rank < std::min(list.size(), max_influences); ++rank) {
                if (rank / 4 == sets.size()) {
                    sets.push_back({.joints = std::vector(influences.size(), glm::u16vec4(0)),
                                    .weights = std::vector(influences.size(), glm::vec4(0))});
                }
                const auto lane = static_cast<int>(rank % 4);
                std::tie(sets[rank / 4].weights[vertex][lane], sets[rank / 4].joints[vertex][lane]) = list[rank];
            }
        }
        return sets;
    }

    [[nodiscard]] const ModelSkin& skin() const { return skin_; }
    [[nodiscard]] bool dropped_weights() const { return dropped_weights_; }

private:
    std::uint16_t joint_of(const aiBone& bone) {
        const std::string name = text_of(bone.mName);
        const std::optional<std::size_t> node = find_node(name, *conversion_);
        glm::mat4 inverse_bind = to_glm(bone.mOffsetMatrix);
        inverse_bind[3] *= glm::vec4(glm::vec3(static_cast<float>(conversion_->metres_per_unit)), 1);
        if (!node || !within_limit(inverse_bind)) {
            throw Error(fmt::format("the bone {} has no {}", excerpt(name), node ? "finite bind pose" : "node"));
        }
        return joint_of(*node, inverse_bind);
    }

    std::uint16_t joint_of(std::size_t node, const glm::mat4& inverse_bind) {
        for (std::size_t joint = 0; joint < skin_.joints.size(); ++joint) {
            if (skin_.joints[joint] == node && skin_.inverse_bind_matrices[joint] == inverse_bind) {
                return static_cast<std::uint16_t>(joint);
            }
        }
        if (skin_.joints.size() > std::numeric_limits<std::uint16_t>::max()) {
            throw Error("it has more than the limit of 65536 joints");
        }
        skin_.joints.push_back(node);
        skin_.inverse_bind_matrices.push_back(inverse_bind);
        return static_cast<std::uint16_t>(skin_.joints.size() - 1);
    }

    const Conversion* conversion_;
    ModelSkin skin_;
    bool dropped_weights_ = false;
};

/// What all nodes with the same meshes share.
struct Group {
    std::vector<std::size_t> meshes{};
    std::optional<ModelSkin> skin{};
};

Group read_group(const std::vector<const aiMesh*>& meshes, Conversion& conversion) {
    const bool is_skinned = std::ranges::any_of(meshes, &aiMesh::HasBones);
    SkinBuilder builder(conversion);
    Group group;
    for (const aiMesh* mesh : meshes) {
        at_place("mesh " + excerpt(text_of(mesh->mName)), [&] {
            MeshDraft draft = read_mesh(*mesh, conversion);
            if (draft.data.indices.empty()) {
                return;
            }
            if (is_skinned) {
                draft.data.joint_weights = builder.read_weights(*mesh);
                if (mend_posed_normals(draft.data)) {
                    conversion.draft.warn(fmt::format(
                        "the normals of {} do not fit its bind pose, so smooth ones are used", excerpt(draft.name)));
                }
            }
            group.meshes.push_back(conversion.draft.meshes.size());
            conversion.draft.meshes.push_back(std::move(draft));
        });
    }
    if (!builder.skin().joints.empty()) {
        group.skin = builder.skin();
    }
    if (builder.dropped_weights()) {
        conversion.draft.warn(fmt::format("only the largest {} weights of a vertex are kept", max_influences));
    }
    return group;
}

} // namespace

std::vector<unsigned> morph_order(const aiMesh& mesh) {
    std::vector<unsigned> order(mesh.mNumAnimMeshes);
    std::iota(order.begin(), order.end(), 0U);
    // assimp's order follows memory addresses, which differ from run to run.
    std::ranges::stable_sort(order, {}, [&](unsigned index) { return shape_name(*mesh.mAnimMeshes[index]); });
    return order;
}

void convert_meshes(Conversion& conversion) {
    std::map<std::vector<const aiMesh*>, Group> groups;
    for (std::size_t index = 0; index < conversion.origins.size(); ++index) {
        const aiNode* holder = conversion.origins[index].mesh_holder;
        std::vector<const aiMesh*> meshes;
        for (unsigned slot = 0; holder && slot < holder->mNumMeshes; ++slot) {
            if (holder->mMeshes[slot] >= conversion.scene.mNumMeshes) {
                throw Error(fmt::format("node {}: one of its meshes is missing", excerpt(text_of(holder->mName))));
            }
            meshes.push_back(conversion.scene.mMeshes[holder->mMeshes[slot]]);
        }
        const auto [entry, is_new] = groups.try_emplace(meshes);
        if (is_new) {
            entry->second = read_group(meshes, conversion);
        }
        NodeDraft& draft = conversion.draft.nodes[index];
        draft.meshes = entry->second.meshes;
        draft.node.skin = entry->second.skin;
        if (draft.node.skin) {
            std::ranges::replace(draft.node.skin->joints, own_node, index);
        }
    }
}

} // namespace gloam::io::assimp
