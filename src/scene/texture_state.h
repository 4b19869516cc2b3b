#pragma once

#include <gloam/image.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace gloam::detail {

/// Large textures are known by their content, and are block-compressed for the GPU.
constexpr bool is_large_texture(Size size) {
    return static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height) > std::size_t{1024} * 1024;
}

/// What a texture is made from: its pixels, or the bytes of its file, which are far fewer.
class TextureState {
public:
    using Decoder = Image (*)(std::span<const std::byte>);

    /// Throws `Error` if the pixels do not fill the size.
    explicit TextureState(Image image);
    /// `size` is from the file's header. `name` stands for the file in messages.
    TextureState(std::vector<std::byte> file, Decoder decoder, Size size, std::string name);

    [[nodiscard]] Size size() const { return image_.size; }
    /// Throws `Error` if the file is damaged.
    [[nodiscard]] Image image() const;
    /// Of the content, in hexadecimal. Empty unless the texture is large.
    [[nodiscard]] const std::string& digest() const { return digest_; }

private:
    Image image_; ///< Has no pixels if there is a file.
    std::vector<std::byte> file_;
    Decoder decoder_ = nullptr;
    std::string name_;
    std::string digest_;
};

} // namespace gloam::detail
