#pragma once

#include <gloam/image.h>

#include <memory>

namespace gloam {

/// An image that materials can share. Copies refer to the same one. It gets mipmaps on the GPU.
class Texture {
public:
    /// No texture.
    Texture() = default;
    /// Throws `Error` if the pixels do not fill the size.
    explicit Texture(Image image);

    explicit operator bool() const { return image_ != nullptr; }
    /// Throws `Error` if there is no texture.
    [[nodiscard]] const Image& image() const;

    bool operator==(const Texture&) const = default;

private:
    std::shared_ptr<const Image> image_;
};

enum class Wrap { repeat, mirror, clamp };
enum class Filter { nearest, linear };

/// A texture and the way a material reads it. UV (0, 0) is the image's top left corner.
struct TextureMap {
    Texture texture{};
    int uv_set = 0; ///< 0 or 1.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    Filter filter = Filter::linear; ///< When magnified. Minified textures are always filtered.
    /// UVs are scaled, then turned, then moved, as in KHR_texture_transform.
    glm::vec2 offset{0};
    float rotation = 0; ///< Degrees.
    glm::vec2 scale{1};
};

} // namespace gloam
