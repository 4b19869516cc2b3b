#include "render/scene/assets.h"

#include "core/access.h"
#include "gpu/transfer.h"

#include <span>

namespace gloam::render {

TextureAsset::TextureAsset(gpu::Device& device, Texture source, gpu::Format format)
    : texture(std::move(source)), image(device, "texture", {texture.image().size, format, gpu::ImageUse::texture}) {
    device.transfer().upload(image, std::as_bytes(std::span(texture.image().pixels)));
    device.transfer().limit_staging();
}

std::shared_ptr<MeshAsset> Assets::mesh(const Mesh& mesh) {
    return meshes_.get(detail::Access::state(mesh).get(), *device_, mesh);
}

std::shared_ptr<TextureAsset> Assets::texture(const Texture& texture, gpu::Format format) {
    return textures_.get({&texture.image(), format}, *device_, texture, format);
}

} // namespace gloam::render
