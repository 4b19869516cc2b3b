// WebP, TGA and DDS.

#include "io/damage.h"
#include "io/image/bc7_shapes.h"
#include "io/sample.h"

#include <webp/encode.h>

#include <set>

namespace gloam::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Pixel = glm::u8vec4;

std::string bytes(const std::vector<std::uint8_t>& values) {
    return packed(values);
}

std::string webp_of(const Image& image) {
    std::uint8_t* data = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(reinterpret_cast<const std::uint8_t*>(image.pixels.data()),
                                                    image.size.width, image.size.height, 4 * image.size.width, &data);
    std::string file(data, data + size);
    WebPFree(data);
    return file;
}

struct Tga {
    std::uint8_t type = 2;
    std::uint16_t width = 1;
    std::uint16_t height = 1;
    std::uint8_t bits = 24;
    std::uint8_t descriptor = 0;
    std::string palette{}; ///< Of 24-bit colours, numbered from 5.

    [[nodiscard]] std::string with(const std::vector<std::uint8_t>& data) const {
        return bytes({2, static_cast<std::uint8_t>(palette.empty() ? 0 : 1), type}) +
               packed<std::uint16_t>({5, static_cast<std::uint16_t>(palette.size() / 3)}) + bytes({24}) +
               packed<std::uint16_t>({0, 0, width, height}) + bytes({bits, descriptor}) + "id" + palette + bytes(data);
    }
};

/// `format` is the pixel format's flags, name, bit count and masks.
std::string dds(Size size, const std::string& format, const std::string& data) {
    std::string header(128, '\0');
    header.replace(0, 20, "DDS " + packed<int>({124, 0x1007, size.height, size.width}));
    return header.replace(80, format.size(), format) + data;
}

std::string named_dds(const char* name, const std::string& data, Size size = {4, 1}) {
    return dds(size, packed<int>({4}) + name, data);
}

std::string dxgi_dds(int code, const std::string& data, Size size = {4, 1}) {
    return named_dds("DX10", packed<int>({code, 3, 0, 1, 0}) + data, size);
}

/// Red and blue, in either order, then the indices 0, 1, 2, 3 in every row.
std::string color_block(bool red_first = true) {
    return (red_first ? bytes({0, 0xF8, 0x1F, 0}) : bytes({0x1F, 0, 0, 0xF8})) + std::string(4, '\xE4');
}

/// The first row has the indices 1, 2, 6 and 7.
std::string channel_block(std::uint8_t first, std::uint8_t last) {
    return bytes({first, last, 0x91, 0x0F, 0, 0, 0, 0});
}

struct Field {
    unsigned bits;
    std::vector<unsigned> values;
};

std::string bc7_block(const std::vector<Field>& fields) {
    std::vector<std::uint8_t> block(16);
    std::size_t next = 0;
    for (const Field& field : fields) {
        for (const unsigned value : field.values) {
            for (unsigned bit = 0; bit < field.bits; ++bit, ++next) {
                block.at(next / 8) |= static_cast<std::uint8_t>(((value >> bit) & 1U) << (next % 8));
            }
        }
    }
    return bytes(block);
}

class TextureFormats : public Sample {
public:
    [[nodiscard]] Image read(const std::string& contents) const {
        folder.write("image", contents);
        return load_image(folder / "image");
    }

    [[nodiscard]] std::string read_error(const std::string& contents) const {
        return error_of([&] { return read(contents); });
    }

    [[nodiscard]] std::vector<int> channel_of(const std::string& contents, int channel) const {
        std::vector<int> values;
        for (const Pixel& pixel : read(contents).pixels) {
            values.push_back(pixel[channel]);
        }
        return values;
    }
};

TEST_F(TextureFormats, ReadsWebpWithAlpha) {
    EXPECT_EQ(read(webp_of(picture)), picture);
}

TEST_F(TextureFormats, ReadsTgaOfEveryDepth) {
    EXPECT_THAT(read(Tga{}.with({3, 2, 1})).pixels, ElementsAre(Pixel(1, 2, 3, 255)));
    EXPECT_THAT(read(Tga{.bits = 32}.with({3, 2, 1, 9})).pixels, ElementsAre(Pixel(1, 2, 3, 9)));
    EXPECT_THAT(read(Tga{.bits = 16}.with({0x10, 0x7C})).pixels, ElementsAre(Pixel(255, 0, 132, 255)));
    EXPECT_THAT(read(Tga{.type = 3, .bits = 8}.with({7})).pixels, ElementsAre(Pixel(7, 7, 7, 255)));
    EXPECT_THAT(read(Tga{.type = 3, .bits = 16}.with({7, 9})).pixels, ElementsAre(Pixel(7, 7, 7, 9)));
    EXPECT_THAT(read(Tga{.type = 1, .bits = 8, .palette = "\1\2\3\4\5\6"}.with({6})).pixels,
                ElementsAre(Pixel(6, 5, 4, 255)));
}

