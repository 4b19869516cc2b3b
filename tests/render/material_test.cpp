#include "render/stage.h"

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam::test {
namespace {

constexpr glm::u8vec4 black{0, 0, 0, 255};
constexpr glm::u8vec4 white{255, 255, 255, 255};

TextureMap flat_map(glm::u8vec4 value) {
    return {texture_of(1, {value})};
}

/// Under ambient light of 1, luminance is the base colour.
class Materials : public Stage {
public:
    Materials() { settings.lights.ambient = glm::vec3(1); }

    int shown_in(DebugView view) {
        settings.debug.view = view;
        return picture().at(size.width / 2, size.height / 2).r;
    }

    glm::vec3 shown_normal() {
        settings.debug.view = DebugView::normal;
        return glm::vec3(picture().at(size.width / 2, size.height / 2)) / 127.5F - 1.0F;
    }
};

TEST_F(Materials, ATextureLiesTheRightWayUpAndIsSrgb) {
    const Texture quarters =
        texture_of(2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {128, 128, 128, 255}});
    add_floor(Material({.base_color = glm::vec3(1),
                        .base_color_map = {.texture = quarters, .filter = TextureFilter::nearest}}),
              8);
    const HdrImage image = luminance();
    EXPECT_THAT(image.at(10, 10), is_near({1, 0, 0}));
    EXPECT_THAT(image.at(50, 10), is_near({0, 1, 0}));
    EXPECT_THAT(image.at(10, 40), is_near({0, 0, 1}));
    EXPECT_THAT(image.at(50, 40), is_near(glm::dvec3(0.2159), 0.003));
}

TEST_F(Materials, MipmapsAverageLightAndAnisotropyKeepsDetail) {
    std::vector<glm::u8vec4> stripes(std::size_t{256} * 256);
    for (std::size_t texel = 0; texel < stripes.size(); ++texel) {
        stripes[texel] = texel / 4 % 2 == 0 ? black : white;
    }
    add_floor(Material({.base_color = glm::vec3(1), .base_color_map = {texture_of(256, stripes)}}), 4);
    camera = {.eye = {0, 40, 0}, .target = {0, 0, 0}};
    EXPECT_NEAR(center().r, 0.5, 0.01);

    // Along the stripes, at a slant.
    camera = {.eye = {0, 1, 8}, .target = {0, 0, 0}, .lens = {.fov = 4}};
    const auto sharp_pixels = [this](int anisotropy) {
        settings.material.texture_anisotropy = anisotropy;
        return count_pixels(luminance(), [](const glm::vec3& pixel) { return pixel.r > 0.9; });
    };
    EXPECT_GT(sharp_pixels(16), sharp_pixels(1) + 200);
}

TEST_F(Materials, APixelsFilterDoesNotDependOnItsNeighbours) {
    std::vector<glm::u8vec4> ramp(std::size_t{256} * 256);
    for (std::size_t texel = 0; texel < ramp.size(); ++texel) {
        ramp[texel] = glm::u8vec4(static_cast<std::uint8_t>(texel % 256));
    }
    add_floor(Material({.base_color = glm::vec3(1), .occlusion_map = {texture_of(256, ramp)}}), 4);
    size = {1, 1};
    camera = {.eye = {-0.5, 1, 0}, .target = {1.5, 0, 0}, .lens = {.fov = 0.2F}};
    EXPECT_NEAR(center().r, 0.875, 0.005);
}

TEST_F(Materials, VertexColoursAreInterpolatedInPerspective) {
    MeshData mesh = shapes::plane({20, 20});
    for (const glm::vec3& position : mesh.positions) {
        mesh.colors.emplace_back(position / 20.0F + 0.5F, 1);
    }
    add(mesh, lambertian(glm::vec3(1)));
    camera = {.eye = {1, 2, 3}, .target = {0, 0, 1}};
    const HdrImage image = luminance();
    for_each_pixel([&](int x, int y) { EXPECT_THAT(image.at(x, y), is_near(floor_point(x, y) / 20.0 + 0.5, 0.002)); });
}

TEST_F(Materials, AMapCanUseTheSecondUvSet) {
    MeshData mesh = shapes::plane({4, 4});
    mesh.uv0.assign(mesh.positions.size(), {0.25F, 0});
    mesh.uv1.assign(mesh.positions.size(), {0.75F, 0});
    const Texture halves = texture_of(2, {black, white});
    add(mesh, Material({.base_color = glm::vec3(1),
                        .emission = glm::vec3(5),
                        .base_color_map = {halves},
                        .emission_map = {.texture = halves, .uv_set = 1}}));
    EXPECT_THAT(center(), is_near(glm::dvec3(5), 0.01));
}

TEST_F(Materials, AMapIsScaledThenTurnedThenMovedAndSoAreItsHoles) {
    MeshData mesh = shapes::plane({4, 4});
    mesh.uv0.assign(mesh.positions.size(), {0.125F, 0});
    const Texture quarters = texture_of(2, {{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, white});
    // (0.125, 0) becomes (0.25, 0), then (0, -0.25), then (0.75, 0.75).
    add(mesh,
        Material({.base_color = glm::vec3(1),
                  .alpha_mode = AlphaMode::mask,
                  .base_color_map = {.texture = quarters, .offset = {0.75F, 1}, .rotation = 90, .scale = {2, 7}}}));
    EXPECT_THAT(center(), is_near(glm::dvec3(1), 0.01));
}

TEST_F(Materials, EachMapReadsItsOwnChannel) {
    const TextureMap channels = flat_map({50, 100, 150, 200});
    add_floor(Material({.metallic = 1,
                        .roughness = 0.5F,
                        .metallic_roughness_map = channels,
                        .specular_map = channels,
                        .occlusion_map = channels}));
    EXPECT_EQ(shown_in(DebugView::occlusion), 50);
    EXPECT_EQ(shown_in(DebugView::roughness), 50);
    EXPECT_EQ(shown_in(DebugView::metallic), 150);
    EXPECT_EQ(shown_in(DebugView::specular), 200);
}

TEST_F(Materials, SpecularColourTintsTheReflection) {
    settings.lights.ambient = glm::vec3(0);
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1)};
    add_floor(Material({.base_color = glm::vec3(0), .roughness = 0, .specular = 0.5F, .specular_color = {1, 4, 100}}));
    EXPECT_THAT(center(), is_near({0.02, 0.08, 0.5}, 0.004));
}

