#include <gloam/texture.h>

#include "core/digest.h"
#include "scene/image_check.h"
#include "scene/texture_state.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <utility>

namespace gloam {
namespace detail {
namespace {

std::string digest_at_size(std::span<const std::byte> content, Size size) {
    return digest_of({content, bytes_in(fmt::format("{}x{}", size.width, size.height))});
}

} // namespace

TextureState::TextureState(Image image) : image_(std::move(image)) {
    check_image(image_.size, image_.pixels.size());
    if (is_large_texture(image_.size)) {
        digest_ = digest_at_size(bytes_in(image_.pixels), image_.size);
    }
}

TextureState::TextureState(std::vector<std::byte> file, Decoder decoder, Size size, std::string name)
    : image_{.size = size}, file_(std::move(file)), decoder_(decoder), name_(std::move(name)),
      digest_(digest_at_size(file_, size)) {}

Image TextureState::image() const {
    if (decoder_ == nullptr) {
        return image_;
    }
    try {
        Image image = decoder_(file_);
        if (image.size != size()) {
            throw Error("the image is not of the size that its header gives");
        }
        return image;
    } catch (const SystemError&) {
        throw;
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", name_, error.what()));
    }
}

} // namespace detail

Texture::Texture(Image image) : state_(std::make_shared<const detail::TextureState>(std::move(image))) {}

Texture::Texture(std::shared_ptr<const detail::TextureState> state) : state_(std::move(state)) {}

Size Texture::size() const {
    return state_ ? state_->size() : Size();
}

Image Texture::image() const {
    if (!state_) {
        throw Error("there is no texture to take an image from");
    }
    return state_->image();
}

} // namespace gloam
