#include "render/stage.h"
#include "support/scratch_folder.h"

#include <gloam/decal.h>
#include <gloam/physics.h>

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam::test {
namespace {

using testing::HasSubstr;

glm::quat turn(double degrees, const glm::vec3& axis) {
    return glm::angleAxis(static_cast<float>(glm::radians(degrees)), axis);
}

/// It projects down, with the top of its picture toward -Z.
Transform lying_at(const glm::dvec3& position, double tilt = 0) {
    return {position, turn(tilt - 90, {1, 0, 0})};
}

Material paint(const glm::vec3& color, float alpha = 1) {
    return Material({.base_color = color, .alpha = alpha, .specular = 0});
}

/// A floor of albedo 0.5 under a sun that makes luminance equal albedo.
class Marks : public Stage, public testing::WithParamInterface<ShadingPath> {
public:
    Marks() { settings.shading.path = GetParam(); }

    Entity floor = add_floor(lambertian(glm::vec3(0.5F)));
    Entity sun = scene.add(Sun{.direction = {0, -1, 0}, .lux = static_cast<float>(pi), .casts_shadows = false});
};

INSTANTIATE_TEST_SUITE_P(Paths, Marks, testing::Values(ShadingPath::deferred, ShadingPath::forward));

TEST_P(Marks, HundredsMixInTheirOrderWithinTheirBoxes) {
    struct Patch {
        glm::dmat4 to_box;
        glm::vec3 color;
    };
    Random random;
    std::array<std::vector<Patch>, 2> layers;
    for (int index = 0; index < 600; ++index) {
        const glm::vec3 color = random.in_cube(0, 1);
        const Decal decal{
            .material = paint(color, 0.6F), .size = {random.between(0.1F, 0.8F), 0.3F, 1}, .order = 1 - (index % 2)};
        Transform place = lying_at(glm::dvec3(random.in_cube(-4, 4)) * glm::dvec3(1, 0, 1));
        place.rotation = turn(index, {0, 1, 0}) * place.rotation;
        scene.add(decal, place);
        place.scale = decal.size / 2.0F;
        layers.at(decal.order).push_back({glm::inverse(place.matrix()), color});
    }
    camera = {.eye = {1, 3, 3}, .target = {0, 0, 0}};
    const HdrImage image = luminance();
    std::size_t checked = 0;
    for_each_pixel([&](int x, int y) {
        glm::vec3 color(0.5F);
        bool is_on_an_edge = false;
        for (const std::vector<Patch>& layer : layers) {
            for (const Patch& patch : layer) {
                const glm::dvec4 place = glm::abs(patch.to_box * glm::dvec4(floor_point(x, y), 1));
                color = place.x < 1 && place.y < 1 ? glm::mix(color, patch.color, 0.6F) : color;
                is_on_an_edge |= std::abs(std::max(place.x, place.y) - 1) < 0.01;
            }
        }
        if (!is_on_an_edge) {
            ASSERT_THAT(image.at(x, y), is_near(color, 0.005)) << x << ", " << y;
            ++checked;
        }
    });
    EXPECT_GT(checked, 0.9 * static_cast<double>(image.pixels.size()));
    EXPECT_TRUE(luminance() == image);
    settings.decals.enabled = false;
    EXPECT_EQ(count_pixels(luminance(), [](const glm::vec3& it) { return std::abs(it.r - 0.5F) > 0.002F; }), 0);
}

TEST_P(Marks, FadeByDepthAndAngle) {
    Entity mark = scene.add(Decal{.material = paint(glm::vec3(0)), .size = {1, 1, 2}});
    const auto cover_at = [&](double height, double tilt) {
        mark.set_transform(lying_at({0, height, 0}, tilt));
        return 1 - (center().g / 0.5);
    };
    const auto cosine = [](double degrees) { return std::cos(glm::radians(degrees)); };
    EXPECT_NEAR(cover_at(0.4, 0), 1, 0.005);
    EXPECT_NEAR(cover_at(-0.8, 0), 0.4, 0.005);
    EXPECT_NEAR(cover_at(1.1, 0), 0, 0.005);
    EXPECT_NEAR(cover_at(0, 70), (cosine(70) - cosine(80)) / (cosine(60) - cosine(80)), 0.005);
    EXPECT_NEAR(cover_at(0, 180), 0, 0.005);
}

TEST_P(Marks, APictureIsUprightAndAveragesOutInTheDistance) {
    const auto add_picture = [&](int side, const std::vector<glm::u8vec4>& texels) {
        const TextureMap map{.texture = texture_of(side, texels), .filter = TextureFilter::nearest};
        const Material material({.base_color = glm::vec3(1), .specular = 0, .base_color_map = map});
        return scene.add(Decal{.material = material, .size = {4, 4, 1}}, lying_at({0, 0, 0}));
    };
    add_picture(2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 0, 0}});
    const HdrImage quarters = luminance();
    EXPECT_THAT(quarters.at(26, 18), is_near({1, 0, 0}, 0.005));
    EXPECT_THAT(quarters.at(38, 18), is_near({0, 1, 0}, 0.005));
    EXPECT_THAT(quarters.at(38, 30), is_near({0.5, 0.5, 0.5}, 0.005));

    std::vector<glm::u8vec4> checks;
    checks.reserve(std::size_t{256} * 256);
    for (int index = 0; index < 256 * 256; ++index) {
        checks.emplace_back(glm::u8vec3((index + (index / 256)) % 2 * 255), 255);
    }
    add_picture(256, checks);
    camera = {.eye = {0.3, 1.5, 5}, .target = {0, 0, 0}};
    const HdrImage far = luminance();
    for (int x = 25; x < 40; ++x) {
        EXPECT_NEAR(far.at(x, 24).g, 0.5, 0.02);
    }
}