TEST_F(Materials, EmissionSpansCandlesToSuns) {
    Material material;
    add_floor(material);
    for (const float brightness : {1e-6F, 3.0F, 1e9F}) {
        material.set(glowing(glm::vec3(1, 0.3F, 0.01F) * brightness).data());
        EXPECT_THAT(center() / brightness, is_near({1, 0.3, 0.01}, 0.001));
    }
}

TEST_F(Materials, ANormalMapLeansRightWithRedAndUpWithGreen) {
    const Material material({.two_sided = true, .normal_map = flat_map({204, 166, 222, 255})});
    const glm::dvec3 lean = glm::normalize(glm::dvec3(0.6, 0.741, -0.302));
    MeshData mesh = shapes::plane({4, 4});
    Entity floor = scene.add();
    // Without normals a mesh has no tangents either, and each triangle's UVs stand in.
    for (const bool has_normals : {true, false}) {
        SCOPED_TRACE(has_normals);
        if (!has_normals) {
            mesh.normals.clear();
        }
        floor.set(MeshInstance{Mesh(mesh), material});
        floor.set_transform({});
        EXPECT_THAT(shown_normal(), is_near(lean, 0.02));
        floor.set_transform({.scale = {-1, 1, 1}});
        EXPECT_THAT(shown_normal(), is_near(lean * glm::dvec3(-1, 1, 1), 0.02));
        floor.set_transform({.rotation = glm::angleAxis(glm::radians(180.0F), glm::vec3(0, 0, 1))});
        EXPECT_THAT(shown_normal(), is_near(lean * glm::dvec3(1, 1, -1), 0.02)) << "from behind";
    }
}

TEST_F(Materials, NormalsFollowAnUnevenScale) {
    add(shapes::sphere(1, 96), {}, {.position = {-1, 0, 0}, .scale = {2, 1, 1}});
    EXPECT_THAT(shown_normal(), is_near(glm::normalize(glm::dvec3(0.25, std::sqrt(0.75), 0)), 0.02));
}

} // namespace
} // namespace gloam::test
