#include "io/image/formats.h"
#include "scene/image_check.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace gloam::io {
namespace {

constexpr std::array color_channels{"R", "G", "B"};
constexpr int no_threads = 0;

/// Maps the channels `names` to the components of `image`, whose first pixel is the corner of `window`.
Imf::FrameBuffer frame_buffer(const HdrImage& image, const Imath::Box2i& window, std::span<const char* const> names) {
    Imf::FrameBuffer buffer;
    int component = 0;
    for (const char* name : names) {
        buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, &image.pixels[0][component++], window, sizeof(glm::vec3)));
    }
    return buffer;
}

HdrImage read_pixels(Imf::InputFile& file) {
    const Imath::Box2i window = file.header().dataWindow();
    const Size size = detail::checked_image_size(std::int64_t{window.max.x} - window.min.x + 1,
                                                 std::int64_t{window.max.y} - window.min.y + 1);
    const auto has_channel = [&](const char* name) { return file.header().channels().findChannel(name) != nullptr; };
    const bool is_color = std::ranges::any_of(color_channels, has_channel);
    if (!is_color && (!has_channel("Y") || has_channel("RY"))) {
        throw Error("EXR: there are neither R, G and B channels nor a grey Y channel");
    }
    if (!file.isComplete()) {
        throw Error("EXR: the data is truncated");
    }

    // The image grows in bands, so that a header cannot take memory for rows that the file does not have.
    constexpr int band_rows = 256;
    constexpr std::array grey_channel{"Y"};
    HdrImage image{.size = size};
    for (int first_row = 0; first_row < size.height; first_row += band_rows) {
        const int end_row = std::min(first_row + band_rows, size.height);
        image.pixels.resize(image.index(0, end_row));
        file.setFrameBuffer(is_color ? frame_buffer(image, window, color_channels)
                                     : frame_buffer(image, window, grey_channel));
        file.readPixels(window.min.y + first_row, window.min.y + end_row - 1);
    }
    if (!is_color) {
        for (glm::vec3& pixel : image.pixels) {
            pixel = glm::vec3(pixel.x);
        }
    }
    return image;
}

} // namespace

bool is_exr(ByteView bytes) {
    return as_text(bytes).starts_with("\x76\x2F\x31\x01");
}

HdrImage decode_exr(ByteView bytes) {
    Imf::StdISStream stream;
    stream.str(std::string(as_text(bytes)));
    Imf::ContextInitializer context;
    context.setInputStream(&stream).setMaxTileSize(max_image_side, max_image_side);
    // The default handler prints what the exception then reports again.
    context.setErrorHandler([](exr_const_context_t, exr_result_t, const char*) {});
    try {
        Imf::InputFile file("image", context, no_threads);
        return read_pixels(file);
    } catch (const Iex::BaseExc& error) {
        throw Error(located("EXR: the data is truncated or damaged", error.what()));
    }
}

Bytes encode_exr(const HdrImage& image) {
    Imf::Header header(image.size.width, image.size.height);
    header.compression() = Imf::ZIP_COMPRESSION;
    for (const char* name : color_channels) {
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    }
    Imf::StdOSStream stream;
    {
        // The file is whole only once its destructor has written the table of rows.
        Imf::OutputFile file(stream, header, no_threads);
        file.setFrameBuffer(frame_buffer(image, header.dataWindow(), color_channels));
        file.writePixels(image.size.height);
    }
    const std::string text = stream.str();
    const ByteView bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

} // namespace gloam::io
