#include "io/image/formats.h"
#include "scene/image_check.h"

#include <png.h>

#include <csetjmp>
#include <new>
#include <string>

namespace gloam::io {
namespace {

constexpr const char* truncated = "the data is truncated";

/// Owns libpng's state, and turns its errors into exceptions.
class Codec {
public:
    enum class Direction { read, write };

    explicit Codec(Direction direction)
        : direction_(direction), png_((direction == Direction::read ? png_create_read_struct : png_create_write_struct)(
                                     PNG_LIBPNG_VER_STRING, &error_, on_error, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) {
            destroy();
            throw std::bad_alloc();
        }
    }
    ~Codec() { destroy(); }
    Codec(const Codec&) = delete;
    Codec& operator=(const Codec&) = delete;

    /// libpng leaves `calls` by longjmp when it fails, so they must hold nothing that has a destructor.
    template <class Calls>
    void run(const Calls& calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) { // NOLINT(modernize-avoid-setjmp-longjmp)
            throw Error(located("PNG", error_));
        }
        calls(png_, info_);
    }

private:
    static void on_error(png_structp png, png_const_charp text) {
        *static_cast<std::string*>(png_get_error_ptr(png)) = text;
        png_longjmp(png, 1);
    }

    void destroy() {
        if (direction_ == Direction::read) {
            png_destroy_read_struct(&png_, &info_, nullptr);
        } else {
            png_destroy_write_struct(&png_, &info_);
        }
    }

    std::string error_;
    Direction direction_;
    png_structp png_;
    png_infop info_;
};

void read_bytes(png_structp png, png_bytep destination, std::size_t count) {
    ByteView& unread = *static_cast<ByteView*>(png_get_io_ptr(png));
    if (count > unread.size()) {
        png_error(png, truncated);
    }
    std::memcpy(destination, unread.data(), count);
    unread = unread.subspan(count);
}

void append_bytes(png_structp png, png_bytep source, std::size_t count) {
    Bytes& bytes = *static_cast<Bytes*>(png_get_io_ptr(png));
    const ByteView more = std::as_bytes(std::span(source, count));
    bytes.insert(bytes.end(), more.begin(), more.end());
}

/// `unread` must outlive the codec.
Size read_header(Codec& codec, ByteView& unread) {
    png_uint_32 width = 0;
    png_uint_32 height = 0;
    std::size_t row_bytes = 0;
    codec.run([&](png_structp png, png_infop info) {
        png_set_read_fn(png, &unread, read_bytes);
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Skips every optional chunk but transparency: profiles, gamma, text.
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png, info);
        width = png_get_image_width(png, info);
        height = png_get_image_height(png, info);
        row_bytes = png_get_rowbytes(png, info);
    });
    const Size size = detail::checked_image_size(width, height);
    constexpr std::size_t best_deflate_ratio = 1032;
    if (row_bytes * height / best_deflate_ratio > unread.size()) {
        throw Error(located("PNG", truncated));
    }
    return size;
}

template <class Pixel>
BasicImage<Pixel> decode(ByteView bytes) {
    Codec codec(Codec::Direction::read);
    BasicImage<Pixel> image = blank_image<Pixel>(read_header(codec, bytes));
    codec.run([&](png_structp png, png_infop info) {
        png_set_expand(png);
        if constexpr (sizeof(Pixel::r) == 1) {
            png_set_scale_16(png);
        } else if (png_get_bit_depth(png, info) == 16) {
            png_set_swap(png);
        } else {
            png_error(png, "must have 16 bits a channel");
        }
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
        for (int pass = 0; pass < passes; ++pass) {
            for (int y = 0; y < image.size.height; ++y) {
                png_read_row(png, reinterpret_cast<png_bytep>(&image.at(0, y)), nullptr);
            }
        }
    });
    return image;
}

template <class Pixel>
Bytes encode(const BasicImage<Pixel>& image) {
    Bytes bytes;
    Codec codec(Codec::Direction::write);
    codec.run([&](png_structp png, png_infop info) {
        png_set_write_fn(png, &bytes, append_bytes, [](png_structp) {});
        png_set_IHDR(png, info, static_cast<png_uint_32>(image.size.width), static_cast<png_uint_32>(image.size.height),
                     8 * sizeof(Pixel::r), PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                     PNG_FILTER_TYPE_DEFAULT);
        // Writing a frame should not take longer than drawing it.
        png_set_compression_level(png, 1);
        png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
        png_write_info(png, info);
        png_set_swap(png); // of 16-bit values
        for (int y = 0; y < image.size.height; ++y) {
            png_write_row(png, reinterpret_cast<png_const_bytep>(&image.at(0, y)));
        }
        png_write_end(png, nullptr);
    });
    return bytes;
}

} // namespace

bool is_png(ByteView bytes) {
    return as_text(bytes).starts_with("\x89PNG");
}

Size measure_png(ByteView bytes) {
    Codec codec(Codec::Direction::read);
    return read_header(codec, bytes);
}

Image decode_png(ByteView bytes) {
    return decode<glm::u8vec4>(bytes);
}

DeepImage decode_deep_png(ByteView bytes) {
    return decode<glm::u16vec4>(bytes);
}

Bytes encode_png(const Image& image) {
    return encode(image);
}

Bytes encode_png(const DeepImage& image) {
    return encode(image);
}

} // namespace gloam::io
