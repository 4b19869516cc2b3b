#pragma once

#include "render/common/user_program.h"
#include "render/scene/mesh_asset.h"
#include "render/scene/shared_cache.h"
#include "render/scene/texture_store.h"

#include <map>
#include <memory>
#include <optional>
#include <utility>

namespace gloam::render {

/// The meshes and textures on a device, which its scenes share. Each is there while a scene uses it.
class Assets {
public:
    Assets(gpu::Device& device, TextureStore& textures) : device_(&device), textures_(&textures) {}

    [[nodiscard]] gpu::Device& device() const { return *device_; }

    /// With an `edge_length`, it is subdivided.
    std::shared_ptr<MeshAsset> mesh(const Mesh& mesh, std::optional<float> edge_length);
    /// It stays for as long as anything else holds its version.
    const UserProgram& program(const std::shared_ptr<const detail::ShaderVersion>& version);
    /// Between frames.
    void drop_unused_programs();
    [[nodiscard]] TextureStore& textures() const { return *textures_; }

private:
    gpu::Device* device_;
    TextureStore* textures_;
    std::map<std::weak_ptr<const detail::ShaderVersion>, UserProgram, std::owner_less<>> programs_;
    SharedCache<std::pair<const void*, std::optional<float>>, MeshAsset> meshes_;
};

} // namespace gloam::render
