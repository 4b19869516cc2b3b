#include "level/kinds.h"
#include "level/placement.h"
#include "level/project.h"

#include <gloam/terrain.h>

#include <glm/gtc/quaternion.hpp>

#include <random>

namespace gloam::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;
using Reading = Project;

TEST_F(Reading, BuildsEntitiesComponentsMaterialsAndSettings) {
    const Scene scene = load(R"(
        {"id": 7, "name": "Lamp", "parent": 9, "position": [1, 0, 0], "point_light": {"candela": 25, "range": "auto"}},
        {"id": 9, "name": "Wall", "position": [1e7, 0.25, 0], "rotation": [0, 90, 0], "scale": 2,
         "mesh": {"shape": "wall", "size": [4, 3, 0.5], "material": "red"}, "collider": {"fits": true}})",
                             R"("settings": {"fog.mode": "distance", "physics.gravity": [0, -1, 0]},
                                "materials": {"matt": {"roughness": 1}, "red": {"base": "matt", "base_color": [1, 0, 0]}},)");
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_LT(glm::distance(glm::dvec3(scene.find("Lamp").world_matrix()[3]), glm::dvec3(1e7, 0.25, -2)), 1e-6);
    EXPECT_EQ(scene.find("Lamp").get<PointLight>()->candela, 25);
    const MeshInstance wall = *scene.find("Wall").get<MeshInstance>();
    EXPECT_EQ(wall.mesh.bounds().max, glm::dvec3(2, 3, 0.25));
    EXPECT_EQ(wall.material.data().base_color, glm::vec3(1, 0, 0));
    EXPECT_EQ(wall.material.data().roughness, 1);
    EXPECT_EQ(scene.find("Wall").get<Collider>()->center, glm::vec3(0, 1.5, 0));
    EXPECT_EQ(scene.settings().fog.mode, FogMode::distance);
    EXPECT_EQ(scene.settings().physics.gravity.y, -1);
}

TEST_F(Reading, EveryKindReadsWhatItsFormWrites) {
    level::OpenLevel open(engine, path);
    for (const level::Kind& kind : level::kinds()) {
        Json defaults;
        kind.inspect({}, [&](const level::Form& form) { defaults = form.write(); });
        Json again;
        kind.inspect({{&defaults, open.stage().scope()}}, [&](const level::Form& form) { again = form.write(); });
        EXPECT_TRUE(defaults.is_object()) << kind.key;
        EXPECT_EQ(again, defaults) << kind.key;
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Reading, NamesTheFileThePlaceAndTheCause) {
    const auto fails = [&](std::string_view entities, const char* message, std::string_view header = "") {
        EXPECT_THAT([&] { load(entities, header); },
                    ThrowsMessage<Error>(testing::AllOf(HasSubstr("main.gloam: "), HasSubstr(message))));
    };
    fails(R"({"id": 3, "name": "Lamp", "point_light": {"candela": -1}})",
          R"(entity 3 "Lamp": point_light: candela: '-1' is not allowed)");
    fails(R"({"point_light": {"range": null, "candela": null}})", "candela: 'null' is not allowed; expected a number");
    fails(R"({"position": [1, 2]})", "entity 1: position: expected three numbers");
    fails(R"({"sun": true})", "sun: expected an object, not true");
    fails(R"({"id": 1}, {"id": 1})", "entities[1]: id: an earlier entity has 1 too");
    fails(R"({"id": 1, "parent": 2}, {"id": 2, "parent": 1})", "cycle");
    fails(R"({"id": 1, "parent": 2}, {})", "there is no entity 2");
    fails("{\"name\": \"a\",\n\"name\": \"b\"}", R"(line 2: the key "name" comes twice)");
    fails("{\"name\": \"a\",\r\n}", "line 2, column 1: this is not valid JSON: remove the comma");
    fails("// lamps\n{}", "it cannot hold comments");
    fails("", "settings: gi.mode: 'fast' is not allowed", R"("settings": {"gi.mode": "fast"},)");
    fails(R"({"mesh": {"material": "a"}})", "is based on itself", R"("materials": {"a": {"base": "a"}},)");
    fails(R"({"terrain": {"heights": "none"}})", R"(there is no grid "none")");
    fails(R"({"prefab": "main.gloam"})", "main.gloam contains itself");

    folder.write("main.gloam", R"({"format": "gloam level", "version": 2})");
    EXPECT_THAT([&] { (void)engine.load_scene(path); }, ThrowsMessage<Error>(HasSubstr("reads up to version 1")));
    folder.write("main.gloam", std::string_view("\xff\xfe{\0}\0", 6));
    EXPECT_THAT([&] { (void)engine.load_scene(path); }, ThrowsMessage<Error>(HasSubstr("save it as UTF-8")));
}

TEST_F(Reading, KeepsReferencesWithinTheProject) {
    const ScratchFolder other;
    other.write("secret.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    std::filesystem::create_directory_symlink(other.path(), folder / "link");
    for (const std::string& file : {(other / "secret.obj").string(), std::string("link/secret.obj"),
                                    "..\\" + other.path().filename().string() + "\\secret.obj"}) {
        EXPECT_THAT([&] { load(Json{{"model", file}}.dump()); },
                    ThrowsMessage<Error>(HasSubstr("outside the project's folder")));
    }

    write_model("0", R"({"name": "Door"})");
    std::filesystem::create_directory(folder / "levels");
    folder.write("levels/Two.GLOAM", level_text(R"({"model": "..\\house.gltf"})"));
    EXPECT_TRUE(engine.load_scene(folder / "levels/Two.GLOAM").find("Door"));
}

TEST_F(Reading, WarnsOnceOfAnUnknownKeyAndShowsAPlaceholderForWhatIsMissing) {
    const Scene scene = load(R"({"point_light": {"candella": 5}, "extras": 1}, {"point_light": {"candella": 6}},
                                {"model": "gone.glb", "position": [10, 0, 0]}, {"prefab": "gone.gloam"})");
    EXPECT_THAT(warnings,
                ElementsAre(HasSubstr("entity 1: point_light: unknown key \"candella\"; the nearest is 'candela'"),
                            HasSubstr(R"(entity 3: model: the file "gone.glb" is missing)"), HasSubstr("gone.gloam")));
    EXPECT_EQ(scene.bounds().size(), glm::dvec3(11, 1, 1));
}

TEST_F(Reading, WarnsOfUnknownKeysInEntriesThatNothingUses) {
    load(R"({"point_light": {"range": null}})", R"("settings": {"sky.mode": null},
         "grids": {"spare": {"colums": 9, "noise": {"sed": 1}}},
         "materials": {"spare": {"ruffness": 1, "normal_map": "gone.png", "parameters": {"any": 1}}},)");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr(R"(grid "spare": unknown key "colums")"), HasSubstr("'seed'"),
                                      HasSubstr(R"(material "spare": unknown key "ruffness")")));
}

