// SMAA, TAA and the render scale.

#include "post/studio.h"
#include "support/scratch_folder.h"

namespace gloam::test {
namespace {

/// Sixteen pixels to the metre.
class Edges : public Studio {
public:
    Edges() { camera.lens.orthographic_height = 4; }

    /// Outlines at many angles, and curved ones.
    void add_shapes() {
        add_card({400, 400}, glm::vec3(0.1F));
        Random random;
        for (int index = 0; index < 14; ++index) {
            add_card({random.between(0.3F, 3), 0.3F}, random.in_cube(0, 1),
                     {random.between(-3, 3), 0.1 * (index + 1), random.between(-2, 2)},
                     0.23F * static_cast<float>(index));
        }
        add(shapes::sphere(0.6F), glowing({0.9F, 0.7F, 0.2F}), {.position = {1, 2, 0.5}});
    }

    /// Every nine pixels of it hold all shades of red, so only depth and motion can tell that red is stale.
    void add_speckled_floor() {
        Random random;
        std::vector<glm::u8vec4> texels(std::size_t{96} * 64);
        std::ranges::generate(texels, [&] { return glm::u8vec4(random.below(256), 0, 0, 255); });
        MaterialData data = glowing({1, 0, 0}).data();
        data.emission_map.texture = texture_of(96, texels);
        add(shapes::plane({6, 4}), Material(data));
    }

    double error_of_mode(AntiAliasing mode, const Image& truth, int frames = 1) {
        settings.post.anti_aliasing = mode;
        const double error = difference(live(frames), truth).rms;
        RecordProperty(std::string(choice_names(mode)[static_cast<std::size_t>(mode)]), std::to_string(error));
        return error;
    }

