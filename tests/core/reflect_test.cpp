#include <gloam/camera.h>
#include <gloam/error.h>
#include <gloam/lights.h>
#include <gloam/settings.h>

#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <cstdint>

namespace gloam {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

/// Why the text is refused, or nothing if it is taken.
template <class T = Settings>
std::string refusal(std::string_view key, std::string_view text) {
    T object;
    try {
        Fields(object).at(key).parse(text);
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

TEST(Reflection, ReadsEachTypeHoweverItIsSpacedOrCapitalised) {
    Settings settings;
    settings.set(" Raster.Mode ", " COMPUTE\t");
    settings.set("raster.culling", "Off");
    settings.set("shadows.cascades", "+2");
    settings.set("shadows.resolution", "512");
    settings.set("post.exposure", "-1.5E0");
    settings.set("sky.color", "1, +2.5 ,3e2");
    EXPECT_EQ(settings.raster.mode, RasterMode::compute);
    EXPECT_FALSE(settings.raster.culling);
    EXPECT_EQ(settings.shadows.cascades, 2);
    EXPECT_EQ(settings.shadows.resolution, 512);
    EXPECT_EQ(settings.post.exposure, -1.5F);
    EXPECT_EQ(settings.sky.color, glm::vec3(1, 2.5, 300));

    settings.set("post.exposure", "Auto");
    settings.set("raster.mode", "auto");
    EXPECT_EQ(settings.post.exposure, std::nullopt);
    EXPECT_EQ(settings.raster.mode, RasterMode::automatic);
}

TEST(Reflection, SwitchesHaveThreeSpellings) {
    Settings settings;
    for (const auto& [no, yes] : {std::pair("false", "true"), std::pair("off", "on"), std::pair("0", "1")}) {
        settings.set("post.dither", no);
        EXPECT_FALSE(settings.post.dither);
        settings.set("post.dither", yes);
        EXPECT_TRUE(settings.post.dither);
    }
}

TEST(Reflection, OneNumberIsAGreyButNoDirection) {
    Settings settings;
    settings.set("sky.color", "7");
    EXPECT_EQ(settings.sky.color, glm::vec3(7));
    EXPECT_THAT(refusal<Sun>("direction", "7"), EndsWith("expected three numbers X,Y,Z"));
}

TEST(Reflection, FloatsOfEveryMagnitudeSurviveText) {
    Sun written;
    Sun read;
    const Field source = Fields(written).at("direction");
    const Field target = Fields(read).at("direction");
    const auto largest = std::bit_cast<std::uint32_t>(std::numeric_limits<float>::max());
    for (std::uint32_t bits = 1; bits < largest; bits += 100'003) {
        written.direction = {std::bit_cast<float>(bits), -std::bit_cast<float>(largest - bits + 1), 0};
        target.parse(source.text());
        ASSERT_EQ(read.direction, written.direction) << source.text();
    }
}

TEST(Reflection, EveryDefaultIsAllowedAndReadsBack) {
    Settings settings;
    for (const Field& field : Fields(settings)) {
        const std::string text = field.text();
        field.check();
        field.parse(text);
        EXPECT_EQ(field.text(), text) << field.key;
    }
}

TEST(Reflection, LimitsThemselvesAreAllowed) {
    EXPECT_EQ(refusal<Lens>("fov", "0.01"), "");
    EXPECT_EQ(refusal<PointLight>("range", "1e-9"), "");
    EXPECT_EQ(refusal<PointLight>("range", "1e15"), "");
    EXPECT_EQ(refusal("shadows.distance", "1e-3"), "");
    EXPECT_NE(refusal<Lens>("fov", "0.009999"), "");
}

TEST(Reflection, RefusesMalformedValues) {
    for (const char* text : {"", "+", "+-1", "++1", "1x", "1,5", "1 2", "0x10", "nan", "inf", "-inf", "1e99"}) {
        EXPECT_NE(refusal("post.exposure", text), "") << text;
    }
    for (const char* text : {"2.5", "auto", "99999999999"}) {
        EXPECT_NE(refusal("shadows.cascades", text), "") << text;
    }
    for (const char* text : {"1,2", "1,2,3,4", "1,,3", "1,2,3,", ",", "1,nan,3", "1,inf,3"}) {
        EXPECT_NE(refusal<Sun>("direction", text), "") << text;
    }
}

TEST(Reflection, ARefusedValueChangesNothing) {
    Settings settings;
    EXPECT_THROW(settings.set("sky.color", "1,2,-3"), Error);
    EXPECT_EQ(settings.sky.color, SkySettings().color);
}

TEST(Reflection, MessagesNameTheKeyTheValueAndWhatIsAllowed) {
    EXPECT_EQ(refusal("quality", "Ultra"), "quality: 'Ultra' is not allowed; expected one of low, medium, high");
    EXPECT_EQ(refusal("shadows.resolution", "8"),
              "shadows.resolution: '8' is not allowed; expected auto or a whole number from 64 to 4096 texels");
    EXPECT_THAT(refusal<Lens>("near_plane", "-1"), EndsWith("a number of at least 0 m"));
    EXPECT_THAT(refusal("post.dither", "maybe"), EndsWith("true or false"));
}

TEST(Reflection, UnknownKeysSuggestTheNearest) {
    EXPECT_EQ(refusal("gi", "off"), "unknown key 'gi'; the nearest is 'gi.mode'");
    EXPECT_EQ(refusal("sky.colour", "1"), "unknown key 'sky.colour'; the nearest is 'sky.color'");
    EXPECT_THAT(refusal("shadow.cascade", "1"), HasSubstr("'shadows.cascades'"));
    EXPECT_THAT(refusal("exposure", "1"), HasSubstr("'post.exposure'"));
}

TEST(Reflection, CheckFindsValuesThatCodeAssigned) {
    const auto check = [](Settings settings) { Fields(settings).check(); };
    EXPECT_NO_THROW(check({}));
    EXPECT_THROW(check({.quality = std::bit_cast<Quality>(3)}), Error);
    EXPECT_THROW(check({.sky = {.color = {1, std::nanf(""), 1}}}), Error);
    EXPECT_THAT([&] { check({.shadows = {.cascades = 5}}); },
                testing::ThrowsMessage<Error>(HasSubstr("shadows.cascades: '5'")));
}

} // namespace
} // namespace gloam
