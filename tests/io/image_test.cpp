#include "core/files.h"
#include "io/packed.h"
#include "scene/matchers.h"
#include "support/scratch_folder.h"

#include <gloam/image.h>

#include <ImfRgbaFile.h>
#include <png.h>
#include <turbojpeg.h>

#include <cmath>
#include <memory>
#include <random>

namespace gloam::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Image noise(Size size) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    Image image{.size = size};
    image.pixels.resize(image.index(0, size.height));
    for (glm::u8vec4& pixel : image.pixels) {
        pixel = glm::u8vec4{random(), random(), random(), random()};
    }
    return image;
}

HdrImage hdr_noise(Size size) {
    HdrImage image{.size = size};
    for (const glm::u8vec4& pixel : noise(size).pixels) {
        image.pixels.push_back((glm::vec3(pixel) - 9.1F) * std::ldexp(1.0F, (pixel.a / 2) - 64));
    }
    return image;
}

/// A PNG file of one row, in one of the layouts of libpng's simplified interface.
std::string png_row(png_uint_32 format, png_uint_32 width, const std::string& samples,
                    const std::string& rgba_palette = "") {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = width,
                    .height = 1,
                    .format = format,
                    .colormap_entries = static_cast<png_uint_32>(rgba_palette.size() / 4)};
    std::string file(1 << 16, '\0');
    png_alloc_size_t size = file.size();
    EXPECT_TRUE(png_image_write_to_memory(&image, file.data(), &size, 0, samples.data(), 0, rgba_palette.data()));
    return file.substr(0, size);
}

