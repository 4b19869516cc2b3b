#include "io/image/blocks.h"
#include "scene/bc7.h"
#include "scene/mipmaps.h"
#include "textures/paint.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>

namespace gloam::test {
namespace {

constexpr Size odd_size{67, 50}; // Neither side fills its last block.

/// From 0 to 15.
int grain(int x, int y) {
    std::uint32_t bits = (static_cast<std::uint32_t>(x) * 73'856'093U) ^ (static_cast<std::uint32_t>(y) * 19'349'663U);
    bits = (bits ^ (bits >> 15U)) * 2'654'435'761U;
    return static_cast<int>(bits >> 28U);
}

double wave(double phase) {
    return 120 + (100 * std::sin(phase));
}

glm::u8vec4 stone(int x, int y) {
    const double light = wave((x * 0.3) + (y * 0.2)) + grain(x, y);
    return {light, (light * 0.8) + (x / 4.0), (light * 0.5) + y, 255};
}

std::vector<std::byte> compress(const Image& image, int threads = 1) {
    Jobs jobs(threads);
    std::vector<std::byte> blocks;
    detail::append_bc7(image, jobs, blocks);
    return blocks;
}

Image round_trip(const Image& image) {
    const std::vector<std::byte> blocks = compress(image);
    const int columns = (image.size.width + 3) / 4;
    return paint(image.size, [&](int x, int y) {
        return io::decode_bc7(&blocks.at(std::size_t{16} * ((y / 4 * columns) + (x / 4))))[(y % 4 * 4) + (x % 4)];
    });
}

/// In dB, over red, green and blue.
double psnr_of_round_trip(const Image& image) {
    const Image result = round_trip(image);
    double squares = 0;
    for (std::size_t index = 0; index < image.pixels.size(); ++index) {
        const glm::dvec3 miss = glm::dvec3(image.pixels[index]) - glm::dvec3(result.pixels[index]);
        squares += glm::dot(miss, miss);
    }
    const double psnr = 10 * std::log10(255.0 * 255 * 3 * static_cast<double>(image.pixels.size()) / squares);
    testing::Test::RecordProperty("psnr", std::to_string(psnr));
    return psnr;
}

TEST(Bc7, KeepsAGrainySurface) {
    EXPECT_GT(psnr_of_round_trip(paint(odd_size, stone)), 44);
}

TEST(Bc7, KeepsChannelsThatVaryApart) {
    const Image normals =
        paint(odd_size, [](int x, int y) { return glm::u8vec4(wave(x * 0.2), wave(y * 0.2), 240, 255); });
    EXPECT_GT(psnr_of_round_trip(normals), 42);
}

TEST(Bc7, KeepsTheAlphaOfOpaqueAndCutOutTexels) {
    const Image leaves = paint(odd_size, [](int x, int y) {
        return glm::u8vec4(glm::u8vec3(stone(x, y)), x < 32 || grain(y, x) < 8 ? 255 : 0);
    });
    const Image result = round_trip(leaves);
    for (std::size_t index = 0; index < leaves.pixels.size(); ++index) {
        ASSERT_EQ(result.pixels[index].a, leaves.pixels[index].a) << index;
    }
    EXPECT_GT(psnr_of_round_trip(leaves), 33);
}

TEST(Bc7, KeepsBlackAndWhiteExactAndAnyFlatColourWithinOne) {
    const auto color_at = [](int x, int) { return glm::u8vec4(x / 4, x / 4 * 3, x / 4 * 7, 255); };
    const Image result = round_trip(paint({1024, 4}, color_at));
    for (int x = 0; x < 1024; ++x) {
        for (int channel = 0; channel < 4; ++channel) {
            ASSERT_NEAR(result.at(x, 2)[channel], color_at(x, 2)[channel], 1) << x;
        }
    }
    for (const int grey : {0, 255}) {
        const Image flat = paint({4, 4}, [&](int, int) { return glm::u8vec4(grey, grey, grey, 255); });
        EXPECT_EQ(round_trip(flat), flat);
    }
}

TEST(Bc7, DoesNotDependOnTheNumberOfThreads) {
    const Image image = paint(odd_size, stone);
    EXPECT_EQ(compress(image, 1), compress(image, 4));
}

TEST(Mipmaps, AverageSrgbColourAsLightAndAllElseAsItIs) {
    const Image pair{{2, 1}, {glm::u8vec4(0), glm::u8vec4(254)}};
    EXPECT_EQ(detail::next_mip(pair, true), (Image{{1, 1}, {{187, 187, 187, 127}}}));
    EXPECT_EQ(detail::next_mip(pair, false), (Image{{1, 1}, {glm::u8vec4(127)}}));
}

TEST(Mipmaps, KeepEveryFlatValue) {
    const Image ramp = paint({512, 3}, [](int x, int) { return glm::u8vec4(x / 2); });
    for (const bool is_srgb : {false, true}) {
        EXPECT_EQ(detail::next_mip(ramp, is_srgb), paint({256, 1}, [](int x, int) { return glm::u8vec4(x); }));
    }
}

TEST(Mipmaps, ShareTheMiddleTexelOfAnOddSide) {
    const Image row = paint({5, 1}, [](int x, int) { return glm::u8vec4(x == 2 ? 250 : 0, x == 4 ? 250 : 0, 0, 0); });
    EXPECT_EQ(detail::next_mip(row, false), (Image{{2, 1}, {{50, 0, 0, 0}, {50, 100, 0, 0}}}));
}

} // namespace
} // namespace gloam::test
