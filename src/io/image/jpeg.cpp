#include "io/image/formats.h"
#include "scene/image_check.h"

#include <turbojpeg.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>

namespace gloam::io {
namespace {

/// Each scan of a progressive image costs a pass over all its pixels; real ones have about ten.
constexpr int max_scans = 100;

/// Oddities that cameras and editors write, and that cost no pixels.
bool is_harmless(std::string_view warning) {
    return std::ranges::any_of(std::array{"extraneous bytes", "Invalid SOS parameters", "unknown JFIF revision"},
                               [&](const char* oddity) { return warning.find(oddity) != std::string_view::npos; });
}

/// Whether an end-of-image marker follows the last start-of-scan marker. Coded data can hold neither.
bool has_end(std::string_view text) {
    return text.find("\xFF\xD9", text.rfind("\xFF\xDA")) != std::string_view::npos;
}

class Decoder {
public:
    explicit Decoder(ByteView bytes) : bytes_(bytes), handle_(tj3Init(TJINIT_DECOMPRESS), tj3Destroy) {
        if (!handle_) {
            throw std::bad_alloc();
        }
        tj3Set(handle_.get(), TJPARAM_SCANLIMIT, max_scans);
        tj3Set(handle_.get(), TJPARAM_SAVEMARKERS, 0);
        check(tj3DecompressHeader(handle_.get(), data(), bytes_.size()));
    }

    [[nodiscard]] Size size() const {
        const int width = tj3Get(handle_.get(), TJPARAM_JPEGWIDTH);
        const int height = tj3Get(handle_.get(), TJPARAM_JPEGHEIGHT);
        // Huffman coding spends at least one bit on each block of 8x8 pixels.
        const auto least_bytes = static_cast<std::size_t>(width / 8 * (height / 8) / 8);
        if (width < 0 || (tj3Get(handle_.get(), TJPARAM_ARITHMETIC) == 0 && bytes_.size() < least_bytes)) {
            fail_truncated();
        }
        return detail::checked_image_size(width, height);
    }

    Image decode() {
        Image image = blank_image<glm::u8vec4>(size());
        check(tj3Decompress8(handle_.get(), data(), bytes_.size(),
                             reinterpret_cast<unsigned char*>(image.pixels.data()), 0, TJPF_RGBA));
        return image;
    }

private:
    [[nodiscard]] const unsigned char* data() const { return reinterpret_cast<const unsigned char*>(bytes_.data()); }

    [[noreturn]] static void fail_truncated() { throw Error("JPEG: the data is truncated"); }

    /// Most warnings count too: after them, the library fills in for the data that it could not read.
    void check(int status) const {
        if (status == 0) {
            return;
        }
        const std::string_view cause = tj3GetErrorStr(handle_.get());
        // The library reports one fault only, and an early end may hide behind another or pose as one.
        if (cause.starts_with("Premature end") || !has_end(as_text(bytes_))) {
            fail_truncated();
        }
        if (tj3GetErrorCode(handle_.get()) != TJERR_WARNING || !is_harmless(cause)) {
            throw Error(located("JPEG", cause));
        }
    }

    ByteView bytes_;
    std::unique_ptr<void, decltype(&tj3Destroy)> handle_;
};

} // namespace

bool is_jpeg(ByteView bytes) {
    return as_text(bytes).starts_with("\xFF\xD8");
}

Size measure_jpeg(ByteView bytes) {
    return Decoder(bytes).size();
}

Image decode_jpeg(ByteView bytes) {
    return Decoder(bytes).decode();
}

} // namespace gloam::io