TEST_F(Reading, AnInstanceIsItsPrefabsRootWithOverrides) {
    std::filesystem::create_directory(folder / "prefabs");
    folder.write("prefabs/lamp.gloam", level_text(R"(
        {"id": 1, "name": "Post", "scale": 2, "mesh": {"material": "iron"}, "body": {"mass": 5}, "collider": {}},
        {"id": 2, "name": "Bulb", "parent": 1, "position": [0, 1, 0], "point_light": {"candela": 10, "radius": 0.5}})",
                                                  R"("materials": {"iron": {"metallic": 1}},)"));
    folder.write("prefabs/red.gloam",
                 level_text(R"({"prefab": "lamp.gloam", "overrides": {"2": {"point_light": {"color": [1, 0, 0]}}}})"));
    const Scene scene = load(R"(
        {"name": "Mine", "prefab": "prefabs/red.gloam", "position": [3, 0, 0], "body": null,
         "overrides": {"1": {"overrides": {"2": {"point_light": {"candela": 99}}}}}},
        {"prefab": "prefabs/lamp.gloam"})");
    EXPECT_THAT(warnings, IsEmpty());

    const Entity mine = scene.find("Mine");
    EXPECT_FALSE(mine.get<Body>());
    EXPECT_EQ(mine.get<MeshInstance>()->material.data().metallic, 1);
    const Entity bulb = mine.children().at(0);
    EXPECT_EQ(glm::dvec3(bulb.world_matrix()[3]), glm::dvec3(3, 2, 0));
    const PointLight light = *bulb.get<PointLight>();
    EXPECT_EQ(std::tuple(light.candela, light.radius, light.color), std::tuple(99, 0.5F, glm::vec3(1, 0, 0)));

    EXPECT_EQ(scene.find("Post").get<Body>()->mass, 5);
    EXPECT_EQ(scene.find("Post").children().at(0).get<PointLight>()->candela, 10);
}

TEST_F(Reading, EditsToAModelsNodesSurviveItsExport) {
    const char* const house = R"({"model": {"file": "house.gltf", "nodes": {
        "Walls/Door": {"rotation": [0, 90, 0], "point_light": {"candela": 7}}, "Chimney": {"scale": 2}}}})";
    write_model(
        "0, 2",
        R"({"name": "Walls", "children": [1]}, {"name": "Door", "translation": [1, 0, 0]}, {"name": "Chimney"})");
    EXPECT_EQ(load(house).find("Chimney").transform().scale.x, 2);
    EXPECT_THAT(warnings, IsEmpty());

    write_model("1, 2",
                R"({"name": "Door", "translation": [5, 0, 0]}, {"name": "Roof"}, {"name": "Porch", "children": [0]})");
    const Scene scene = load(house);
    const Entity door = scene.find("Door");
    EXPECT_EQ(door.transform().position.x, 5);
    EXPECT_NEAR(level::degrees_of(door.transform().rotation).y, 90, 1e-4);
    EXPECT_EQ(door.get<PointLight>()->candela, 7);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr(R"(the model has no node "Chimney")")));
}

TEST_F(Reading, AJointMayNameALaterEntity) {
    const Scene scene =
        load(R"({"id": 1, "name": "Door", "collider": {}, "body": {}, "joint": {"type": "hinge", "other": 2}},
                                {"id": 2, "name": "Frame", "position": [2, 0, 0], "collider": {}, "body": {}})");
    EXPECT_EQ(scene.find("Door").get<Joint>()->other, scene.find("Frame"));
}

TEST(Placement, DegreesGiveBackTheRotation) {
    std::mt19937 random(1);
    std::uniform_real_distribution angle(-180.0, 180.0);
    for (int trial = 0; trial < 200; ++trial) {
        const glm::dvec3 degrees(trial % 4 == 0 ? 90 - (trial % 8 * 45) : angle(random), angle(random), angle(random));
        const glm::quat rotation = level::rotation_from(degrees);
        EXPECT_NEAR(std::abs(glm::dot(rotation, level::rotation_from(level::degrees_of(rotation)))), 1, 1e-6);
    }
}

} // namespace
} // namespace gloam::test
