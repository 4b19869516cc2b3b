#include <gloam/texture.h>

#include "scene/image_check.h"

#include <gloam/error.h>

#include <utility>

namespace gloam {

Texture::Texture(Image image) {
    detail::check_image(image.size, image.pixels.size());
    image_ = std::make_shared<const Image>(std::move(image));
}

const Image& Texture::image() const {
    if (!image_) {
        throw Error("there is no texture to take an image from");
    }
    return *image_;
}

} // namespace gloam