TEST_F(TextureFormats, ZeroTgaAlphaCountsOnlyIfDeclared) {
    EXPECT_EQ(read(Tga{.bits = 32}.with({3, 2, 1, 0})).at(0, 0).a, 255);
    EXPECT_EQ(read(Tga{.bits = 32, .descriptor = 8}.with({3, 2, 1, 0})).at(0, 0).a, 0);
}

TEST_F(TextureFormats, TgaRunsCrossRowsFromAnyCorner) {
    const auto greys = [&](std::uint8_t corner) {
        const Tga tga{.type = 11, .width = 2, .height = 3, .bits = 8, .descriptor = corner};
        return channel_of(tga.with({0x82, 1, 2, 2, 3, 4}), 0);
    };
    EXPECT_THAT(greys(0x20), ElementsAre(1, 1, 1, 2, 3, 4));
    EXPECT_THAT(greys(0x00), ElementsAre(3, 4, 1, 2, 1, 1));
    EXPECT_THAT(greys(0x30), ElementsAre(1, 1, 2, 1, 4, 3));
}

TEST_F(TextureFormats, ReadsUncompressedDds) {
    EXPECT_THAT(read(dds({1, 1}, packed<int>({0x40, 0, 24, 0xFF0000, 0xFF00, 0xFF}), "\3\2\1")).pixels,
                ElementsAre(Pixel(1, 2, 3, 255)));
    EXPECT_THAT(read(dds({1, 1}, packed<int>({0x20001, 0, 16, 0xFF, 0, 0, 0xFF00}), "\7\2")).pixels,
                ElementsAre(Pixel(7, 7, 7, 2)));
    EXPECT_THAT(read(dxgi_dds(29, "\1\2\3\4", {1, 1})).pixels, ElementsAre(Pixel(1, 2, 3, 4)));
    EXPECT_THAT(read(dxgi_dds(85, "\xE0\x07", {1, 1})).pixels, ElementsAre(Pixel(0, 255, 0, 255)));
}

TEST_F(TextureFormats, OnlyGreyDdsMayHaveMasksOutsideItsPixels) {
    EXPECT_THAT(read(dds({1, 1}, packed<std::uint32_t>({0x20000, 0, 8, 0xFF000000}), "\7")).pixels,
                ElementsAre(Pixel(7, 7, 7, 255)));
    EXPECT_THAT(read_error(dds({1, 1}, packed<int>({0x40, 0, 8, 0xFF00}), "\7")), HasSubstr("lies outside the 8 bits"));
}

TEST_F(TextureFormats, Bc1CutsOutByTheOrderOfItsColours) {
    EXPECT_THAT(
        read(named_dds("DXT1", color_block())).pixels,
        ElementsAre(Pixel(255, 0, 0, 255), Pixel(0, 0, 255, 255), Pixel(170, 0, 85, 255), Pixel(85, 0, 170, 255)));
    EXPECT_THAT(read(dxgi_dds(71, color_block(false))).pixels,
                ElementsAre(Pixel(0, 0, 255, 255), Pixel(255, 0, 0, 255), Pixel(128, 0, 128, 255), Pixel(0)));
}

TEST_F(TextureFormats, BlocksAreCroppedAtTheEdges) {
    const std::string black(8, '\0');
    const Image image = read(named_dds("DXT1", black + black + black + color_block(), {6, 5}));
    EXPECT_EQ(image.at(3, 4), Pixel(0, 0, 0, 255));
    EXPECT_EQ(image.at(5, 4), Pixel(0, 0, 255, 255));
}

TEST_F(TextureFormats, ReadsBc2ToBc5) {
    const std::string bc2 = named_dds("DXT3", bytes({0x10, 0xF2, 0, 0, 0, 0, 0, 0}) + color_block(false));
    EXPECT_THAT(channel_of(bc2, 3), ElementsAre(0, 17, 34, 255));
    EXPECT_THAT(channel_of(bc2, 0), ElementsAre(0, 255, 85, 170));
    EXPECT_THAT(channel_of(named_dds("DXT5", channel_block(80, 10) + color_block()), 3), ElementsAre(10, 70, 30, 20));
    EXPECT_THAT(channel_of(named_dds("ATI1", channel_block(10, 60)), 1), ElementsAre(60, 20, 0, 255));
    EXPECT_THAT(channel_of(named_dds("BC4S", channel_block(0x80, 0x7F)), 0), ElementsAre(255, 51, 0, 255));
    EXPECT_THAT(read(named_dds("ATI2", channel_block(128, 128) + channel_block(128, 204), {1, 1})).pixels,
                ElementsAre(Pixel(128, 204, 229, 255)));
}

TEST_F(TextureFormats, Bc7InterpolatesItsEndpoints) {
    const std::string mode_6 =
        bc7_block({{7, {64}}, {7, {0, 127, 127, 0, 10, 10, 127, 127}}, {1, {0, 1}}, {3, {0}}, {4, {15, 5, 8}}});
    EXPECT_THAT(read(dxgi_dds(98, mode_6)).pixels, ElementsAre(Pixel(0, 254, 20, 254), Pixel(255, 1, 21, 255),
                                                               Pixel(84, 171, 20, 254), Pixel(135, 120, 21, 255)));
}

