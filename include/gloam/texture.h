#pragma once

#include <gloam/image.h>

#include <compare>
#include <memory>

namespace gloam {

namespace detail {
class TextureState;
struct Access;
} // namespace detail

/// An image that materials can share. Copies refer to the same one. It gets mipmaps on the GPU,
/// where one of more than 1024x1024 texels is also block-compressed.
class Texture {
public:
    /// No texture.
    Texture() = default;
    /// Throws `Error` if the pixels do not fill the size.
    explicit Texture(Image image);

    explicit operator bool() const { return state_ != nullptr; }
    /// 0x0 if there is no texture.
    [[nodiscard]] Size size() const;
    /// A copy of the pixels. A large texture keeps only its file's bytes, and decodes them for each call.
    /// Throws `Error` if there is no texture, or those bytes are damaged.
    [[nodiscard]] Image image() const;

    /// By identity, not content. The order is arbitrary.
    auto operator<=>(const Texture&) const = default;

private:
    friend detail::Access;
    explicit Texture(std::shared_ptr<const detail::TextureState> state);
    std::shared_ptr<const detail::TextureState> state_;
};

/// What lies beyond UVs of 0 to 1.
enum class TextureWrap { repeat, mirror, clamp };
/// Whether texels show as squares or are blended.
enum class TextureFilter { nearest, linear };

/// A texture and the way a material reads it. UV (0, 0) is the image's top left corner.
struct TextureMap {
    Texture texture{};
    int uv_set = 0; ///< 0 or 1.
    TextureWrap wrap_u = TextureWrap::repeat;
    TextureWrap wrap_v = TextureWrap::repeat;
    TextureFilter filter = TextureFilter::linear; ///< When magnified. Minified textures are always filtered.
    /// UVs are scaled, then turned, then moved, as in KHR_texture_transform.
    glm::vec2 offset{0};
    float rotation = 0; ///< Degrees.
    glm::vec2 scale{1};
};

} // namespace gloam
