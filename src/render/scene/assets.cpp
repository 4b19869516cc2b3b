#include "render/scene/assets.h"

#include "core/access.h"

namespace gloam::render {

std::shared_ptr<MeshAsset> Assets::mesh(const Mesh& mesh, std::optional<float> edge_length) {
    return meshes_.get({detail::Access::state(mesh).get(), edge_length}, *device_, mesh, edge_length);
}

const UserProgram& Assets::program(const std::shared_ptr<const detail::ShaderVersion>& version) {
    return programs_.try_emplace(version.get(), version).first->second;
}

} // namespace gloam::render
