#include "gi/rooms.h"
#include "support/scratch_folder.h"

#include <cmath>

namespace gloam::test {
namespace {

using testing::HasSubstr;

class Extensions : public Rooms {
public:
    [[nodiscard]] Extension load(std::string_view text, const char* name = "own.pass") const {
        folder.write(name, text);
        return engine().load_extension(folder / name);
    }

    static Extension example(const char* name) {
        return engine().load_extension(std::filesystem::path(GLOAM_EXAMPLE_EXTENSIONS) / name);
    }

    ScratchFolder folder;
};

TEST_F(Extensions, AModulesLightBouncesAndFollowsItsParameters) {
    add_room({3, 2, 3}, 0.1, lambertian(glm::vec3(0.5F)));
    Extension module = load(R"(
        parameter float lux = 3.14159;
        vec3 light(Face face) {
            Hit across = trace(vec3(0), face.normal, 100);
            return vec3(across.is_blocked && !is_solid(vec3(0)) ? lux : 0);
        })");
    Entity holder = scene.add(module);
    for (const GiMode mode : {GiMode::lpv, GiMode::traced}) {
        settings.gi.mode = mode;
        // The walls send out 1/2 + 1/4 + ..., and reflect half of that.
        EXPECT_NEAR(mean_luminance(), 0.5, 0.02);
    }
    EXPECT_NEAR(live_luminance(), 0.5, 0.02);
    module.set_parameter("lux", static_cast<float>(pi / 2));
    for (int frame = 0; frame < 30; ++frame) {
        live_luminance();
    }
    EXPECT_NEAR(live_luminance(), 0.25, 0.025);
    holder.destroy();
    EXPECT_EQ(mean_luminance(), 0);
}

TEST_F(Extensions, TheExamplesLightWhatIsUnderTheOpenSkyAndInkOutlines) {
    Extension sky = example("sky_columns.gi");
    sky.set_parameter("illuminance", glm::vec3(pi));
    scene.add(sky);
    add_floor(lambertian(glm::vec3(0.5F)), 12);
    Entity roof = add_slab({{-0.2, 1, -0.2}, {0.2, 1.1, 0.2}}, lambertian(glm::vec3(0.8F)));
    camera = {.eye = {0, 0.5, 0}, .target = {0, 1, 0}, .lens = {.fov = 10}};
    // Its own shadow and the floor's end hide 7% of the light from below.
    EXPECT_NEAR(mean_luminance(), 0.8 * 0.5 * 0.93, 0.025);
    roof.set_transform({.position = {0, 1.05, 0}, .scale = {32, 1, 32}});
    EXPECT_LT(mean_luminance(), 0.01);

    roof.set_transform({.position = {0, 1.05, 0}});
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1)};
    camera.lens.fov = 90;
    const HdrImage plain = luminance();
    Extension ink = example("ink.pass");
    ink.set_parameter("ink", glm::vec3(1, 0, 0));
    scene.add(ink);
    const HdrImage inked = luminance();
    int changed = 0;
    for (int x = 0; x < size.width; ++x) {
        if (inked.at(x, 16) != plain.at(x, 16)) {
            EXPECT_EQ(inked.at(x, 16), plain.at(x, 16) * glm::vec3(1, 0, 0));
            ++changed;
        }
    }
    EXPECT_EQ(changed, 2);
}

TEST_F(Extensions, PassesReadTheSceneEachOtherAndTheirOwnPast) {
    settings.gi.mode = GiMode::off;
    settings.shading.path = ShadingPath::forward;
    add_floor(glowing(glm::vec3(0.125F)));
    camera = {.eye = {0, 4, 0}, .target = {0, 0, 0}};
    scene.add(load(R"(
        option scale = 0.25;
        input sum;
        output sum;
        vec4 pass(Pixel pixel) { return sample_input(sum, pixel.uv) + vec4(scene_color(pixel.uv), pixel.size.x); })",
                   "sum.pass"));
    scene.add(load(R"(
        input sum;
        vec4 pass(Pixel pixel) { return vec4(scene_surface(pixel.uv).depth, sample_input(sum, pixel.uv).ga, 1); })"));
    EXPECT_THAT(center(), is_near({4, 0.125, 12}, 1e-3));
    settings.post.anti_aliasing = AntiAliasing::none;
    for (int frame = 1; frame < 4; ++frame) {
        EXPECT_NEAR(live_luminance(), 0.125 * frame, 0.005);
    }
    EXPECT_THAT(renderer.stats().passes, testing::Contains(testing::Field(&PassTime::name, "sum.pass")));

    scene.add(
        load("option stage = finished;\nvec4 pass(Pixel pixel) { return vec4(1 - scene_color(pixel.uv).rrr, 1); }"));
    EXPECT_EQ(picture().at(3, 3), glm::u8vec4(0, 0, 0, 255));
}

TEST_F(Extensions, MistakesNameTheirFileAndCause) {
    const auto refusal = [&](std::string_view text) { return error_of([&] { (void)load(text); }); };
    const std::string pass = "vec4 pass(Pixel pixel) { return vec4(1); }\n";
    EXPECT_THAT(refusal("float other() { return 1; }"), HasSubstr("must define 'vec4 pass(Pixel pixel)'"));
    EXPECT_THAT(refusal("\nvec3 light(Face face) { return scene_color(vec2(0)); }"),
                testing::AllOf(HasSubstr("own.pass:2"), HasSubstr("scene_color")));
    EXPECT_THAT(refusal("float light(Face face) { return 1; }"), HasSubstr("own.pass"));
    EXPECT_THAT(refusal("option stage = later;\n" + pass), HasSubstr("finished"));
    EXPECT_THAT(refusal("option scale = 0.5;\n" + pass), HasSubstr("output"));
    EXPECT_THAT(error_of([&] { load(pass).set_parameter("width", 1); }), HasSubstr("there is no 'width'"));

    Entity reader = scene.add(load("input glow;\n" + pass));
    EXPECT_THAT(error_of([&] { luminance(); }), HasSubstr("no pass of the scene has the output 'glow'"));
    reader.set(load("output glow;\n" + pass));
    scene.add(*reader.get<Extension>());
    EXPECT_THAT(error_of([&] { luminance(); }), HasSubstr("another pass has the output 'glow'"));
}

} // namespace
} // namespace gloam::test
