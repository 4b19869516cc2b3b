#pragma once

#include "gpu/image.h"
#include "render/scene/mesh_asset.h"
#include "render/scene/shared_cache.h"

#include <gloam/texture.h>

#include <memory>
#include <utility>

namespace gloam::render {

/// A texture on the GPU, with its mipmaps.
struct TextureAsset {
    TextureAsset(gpu::Device& device, Texture source, gpu::Format format);

    Texture texture;
    gpu::Image image;
};

/// The meshes and textures on a device, which its scenes share. Each is there while a scene uses it.
class Assets {
public:
    explicit Assets(gpu::Device& device) : device_(&device) {}

    [[nodiscard]] gpu::Device& device() const { return *device_; }

    std::shared_ptr<MeshAsset> mesh(const Mesh& mesh);
    std::shared_ptr<TextureAsset> texture(const Texture& texture, gpu::Format format);

private:
    gpu::Device* device_;
    SharedCache<const void*, MeshAsset> meshes_;
    SharedCache<std::pair<const void*, gpu::Format>, TextureAsset> textures_;
};

} // namespace gloam::render
