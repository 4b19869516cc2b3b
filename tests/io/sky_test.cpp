#include "io/damage.h"
#include "io/packed.h"
#include "io/sky.h"
#include "support/scratch_folder.h"

#include <array>
#include <cmath>
#include <numbers>

namespace gloam::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

using Names = std::array<const char*, 6>;
constexpr Names short_names{"px", "nx", "py", "ny", "pz", "nz"};

std::string as_bytes(const std::vector<std::uint8_t>& values) {
    return packed(values);
}

std::string radiance(const std::string& size, const std::string& data, const std::string& settings = "") {
    return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n" + settings + "\n" + size + "\n" + data;
}

/// Eight pixels: red counts from 1, green is 9, blue is 0 and then 5.
std::string scanline_of_runs() {
    return as_bytes({2, 2, 0, 8, 8, 1, 2, 3, 4, 5, 6, 7, 8, 136, 9, 135, 0, 1, 5, 136, 136});
}

glm::dvec3 direction_of(const HdrImage& sky, int x, int y) {
    const double around = (((x + 0.5) / sky.size.width) - 0.5) * 2 * std::numbers::pi;
    const double down = (y + 0.5) / sky.size.height * std::numbers::pi;
    return {std::sin(around) * std::sin(down), std::cos(down), -std::cos(around) * std::sin(down)};
}

class Sky : public testing::Test {
public:
    [[nodiscard]] HdrImage read(const std::string& contents) const {
        folder.write("sky.hdr", contents);
        return io::load_sky(folder / "sky.hdr");
    }

    [[nodiscard]] std::string read_error(const std::string& contents) const {
        return error_of([&] { return read(contents); });
    }

    /// What a camera that turns from looking along -Z sees of a sky whose colour is 1 plus its direction.
    void write_faces(const Names& names, const std::string& prefix = "", const std::string& suffix = ".pfm") const {
        constexpr int side = 16;
        constexpr std::array<glm::dvec3, 6> ahead{
            {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1}, {0, 0, 1}}};
        for (std::size_t face = 0; face < names.size(); ++face) {
            const glm::dvec3 up = ahead[face].y == 0 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, ahead[face].y);
            HdrImage image{.size = {side, side}};
            for (int y = 0; y < side; ++y) {
                for (int x = 0; x < side; ++x) {
                    const glm::dvec2 offset = ((glm::dvec2(x, y) + 0.5) * (2.0 / side)) - 1.0;
                    image.pixels.emplace_back(
                        1.0 + glm::normalize(ahead[face] + (glm::cross(ahead[face], up) * offset.x) - (up * offset.y)));
                }
            }
            save_image(folder / std::string(prefix).append(names[face]).append(suffix), image);
        }
    }

    ScratchFolder folder;
};

TEST_F(Sky, ReadsFlatRadiancePixelsBeyondHalfRange) {
    EXPECT_THAT(read(radiance("-Y 1 +X 2", as_bytes({128, 64, 32, 149, 200, 0, 0, 0}))).pixels,
                ElementsAre(glm::vec3(0x1p20, 0x1p19, 0x1p18), glm::vec3(0)));
}

TEST_F(Sky, ReadsRunsOfChannelsAndOfPixels) {
    const HdrImage sky = read(radiance("-Y 2 +X 8", scanline_of_runs() + as_bytes({200, 3, 4, 136, 1, 1, 1, 7})));
    EXPECT_EQ(sky.at(0, 0), glm::vec3(1, 9, 0));
    EXPECT_EQ(sky.at(7, 0), glm::vec3(8, 9, 5));
    EXPECT_THAT(std::vector(sky.pixels.begin() + 8, sky.pixels.end()), Each(glm::vec3(200, 3, 4)));
    EXPECT_EQ(read(radiance("-Y 1 +X 300", as_bytes({200, 3, 4, 136, 1, 1, 1, 43, 1, 1, 1, 1}))).at(299, 0).r, 200);
}

TEST_F(Sky, UndoesExposureAndIgnoresOtherSettings) {
    const std::string pixel = as_bytes({128, 0, 0, 136});
    const auto red = [&](const std::string& file) { return read(file).at(0, 0).r; };
    EXPECT_EQ(red(radiance("-Y 1 +X 1", pixel, "EXPOSURE=2\n# made by hand\nEXPOSURE=   4.0e+00\nGAMMA=2.2\n")), 16);
    EXPECT_EQ(red(radiance("-Y 1 +X 1", pixel, "GAMMA=1\nPRIMARIES=0 0 0 0 0 0 0 0\nEXPOSURE=0\n")), 128);
    EXPECT_EQ(red("#?RGBE\r\nEXPOSURE=0.5\r\n\r\n-Y 1 +X 1\r\n" + pixel), 256);
}