    /// The mean error over the columns that something has just uncovered.
    double trail(const Image& image, int first_column, int end_column) {
        const Image truth = supersampled();
        double sum = 0;
        for (int y = 24; y < 40; ++y) {
            for (int x = first_column; x < end_column; ++x) {
                sum += image.at(x, y).r - truth.at(x, y).r;
            }
        }
        return sum / (16 * (end_column - first_column));
    }
};

TEST_F(Edges, EachAntiAliaserIsCloserToSixteenSamplesThanNone) {
    add_shapes();
    const Image truth = supersampled();
    const double jagged = error_of_mode(AntiAliasing::none, truth);
    EXPECT_LT(error_of_mode(AntiAliasing::smaa, truth), 0.75 * jagged);
    EXPECT_LT(error_of_mode(AntiAliasing::taa, truth, 24), 0.4 * jagged);
}

TEST_F(Edges, SmaaFindsAStraightLineAtAnyAngle) {
    size = {48, 48};
    Entity half = add_card({40, 20}, glm::vec3(0.25F));
    for (const float angle : {0.06F, 0.3F, 0.7F, 0.87F, 1.4F, 2.0F, 2.45F, 3.0F}) {
        const glm::quat turn = glm::angleAxis(angle, glm::vec3(0, 1, 0));
        half.set_transform({.position = turn * glm::vec3(0, 0, 10.01F), .rotation = turn});
        const Image truth = supersampled();
        EXPECT_LT(error_of_mode(AntiAliasing::smaa, truth), 0.6 * error_of_mode(AntiAliasing::none, truth)) << angle;
    }
}

TEST_F(Edges, AStillOfOneFrameIsSmoothedAndItsLuminanceIsNot) {
    add_shapes();
    const HdrImage exact = luminance();
    const Image averaged = supersampled();
    settings.post.anti_aliasing = AntiAliasing::smaa;
    const Image smoothed = live(1);
    settings.post.anti_aliasing = AntiAliasing::taa;
    EXPECT_LE(difference(picture(), smoothed).most, 1);

    settings.post = {.render_scale = 0.5F, .focus = {.enabled = true, .distance = 0.1F}, .grading = {.contrast = 2}};
    EXPECT_TRUE(luminance() == exact);
    settings.post = unprocessed();
    settings.post.render_scale = 0.5F;
    EXPECT_TRUE(supersampled() == averaged);
}

TEST_F(Edges, TaaKeepsAStillSceneStill) {
    settings.gi.mode = GiMode::traced;
    settings.sky.mode = SkyMode::gradient;
    settings.post = {};
    camera = {.eye = {2, 1.5, 3}, .target = {0, 0.3, 0}};
    scene.add(Sun{.direction = {1, -1, 0.3}, .angular_diameter = 5});
    add_floor({}, 8);
    add(shapes::box(), {}, {.position = {0, 0.5, 0}});
    add(shapes::cylinder(0.01F, 3), {}, {.position = {-1, 1, 1}});
    const Image settled = live(24);
    const double change = difference(settled, live(1)).mean / 255;
    RecordProperty("change", std::to_string(change));
    EXPECT_LT(change, 0.005);
}

TEST_F(Edges, TaaResolvesTheGrainOfASoftShadow) {
    scene.add(Sun{.direction = {-1, -1, 0}, .lux = 3, .angular_diameter = 12});
    add_floor(lambertian(glm::vec3(1)), 12);
    add(shapes::box({2, 0.1F, 2}), {}, {.position = {5, 5, 0}});
    const Image truth = supersampled();
    const double grainy = error_of_mode(AntiAliasing::none, truth);
    EXPECT_LT(error_of_mode(AntiAliasing::taa, truth, 16), 0.5 * grainy);
}

TEST_F(Edges, TaaKeepsAWireThatMostFramesMissUntilTheLightChanges) {
    settings.post.anti_aliasing = AntiAliasing::taa;
    const Entity ground = add_card({40, 40}, glm::vec3(0.1F));
    add_card({0.3F / 16, 40}, glm::vec3(0), {0.5 / 16, 1, 0});
    live(24);
    for (int frame = 0; frame < 6; ++frame) {
        EXPECT_NEAR(linear(live(1).at(48, 32)).g, 0.063, 0.01); // the middle of a pixel counts most
    }
    ground.get<MeshInstance>()->material.set(glowing(glm::vec3(0)).data());
    EXPECT_EQ(live(1).at(48, 32).g, 0);
}

TEST_F(Edges, TaaStaysSharpWhileTheCameraMoves) {
    add_shapes();
    settings.post.anti_aliasing = AntiAliasing::taa;
    const Image moving = live(24, [this] {
        camera.eye += glm::dvec3(0.043, 0, -0.02);
        camera.target = camera.eye - glm::dvec3(0, 1, 0);
    });
    const Image truth = supersampled();
    const double error = difference(moving, truth).rms;
    RecordProperty("moving", std::to_string(error));
    EXPECT_LT(error, 0.8 * error_of_mode(AntiAliasing::none, truth));
}

TEST_F(Edges, TaaLeavesNoGhostBehindWhatMovesOrVanishes) {
    settings.post.anti_aliasing = AntiAliasing::taa;
    add_speckled_floor();
    Entity card = add_card({1, 1}, {0.7F, 0, 0}, {-1, 1, 0});
    double x = -1;
    live(8);
    EXPECT_NEAR(trail(live(8, [&] { card.set_position({x += 0.125, 1, 0}); }), 24, 39), 0, 5);
    live(8);
    card.destroy();
    EXPECT_NEAR(trail(live(1), 40, 56), 0, 5);
}

TEST_F(Edges, TaaLeavesNoGhostBehindASkinAndKeepsItsSurface) {
    settings.post.anti_aliasing = AntiAliasing::taa;
    add_speckled_floor();
    MeshData mesh = shapes::plane({1, 1});
    mesh.joint_weights = {{std::vector(4, glm::u16vec4(0)), std::vector(4, glm::vec4(1, 0, 0, 0))}};
    MaterialData stripes = glowing({0.7F, 0.5F, 0}).data();
    const glm::u8vec4 red(255, 0, 0, 255);
    const glm::u8vec4 yellow(255, 255, 0, 255);
    stripes.emission_map.texture = texture_of(8, {red, yellow, red, yellow, red, yellow, red, yellow});
    Entity joint = scene.add({.position = {-1, 1, 0}});
    add(mesh, Material(stripes)).set(Skin{.joints = {joint}, .inverse_bind_matrices = {glm::mat4(1)}});
    double x = -1;
    live(8);
    const Image image = live(8, [&] { joint.set_position({x += 0.125, 1, 0}); });
    EXPECT_NEAR(trail(image, 24, 39), 0, 5);
    const Image truth = supersampled();
    for (int column = 42; column < 54; ++column) {
        EXPECT_NEAR(image.at(column, 32).g, truth.at(column, 32).g, 12) << column;
    }
}

TEST_F(Edges, APixelThatIsNotANumberDoesNotSpreadAndIsGoneInTheNextFrame) {
    const ScratchFolder folder;
    folder.write("broken.material", "void surface(Point p, inout Surface s) { s.emission = vec3(sqrt(-1 - time)); }\n");
    settings.post = {.exposure = 0, .focus = {.enabled = true}, .dither = false};
    add_card({40, 40}, glm::vec3(0.5F));
    const Image clean = live(4);
    Entity speck = add(shapes::plane({1.0F / 16, 1.0F / 16}),
                       Material({.shader = engine().load_shader(folder / "broken.material")}),
                       {.position = {0.5 / 16, 0.001, 0.5 / 16}});
    const Image hit = live(1);
    EXPECT_LT(hit.at(48, 32).g, clean.at(48, 32).g);
    for_each_pixel([&](int x, int y) {
        if (std::abs(x - 48) > 1 || std::abs(y - 32) > 1) {
            EXPECT_NEAR(hit.at(x, y).g, clean.at(x, y).g, 1);
        }
    });
    speck.destroy();
    EXPECT_LE(difference(live(1), clean).most, 1);
}

TEST_F(Edges, TaaFollowsAChangeOfExposureAtOnce) {
    add_shapes();
    settings.post.anti_aliasing = AntiAliasing::taa;
    live(16);
    *settings.post.exposure += 2;
    const Image darker = live(1);
    const Image truth = supersampled();
    EXPECT_LT(difference(darker, truth).rms, 0.5 * error_of_mode(AntiAliasing::none, truth));
}

TEST_F(Edges, UpsamplingRecoversMoreThanAFullFrameHas) {
    add_shapes();
    size = {97, 63};
    const Image truth = supersampled();
    const double jagged = error_of_mode(AntiAliasing::none, truth);
    settings.post.render_scale = 0.5F;
    const double enlarged = error_of_mode(AntiAliasing::none, truth);
    EXPECT_GT(enlarged, jagged);
    EXPECT_LT(enlarged, 2.2 * jagged);
    EXPECT_LT(error_of_mode(AntiAliasing::smaa, truth), enlarged);
    EXPECT_LT(error_of_mode(AntiAliasing::taa, truth, 48), 0.8 * jagged);
}

TEST_F(Edges, QualityPicksTheScaleAndAnySizeWorks) {
    add_shapes();
    for (const auto& [quality, scale] : {std::pair(Quality::low, 0.5F), {Quality::medium, 0.8F}, {Quality::high, 1}}) {
        settings.quality = quality;
        settings.post.render_scale = scale;
        const Image wanted = picture();
        settings.post.render_scale.reset();
        EXPECT_TRUE(picture() == wanted);
    }
    settings.post = {.render_scale = 0.25F, .focus = {.enabled = true}};
    for (const Size tiny : {Size{1, 1}, {3, 70}, {70, 2}}) {
        size = tiny;
        EXPECT_GT(live(2).at(0, 0).g, 20);
    }
}

} // namespace
} // namespace gloam::test
