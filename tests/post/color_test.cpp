// Tone mappers, grading, LUTs and dither.

#include "io/image/formats.h"
#include "io/lut.h"
#include "post/studio.h"
#include "support/scratch_folder.h"

#include <fmt/format.h>

namespace gloam::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Mapping = std::function<glm::vec3(glm::vec3)>;

glm::vec3 unchanged(glm::vec3 color) {
    return color;
}

glm::vec3 rotated(glm::vec3 color) {
    return {color.g, 1 - color.b, color.r};
}

glm::vec3 cube_place(int index, int side) {
    return glm::vec3(glm::ivec3(index, index / side, index / (side * side)) % side) / static_cast<float>(side - 1);
}

std::string cube_rows(int side, const Mapping& mapping) {
    std::string text;
    for (int index = 0; index < side * side * side; ++index) {
        const glm::vec3 color = mapping(cube_place(index, side));
        text += fmt::format("{} {} {}\n", color.r, color.g, color.b);
    }
    return text;
}

class Color : public Studio {
public:
    Color() {
        size = {32, 32};
        camera.lens.orthographic_height = 1;
        add_floor(material, 1);
    }

    glm::dvec3 shown(glm::vec3 luminance) {
        material.set(glowing(luminance).data());
        return picture().at(0, 0);
    }

    /// Expects the LUT to do this to every pixel of a picture of random colours, within one step.
    void expect_mapping(const std::string& name, const Mapping& mapping) {
        Random random;
        std::vector<glm::u8vec4> texels(std::size_t{32} * 32);
        std::ranges::generate(texels,
                              [&] { return glm::u8vec4(glm::clamp(random.in_cube(-30, 285), 0.0F, 255.0F), 255); });
        MaterialData data = glowing(glm::vec3(1)).data();
        data.emission_map.texture = texture_of(32, texels);
        material.set(data);
        settings.post.lut.clear();
        Image wanted = picture();
        for (glm::u8vec4& pixel : wanted.pixels) {
            pixel = glm::vec4(glm::round(255.0F * glm::clamp(mapping(glm::vec3(pixel) / 255.0F), 0.0F, 1.0F)), 255);
        }
        settings.post.lut = folder / name;
        EXPECT_LE(difference(picture(), wanted).most, 1) << name;
    }

    [[nodiscard]] std::string refusal(const std::string& text) const {
        folder.write("bad.cube", text);
        return error_of([&] { io::load_lut(folder / "bad.cube"); });
    }

    Material material;
    ScratchFolder folder;
};

TEST_F(Color, AcesMeetsItsStandardsGreyAndWhite) {
    settings.post.tone_mapper = ToneMapper::aces;
    EXPECT_EQ(shown(glm::vec3(0)), glm::dvec3(0));
    EXPECT_EQ(shown(glm::vec3(0.18F)), glm::dvec3(91));
    EXPECT_LT(shown(glm::vec3(6)).g, 253);
    EXPECT_EQ(shown(glm::vec3(16.3F)), glm::dvec3(255));
    EXPECT_GT(shown({50, 0, 0}).g, 150) << "a bright primary bleaches";
}

TEST_F(Color, WhiteBalanceMakesItsLightGrey) {
    const glm::vec3 tungsten(1.8452F, 0.8261F, 0.2333F); // CIE illuminant A, of luminance 1
    settings.post.grading.temperature = 2856;
    EXPECT_THAT(shown(0.2159F * tungsten), is_near(glm::dvec3(128), 1.5));
    settings.post.grading = {.tint = 0.5F};
    const glm::dvec3 magenta = shown(glm::vec3(0.2159F));
    EXPECT_EQ(magenta.r, magenta.b);
    EXPECT_GT(magenta.r, magenta.g + 5);
}

TEST_F(Color, EachControlDoesWhatItsNameSays) {
    GradingSettings& grading = settings.post.grading;
    const glm::dvec3 stops = shown({0.18F, 0.72F, 0.045F});
    grading = {.contrast = 2};
    EXPECT_EQ(shown({0.18F, 0.36F, 0.09F}), stops);
    grading = {.saturation = 0};
    EXPECT_EQ(shown({0, 0.2159F / 0.7152F, 0}), glm::dvec3(128));
    grading = {.lift = {0.2F, 0, 0}, .gamma = {1, 1, 2}, .gain = {1, 0.8F, 1}};
    EXPECT_EQ(shown({0, 1, 0.2159F}), glm::dvec3(51, 204, 181));
    grading.enabled = false;
    settings.post.lut = "unread.cube";
    EXPECT_EQ(shown({0, 1, 0.2159F}), glm::dvec3(0, 255, 128));
}

TEST_F(Color, DitherLeavesNoBandsInASunset) {
    size = {256, 48};
    settings.sky = {.color = {0.1F, 0.1F, 0.2F}, .horizon = {0.3F, 0.12F, 0.05F}, .default_sun = false};
    camera = {.eye = {0, 9, 0}, .target = {0, 9.2, -1}, .lens = {.fov = 1}};
    const HdrImage truth = luminance();
    const auto worst_row = [&] {
        const Image image = picture();
        double worst = 0;
        for (int y = 0; y < size.height; ++y) {
            double error = 0;
            for (int x = 0; x < size.width; ++x) {
                error += image.at(x, y).r - 255.0 * glm::convertLinearToSRGB(truth.at(x, y), 2.4F).r;
            }
            worst = std::max(worst, std::abs(error) / size.width);
        }
        return worst;
    };
    EXPECT_GT(worst_row(), 0.4);
    settings.post.dither = true;
    EXPECT_LT(worst_row(), 0.12);
}