TEST_P(Marks, ANormalMapTiltsTheSurface) {
    const Material bump({.normal_map = {texture_of(1, {{204, 128, 230, 255}})}}); // 0.6 to the right
    scene.add(Decal{.material = bump, .color_share = 0, .finish_share = 0}, lying_at({0, 0, 0}));
    sun.set(Sun{.direction = {-0.8F, -0.6F, 0}, .lux = static_cast<float>(pi), .casts_shadows = false});
    EXPECT_NEAR(center().g, 0.5 * ((0.6 * 0.8) + (0.8 * 0.6)), 0.005);
}

TEST_P(Marks, AFinishLooksLikeThatMaterialOnAUsersMaterialToo) {
    const Material gloss({.base_color = {0.8, 0.4, 0.1}, .metallic = 0.6F, .roughness = 0.4F});
    const MeshInstance drawn = floor.get<MeshInstance>().value();
    floor.set(MeshInstance{drawn.mesh, gloss});
    const HdrImage expected = luminance();

    const ScratchFolder folder;
    folder.write("blue.material", "void surface(Point point, inout Surface s) { s.base_color = vec3(0, 0, 1); }");
    floor.set(MeshInstance{drawn.mesh, Material({.shader = engine().load_shader(folder / "blue.material")})});
    scene.add(Decal{.material = gloss, .size = {20, 20, 1}}, lying_at({0, 0, 0}));
    EXPECT_EQ(agreement(luminance(), expected, 0.01F), 1);
}

TEST_P(Marks, GlowCoolFadeAndGo) {
    sun.destroy();
    scene.update(5);
    const Decal ember{.material = glowing(glm::vec3(80)), .life = 4.0F, .fade_out = 2, .glow_half_life = 1.0F};
    Entity mark = scene.add(ember, lying_at({0, 0, 0}));
    EXPECT_NEAR(center().g, 80, 0.1);
    scene.update(3);
    mark.set(mark.get<Decal>().value());
    EXPECT_NEAR(center().g, 80.0 / 8 / 2, 0.01);
    Entity copy = scene.add(mark.get<Decal>().value(), lying_at({0, 0, 0}));
    scene.update(1);
    EXPECT_FALSE(mark);
    EXPECT_NEAR(center().g, 80.0 / 2, 0.1) << "a copy has an age of its own";
    copy.destroy();
    EXPECT_EQ(center().g, 0);
    EXPECT_THAT(error_of([&] { return scene.add(Decal{.size = {1, 0, 1}}); }), HasSubstr("size"));
}

TEST_P(Marks, ReadyMadeOnesAreDarkWithinAndLeaveNoSquare) {
    for (const Decal& decal : {decals::scorch_mark(3), decals::bullet_hole(3)}) {
        Entity mark = leave_mark(scene, {.normal = {0, 1, 0}}, decal, 0.0F);
        scene.update(20);
        const HdrImage image = luminance();
        EXPECT_LT(image.at(32, 24).g, 0.1);
        for_each_pixel([&](int x, int y) {
            if (glm::length(floor_point(x, y)) > 1.65) {
                ASSERT_NEAR(image.at(x, y).g, 0.5, 0.01);
            }
        });
        mark.destroy();
    }
}

TEST_P(Marks, OneAtAHitKeepsItsShapeOnAStretchedBodyAndMovesWithIt) {
    Entity slab = add(shapes::box(), lambertian(glm::vec3(0.5F)),
                      {.position = {-3, 0.5, 0}, .rotation = turn(30, {0, 1, 0}), .scale = {-6, 0.2F, 3}});
    slab.set(Collider{});
    slab.set(Body{.linear_damping = 0, .gravity_scale = 0});
    Physics physics(scene);
    physics.set_velocity(slab, {30, 0, 0});
    scene.update(0.005); // The cast sees it a whole step on.
    const Hit hit = physics.cast_ray({-2.5, 2, 0}, {-2.5, 0, 0}).value();
    EXPECT_EQ(leave_mark(scene, hit, {.material = paint(glm::vec3(0)), .size = {2, 1, 0.1F}}, 0.0F).parent(), slab);
    scene.update(0.095);

    camera.lens.orthographic_height = 4.9F; // 10 cm to a pixel
    const HdrImage image = luminance();
    for_each_pixel([&](int x, int y) {
        if (std::abs(x - 32) != 10 && std::abs(y - 24) != 5) {
            ASSERT_NEAR(image.at(x, y).g, std::abs(x - 32) < 10 && std::abs(y - 24) < 5 ? 0 : 0.5, 0.005)
                << x << ", " << y;
        }
    });
}

} // namespace
} // namespace gloam::test
