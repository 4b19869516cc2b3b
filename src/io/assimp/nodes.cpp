// The hierarchy, with its cameras and lights. Lengths become metres everywhere, so that clips fit models in other
// units; the root node turns the file's axes into ours.

#include "io/assimp/conversion.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace gloam::io::assimp {
namespace {

constexpr std::string_view helper_tag = "_$AssimpFbx$_";

template <class Value>
Value setting(const aiScene& scene, const std::string& key, Value value) {
    if (scene.mMetaData) {
        scene.mMetaData->Get(key, value);
    }
    return value;
}

/// From the file's space to metres with +Y up.
aiMatrix4x4 file_to_world(const Conversion& conversion) {
    if (conversion.source.format != Format::fbx) {
        return conversion.scene.mRootNode->mTransformation;
    }
    const float metres = setting(conversion.scene, "UnitScaleFactor", 1.0F) / 100;
    aiMatrix4x4 matrix(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
    unsigned row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const auto axis = static_cast<unsigned>(setting(conversion.scene, name, static_cast<std::int32_t>(row)));
        if (axis > 2) {
            throw Error(fmt::format("{}: {} is not an axis", name, axis));
        }
        matrix[row++][axis] = setting(conversion.scene, name + "Sign", std::int32_t{1}) < 0 ? -metres : metres;
    }
    return matrix;
}

Transform decompose(const aiMatrix4x4& matrix) {
    aiVector3D scale;
    aiQuaternion rotation;
    aiVector3D position;
    matrix.Decompose(scale, rotation, position);
    return {.position = to_glm(position), .rotation = to_glm(rotation), .scale = to_glm(scale)};
}

Transform read_root(Conversion& conversion) {
    const aiMatrix4x4 matrix = file_to_world(conversion);
    const glm::dmat3 axes(to_glm(matrix));
    conversion.metres_per_unit = glm::length(axes[0]);
    if (!std::isnormal(glm::determinant(axes))) {
        throw Error("its unit is zero or not finite, or two of its axes are the same");
    }
    const glm::vec3 scale(glm::determinant(axes) < 0 ? -1 : 1);
    return {.rotation = decompose(matrix).rotation, .scale = scale};
}

Transform read_transform(const aiNode& node, Conversion& conversion) {
    Transform transform = decompose(node.mTransformation);
    const glm::dmat4 given = to_glm(node.mTransformation);
    const glm::dmat4 rebuilt = transform.matrix();
    for (int column = 0; column < 3; ++column) {
        if (glm::distance(given[column], rebuilt[column]) > 2e-3 * glm::length(given[column])) {
            conversion.draft.warn(fmt::format("node {}: its shear is left out", excerpt(text_of(node.mName))));
        }
    }
    transform.position *= conversion.metres_per_unit;
    return transform;
}

std::size_t add_node(Conversion& conversion, ModelNode node, Origin origin) {
    conversion.draft.nodes.push_back({.node = std::move(node)});
    conversion.origins.push_back(std::move(origin));
    return conversion.origins.size() - 1;
}

/// `geometric` moves an FBX node's meshes but not its children.
void add_subtree(const aiNode& node, std::size_t parent, std::vector<Link> links, std::optional<Transform> geometric,
                 Conversion& conversion) {
    const std::string name = text_of(node.mName);
    const std::size_t tag = conversion.source.format == Format::fbx ? name.find(helper_tag) : std::string::npos;
    if (tag == std::string::npos || !name.substr(tag + helper_tag.size()).starts_with("Geometric")) {
        links.push_back({.name = name, .rest = read_transform(node, conversion)});
    } else if (!name.ends_with("Inverse")) {
        geometric = compose(geometric.value_or(Transform()), read_transform(node, conversion));
    }

    if (tag == std::string::npos) {
        Transform transform;
        for (const Link& link : links) {
            transform = compose(transform, link.rest);
        }
        parent = add_node(conversion, {.name = name, .parent = parent, .transform = transform},
                          {.mesh_holder = geometric ? nullptr : &node, .links = std::exchange(links, {})});
        conversion.named.emplace(name, parent);
        if (geometric && node.mNumMeshes > 0) {
            add_node(conversion, {.name = name + " geometry", .parent = parent, .transform = *geometric},
                     {.mesh_holder = &node});
        }
        geometric.reset();
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        add_subtree(*child, parent, links, geometric, conversion);
    }
}

void check_world_matrices(const std::vector<NodeDraft>& nodes) {
    std::vector<glm::dmat4> matrices;
    for (const NodeDraft& draft : nodes) {
        const ModelNode& node = draft.node;
        matrices.push_back((node.parent ? matrices[*node.parent] : glm::dmat4(1)) * node.transform.matrix());
        if (!within_limit(matrices.back())) {
            throw Error(
                fmt::format("node {}: its transform is NaN, infinite or beyond the limit of 1e15", excerpt(node.name)));
        }
    }
}

/// A camera or light knows its node only by name. Of several with that name, each takes one that holds nothing else.
std::size_t claim_node(const aiString& name, Conversion& conversion, std::vector<bool>& claimed) {
    const auto [first, last] = conversion.named.equal_range(text_of(name));
    if (first == last) {
        throw Error("it has no node");
    }
    const auto vacant = std::find_if(first, last, [&](const auto& entry) {
        const aiNode* holder = conversion.origins[entry.second].mesh_holder;
        return !claimed[entry.second] && (!holder || holder->mNumMeshes == 0);
    });
    const std::size_t index = (vacant == last ? first : vacant)->second;
    claimed[index] = true;
    return index;
}

Lens read_lens(const aiCamera& camera, const Conversion& conversion) {
    const auto metres = static_cast<float>(conversion.metres_per_unit);
    const float aspect = camera.mAspect > 0 ? camera.mAspect : 1;
    // assimp gives half the angle for FBX, and a tiny one for a Collada camera that has none.
    const float half_width = camera.mHorizontalFOV / (conversion.source.format == Format::fbx ? 1.0F : 2.0F);
    Lens lens;
    if (half_width > glm::radians(0.5F) && half_width < glm::radians(89.0F)) {
        lens.fov = glm::degrees(2 * std::atan(std::tan(half_width) / aspect));
    }
    if (camera.mClipPlaneNear > 0) {
        lens.near_plane = camera.mClipPlaneNear * metres;
    }
    if (camera.mClipPlaneFar * metres > lens.near_plane) {
        lens.far_plane = camera.mClipPlaneFar * metres;
    }
    Fields(lens).check();
    return lens;
}

void add_camera(const aiCamera& camera, std::size_t index, Conversion& conversion) {
    if (const glm::vec3 forward = to_glm(camera.mLookAt); forward != glm::vec3(0, 0, -1)) {
        const Transform turn{.rotation = glm::quatLookAtRH(forward, to_glm(camera.mUp))};
        index = add_node(conversion, {.name = text_of(camera.mName), .parent = index, .transform = turn}, {});
    }
    conversion.draft.nodes[index].node.lens = read_lens(camera, conversion);
    conversion.draft.first_camera = conversion.draft.first_camera.value_or(index);
}

template <class Light>
Light checked(Light light) {
    Fields(light).check();
    return light;
}

void add_light(const aiLight& light, ModelNode& node, Conversion& conversion) {
    const glm::vec3 power =
        glm::max(glm::vec3(light.mColorDiffuse.r, light.mColorDiffuse.g, light.mColorDiffuse.b), 0.0F);
    const float intensity = std::max({power.r, power.g, power.b});
    const glm::vec3 color = intensity > 0 ? power / intensity : glm::vec3(1);
    const glm::vec3 direction = to_glm(light.mDirection);
    if (light.mType == aiLightSource_DIRECTIONAL) {
        node.sun = checked(Sun{.direction = direction, .color = color, .lux = intensity, .angular_diameter = 0});
    } else if (light.mType == aiLightSource_POINT) {
        node.point_light = checked(PointLight{.color = color, .candela = intensity});
    } else if (light.mType == aiLightSource_SPOT) {
        // Both formats give whole angles. Collada has only one, which assimp takes for the inner.
        const bool is_fbx = conversion.source.format == Format::fbx;
        const float outer =
            std::clamp(glm::degrees(is_fbx ? light.mAngleOuterCone : light.mAngleInnerCone) / 2, 0.0F, 90.0F);
        const float inner = is_fbx ? std::clamp(glm::degrees(light.mAngleInnerCone) / 2, 0.0F, outer) : 0;
        node.spot_light = checked(SpotLight{
            .direction = direction, .color = color, .candela = intensity, .inner_angle = inner, .outer_angle = outer});
    } else {
        conversion.draft.warn("ambient, area and volume lights are left out");
    }
}

} // namespace

