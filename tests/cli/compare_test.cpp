#include "cli/program.h"

#include <gloam/image.h>

namespace gloam::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

HdrImage grey(Size size, float value) {
    return {.size = size, .pixels = std::vector(static_cast<std::size_t>(size.width * size.height), glm::vec3(value))};
}

class Compare : public Program {
public:
    [[nodiscard]] Outcome compare(const HdrImage& a, const HdrImage& b, const std::string& arguments = "") const {
        save_image(folder / "a.pfm", a);
        save_image(folder / "b.exr", b);
        return gloam("compare a.pfm b.exr " + arguments);
    }
};

TEST_F(Compare, TheScoreIsRelativeToTheFirstImage) {
    EXPECT_THAT(compare(grey({8, 8}, 4), grey({8, 8}, 5)).out, EndsWith("\n0.250000\n"));
    EXPECT_THAT(compare(grey({8, 8}, 5), grey({8, 8}, 4)).out, EndsWith("\n0.200000\n"));
}

TEST_F(Compare, ExitsWithOneAboveTheLimit) {
    EXPECT_EQ(compare(grey({8, 8}, 4), grey({8, 8}, 5), "--max 0.25").status, 0);
    EXPECT_EQ(compare(grey({8, 8}, 4), grey({8, 8}, 5), "--max 0.24").status, 1);
}

TEST_F(Compare, NoiseCancelsWithinABlockButNotBetweenBlocks) {
    HdrImage within = grey({8, 8}, 1);
    within.at(3, 0) = glm::vec3(0);
    HdrImage between = within;
    within.at(2, 0) = between.at(4, 0) = glm::vec3(2);
    EXPECT_THAT(compare(grey({8, 8}, 1), within).out, EndsWith("pixels that agree: 96.875%\n0.000000\n"));
    EXPECT_THAT(compare(grey({8, 8}, 1), between).out, EndsWith("\n0.031250\n"));
}

TEST_F(Compare, PartBlocksCountByTheirArea) {
    HdrImage image = grey({5, 2}, 1);
    image.at(4, 1) = glm::vec3(2);
    EXPECT_THAT(compare(grey({5, 2}, 1), image).out, EndsWith("\n0.100000\n"));
}

TEST_F(Compare, WholeMultiplesAreFilteredDownAndOtherSizesRefused) {
    HdrImage large = grey({8, 8}, 1);
    large.at(0, 0) = glm::vec3(0);
    large.at(1, 1) = glm::vec3(2);
    EXPECT_THAT(compare(grey({4, 4}, 1), large).out, EndsWith("pixels that agree: 100.000%\n0.000000\n"));
    EXPECT_THAT(compare(grey({4, 4}, 1), grey({8, 4}, 1)), fails(2, "8x4"));
    EXPECT_THAT(compare(grey({4, 4}, 1), grey({2, 2}, 1)), fails(2, "2x2"));
}

TEST_F(Compare, AMaskBesideTheReferenceLeavesPixelsOut) {
    HdrImage mask = grey({2, 2}, 1);
    mask.at(0, 0) = glm::vec3(0);
    save_image(folder / "a.mask.pfm", mask);
    HdrImage image = grey({2, 2}, 1.5F);
    image.at(0, 0) = glm::vec3(1000);
    const Outcome outcome = compare(grey({2, 2}, 1), image);
    EXPECT_THAT(outcome.out, HasSubstr("pixels scored: 75%, brightness: 1.5000"));
    EXPECT_THAT(outcome.out, EndsWith("\n0.500000\n"));
}

TEST_F(Compare, TheMaskMayBeAnExr) {
    save_image(folder / "a.mask.exr", HdrImage{.size = {2, 1}, .pixels = {glm::vec3(0), glm::vec3(1)}});
    save_image(folder / "a.exr", grey({2, 1}, 1));
    save_image(folder / "b.pfm", HdrImage{.size = {2, 1}, .pixels = {glm::vec3(1000), glm::vec3(1.5F)}});
    const Outcome outcome = gloam("compare a.exr b.pfm");
    EXPECT_THAT(outcome.out, HasSubstr("pixels scored: 50%"));
    EXPECT_THAT(outcome.out, EndsWith("\n0.500000\n"));
}

TEST_F(Compare, ALeakIsRelativeToTheLitImage) {
    save_image(folder / "lit.exr", grey({4, 4}, 50));
    const Outcome outcome = compare(grey({4, 4}, 0), grey({8, 8}, 1), "--relative-to lit.exr --max 0.01");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("brightness: 0.0200"));
    EXPECT_THAT(outcome.out, EndsWith("\n0.020000\n"));
}

TEST_F(Compare, TheLitImageMustFitTheReference) {
    save_image(folder / "lit.exr", grey({3, 4}, 1));
    EXPECT_THAT(compare(grey({4, 4}, 0), grey({4, 4}, 1), "--relative-to lit.exr"), fails(2, "lit.exr"));
}

TEST_F(Compare, OnlyBlackMatchesBlack) {
    EXPECT_THAT(compare(grey({4, 4}, 0), grey({4, 4}, 0), "--max 0"),
                testing::FieldsAre(0, EndsWith("\n0.000000\n"), ""));
    EXPECT_THAT(compare(grey({4, 4}, 0), grey({4, 4}, 1), "--max 9"), testing::FieldsAre(1, EndsWith("\ninf\n"), ""));
}

TEST_F(Compare, PicturesAreComparedAsLinearLight) {
    save_image(folder / "white.png", Image{.size = {1, 1}, .pixels = {{255, 255, 255, 255}}});
    save_image(folder / "grey.png", Image{.size = {1, 1}, .pixels = {{128, 128, 128, 255}}});
    EXPECT_THAT(gloam("compare white.png grey.png").out, HasSubstr("\n0.784"));
}

TEST_F(Compare, TheDifferenceIsRedWhereBrighterAndBlueWhereDarker) {
    const HdrImage image{.size = {3, 1}, .pixels = {glm::vec3(2), glm::vec3(1), glm::vec3(0)}};
    ASSERT_THAT(compare(grey({3, 1}, 1), image, "-o difference.png"), succeeds());
    const Image difference = load_image(folder / "difference.png");
    EXPECT_EQ(difference.at(0, 0), glm::u8vec4(255, 153, 0, 255));
    EXPECT_EQ(difference.at(1, 0), glm::u8vec4(0, 0, 0, 255));
    EXPECT_EQ(difference.at(2, 0), glm::u8vec4(0, 153, 255, 255));
}

TEST_F(Compare, AFailedWriteNamesTheOutputAndLeavesNothing) {
    save_image(folder / "a.pfm", grey({1024, 512}, 1));
    EXPECT_THAT(shell("ulimit -f 1; gloam compare a.pfm a.pfm -o out.png"), fails(1, "error: out.png: cannot write"));
    EXPECT_THAT(new_files(), testing::ElementsAre("a.pfm"));
}

TEST_F(Compare, NanIsBadInput) {
    save_image(folder / "a.pfm", grey({1, 1}, 1));
    folder.write("nan.pfm", "Pf\n1 1\n-1\n\xFF\xFF\xFF\x7F");
    EXPECT_THAT(gloam("compare a.pfm nan.pfm"), fails(2, "nan.pfm"));
}

} // namespace
} // namespace gloam::test