std::string interlaced_png_of(const Image& image) {
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp writer, png_bytep bytes, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(bytes, bytes + count);
    };
    png_set_write_fn(png, &file, append, [](png_structp) {});
    png_set_IHDR(png, info, static_cast<png_uint_32>(image.size.width), static_cast<png_uint_32>(image.size.height), 8,
                 PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_ADAM7, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (int passes = png_set_interlace_handling(png); passes > 0; --passes) {
        for (int y = 0; y < image.size.height; ++y) {
            png_write_row(png, reinterpret_cast<png_const_bytep>(&image.at(0, y)));
        }
    }
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

std::string jpeg_of(const Image& image, TJSAMP subsampling = TJSAMP_444, bool progressive = false) {
    const std::unique_ptr<void, decltype(&tj3Destroy)> handle(tj3Init(TJINIT_COMPRESS), tj3Destroy);
    tj3Set(handle.get(), TJPARAM_QUALITY, 100);
    tj3Set(handle.get(), TJPARAM_SUBSAMP, subsampling);
    tj3Set(handle.get(), TJPARAM_PROGRESSIVE, progressive ? 1 : 0);
    unsigned char* bytes = nullptr;
    std::size_t size = 0;
    EXPECT_EQ(tj3Compress8(handle.get(), reinterpret_cast<const unsigned char*>(image.pixels.data()), image.size.width,
                           0, image.size.height, TJPF_RGBA, &bytes, &size),
              0);
    std::string file(bytes, bytes + size);
    tj3Free(bytes);
    return file;
}

class Images : public testing::Test {
public:
    [[nodiscard]] Image read(std::string_view contents) const {
        folder.write("image", contents);
        return load_image(folder / "image");
    }

    [[nodiscard]] HdrImage read_hdr(std::string_view contents) const {
        folder.write("image", contents);
        return load_hdr_image(folder / "image");
    }

    [[nodiscard]] std::string read_error(std::string_view contents) const {
        std::string message = error_of([&] { return read_hdr(contents); });
        EXPECT_THAT(message, StartsWith(display(folder / "image") + ": "));
        return message;
    }

    template <class Pixel>
    [[nodiscard]] std::string written(const char* name, const BasicImage<Pixel>& image) const {
        save_image(folder / name, image);
        return folder.read(name);
    }

    ScratchFolder folder;
};

TEST_F(Images, ComeBackExactlyFromEveryFormatThatIsWritten) {
    for (const Size size : {Size{1, 1}, Size{37, 5}, Size{3, 600}}) {
        EXPECT_EQ(read(written("a.png", noise(size))), noise(size));
        EXPECT_EQ(read_hdr(written("a.exr", hdr_noise(size))), hdr_noise(size));
        EXPECT_EQ(read_hdr(written("a.pfm", hdr_noise(size))), hdr_noise(size));
    }
}

TEST_F(Images, TheExtensionInAnyCaseChoosesTheFormat) {
    EXPECT_THAT(written("A.PNG", noise({1, 1})), StartsWith("\x89PNG"));
    EXPECT_THAT(written("A.EXR", hdr_noise({1, 1})), StartsWith("v/1"));
    EXPECT_EQ(written("A.Pfm", HdrImage{.size = {1, 2}, .pixels = {{1, 2, 3}, {4, 5, 6}}}),
              "PF\n1 2\n-1.0\n" + packed<float>({4, 5, 6, 1, 2, 3}));
}

TEST_F(Images, ARefusedImageLeavesNoFile) {
    EXPECT_THAT(error_of([&] { return written("a.jpg", noise({1, 1})); }),
                HasSubstr("a.jpg: the name of an 8-bit image must end in .png"));
    EXPECT_THAT(error_of([&] { return written("a.png", hdr_noise({1, 1})); }), HasSubstr("must end in .exr or .pfm"));
    EXPECT_THAT(error_of([&] { return written("a.png", Image{.size = {2, 2}}); }), HasSubstr("needs 4 pixels, not 0"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Images, EveryPngLayoutBecomesRgba) {
    using Pixel = glm::u8vec4;
    EXPECT_THAT(read(png_row(PNG_FORMAT_GRAY, 1, "\x40")).pixels, ElementsAre(Pixel(64, 64, 64, 255)));
    EXPECT_THAT(read(png_row(PNG_FORMAT_GA, 1, "\x40\x09")).pixels, ElementsAre(Pixel(64, 64, 64, 9)));
    EXPECT_THAT(read(png_row(PNG_FORMAT_RGB, 1, "\1\2\3")).pixels, ElementsAre(Pixel(1, 2, 3, 255)));
    EXPECT_THAT(read(png_row(PNG_FORMAT_RGBA_COLORMAP, 2, packed<std::uint8_t>({1, 0}), "\1\2\3\4\5\6\7\xFF")).pixels,
                ElementsAre(Pixel(5, 6, 7, 255), Pixel(1, 2, 3, 4)));
    // This file declares a gamma of 1, which must not be applied.
    EXPECT_THAT(read(png_row(PNG_FORMAT_LINEAR_RGB, 1, packed<std::uint16_t>({0x00FF, 0x8080, 0xFFFF}))).pixels,
                ElementsAre(Pixel(1, 128, 255, 255)));
}

TEST_F(Images, ReadsInterlacedPng) {
    EXPECT_EQ(read(interlaced_png_of(noise({13, 11}))), noise({13, 11}));
}

TEST_F(Images, SrgbIsUndoneForFloats) {
    const HdrImage image = read_hdr(png_row(PNG_FORMAT_RGB, 1, "\x0A\x80\xFF"));
    EXPECT_THAT(glm::dvec3(image.at(0, 0)), is_near({0.0030353, 0.2158605, 1}, 1e-6));
}

TEST_F(Images, ReadsBaselineAndProgressiveJpeg) {
    const Image original = noise({19, 11});
    for (const bool progressive : {false, true}) {
        const Image image = read(jpeg_of(original, TJSAMP_444, progressive));
        ASSERT_EQ(image.size, original.size);
        for (std::size_t index = 0; index < image.pixels.size(); ++index) {
            ASSERT_THAT(glm::dvec3(image.pixels[index]), is_near(original.pixels[index], 5));
            ASSERT_EQ(image.pixels[index].a, 255);
        }
    }
}

TEST_F(Images, ReadsGreyAndSubsampledJpeg) {
    const Image grey{.size = {5, 3}, .pixels = std::vector(15, glm::u8vec4(90, 90, 90, 255))};
    EXPECT_EQ(read(jpeg_of(grey, TJSAMP_GRAY)), grey);
    EXPECT_EQ(read(jpeg_of(grey, TJSAMP_420)), grey);
}

TEST_F(Images, StrayBytesInAJpegDoNoHarmAndHideNoCut) {
    const std::string sound = jpeg_of(noise({16, 16}));
    const std::string padded = std::string(sound).insert(sound.find("\xFF\xDB"), "stray");
    EXPECT_EQ(read(padded), read(sound));
    EXPECT_THAT(read_error(padded.substr(0, padded.size() - 50)), HasSubstr("JPEG: the data is truncated"));
}

TEST_F(Images, ReadsHalfFloatAndGreyExrWithAnyOrigin) {
    const Imath::Box2i window({-3, 7}, {-2, 7});
    const std::vector<Imf::Rgba> row(4, Imf::Rgba(0.5F, 0.5F, 0.5F));
    for (const Imf::RgbaChannels channels : {Imf::WRITE_RGBA, Imf::WRITE_Y}) {
        {
            Imf::RgbaOutputFile file(display(folder / "a.exr").c_str(), window, window, channels);
            // The library takes the address of pixel 0,0; rows of no stride keep that inside the array.
            file.setFrameBuffer(&row[3], 1, 0);
            file.writePixels(1);
        }
        EXPECT_THAT(load_hdr_image(folder / "a.exr").pixels, ElementsAre(glm::vec3(0.5F), glm::vec3(0.5F)));
    }
}

TEST_F(Images, ReadsPfmOfEitherByteOrderAndLineEnding) {
    const std::string big_endian_two("\x40\0\0\0", 4);
    EXPECT_THAT(read_hdr("Pf\n1 1\n1.0\n" + big_endian_two).pixels, ElementsAre(glm::vec3(2)));
    for (const std::string header : {"PF\r\n1 1\r\n-1\r\n", "PF 1 1 -1.000000 ", "PF\n1 1\n-1.0 \n"}) {
        EXPECT_THAT(read_hdr(header + packed<float>({1, 2, 3})).pixels, ElementsAre(glm::vec3(1, 2, 3))) << header;
    }
}

TEST_F(Images, PfmDataMayStartLikeALineEnding) {
    const std::string data = "\n\n\x80\x3F";
    for (const std::string header : {"Pf\n1 1\n-1\n", "Pf\r1 1\r-1\r", "Pf 1 1 -1 "}) {
        EXPECT_THAT(read_hdr(header + data).pixels, ElementsAre(glm::vec3(0x1.001414p0F))) << header;
    }
}

TEST_F(Images, AFileCutBeforeItsLastPixelIsTruncated) {
    constexpr Size size{9, 7};
    std::string png = written("a.png", noise(size));
    png.resize(png.find("IEND") - 4);
    for (const std::string& whole : {png, jpeg_of(noise(size)), jpeg_of(noise(size), TJSAMP_420, true),
                                     written("a.exr", hdr_noise(size)), written("a.pfm", hdr_noise(size))}) {
        for (std::size_t length = 4; length < whole.size(); length += 3) {
            ASSERT_THAT(read_error(whole.substr(0, length)), HasSubstr("truncated")) << "at " << length;
        }
    }
}

TEST_F(Images, OtherFaultsNameTheirCause) {
    EXPECT_THAT(read_error(""), HasSubstr("the file is empty"));
    EXPECT_THAT(read_error("GIF89a"), HasSubstr("this is not a Radiance, EXR, PFM, PNG, JPEG, WebP, DDS or TGA image"));
    EXPECT_THAT(read_error(written("a.png", noise({4, 4})).replace(60, 4, "oops")), HasSubstr("PNG: IDAT: "));
    EXPECT_THAT(read_error("PF\n1 wide\n-1\n"), HasSubstr(R"(the height is "wide", which is not a number)"));
    EXPECT_THAT(read_error("Pf\n1 1\n0\n1234"), HasSubstr("a scale of 0 gives no byte order"));
    EXPECT_THAT(read_error("Pf\n1 1\n-1\n12345678"), HasSubstr("the data is too long"));
    EXPECT_THAT(read_error("Pf\n2 1\n-1\n" + packed<float>({0, std::nanf("")})),
                HasSubstr("pixel 1,0: is NaN or infinite"));
    EXPECT_THAT(error_of([&] { return load_image(folder / "absent.png"); }), HasSubstr("absent.png: cannot read"));
}

TEST_F(Images, AHeaderAloneCannotClaimAHugeImage) {
    EXPECT_THAT(read_error("PF\n99999999999 1\n-1\n"), HasSubstr("each side must be from 1 to 16384"));
    EXPECT_THAT(read_error("PF\n16384 16384\n-1\n"), HasSubstr("truncated"));
    EXPECT_THAT(read_error(png_row(PNG_FORMAT_GRAY, 16'385, std::string(16'385, 'a'))), HasSubstr("is 16385x1 pixels"));
    std::string jpeg = jpeg_of(noise({1, 1}));
    EXPECT_THAT(read_error(jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\x3F\xFF\x3F\xFF")), HasSubstr("truncated"));
}

} // namespace
} // namespace gloam::test
