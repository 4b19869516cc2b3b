#pragma once

// Image formats, in memory. Decoders throw `Error` with the cause alone; their caller knows the file.

#include "io/input.h"

#include <gloam/texture.h>

namespace gloam::io {

/// A PNG, JPEG, WebP, DDS or TGA image, known by its content. Colour profiles and gamma are ignored, as glTF demands.
Image decode_image(ByteView bytes);
/// The same image's size, from its header alone.
Size measure_image(ByteView bytes);
/// A large one keeps the bytes, and is decoded only when it is needed. A fault found then is put down to `name`.
Texture make_texture(ByteView bytes, std::string name);

bool is_png(ByteView bytes);
Size measure_png(ByteView bytes);
Image decode_png(ByteView bytes);
Bytes encode_png(const Image& image);
/// 16-bit RGBA.
using DeepImage = BasicImage<glm::u16vec4>;
/// Throws `Error` unless the file has 16 bits.
DeepImage decode_deep_png(ByteView bytes);
Bytes encode_png(const DeepImage& image);

bool is_jpeg(ByteView bytes);
Size measure_jpeg(ByteView bytes);
Image decode_jpeg(ByteView bytes);

bool is_webp(ByteView bytes);
Size measure_webp(ByteView bytes);
Image decode_webp(ByteView bytes);

bool is_dds(ByteView bytes);
Size measure_dds(ByteView bytes);
Image decode_dds(ByteView bytes);

bool is_tga(ByteView bytes);
Size measure_tga(ByteView bytes);
Image decode_tga(ByteView bytes);

bool is_exr(ByteView bytes);
HdrImage decode_exr(ByteView bytes);
Bytes encode_exr(const HdrImage& image);

bool is_pfm(ByteView bytes);
HdrImage decode_pfm(ByteView bytes);
Bytes encode_pfm(const HdrImage& image);

bool is_radiance(ByteView bytes);
HdrImage decode_radiance(ByteView bytes);

template <class Pixel>
BasicImage<Pixel> blank_image(Size size) {
    return {.size = size,
            .pixels = std::vector<Pixel>(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height))};
}

} // namespace gloam::io
