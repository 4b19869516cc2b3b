#include "core/access.h"
#include "io/image/formats.h"
#include "scene/texture_state.h"
#include "support/scratch_folder.h"
#include "textures/paint.h"

#include <gloam/gloam.h>

#include <gmock/gmock.h>

#include <atomic>
#include <filesystem>
#include <stdexcept>

namespace gloam::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Just large enough to be compressed, with odd sides at several levels. It takes 1.4 MiB with its mipmaps.
constexpr Size large{1030, 1027};

/// Red stripes, 1 texel wide, which only the top level has.
Image stripes(int green, Size size = large) {
    return paint(size, [&](int x, int) { return glm::u8vec4(x % 2 * 255, green, 0, 255); });
}

std::atomic<int> decodings = 0;

/// As a reader makes it, but counted in `decodings`.
Texture counted_stripes(int green) {
    const detail::TextureState::Decoder decode = [](io::ByteView bytes) {
        ++decodings;
        return stripes(static_cast<int>(bytes[0]));
    };
    return detail::Access::make<Texture>(
        std::make_shared<const detail::TextureState>(io::Bytes{static_cast<std::byte>(green)}, decode, large, "file"));
}

/// An engine that draws glowing squares, each magnified so that a texel covers several pixels.
class Gallery {
public:
    explicit Gallery(const fs::path& cache, std::optional<int> budget_mb = {})
        : engine({.validation = true,
                  .cache_folder = cache,
                  .texture_budget_mb = budget_mb,
                  .threads = 2,
                  .on_message = [this](Severity severity, std::string_view text) { receive(severity, text); }}) {
        scene.settings().sky = {.mode = SkyMode::none, .default_sun = false};
    }

    /// The squares lie 10 m apart along X.
    Entity hang(const Texture& texture) {
        const TextureMap map{.texture = texture, .filter = TextureFilter::nearest, .scale = glm::vec2(0.004F)};
        const Material glow({.base_color = glm::vec3(0), .specular = 0, .emission = glm::vec3(1), .emission_map = map});
        return scene.add(MeshInstance{Mesh(shapes::plane({1, 1})), glow}, {.position = {10.0 * hung_++, 0, 0}});
    }

    HdrImage look_at(int square) {
        const Camera camera{.eye = {10.0 * square, 0.8, 0}, .target = {10.0 * square, 0, 0}, .up = {0, 0, -1}};
        return renderer_.render_luminance(scene, camera, {.frames = 1});
    }

    /// Between the brightest and the darkest red along the middle of a square: 1 while its stripes are there.
    float contrast(int square) {
        const HdrImage image = look_at(square);
        float low = 1;
        float high = 0;
        for (int x = 4; x < 28; ++x) {
            low = std::min(low, image.at(x, 16).r);
            high = std::max(high, image.at(x, 16).r);
        }
        return high - low;
    }

    std::vector<std::string> messages;
    Engine engine;
    Scene scene = engine.create_scene();

private:
    void receive(Severity severity, std::string_view text) {
        EXPECT_NE(severity, Severity::error) << text;
        if (severity == Severity::warning || text.starts_with("the textures")) {
            messages.emplace_back(text);
        }
    }

    Renderer renderer_ = engine.create_renderer({.size = {32, 32}});
    int hung_ = 0;
};

class LargeTextures : public testing::Test {
public:
    LargeTextures() { decodings = 0; }

    [[nodiscard]] std::vector<fs::path> cached() const {
        std::error_code no_folder;
        return {fs::directory_iterator(cache / "textures", no_folder), fs::directory_iterator()};
    }

    ScratchFolder cache;
};

TEST_F(LargeTextures, GiveTheSameBytesWithNoCacheAndAColdWarmOrDamagedOne) {
    const auto draw = [](const fs::path& folder) {
        Gallery gallery(folder);
        gallery.hang(counted_stripes(128));
        HdrImage image = gallery.look_at(0);
        EXPECT_THAT(gallery.messages, IsEmpty());
        return image;
    };
    const HdrImage uncached = draw("");
    EXPECT_NEAR(uncached.at(16, 16).g, 0.216, 0.005); // sRGB 128
    EXPECT_EQ(draw(cache.path()), uncached);
    EXPECT_EQ(decodings, 2);
    EXPECT_EQ(draw(cache.path()), uncached);
    EXPECT_EQ(decodings, 2) << "a warm cache needs no decoding";

    ASSERT_EQ(cached().size(), 1);
    const fs::path file = cached().front();
    const std::string whole = cache.read(file);
    cache.write(file, std::string(whole).replace(16, 32, 32, 'x'));
    EXPECT_EQ(draw(cache.path()), uncached);
    EXPECT_TRUE(cache.read(file) == whole) << "it is not repaired";
}

TEST_F(LargeTextures, AreSharedByContentWhileSmallOnesAreLeftAlone) {
    Gallery gallery(cache.path(), 2);
    gallery.hang(counted_stripes(1));
    gallery.hang(counted_stripes(1));
    gallery.hang(Texture(stripes(1, {256, 256})));
    EXPECT_GT(gallery.contrast(1), 0.98);
    EXPECT_EQ(decodings, 1);
    EXPECT_EQ(cached().size(), 1);
    EXPECT_THAT(gallery.messages, IsEmpty());
}

