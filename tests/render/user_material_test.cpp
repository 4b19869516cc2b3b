#include "render/stage.h"
#include "support/scratch_folder.h"
#include "support/validation.h"

#include <array>
#include <cmath>
#include <fstream>

namespace gloam::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr std::array raster_modes{RasterMode::hardware, RasterMode::compute, RasterMode::split};

class UserMaterial : public Stage {
public:
    std::filesystem::path write(const std::string& name, std::string_view text) const {
        const std::filesystem::path path = folder.path() / name;
        std::filesystem::create_directories(path.parent_path());
        std::ofstream(path, std::ios::binary) << text;
        return path;
    }

    /// On a black, matte base.
    Material material_of(std::string_view text, MaterialData base = glowing(glm::vec3(0)).data()) {
        base.shader = engine().load_shader(write(std::to_string(++files) + ".material", text));
        return Material(base);
    }

    std::string refusal_of(std::string_view text) const {
        return error_of([&] { (void)engine().load_shader(write("bad.material", text)); });
    }

    ScratchFolder folder;
    int files = 0;
};

TEST_F(UserMaterial, SeesItsParametersTheTimeAndEachInstancesValues) {
    Material material = material_of(R"(
        parameter float roughness = 2 from 0 to 10; // Shares its name with a member.
        parameter int count = -3;
        parameter bool doubles = false;
        parameter color tint = vec3(1, 0.5, 0.25);
        void surface(Point point, inout Surface surface) {
            surface.roughness = 1;
            surface.emission = tint * (roughness - count + time + instance_values.w) * (doubles ? 2 : 1);
        })");
    scene.add(MeshInstance{.mesh = Mesh(shapes::plane()), .material = material, .values = {0, 0, 0, 100}});
    scene.update(7);
    EXPECT_THAT(center(), is_near({112, 56, 28}, 0.1));

    material.set_parameter("roughness", 6);
    material.set_parameter("doubles", true);
    material.set_parameter("tint", glm::vec3(1));
    for (const ShadingPath path : {ShadingPath::deferred, ShadingPath::forward}) {
        settings.shading.path = path;
        EXPECT_THAT(center(), is_near(glm::dvec3(232), 0.2));
    }
    EXPECT_EQ(material.parameters().front().doc, "Shares its name with a member.");
    EXPECT_THAT(error_of([&] { material.set_parameter("roughness", 11.0F); }), HasSubstr("from 0 to 10"));
    EXPECT_THAT(error_of([&] { material.set_parameter("count", 0.5F); }), HasSubstr("must be an int"));
    EXPECT_THAT(error_of([&] { material.set_parameter("hue", 1); }), HasSubstr("roughness, count, doubles, tint"));
}

TEST_F(UserMaterial, OneThatDoesNothingIsTheStandardMaterial) {
    const MaterialData data{.roughness = 0.3F,
                            .clearcoat = 0.5F,
                            .base_color_map = {texture_of(2, {{200, 90, 0, 255}, {0, 90, 200, 255}})}};
    Material material(data);
    add(shapes::sphere(2), material);
    add_floor(lambertian(glm::vec3(0.5F)));
    scene.add(Sun{.direction = {1, -1, 0}, .lux = 3});
    const HdrImage standard = luminance();
    material.set(material_of("void surface(Point p, inout Surface s) {}", data).data());
    EXPECT_EQ(agreement(standard, luminance(), 0.002F), 1);
}

TEST_F(UserMaterial, FiltersATextureAtComputedUvs) {
    Image checks{{64, 64}, std::vector<glm::u8vec4>(std::size_t{64} * 64)};
    for (int texel = 0; texel < 64 * 64; ++texel) {
        checks.at(texel % 64, texel / 64) = glm::u8vec4((texel + texel / 64) % 2 * 255);
    }
    save_image(folder.path() / "fine checks.png", checks);
    Material material = material_of(R"(
        parameter data_texture checks = "fine checks.png";
        parameter texture absent;
        vec4 read(vec2 uv) { return sample_texture(absent, uv).a > 0.9 ? sample_texture(checks, uv) : vec4(0); }
        void surface(Point point, inout Surface surface) {
            surface.emission = vec3(read(point.position.xz * 3.3).r, read(point.position.xz / 128).r,
                                    sample_texture(absent, point.uv).r);
        })");
    add_floor(material);
    material.set_parameter("absent", texture_of(1, {{255, 255, 255, 255}}));
    const HdrImage image = luminance();
    EXPECT_EQ(
        count_pixels(image, [](const glm::vec3& pixel) { return std::abs(pixel.r - 0.5) > 0.02 || pixel.b != 1; }), 0);
    EXPECT_GT(count_pixels(image, [](const glm::vec3& pixel) { return pixel.g > 0.8; }), 100)
        << "magnified, it stays sharp";

    material.set_parameter("absent", texture_of(1, {{0, 0, 0, 0}}));
    EXPECT_EQ(center().b, 0);
}

