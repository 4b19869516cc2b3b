// The public classes that hold a scene, without drawing it.

#include "render/stage.h"

#include <glm/gtc/quaternion.hpp>

#include <unordered_set>

namespace gloam::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Entities, AreFalseAndRefuseUseOnceGone) {
    Entity survivor;
    {
        Scene scene = engine().create_scene();
        Entity parent = scene.add();
        Entity child = scene.add();
        survivor = scene.add();
        child.set_parent(parent);
        EXPECT_THAT(parent.children(), ElementsAre(child));
        parent.destroy();
        EXPECT_FALSE(child);
        EXPECT_THAT(error_of([&] { child.set_name("late"); }), HasSubstr("does not exist"));
        EXPECT_THAT(scene.entities(), ElementsAre(survivor));
    }
    EXPECT_FALSE(survivor);
    EXPECT_THAT(error_of([&] { survivor.destroy(); }), HasSubstr("does not exist"));
}

TEST(Entities, SetOnePartOfTheirTransformAtATime) {
    Scene scene = engine().create_scene();
    Entity entity = scene.add();
    const glm::quat half_turn(0, 0, 1, 0);
    entity.set_scale({1, 2, 3});
    entity.set_rotation(half_turn);
    entity.set_position({10, 0, 0});
    EXPECT_EQ(entity.world_matrix() * glm::dvec4(1), glm::dvec4(9, 2, -3, 1));
    entity.set_scale(glm::vec3(1));
    EXPECT_EQ(entity.world_matrix() * glm::dvec4(1), glm::dvec4(9, 1, -1, 1));
}

TEST(Entities, AreKeysThatOutliveThem) {
    Scene scene = engine().create_scene();
    Entity first = scene.add();
    const std::unordered_set<Entity> known{first};
    first.destroy();
    const Entity second = scene.add();
    EXPECT_NE(second.id(), first.id());
    EXPECT_TRUE(known.contains(first));
    EXPECT_FALSE(known.contains(second));
}

TEST(Entities, RefuseBadComponentsAndKeepTheOld) {
    Scene scene = engine().create_scene();
    Entity lamp = scene.add(SpotLight{.candela = 7});
    EXPECT_THAT(error_of([&] { lamp.set(SpotLight{.candela = -1}); }), HasSubstr("candela"));
    EXPECT_THAT(error_of([&] { lamp.set(SpotLight{.inner_angle = 50}); }), HasSubstr("inner_angle"));
    EXPECT_THAT(error_of([&] { scene.add(Sun{.direction = {0, 0, 0}}); }), HasSubstr("direction"));
    EXPECT_THAT(error_of([&] { lamp.set_parent(engine().create_scene().add()); }), HasSubstr("scene"));
    EXPECT_EQ(lamp.get<SpotLight>()->candela, 7);
    EXPECT_FALSE(lamp.get<Sun>());
    EXPECT_THAT(scene.entities(), ElementsAre(lamp));
}

TEST(Scenes, PlaceAModelBelowOneEntity) {
    const MeshInstance box{Mesh(shapes::box())};
    const Model model{
        .name = "cart",
        .nodes = {{.name = "body", .transform = {.position = {1, 0, 0}}},
                  {.name = "wheel", .parent = 0, .transform = {.position = {0, 2, 0}}, .meshes = {box, box}}}};
    Scene scene = engine().create_scene();
    const Entity root = scene.add(model, {.scale = glm::vec3(2)});
    EXPECT_EQ(scene.find("cart"), root);
    EXPECT_EQ(scene.find("wheel").parent().parent(), root);
    EXPECT_EQ(scene.find("wheel").children().size(), 2);
    EXPECT_FALSE(scene.find("horse"));
    EXPECT_THAT(scene.bounds().min, is_near({1, 3, -1}));
}

TEST(Scenes, TakeNothingOfABrokenModel) {
    Scene scene = engine().create_scene();
    EXPECT_THAT(error_of([&] { scene.add(Model{.name = "knot", .nodes = {{}, {.parent = 1}}}); }),
                AllOf(HasSubstr("knot"), HasSubstr("node 1"), HasSubstr("parent")));
    EXPECT_TRUE(scene.entities().empty());
}

TEST(Scenes, OfferTheFilesFirstCameraAndOthersByName) {
    const Transform turned{.position = {0, 0, 5}, .rotation = glm::angleAxis(glm::radians(90.0F), glm::vec3(0, 1, 0))};
    Scene scene = engine().create_scene();
    scene.add(Model{
        .nodes = {{.name = "side", .transform = turned, .lens = Lens{}}, {.name = "main", .lens = Lens{.fov = 20}}},
        .first_camera = 1});
    EXPECT_EQ(scene.camera().lens.fov, 20);
    EXPECT_THAT(scene.camera("side").target, is_near({-1, 0, 5}));
    EXPECT_THAT(error_of([&] { (void)scene.camera("top"); }), HasSubstr("'side', 'main'"));
}

} // namespace
} // namespace gloam::test
