#pragma once

// The steps from assimp's scene to a draft, and what they share.

#include "io/assimp/draft.h"
#include "io/assimp/names.h"
#include "io/assimp/source.h"

#include <assimp/scene.h>
#include <glm/gtc/quaternion.hpp>

#include <map>
#include <span>

namespace gloam::io::assimp {

/// One factor of a node's transform. assimp spells out an FBX node's pivots and offsets as a chain of helper nodes.
struct Link {
    std::string name{};
    Transform rest{};
};

/// Where a node of the draft came from.
struct Origin {
    const aiNode* mesh_holder = nullptr;
    std::vector<Link> links{};
};

struct Conversion {
    const Source& source;
    const aiScene& scene;
    double metres_per_unit = 1;
    Draft draft{};
    std::vector<Origin> origins{};                   ///< One for each node of the draft.
    std::multimap<std::string, std::size_t> named{}; ///< The nodes, by their names in the file.
};

// In the order in which they must run.
void convert_nodes(Conversion& conversion);
void convert_meshes(Conversion& conversion);
void convert_materials(Conversion& conversion);
void convert_clips(Conversion& conversion);

/// The node that a bone or channel means by `name`. A mesh often has the name of one of its bones, so those that hold
/// no mesh come first.
std::optional<std::size_t> find_node(const std::string& name, const Conversion& conversion);

/// The mesh's blend shapes in the order that the draft has them.
std::vector<unsigned> morph_order(const aiMesh& mesh);

/// `inner` within `outer`. Exact if no rotation lies within an uneven scale, as holds for FBX's chains.
inline Transform compose(const Transform& outer, const Transform& inner) {
    return {.position = outer.position + (glm::dquat(outer.rotation) * (glm::dvec3(outer.scale) * inner.position)),
            .rotation = glm::normalize(outer.rotation * inner.rotation),
            .scale = outer.scale * inner.scale};
}

inline std::string text_of(const aiString& text) {
    return as_utf8(text.C_Str());
}

inline glm::vec3 to_glm(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::quat to_glm(const aiQuaternion& rotation) {
    return glm::normalize(glm::quat(rotation.w, rotation.x, rotation.y, rotation.z));
}

inline glm::mat4 to_glm(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// False for NaN, and for anything past the limit on coordinates.
inline bool within_limit(const glm::dmat4& matrix) {
    for (int element = 0; element < 16; ++element) {
        if (!(std::abs(matrix[element / 4][element % 4]) <= 1e15)) {
            return false;
        }
    }
    return true;
}

} // namespace gloam::io::assimp