TEST_F(UserMaterial, DisplacedSurfacesShowAndCastShadowsWhereTheyAre) {
    add_floor(lambertian(glm::vec3(1)), 12);
    scene.add(Sun{.direction = {1, -1, 0.2}, .lux = 3});
    size = {130, 100};
    const Material plain = lambertian(glm::vec3(0.5F));
    Entity thing = add(shapes::sphere(0.6F), plain, {.position = {-1, 1, 0}});
    settings.shadows = {.resolution = 1024, .distance = 6};
    const HdrImage expected = luminance();

    // From far out of view, and from below the floor.
    thing.set_position({29, -3, 0});
    thing.set(MeshInstance{Mesh(shapes::sphere(0.3F)), material_of(R"(
        option reach = 31;
        void vertex(inout Vertex v) { v.position += v.normal * 0.3 + vec3(-30, 4, 0); }
        void surface(Point p, inout Surface s) {})",
                                                                   plain.data())});
    for (const RasterMode mode : raster_modes) {
        settings.raster.mode = mode;
        EXPECT_GE(agreement(expected, luminance(), 0.05F), 0.985);
    }
}

TEST_F(UserMaterial, ASubdividedMeshHasNoCracksAndPassesValuesOn) {
    add(shapes::box({6, 1, 6}), material_of(R"(
        option reach = 0.2;
        option edge_length = 0.05;
        varying vec2 wave;
        void vertex(inout Vertex vertex) {
            wave = 1.5 + sin(3 * vertex.position.xz);
            vertex.position.y += 0.04 * (wave.x + wave.y);
        }
        void surface(Point point, inout Surface surface) { surface.emission = vec3(wave, point.position.y); })"));
    camera.lens.orthographic_height = 4;
    for (const RasterMode mode : raster_modes) {
        settings.raster.mode = mode;
        const HdrImage image = luminance();
        for_each_pixel([&](int x, int y) {
            const glm::dvec3 point = floor_point(x, y);
            const glm::dvec2 wave(1.5 + std::sin(3 * point.x), 1.5 + std::sin(3 * point.z));
            EXPECT_THAT(image.at(x, y), is_near({wave, 0.5 + 0.04 * (wave.x + wave.y)}, 0.01));
        });
    }
}

TEST_F(UserMaterial, CoverageCutsTheSurfaceAndItsShadow) {
    add_floor(lambertian(glm::vec3(1)), 20);
    scene.add(Sun{.direction = {1, -1, 0}, .lux = static_cast<float>(pi * std::numbers::sqrt2)});
    add(shapes::plane({20, 20}), material_of(R"(
        float coverage(Point point) { return float(abs(point.position.x + 1) < 0.5); }
        void surface(Point point, inout Surface surface) { surface.emission = vec3(5); })"),
        {.position = {0, 2, 0}});
    camera.lens.orthographic_height = 4.9F;
    settings.shadows.resolution = 1024;
    for (const RasterMode mode : raster_modes) {
        settings.raster.mode = mode;
        const HdrImage image = luminance();
        EXPECT_EQ(image.at(22, 24).r, 5);
        EXPECT_NEAR(image.at(32, 24).r, 1, 0.01);
        EXPECT_EQ(image.at(42, 24).r, 0);
    }
}

TEST_F(UserMaterial, AForwardShadedOneReadsTheSceneBehindIt) {
    add_floor(glowing({1, 2, 3}));
    add(shapes::plane(), material_of(R"(
        void surface(Point point, inout Surface surface) {
            surface.emission = scene_color(vec2(0)).bgr * (scene_depth() - point.depth);
        })"),
        {.position = {0, 1.5, 0}});
    EXPECT_THAT(center(), is_near({4.5, 3, 1.5}, 0.01));
}

TEST_F(UserMaterial, NamesAreTheUsersOwnAndNanStaysOut) {
    write("lib/more.glsl", "const float pi = 3;\n");
    write("lib/names.glsl", "#include \"more.glsl\"\n#include \"more.glsl\"\nfloat hash(float x) { return x * pi; }\n");
    add_floor(material_of("\xEF\xBB\xBF// \xE2\x9D\xA4 saved on Windows\r\n#include \"lib\\names.glsl\"\r\n"
                          "#define saturate(x) \\\r\n (x + 1)\r\n"
                          "struct Hit { float load, time; };\r\n"
                          "const float params = 1, load = 2, time = 10;\r\n"
                          "void surface(Point p, inout Surface s) {\r\n"
                          "    Hit hit = Hit(load, time);\r\n"
                          "    s.emission = vec3(hash(hit.load) + saturate(params), hit.time, sqrt(-p.depth));\r\n}"));
    EXPECT_THAT(center(), is_near({8, 10, 0}, 0.01));
}

TEST_F(UserMaterial, TakesEverydayGlsl) {
    add_floor(material_of(R"(
        precision highp float;
        #define SUM(a, b) ((a) + (b))
        void surface(Point point, inout Surface surface) {
            const float TEXTURED = 1.F, ARRAY = 2.E1;
            surface.emission = vec3(SUM(TEXTURED,
                                        ARRAY));
        })"));
    EXPECT_EQ(center().r, 21);
}

TEST_F(UserMaterial, ErrorsNameTheUsersFileAndLine) {
    const std::string body = "void surface(Point p, inout Surface s) {}\n";
    EXPECT_THAT(refusal_of("parameter float a = 1;\n\nvoid surface(Point p, inout Surface s) {\n s.alpha = b;\n}"),
                AllOf(HasSubstr("bad.material:4: "), HasSubstr("'b'")));
    write("part.glsl", "\nfloat f() { return g(); }\n");
    EXPECT_THAT(refusal_of("#include \"part.glsl\"\n" + body), HasSubstr("part.glsl:2: "));
    EXPECT_THAT(refusal_of("\n#include \"gone.glsl\"\n" + body),
                AllOf(HasSubstr("bad.material:2"), HasSubstr("gone.glsl")));
    EXPECT_THAT(refusal_of(body + "option two_sides = true;"), AllOf(HasSubstr(":2: "), HasSubstr("two_sided")));
    EXPECT_THAT(refusal_of("parameter float a = 1\n" + body), AllOf(HasSubstr(":1: "), HasSubstr("semicolon")));
    EXPECT_THAT(refusal_of("parameter float a = one;\n" + body), HasSubstr("expected a number"));
    EXPECT_THAT(refusal_of("parameter mat4 a = 1;\n" + body), HasSubstr("mat4"));
    EXPECT_THAT(refusal_of("parameter texture a = \"gone.png\";\n" + body), HasSubstr("gone.png"));
    EXPECT_THAT(refusal_of("varying vec4 a;\nvarying vec4 b;\nvarying float c;\n" + body), HasSubstr(":3: "));
    EXPECT_THAT(refusal_of("void vertex(inout Vertex v) {}\n" + body), HasSubstr("reach"));
    EXPECT_THAT(refusal_of("void surface(Point p) {}"), HasSubstr("inout"));
    EXPECT_THAT(refusal_of("/* open"), HasSubstr("never closed"));
    EXPECT_THAT(refusal_of(""), HasSubstr("must define"));
}

TEST_F(UserMaterial, FollowsItsFilesAndKeepsTheLastGoodVersion) {
    std::vector<std::string> warnings;
    Engine own({.validation = true,
                .cache_folder = folder.path() / "cache",
                .on_message = [&](Severity severity, std::string_view text) {
                    severity == Severity::warning ? void(warnings.emplace_back(text)) : fail_on_message(severity, text);
                }});
    scene = own.create_scene();
    scene.settings().sky.mode = SkyMode::none;
    renderer = own.create_renderer();
    write("glow.glsl", "const float glow = 1;");
    const auto path =
        write("live.material", "#include \"glow.glsl\"\nparameter float gain = 1;\n"
                               "void surface(Point p, inout Surface s) { s.emission = vec3(glow * gain); }");
    add_floor(Material({.shader = own.load_shader(path), .parameters = {{"gain", 3.0F}}}));
    EXPECT_EQ(center().r, 3);

    write("glow.glsl", "const float glow = oops;");
    own.reload_shaders();
    own.reload_shaders();
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("glow.glsl:1: ")));
    EXPECT_EQ(center().r, 3);

    write("glow.glsl", "const float glow = 20;");
    own.reload_shaders();
    EXPECT_EQ(center().r, 60);

    // The first version is in the cache, which is damaged by now.
    for (const auto& file : std::filesystem::directory_iterator(folder.path() / "cache" / "materials")) {
        std::filesystem::resize_file(file, 100);
    }
    write("glow.glsl", "const float glow = 1;");
    own.reload_shaders();
    EXPECT_EQ(center().r, 3);
    renderer = engine().create_renderer();
    scene = engine().create_scene();
}

TEST_F(UserMaterial, TheExamplesChangeWhatTheyAreOn) {
    Material material;
    add(shapes::sphere(), material, {.position = {0, 2.5, 0}});
    scene.add(Sun{});
    scene.update(1);
    const HdrImage plain = luminance();
    for (const char* name : {"dissolve.material", "foliage.material", "rock.material"}) {
        material.set({.shader = engine().load_shader(std::filesystem::path(GLOAM_EXAMPLE_MATERIALS) / name)});
        EXPECT_LT(agreement(plain, luminance(), 0.01F), 0.95) << name;
    }
}

} // namespace
} // namespace gloam::test