TEST_F(TextureFormats, Bc7DividesBlocksAndRotatesChannels) {
    const std::string mode_2 = bc7_block({{3, {4}}, {6, {11}}, {5, {31, 31, 16, 16, 1, 1}}});
    EXPECT_THAT(channel_of(dxgi_dds(98, mode_2), 0), ElementsAre(255, 255, 132, 8));
    const std::string mode_5 = bc7_block({{6, {32}}, {2, {2}}, {7, {0, 0, 127, 127, 0, 0}}, {8, {9, 9}}});
    EXPECT_THAT(read(dxgi_dds(99, mode_5)).pixels, Each(Pixel(0, 9, 0, 255)));
    EXPECT_THAT(read(dxgi_dds(98, std::string(16, '\0'))).pixels, Each(Pixel(0)));
}

TEST(Bc7Shapes, AllDifferAndHaveOneAnchorInEachSubset) {
    for (const auto& [shapes, subsets] : {std::pair(io::bc7::halves, 2), std::pair(io::bc7::thirds, 3)}) {
        std::set<std::vector<std::size_t>> layouts;
        for (const io::bc7::Shape& shape : shapes) {
            std::vector<std::size_t> layout;
            std::vector<int> anchors(subsets);
            for (std::size_t pixel = 0; pixel < 16; ++pixel) {
                layout.push_back(shape.subset(pixel));
                anchors.at(layout.back()) += shape.is_anchor(pixel) ? 1 : 0;
            }
            EXPECT_THAT(anchors, Each(1));
            EXPECT_TRUE(layouts.insert(layout).second);
        }
    }
}

TEST_F(TextureFormats, FaultsNameTheirCause) {
    for (const std::string& whole : {webp_of(picture), Tga{.type = 10, .width = 3}.with({0x81, 1, 2, 3, 0, 4, 5, 6}),
                                     dxgi_dds(71, color_block())}) {
        for (std::size_t length = 18; length < whole.size(); ++length) {
            ASSERT_THAT(read_error(whole.substr(0, length)), HasSubstr("truncated")) << "at " << length;
        }
    }
    EXPECT_THAT(read_error(Tga{.type = 1, .bits = 8, .palette = "rgb"}.with({6})),
                HasSubstr("6 is not in the palette"));
    EXPECT_THAT(read_error(dxgi_dds(95, "")), HasSubstr("DDS: the format DXGI 95 cannot be read"));
    EXPECT_THAT(read_error(named_dds("DXT1", color_block()).replace(113, 1, "\xFE")), HasSubstr("a cube map"));
    EXPECT_THAT(read_error("\xABKTX 20\xBB"), HasSubstr("KTX2 cannot be decoded"));
}

TEST_F(TextureFormats, AHeaderAloneCannotClaimAHugeImage) {
    EXPECT_THAT(read_error(Tga{.type = 10, .width = 16'384, .height = 16'384}.with({})), HasSubstr("truncated"));
    EXPECT_THAT(read_error(Tga{.width = 16'385}.with({})), HasSubstr("each side must be from 1 to 16384"));
    EXPECT_THAT(read_error(named_dds("DXT1", "", {16'384, 16'384})), HasSubstr("truncated"));
    EXPECT_THAT(read_error(named_dds("DXT1", "", {-1, 1})), HasSubstr("each side must be from 1 to 16384"));
}

TEST_F(TextureFormats, SurviveDamage) {
    for (const std::string& sound : {Tga{.type = 9, .width = 3, .bits = 8, .palette = "rgbrgb"}.with({0x81, 5, 0, 6}),
                                     dds({2, 1}, packed<int>({0x41, 0, 16, 0xF00, 0xF0, 0xF, 0xF000}), "abcd"),
                                     dxgi_dds(98, std::string(64, '\x14'), {8, 8})}) {
        expect_to_survive_damage(sound, 500, [&](const std::string& file) { return read(file); });
    }
}

TEST_F(TextureFormats, ServeAsAModelsTextures) {
    set("/extensionsRequired", R"(["EXT_texture_webp", "MSFT_texture_dds"])");
    set("/images/0/uri", R"("image")");
    const std::vector<std::pair<std::string, const char*>> cases{
        {webp_of(picture), R"({"extensions": {"EXT_texture_webp": {"source": 0}}})"},
        {dxgi_dds(28, packed(picture.pixels), picture.size), R"({"extensions": {"MSFT_texture_dds": {"source": 0}}})"},
        {Tga{.width = 2, .bits = 32}.with({0, 0, 255, 255, 255, 128, 0, 7}), R"({"source": 0})"}};
    for (const auto& [file, texture] : cases) {
        folder.write("image", file);
        set("/textures/0", texture);
        EXPECT_EQ(load_instance().material.data().base_color_map.texture.image(), picture);
        EXPECT_THAT(warnings, IsEmpty());
    }
}

} // namespace
} // namespace gloam::test
