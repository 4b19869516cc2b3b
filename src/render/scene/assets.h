#pragma once

#include "gpu/image.h"
#include "render/common/user_program.h"
#include "render/scene/mesh_asset.h"
#include "render/scene/shared_cache.h"

#include <gloam/texture.h>

#include <map>
#include <memory>
#include <optional>
#include <utility>

namespace gloam::render {

enum class TextureUse {
    color, ///< sRGB-encoded.
    data,
    relief, ///< A height map, which becomes a cone map.
};

/// A texture on the GPU, with its mipmaps.
struct TextureAsset {
    TextureAsset(gpu::Device& device, Texture source, TextureUse use);

    Texture texture;
    gpu::Image image;
};

/// The meshes and textures on a device, which its scenes share. Each is there while a scene uses it.
class Assets {
public:
    explicit Assets(gpu::Device& device) : device_(&device) {}

    [[nodiscard]] gpu::Device& device() const { return *device_; }

    /// With an `edge_length`, it is subdivided.
    std::shared_ptr<MeshAsset> mesh(const Mesh& mesh, std::optional<float> edge_length);
    /// It stays for as long as the device, whose pipelines refer to it.
    const UserProgram& program(const std::shared_ptr<const detail::ShaderVersion>& version);
    std::shared_ptr<TextureAsset> texture(const Texture& texture, TextureUse use);

private:
    gpu::Device* device_;
    std::map<const void*, UserProgram> programs_;
    SharedCache<std::pair<const void*, std::optional<float>>, MeshAsset> meshes_;
    SharedCache<std::pair<const void*, TextureUse>, TextureAsset> textures_;
};

} // namespace gloam::render
