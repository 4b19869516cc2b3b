#include "io/assimp/parse.h"

#include "io/assimp/conversion.h"

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>

#include <cmath>
#include <new>
#include <set>

namespace gloam::io::assimp {
namespace {

/// The extension alone chooses assimp's reader, so none of its others ever sees a file.
std::string model_name(Format format) {
    return fmt::format("model{}", extension_of(format));
}

class SourceFiles : public Assimp::IOSystem {
public:
    explicit SourceFiles(const Source& source) : source_(&source) {}

    bool Exists(const char* name) const override { return contents(name) != nullptr; }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const std::string* bytes = contents(name);
        return bytes ? new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size())
                     : nullptr;
    }

private:
    const std::string* contents(std::string_view name) const {
        if (name == model_name(source_->format)) {
            return &source_->model;
        }
        return name.ends_with(material_library_name) ? &source_->material_library : nullptr;
    }

    const Source* source_;
};

const aiScene& result_of(const aiScene* scene, const Assimp::Importer& importer) {
    if (scene && scene->mRootNode) {
        return *scene;
    }
    const std::string cause = as_utf8(std::string_view(importer.GetErrorString()).substr(0, 300));
    if (cause.find("bad_alloc") != std::string::npos || cause.find("bad_array_new_length") != std::string::npos) {
        throw std::bad_alloc();
    }
    throw Error(cause.empty() ? "it holds no scene" : cause);
}

bool has_distinct_names(const aiNode& node, std::set<std::string_view>& seen) {
    return seen.insert(node.mName.C_Str()).second &&
           std::ranges::all_of(std::span(node.mChildren, node.mNumChildren),
                               [&](const aiNode* child) { return has_distinct_names(*child, seen); });
}

/// assimp ties Collada's joints and channels to nodes by name. Where names repeat, the ids have to stand in.
bool needs_collada_ids(const Source& source, const aiScene& scene) {
    const auto mentions = [&](std::string_view tag) { return source.model.find(tag) != std::string::npos; };
    std::set<std::string_view> seen;
    return source.format == Format::collada && (mentions("<channel") || mentions("<skin")) &&
           !std::ranges::all_of(std::span(scene.mRootNode->mChildren, scene.mRootNode->mNumChildren),
                                [&](const aiNode* child) { return has_distinct_names(*child, seen); });
}

/// Triangulation trusts the indices and positions.
void check_faces(const aiMesh& mesh) {
    const auto fail = [&](std::string_view cause) {
        throw Error(fmt::format("mesh {}: {}", excerpt(text_of(mesh.mName)), cause));
    };
    if (mesh.mNumVertices > 0 && !mesh.mVertices) {
        fail("its vertices have no positions");
    }
    for (const aiVector3D& position : std::span(mesh.mVertices, mesh.mNumVertices)) {
        if (!std::isfinite(position.x) || !std::isfinite(position.y) || !std::isfinite(position.z)) {
            fail("a position is NaN or infinite");
        }
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mFaces ? mesh.mNumFaces : 0)) {
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= mesh.mNumVertices) {
                fail(fmt::format("index {} is out of range for {} vertices", index, mesh.mNumVertices));
            }
        }
    }
}

const aiScene& read_scene(const Source& source, Assimp::Importer& importer) {
    importer.SetIOHandler(new SourceFiles(source));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    // assimp would turn only files with meshes, and its own folding of pivots loses them in clips.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
    // A pose that equals this file's rest pose may differ from that of the model it is played on.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES, false);

    const auto read = [&] { return &result_of(importer.ReadFile(model_name(source.format), 0), importer); };
    const aiScene* scene = read();
    if (needs_collada_ids(source, *scene)) {
        importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, false);
        scene = read();
    }
    bool has_polygons = false;
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
        check_faces(*mesh);
        has_polygons = has_polygons || (mesh->mPrimitiveTypes & aiPrimitiveType_POLYGON) != 0;
    }
    return has_polygons ? result_of(importer.ApplyPostProcessing(aiProcess_Triangulate), importer) : *scene;
}

} // namespace

Draft parse(const Source& source) {
    Assimp::Importer importer;
    Conversion conversion{.source = source, .scene = read_scene(source, importer)};
    Draft& draft = conversion.draft;
    for (const std::string& warning : source.warnings) {
        draft.warn(warning);
    }
    convert_nodes(conversion);
    convert_meshes(conversion);
    convert_materials(conversion);
    convert_clips(conversion);

    const bool may_be_a_rig = source.format == Format::fbx || source.format == Format::collada;
    if (draft.meshes.empty() && (!may_be_a_rig || draft.nodes.size() == 1)) {
        throw Error("it has no triangles");
    }
    return std::move(draft);
}

} // namespace gloam::io::assimp
