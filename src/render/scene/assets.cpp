#include "render/scene/assets.h"

#include "core/access.h"
#include "gpu/transfer.h"
#include "scene/cone_map.h"

#include <span>

namespace gloam::render {

TextureAsset::TextureAsset(gpu::Device& device, Texture source, TextureUse use)
    : texture(std::move(source)),
      image(device, "texture",
            {texture.size(), use == TextureUse::color ? gpu::Format::rgba8_srgb : gpu::Format::rgba8,
             gpu::ImageUse::texture}) {
    const Image texels = use == TextureUse::relief ? detail::make_cone_map(texture.image()) : texture.image();
    device.transfer().upload(image, std::as_bytes(std::span(texels.pixels)));
    device.transfer().limit_staging();
}

std::shared_ptr<MeshAsset> Assets::mesh(const Mesh& mesh, std::optional<float> edge_length) {
    return meshes_.get({detail::Access::state(mesh).get(), edge_length}, *device_, mesh, edge_length);
}

const UserProgram& Assets::program(const std::shared_ptr<const detail::ShaderVersion>& version) {
    return programs_.try_emplace(version.get(), version).first->second;
}

std::shared_ptr<TextureAsset> Assets::texture(const Texture& texture, TextureUse use) {
    return textures_.get({detail::Access::state(texture).get(), use}, *device_, texture, use);
}

} // namespace gloam::render
