#include "io/image/formats.h"
#include "scene/image_check.h"

#include <webp/decode.h>

#include <memory>
#include <new>

namespace gloam::io {
namespace {

const std::uint8_t* webp_bytes(ByteView bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

void check(VP8StatusCode status) {
    if (status == VP8_STATUS_OUT_OF_MEMORY) {
        throw std::bad_alloc();
    }
    if (status != VP8_STATUS_OK) {
        throw Error("WebP: the data is truncated or damaged");
    }
}

} // namespace

bool is_webp(ByteView bytes) {
    return bytes.size() >= 12 && as_text(bytes).starts_with("RIFF") && as_text(bytes).substr(8, 4) == "WEBP";
}

Size measure_webp(ByteView bytes) {
    // The length that the container gives leaves out its first 8 bytes.
    check(load<std::uint32_t>(&bytes[4]) > bytes.size() - 8 ? VP8_STATUS_NOT_ENOUGH_DATA : VP8_STATUS_OK);
    WebPBitstreamFeatures features{};
    check(WebPGetFeatures(webp_bytes(bytes), bytes.size(), &features));
    if (features.has_animation != 0) {
        throw Error("WebP: an animation cannot be read");
    }
    return detail::checked_image_size(features.width, features.height);
}

Image decode_webp(ByteView bytes) {
    const Size size = measure_webp(bytes);
    WebPDecoderConfig config{};
    if (WebPInitDecoderConfig(&config) == 0) {
        throw SystemError("WebP: the library is not the version that the program was built for");
    }
    // A few bytes can describe a huge image. The library's own buffer is not touched until rows really decode.
    config.output.colorspace = MODE_RGBA;
    const VP8StatusCode status = WebPDecode(webp_bytes(bytes), bytes.size(), &config);
    const std::unique_ptr<WebPDecBuffer, decltype(&WebPFreeDecBuffer)> output(&config.output, WebPFreeDecBuffer);
    check(status);

    Image image = blank_image<glm::u8vec4>(size);
    const WebPRGBABuffer& rows = output->u.RGBA;
    for (int y = 0; y < size.height; ++y) {
        std::memcpy(&image.at(0, y).r, rows.rgba + (std::ptrdiff_t{y} * rows.stride),
                    static_cast<std::size_t>(size.width) * sizeof(glm::u8vec4));
    }
    return image;
}

} // namespace gloam::io