TEST_F(LargeTextures, LoseTheirTopLevelToTheBudgetLargestFirstAndRegainIt) {
    Gallery gallery(cache.path(), 3);
    gallery.hang(Texture(stripes(0, {1400, 1100})));
    EXPECT_GT(gallery.contrast(0), 0.98);
    EXPECT_THAT(gallery.messages, IsEmpty());

    Entity smaller = gallery.hang(Texture(stripes(0)));
    EXPECT_GT(gallery.contrast(1), 0.98);
    EXPECT_LT(gallery.contrast(0), 0.02);
    EXPECT_NEAR(gallery.look_at(0).at(16, 16).r, 0.5, 0.015) << "the stripes must keep their light";

    smaller.destroy();
    EXPECT_GT(gallery.contrast(0), 0.98);
    EXPECT_THAT(gallery.messages, ElementsAre("the textures need 3.3 MiB and their budget is 3 MiB, so top mip levels "
                                              "are dropped from 1 of 2; they now take 1.8 MiB"));
}

TEST_F(LargeTextures, ShareTheBudgetWithUncompressedOnes) {
    Gallery gallery(cache.path(), 2);
    gallery.hang(Texture(stripes(0, {1024, 1024})));
    EXPECT_LT(gallery.contrast(0), 0.02);
    EXPECT_THAT(gallery.messages, ElementsAre(HasSubstr("they now take 1.3 MiB")));
    EXPECT_THAT(cached(), IsEmpty());
    EXPECT_THROW(Engine({.texture_budget_mb = 0}), Error);
}

TEST_F(LargeTextures, CanBePreparedAheadOfTheFirstFrameAndThatCanBeStopped) {
    Gallery gallery(cache.path());
    gallery.hang(counted_stripes(1));
    gallery.hang(counted_stripes(2));
    EXPECT_THROW(gallery.engine.prepare_textures(gallery.scene, [](int, int) { throw std::range_error("stop"); }),
                 std::range_error);
    EXPECT_EQ(decodings, 0);

    std::pair<int, int> progress;
    gallery.engine.prepare_textures(gallery.scene, [&](int done, int total) { progress = {done, total}; });
    EXPECT_EQ(progress, std::pair(2, 2));
    EXPECT_EQ(decodings, 2);
    EXPECT_GT(gallery.contrast(1), 0.98);
    EXPECT_EQ(decodings, 2);
}

TEST_F(LargeTextures, AreDecodedOnDemandAndLeftOutIfDamaged) {
    const Image image = stripes(7);
    const io::Bytes file = io::encode_png(image);
    EXPECT_TRUE(io::make_texture(file, "wall.png").image() == image);

    const Texture cut = io::make_texture(std::span(file).first(file.size() / 2), "wall.png");
    EXPECT_EQ(cut.size(), large);
    Gallery gallery(cache.path());
    gallery.hang(cut);
    gallery.engine.prepare_textures(gallery.scene);
    EXPECT_EQ(gallery.look_at(0).at(16, 16), glm::vec3(1));
    gallery.hang(Texture(stripes(0, {2, 2})));
    gallery.look_at(1);
    EXPECT_THAT(gallery.messages, ElementsAre(testing::MatchesRegex("wall.png: .+; the texture is left out")));
}

TEST(Panoramas, LightTheSameWithNoCacheAndAColdOrWarmOne) {
    const ScratchFolder folder;
    save_image(folder / "sky.pfm", HdrImage{{4, 2}, {{1, 0, 0}, {0, 2, 0}, {0, 0, 3}, {1, 1, 1}, {}, {}, {}, {}}});
    const auto draw = [&](const fs::path& cache) {
        Gallery gallery(cache);
        gallery.scene.settings().sky = {.mode = SkyMode::hdri, .hdri = folder / "sky.pfm"};
        gallery.scene.add(MeshInstance{Mesh(shapes::sphere(0.3F, 12)), Material({.roughness = 0.5F})});
        return gallery.look_at(0);
    };
    const HdrImage uncached = draw("");
    EXPECT_EQ(draw(folder.path()), uncached);
    EXPECT_FALSE(fs::is_empty(folder / "skies"));
    EXPECT_EQ(draw(folder.path()), uncached);
}

TEST(ModelFiles, KeepTheirLargeMeshesInTheEnginesCache) {
    const ScratchFolder folder;
    std::string strip = "v 0 0 0\nv 0 1 0\n";
    for (int step = 1; step <= 600; ++step) {
        strip += "v " + std::to_string(step) + " " + std::to_string(step % 2) + " 0\nf -3 -2 -1\n";
    }
    folder.write("strip.obj", strip);
    const Engine engine({.cache_folder = folder.path()});
    const auto counts = [&] {
        return engine.load_model(folder / "strip.obj").nodes.back().meshes.at(0).mesh.level_triangle_counts();
    };
    EXPECT_THAT(counts(), ElementsAre(600));
    EXPECT_FALSE(fs::is_empty(folder / "meshes"));
    EXPECT_THAT(counts(), ElementsAre(600));
}

TEST(ModelFiles, ListWhatTheModelNames) {
    const ScratchFolder folder;
    folder.write("a.bin", "1234");
    folder.write("a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{}],
        "buffers": [{"uri": "a.bin", "byteLength": 4}], "images": [{"uri": "a%20b.png"}, {"uri": "data:,"}]})");
    EXPECT_THAT(Engine().load_model(folder / "a.gltf").files,
                ElementsAre(folder / "a.gltf", folder / "a.bin", folder / "a b.png"));

    save_image(folder / "b.png", stripes(0, {2, 2}));
    folder.write("b.mtl", "newmtl paint\nmap_Kd b.png\n");
    folder.write("b.obj", "mtllib b.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1\n");
    EXPECT_THAT(Engine().load_model(folder / "b.obj").files,
                ElementsAre(folder / "b.obj", folder / "b.mtl", folder / "b.png"));
}

} // namespace
} // namespace gloam::test