TEST_F(Sky, FollowsTheOrderOfRadianceScanlines) {
    const auto reds = [&](const char* size) {
        std::vector<float> values;
        const std::string data = as_bytes({1, 0, 0, 136, 2, 0, 0, 136, 3, 0, 0, 136, 4, 0, 0, 136});
        for (const glm::vec3& pixel : read(radiance(size, data)).pixels) {
            values.push_back(pixel.r);
        }
        return values;
    };
    EXPECT_THAT(reds("-Y 2 +X 2"), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(reds("+Y 2 +X 2"), ElementsAre(3, 4, 1, 2));
    EXPECT_THAT(reds("-Y 2 -X 2"), ElementsAre(2, 1, 4, 3));
    EXPECT_THAT(reds("+X 2 -Y 2"), ElementsAre(1, 3, 2, 4));
}

TEST_F(Sky, RadianceFaultsNameTheirCause) {
    const std::string whole = radiance("-Y 1 +X 8", scanline_of_runs());
    for (std::size_t length = 2; length < whole.size(); ++length) {
        ASSERT_THAT(read_error(whole.substr(0, length)), HasSubstr("truncated")) << "at " << length;
    }
    EXPECT_THAT(read_error(radiance("-Y 1 +X 9", scanline_of_runs())), HasSubstr("scanline 0: its length differs"));
    EXPECT_THAT(read_error(radiance("-Y 1 +X 8", as_bytes({2, 2, 0, 8, 137, 0}))),
                HasSubstr("a run goes past its end"));
    EXPECT_THAT(read_error(radiance("-Y 1 +Y 8", "")), HasSubstr("sky.hdr: Radiance: expected a size"));
    EXPECT_THAT(read_error(radiance("-Y 1 +X 1", "", "EXPOSURE=1,5\n")), HasSubstr(R"(the EXPOSURE is "1,5")"));
    EXPECT_THAT(read_error(radiance("-Y 1 +X 1", "", "FORMAT=32-bit_rle_xyze\n")), HasSubstr("the FORMAT is"));
    EXPECT_THAT(read_error(radiance("-Y 1 +X 1", "zzzz", "EXPOSURE=1e-300\n")), HasSubstr("is NaN or infinite"));
    EXPECT_THAT(read_error(radiance("-Y 16384 +X 16384", "")), HasSubstr("truncated"));
    EXPECT_THAT(read_error(radiance("-Y 1 +X 16385", "")), HasSubstr("each side must be from 1 to 16384"));
    EXPECT_THAT(read_error("#?" + std::string(1 << 20, ' ') + whole), HasSubstr("the limit of 1 MiB"));
}

TEST_F(Sky, SurvivesDamagedRadianceFiles) {
    const std::string data = scanline_of_runs() + as_bytes({200, 3, 4, 136, 1, 1, 1, 7});
    expect_to_survive_damage(radiance("-Y 2 +X 8", data, "EXPOSURE=1.5\n"), 500,
                             [&](const std::string& file) { return read(file); });
}

TEST_F(Sky, APanoramaIsLinearAndNeverNegative) {
    save_image(folder / "rooftop.exr", HdrImage{.size = {2, 1}, .pixels = {{-1, 2, 3}, {4, 5, 6}}});
    EXPECT_THAT(io::load_sky(folder / "rooftop.exr").pixels, ElementsAre(glm::vec3(0, 2, 3), glm::vec3(4, 5, 6)));
    save_image(folder / "day.png", Image{.size = {2, 1}, .pixels = {{128, 255, 0, 255}, {0, 0, 0, 0}}});
    EXPECT_THAT(glm::dvec3(io::load_sky(folder / "day.png").at(0, 0)), is_near({0.2158605, 1, 0}));
}

TEST_F(Sky, SixFacesAreSeenUnmirroredFromInside) {
    write_faces(short_names);
    const HdrImage sky = io::load_sky(folder.path());
    ASSERT_EQ(sky.size, (Size{64, 32}));
    for (int y = 0; y < sky.size.height; ++y) {
        for (int x = 0; x < sky.size.width; ++x) {
            ASSERT_THAT(glm::dvec3(sky.at(x, y)) - 1.0, is_near(direction_of(sky, x, y), 0.04)) << x << ", " << y;
        }
    }
}

TEST_F(Sky, AnyFaceOfAnyNamingFindsTheOthers) {
    write_faces(short_names);
    const HdrImage expected = io::load_sky(folder.path());
    write_faces({"PosX", "NegX", "PosY", "NegY", "PosZ", "NegZ"}, "Sky", ".EXR");
    write_faces({"right", "left", "top", "bottom", "front", "back"}, "rooftop_", "_2k.pfm");
    for (const char* face : {"ny.pfm", "SkyNegZ.EXR", "rooftop_top_2k.pfm", "rooftop_left_2k.pfm"}) {
        EXPECT_EQ(io::load_sky(folder / face), expected) << face;
    }
    EXPECT_THAT(error_of([&] { return io::load_sky(folder.path()); }), HasSubstr("the folder holds several skies"));
}

TEST_F(Sky, FacesMustBeSixEqualSquares) {
    const auto folder_error = [&] { return error_of([&] { return io::load_sky(folder.path()); }); };
    EXPECT_THAT(folder_error(), HasSubstr("the folder has no six faces"));
    write_faces(short_names);
    save_image(folder / "nz.pfm", HdrImage{.size = {1, 1}, .pixels = {glm::vec3(1)}});
    EXPECT_THAT(folder_error(), HasSubstr("nz.pfm: the face is 1x1 pixels"));
    std::filesystem::remove(folder / "nz.pfm");
    EXPECT_THAT(folder_error(), HasSubstr(R"(the face "nz.pfm" is missing)"));
    EXPECT_THAT(read_error(radiance("-Y 3 +X 4", std::string(48, 'z'))), HasSubstr("a cube map's cross or strip"));
}

} // namespace
} // namespace gloam::test
