// The demo's skirt, on the mannequin as a character moves it.

#include "builtin/mannequin.h"
#include "cloth/tailor.h"
#include "demo/skirt.h"

#include <gloam/builtin.h>
#include <gloam/locomotion.h>
#include <gloam/physics.h>

#include <algorithm>

namespace gloam::test {
namespace {

bool crosses(const std::array<glm::dvec3, 3>& triangle, const glm::dvec3& from, const glm::dvec3& to) {
    const auto& [a, b, c] = triangle;
    const glm::dvec3 at = glm::inverse(glm::dmat3(b - a, c - a, from - to)) * (from - a);
    return at.x >= 0 && at.y >= 0 && at.x + at.y <= 1 && at.z >= 0 && at.z <= 1;
}

class Garment : public Tailor {
public:
    Garment() {
        scene.add(Collider{.size = {200, 1, 200}}, {.position = {0, -0.5, 0}});
        set_up_character(figure);
    }

    /// Lines down the front, back and sides of each thigh and shin, on the skin.
    [[nodiscard]] int piercings() {
        int count = 0;
        const auto cloth = triangles(skirt);
        for (const std::string bone : {"thigh.l", "thigh.r", "shin.l", "shin.r"}) {
            const glm::dmat4 matrix = find_bone(figure, bone).world_matrix();
            const glm::dvec2 radii = bone.starts_with("thigh") ? glm::dvec2(0.075, 0.05) : glm::dvec2(0.05, 0.03);
            for (const glm::dvec3& side : {glm::dvec3(1, 0, 0), {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
                const glm::dvec3 top = matrix * glm::dvec4((side * radii.x) - glm::dvec3(0, 0.05, 0), 1);
                const glm::dvec3 bottom = matrix * glm::dvec4((side * radii.y) - glm::dvec3(0, 0.42, 0), 1);
                count += std::ranges::any_of(cloth, [&](const auto& it) { return crosses(it, top, bottom); }) ? 1 : 0;
            }
        }
        return count;
    }

    Entity figure = scene.add(make_figure());
    Entity skirt = demo::add_skirt(scene, figure);
};

TEST_F(Garment, StaysOutsideTheMannequinsLegsAsItRunsTurnsJumpsAndStops) {
    Physics physics(scene);
    double stretch = 0;
    for (const CharacterIntent& intent : {CharacterIntent{.direction = {0, 0, 1}, .run = true},
                                          {.direction = {0, 0, 1}, .run = true},
                                          {.direction = {0, 0, -1}, .run = true},
                                          {.direction = {1, 0, 0}, .run = true, .jump = true},
                                          {.direction = {1, 0, 0}, .run = true, .facing = glm::vec3(0, 0, 1)},
                                          {}}) {
        physics.steer(figure, intent);
        for (int check = 0; check < 15; ++check) {
            run(0.05);
            EXPECT_EQ(piercings(), 0) << "at " << scene.time() << " s";
            stretch += worst_stretch(skirt) / 90;
        }
    }
    RecordProperty("stretch", std::to_string(stretch));
    EXPECT_LT(stretch, 0.15) << "the worst edge, on average; one that a knee strikes stretches more for a moment";
    EXPECT_NEAR(box_around(masses(skirt)).min.y, 0.55, 0.05) << "it does not hang down again";
}

TEST_F(Garment, ItsPinsAreOnThisFramesPose) {
    Physics(scene).steer(figure, {.direction = {1, 0, 0}, .run = true});
    for (int check = 0; check < 6; ++check) {
        run(7.0 / 144, 144);
        const glm::dmat4 to_hips = glm::inverse(find_bone(figure, "hips").world_matrix());
        const Points now = masses(skirt);
        const Points at_rest = rest(skirt);
        const double waist = box_around(at_rest).max.y;
        for (std::size_t mass = 0; mass < now.size(); ++mass) {
            if (at_rest[mass].y == waist) {
                const glm::dvec3 on_hips = at_rest[mass] - glm::dvec3(builtin::rig::bones[builtin::rig::hips].place);
                ASSERT_THAT(glm::dvec3(to_hips * glm::dvec4(now[mass], 1)), is_near(on_hips, 1e-4));
            }
        }
    }
}

} // namespace
} // namespace gloam::test
