#include "render/scene/assets.h"

#include "core/access.h"
#include "gpu/pipelines.h"

namespace gloam::render {

std::shared_ptr<MeshAsset> Assets::mesh(const Mesh& mesh, std::optional<float> edge_length) {
    return meshes_.get({detail::Access::state(mesh).get(), edge_length}, *device_, mesh, edge_length);
}

const UserProgram& Assets::program(const std::shared_ptr<const detail::ShaderVersion>& version) {
    return programs_.try_emplace(version, version).first->second;
}

void Assets::drop_unused_programs() {
    std::erase_if(programs_, [this](const auto& entry) {
        if (entry.first.use_count() > 1) {
            return false;
        }
        const auto version = entry.first.lock();
        for (const detail::CompiledKernel& kernel : version->kernels) {
            device_->pipelines().forget(kernel.code);
        }
        return true;
    });
}

} // namespace gloam::render
