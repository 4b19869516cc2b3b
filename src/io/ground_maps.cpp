// Height fields and paint maps from images. Their values are data, so no colour encoding is undone.

#include <gloam/height_field.h>
#include <gloam/paint_map.h>

#include "core/files.h"
#include "io/image/formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam {
namespace {

struct Samples {
    glm::ivec2 size;
    std::vector<float> values;
};

/// `take` is given each pixel, in which white is 1, and the values to add to.
template <class Take>
Samples read_samples(const std::filesystem::path& path, const Take& take) {
    const auto from = [&take](const auto& image, float white) {
        Samples samples{{image.size.width, image.size.height}, {}};
        samples.values.reserve(image.pixels.size());
        for (const auto& pixel : image.pixels) {
            if constexpr (std::remove_cvref_t<decltype(pixel)>::length() == 4) {
                take(glm::vec4(pixel) / white, samples.values);
            } else {
                take(glm::vec4(pixel, 1), samples.values);
            }
        }
        return samples;
    };
    const io::Bytes bytes = io::read_input(path);
    if (io::is_exr(bytes) || io::is_pfm(bytes) || io::is_radiance(bytes)) {
        return from(load_hdr_image(path), 1);
    }
    return io::at_place(display(path), [&] {
        constexpr std::size_t png_depth_offset = 24;
        const bool is_deep =
            io::is_png(bytes) && bytes.size() > png_depth_offset && bytes[png_depth_offset] == std::byte{16};
        return is_deep ? from(io::decode_deep_png(bytes), 65535) : from(io::decode_image(bytes), 255);
    });
}

} // namespace

HeightField load_height_field(const std::filesystem::path& path, const HeightMapScale& scale) {
    HeightMapScale checked = scale;
    Fields(checked).check();
    // Some tools fill only the red channel, where the others may be 0 or repeat it.
    Samples samples = read_samples(path, [&scale](const glm::vec4& pixel, std::vector<float>& heights) {
        const float value = pixel.g == 0 && pixel.b == 0 ? pixel.r : std::max({pixel.r, pixel.g, pixel.b});
        heights.push_back(std::lerp(scale.black, scale.white, value));
    });
    return io::at_place(display(path), [&] {
        return HeightField({.size = samples.size, .spacing = scale.spacing, .heights = std::move(samples.values)});
    });
}

PaintMap load_paint_map(const std::filesystem::path& path, glm::vec2 extent, int channels) {
    if (channels < 1 || channels > 4) {
        throw Error(fmt::format("channels: must be from 1 to 4, not {}", channels));
    }
    Samples samples = read_samples(path, [channels](const glm::vec4& pixel, std::vector<float>& values) {
        for (int channel = 0; channel < channels; ++channel) {
            values.push_back(std::clamp(pixel[channel], 0.0F, 1.0F));
        }
    });
    return io::at_place(display(path), [&] {
        return PaintMap(
            {.size = samples.size, .extent = extent, .channels = channels, .values = std::move(samples.values)});
    });
}

} // namespace gloam
