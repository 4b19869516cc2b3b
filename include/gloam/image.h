#pragma once

#include <gloam/geometry.h>

#include <glm/ext/vector_uint4_sized.hpp>

#include <cstddef>
#include <filesystem>
#include <vector>

namespace gloam {

/// The largest width or height of an image, texture or render.
inline constexpr int max_image_side = 16'384;

/// Pixels row by row, top row first.
template <class Pixel>
struct BasicImage {
    Size size{};
    std::vector<Pixel> pixels{};

    /// Unchecked.
    [[nodiscard]] Pixel& at(int x, int y) { return pixels[index(x, y)]; }
    [[nodiscard]] const Pixel& at(int x, int y) const { return pixels[index(x, y)]; }
    [[nodiscard]] std::size_t index(int x, int y) const {
        return (static_cast<std::size_t>(y) * static_cast<std::size_t>(size.width)) + static_cast<std::size_t>(x);
    }

    bool operator==(const BasicImage&) const = default;
};

/// 8-bit RGBA. A finished picture is sRGB-encoded.
using Image = BasicImage<glm::u8vec4>;
/// Linear RGB. Rendered luminance is in cd/m2.
using HdrImage = BasicImage<glm::vec3>;

/// Reads a PNG, JPEG, WebP, TGA or DDS file.
Image load_image(const std::filesystem::path& path);
/// Reads an EXR, PFM or Radiance `.hdr` file, or one of those above with its sRGB encoding undone.
HdrImage load_hdr_image(const std::filesystem::path& path);

/// Writes a `.png` file. An existing file is replaced only by a whole new one.
void save_image(const std::filesystem::path& path, const Image& image);
/// Writes an `.exr` or `.pfm` file of 32-bit floats, likewise.
void save_image(const std::filesystem::path& path, const HdrImage& image);

} // namespace gloam