TEST_F(Color, AnIdentityLutChangesNoPixelByMoreThanOneStep) {
    folder.write("2.cube", "LUT_3D_SIZE 2\n" + cube_rows(2, unchanged));
    folder.write("17.cube", "LUT_3D_SIZE 17\n" + cube_rows(17, unchanged));
    folder.write("curves.cube", "LUT_1D_SIZE 3\n0 0 0\n.5 .5 .5\n1 1 1");
    for (const char* name : {"2.cube", "17.cube", "curves.cube"}) {
        expect_mapping(name, unchanged);
    }
}

TEST_F(Color, ACubeIsInterpolatedInTetrahedra) {
    // Trilinear interpolation would give the product of the channels.
    const auto least = [](glm::vec3 color) { return glm::vec3(std::min({color.r, color.g, color.b}), color.b, 0); };
    folder.write("least.cube", "LUT_3D_SIZE 2\n" + cube_rows(2, least));
    expect_mapping("least.cube", least);
}

TEST_F(Color, DomainsAndShapersPlaceTheTable) {
    folder.write("domain.cube", "DOMAIN_MIN -1 0 0.25\nLUT_3D_SIZE 3\nDOMAIN_MAX 1 2 1.25\n" + cube_rows(3, rotated));
    expect_mapping("domain.cube", [](glm::vec3 color) {
        return rotated(glm::max((color - glm::vec3(-1, 0, 0.25F)) / glm::vec3(2, 2, 1), 0.0F));
    });
    folder.write("shaper.cube", "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n"
                                "0 0 8\n8 4 0\n" +
                                    cube_rows(2, rotated));
    expect_mapping("shaper.cube", [](glm::vec3 color) { return rotated({color.r, color.g / 2, 2 - color.b}); });
}

TEST_F(Color, ACubeFileLoadsAsToolsWriteIt) {
    const auto wide = [](glm::vec3 color) { return color * 1.5F - 0.25F; };
    const std::string clean = "TITLE My look, no. 2\n\n# made today\nLUT_3D_SIZE\t2 # small\n" + cube_rows(2, wide);
    for (const std::string ending : {"\r\n", "\r"}) {
        std::string text = "\xEF\xBB\xBF";
        for (const char letter : clean) {
            text += letter == '\n' ? " " + ending : std::string(1, letter);
        }
        const std::string name = fmt::format("a look {}.CUBE", ending.size());
        folder.write(name, text);
        expect_mapping(name, [](glm::vec3 color) { return color * 1.5F - 0.25F; });
    }
}

TEST_F(Color, ABadCubeFileIsRefusedWithItsLine) {
    const std::string start = "LUT_1D_SIZE 2\r\n0 0 0\r\n";
    EXPECT_THAT(refusal(start + "1 NaN 1"), AllOf(HasSubstr("bad.cube: line 3: "), HasSubstr("NaN")));
    for (const char* row : {"1 inf 1", "1 1", "1 1 1 1", "1,0 1,0 1,0", "1 1e30 1", "DOMAIN_MIN 0 0 0"}) {
        EXPECT_THAT(refusal(start + row), HasSubstr("line 3: ")) << row;
    }
    EXPECT_THAT(refusal(start), HasSubstr("ends after 1 of its 2"));
    EXPECT_THAT(refusal(start + "1 1 1\n1 1 1"), HasSubstr("line 4: there are more"));
    EXPECT_THAT(refusal("DOMAIN_MAX 1 0 1\n" + start + "1 1 1"), HasSubstr("domain is empty"));
    EXPECT_THAT(refusal("LUT_3D_SIZE 2000"), HasSubstr("from 2 to 256"));
    EXPECT_THAT(refusal("LUT_3D_SIZE 2\nLUT_3D_SIZE 3"), HasSubstr("line 2: "));
    EXPECT_THAT(refusal("0 0 0"), HasSubstr("expected LUT_1D_SIZE or LUT_3D_SIZE"));
    EXPECT_THAT(refusal(""), HasSubstr("no LUT_1D_SIZE"));

    settings.post.lut = folder / "missing.cube";
    EXPECT_THAT(error_of([&] { picture(); }), HasSubstr("missing.cube"));
    settings.post.lut.clear();
    EXPECT_EQ(shown(glm::vec3(1)), glm::dvec3(255));
}

TEST_F(Color, AStripMayLieOrStandAndHaveGreenEitherWay) {
    const auto swapped = [](glm::vec3 color) { return glm::vec3(color.g, color.b, color.r); };
    Image row = io::blank_image<glm::u8vec4>({256, 16});
    Image flipped = row;
    io::DeepImage column = io::blank_image<glm::u16vec4>({16, 256});
    for (int index = 0; index < 4096; ++index) {
        const glm::ivec3 at(index % 16, index / 16 % 16, index / 256);
        const glm::vec4 color(swapped(cube_place(index, 16)), 1);
        row.at(16 * at.b + at.r, at.g) = flipped.at(16 * at.b + at.r, 15 - at.g) = glm::round(color * 255.0F);
        column.at(at.r, 16 * at.b + at.g) = glm::round(color * 65535.0F);
    }
    save_image(folder / "row.png", row);
    save_image(folder / "flipped.png", flipped);
    folder.write("column.png", io::as_text(io::encode_png(column)));
    for (const char* name : {"row.png", "flipped.png", "column.png"}) {
        expect_mapping(name, swapped);
    }
    save_image(folder / "square.png", io::blank_image<glm::u8vec4>({64, 64}));
    EXPECT_THAT(error_of([&] { io::load_lut(folder / "square.png"); }), HasSubstr("square.png: 64x64 pixels is not"));
}

} // namespace
} // namespace gloam::test