std::optional<std::size_t> find_node(const std::string& name, const Conversion& conversion) {
    const auto [first, last] = conversion.named.equal_range(name);
    const auto bone = std::find_if(first, last, [&](const auto& entry) {
        const aiNode* holder = conversion.origins[entry.second].mesh_holder;
        return holder && holder->mNumMeshes == 0;
    });
    return first == last ? std::nullopt : std::optional((bone == last ? first : bone)->second);
}

void convert_nodes(Conversion& conversion) {
    const aiScene& scene = conversion.scene;
    add_node(conversion, {.transform = read_root(conversion)}, {.mesh_holder = scene.mRootNode});
    for (const aiNode* child : std::span(scene.mRootNode->mChildren, scene.mRootNode->mNumChildren)) {
        add_subtree(*child, 0, {}, std::nullopt, conversion);
    }
    check_world_matrices(conversion.draft.nodes);

    std::vector<bool> claimed(conversion.origins.size());
    for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras)) {
        at_place("camera " + excerpt(text_of(camera->mName)),
                 [&] { add_camera(*camera, claim_node(camera->mName, conversion, claimed), conversion); });
    }
    for (const aiLight* light : std::span(scene.mLights, scene.mNumLights)) {
        at_place("light " + excerpt(text_of(light->mName)), [&] {
            add_light(*light, conversion.draft.nodes[claim_node(light->mName, conversion, claimed)].node, conversion);
        });
    }
}

} // namespace gloam::io::assimp
