#include <gloam/image.h>

#include "core/access.h"
#include "core/files.h"
#include "core/text.h"
#include "io/image/formats.h"
#include "scene/image_check.h"
#include "scene/texture_state.h"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace gloam {
namespace {

struct Format {
    bool (*matches)(io::ByteView);
    Size (*measure)(io::ByteView);
    Image (*decode)(io::ByteView);
};

/// TGA comes last, since it has no signature.
constexpr std::array formats{
    Format{io::is_png, io::measure_png, io::decode_png}, Format{io::is_jpeg, io::measure_jpeg, io::decode_jpeg},
    Format{io::is_webp, io::measure_webp, io::decode_webp}, Format{io::is_dds, io::measure_dds, io::decode_dds},
    Format{io::is_tga, io::measure_tga, io::decode_tga}};

/// `others` starts the list of formats in the error.
const Format& format_of(io::ByteView bytes, std::string_view others = "") {
    for (const Format& format : formats) {
        if (format.matches(bytes)) {
            return format;
        }
    }
    if (io::as_text(bytes).starts_with("\xABKTX 20")) {
        throw Error(R"(KTX2 cannot be decoded; convert the image to PNG with "ktx extract")");
    }
    throw Error(bytes.empty() ? "the file is empty"
                              : fmt::format("this is not a {}PNG, JPEG, WebP, DDS or TGA image", others));
}

HdrImage undo_srgb(const Image& image) {
    std::array<float, 256> linear{};
    for (std::size_t code = 0; code < linear.size(); ++code) {
        const double value = static_cast<double>(code) / 255;
        linear[code] = static_cast<float>(value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
    }
    HdrImage result = io::blank_image<glm::vec3>(image.size);
    std::ranges::transform(image.pixels, result.pixels.begin(), [&](const glm::u8vec4& pixel) {
        return glm::vec3(linear[pixel.r], linear[pixel.g], linear[pixel.b]);
    });
    return result;
}

void check_finite(const HdrImage& image) {
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            if (glm::any(glm::isnan(image.at(x, y))) || glm::any(glm::isinf(image.at(x, y)))) {
                throw Error(fmt::format("pixel {},{}: is NaN or infinite", x, y));
            }
        }
    }
}

HdrImage decode_hdr_image(io::ByteView bytes) {
    HdrImage image;
    if (io::is_exr(bytes)) {
        image = io::decode_exr(bytes);
    } else if (io::is_pfm(bytes)) {
        image = io::decode_pfm(bytes);
    } else if (io::is_radiance(bytes)) {
        image = io::decode_radiance(bytes);
    } else {
        return undo_srgb(format_of(bytes, "Radiance, EXR, PFM, ").decode(bytes));
    }
    check_finite(image);
    return image;
}

io::Bytes encode(const Image& image, std::string_view extension) {
    if (extension != ".png") {
        throw Error("the name of an 8-bit image must end in .png");
    }
    return io::encode_png(image);
}

io::Bytes encode(const HdrImage& image, std::string_view extension) {
    if (extension != ".exr" && extension != ".pfm") {
        throw Error("the name of a floating-point image must end in .exr or .pfm");
    }
    return extension == ".exr" ? io::encode_exr(image) : io::encode_pfm(image);
}

template <class Pixel>
void save(const std::filesystem::path& path, const BasicImage<Pixel>& image) {
    write_file(path, io::at_place(display(path), [&] {
                   detail::check_image(image.size, image.pixels.size());
                   return encode(image, lower_case(display(path.extension())));
               }));
}

} // namespace

Size io::measure_image(ByteView bytes) {
    return format_of(bytes).measure(bytes);
}

Image io::decode_image(ByteView bytes) {
    return format_of(bytes).decode(bytes);
}

Texture io::make_texture(ByteView bytes, std::string name) {
    const Size size = measure_image(bytes);
    if (!detail::is_large_texture(size)) {
        return Texture(decode_image(bytes));
    }
    return detail::Access::make<Texture>(std::make_shared<const detail::TextureState>(
        Bytes(bytes.begin(), bytes.end()), decode_image, size, std::move(name)));
}

Image load_image(const std::filesystem::path& path) {
    const io::Bytes bytes = io::read_input(path);
    return io::at_place(display(path), [&] { return io::decode_image(bytes); });
}

HdrImage load_hdr_image(const std::filesystem::path& path) {
    const io::Bytes bytes = io::read_input(path);
    return io::at_place(display(path), [&] { return decode_hdr_image(bytes); });
}

void save_image(const std::filesystem::path& path, const Image& image) {
    save(path, image);
}

void save_image(const std::filesystem::path& path, const HdrImage& image) {
    save(path, image);
}

} // namespace gloam
