#include "level/grids.h"
#include "level/kinds.h"
#include "level/project.h"
#include "level/storage.h"

#include <gloam/terrain.h>

#include <random>

namespace gloam::test {
namespace {

using level::OpenLevel;
using testing::HasSubstr;
using Editing = Project;

constexpr const char* yard = R"(
    {"id": 1, "name": "Ground", "terrain": {"heights": "hills"}},
    {"id": 2, "name": "Hut", "mesh": {"material": "wood"}, "from_the_future": [1, {"a": 0.1}]},
    {"id": 3, "parent": 2, "point_light": {}},
    {"id": 5, "model": "gone.glb"})";
constexpr const char* yard_header =
    R"("materials": {"wood": {}}, "grids": {"hills": {"kind": "noise", "columns": 33, "rows": 33}},)";

/// All that can be read from the stage about each record.
Json portrait(level::Stage& stage) {
    Json all{{"count", stage.scene().entities().size()}, {"fog", stage.scene().settings().fog.extinction}};
    for (const auto& pair : stage.scope().source().document.records()) {
        const Entity entity = stage.entity(pair.first);
        const glm::dvec4 corner = entity.world_matrix() * glm::dvec4(1, 2, 3, 1);
        Json& own =
            all[std::to_string(pair.first)] = {{"name", entity.name()}, {"corner", {corner.x, corner.y, corner.z}}};
        for (const level::Kind& kind : level::kinds()) {
            own[kind.key] = kind.get(entity);
        }
        if (const std::optional mesh = entity.get<MeshInstance>()) {
            own["roughness"] = mesh->material.data().roughness;
        }
    }
    return all;
}

void edit_at_random(OpenLevel& open, HeightField& hills, std::mt19937& random) {
    const auto any_id = [&] {
        const auto& records = open.document().records();
        return records.empty() ? open.add(Json::object())
                               : std::next(records.begin(), static_cast<int>(random() % records.size()))->first;
    };
    const double number = static_cast<double>(random() % 100) / 100;
    const Id id = any_id();
    const Id other = any_id();
    const std::vector<std::function<void()>> edits{
        [&] { open.add({{"parent", id}, {"mesh", {{"shape", "stairs"}, {"material", "wood"}}}}); },
        [&] { open.remove(std::array{id, other}); },
        [&] { open.set(id, Pointer("/position"), Json{number, 1, 2}); },
        [&] { open.set(id, Pointer("/position"), std::nullopt); },
        [&] { open.set(id, Pointer("/name"), std::to_string(number)); },
        [&] { open.set(id, Pointer("/point_light/candela"), number - 0.2); },
        [&] { open.set(id, Pointer("/point_light"), std::nullopt); },
        [&] { open.set(id, Pointer("/model/scene"), ""); },
        [&] {
            if (std::ranges::count(open.document().branch(id), other) == 0) {
                open.set(id, Pointer("/parent"), other);
            }
        },
        [&] { open.paste(open.copy(std::array{id}), other); },
        [&] { open.set_in_header(Pointer("/settings/fog.extinction"), number); },
        [&] { open.set_in_header(Pointer("/materials/wood/roughness"), number); },
        [&] {
            const Brush brush{.center = glm::vec2(static_cast<float>(number * 32))};
            open.keep(hills, hills.reach(brush));
            hills.raise(brush, 1);
        },
        [&] { open.undo(); },
        [&] { open.redo(); },
        [&] { open.cancel(); },
        [&] { open.start_autosave(); },
    };
    edits[random() % edits.size()]();
    if (random() % 2 == 0) {
        open.commit("Edit");
    }
}

TEST_F(Editing, AnyEditsAllUndoneGiveTheFirstBytesAndTheStageAlwaysMatchesItsDocument) {
    write(yard, yard_header);
    for (unsigned seed = 0; seed < 30; ++seed) {
        OpenLevel open(engine, path);
        HeightField hills = open.stage().entity(1).get<Terrain>()->height_field;
        const auto state = [&] {
            return std::tuple(open.document().text(), level::digest_of(hills), portrait(open.stage()));
        };
        const auto first = state();
        std::mt19937 random(seed);
        for (int edit = 0; edit < 40; ++edit) {
            edit_at_random(open, hills, random);
        }
        open.commit("Edit");
        const auto last = state();
        open.autosave();
        EXPECT_EQ(folder.read("main.gloam.~autosave~"), level::store_grids(open.stage().scope().source()));
        OpenLevel fresh(engine, path, open.document().text());
        EXPECT_EQ(portrait(open.stage()), portrait(fresh.stage())) << "seed " << seed;

        int steps = 0;
        for (; open.undo(); ++steps) {
        }
        EXPECT_EQ(state(), first) << "seed " << seed;
        EXPECT_FALSE(open.is_modified());
        for (; steps > 0; --steps) {
            open.redo();
        }
        EXPECT_EQ(state(), last) << "seed " << seed;
    }
}

TEST_F(Editing, ARefusedEditChangesNothing) {
    write(yard, yard_header);
    OpenLevel open(engine, path);
    const std::string before = open.document().text();
    EXPECT_THROW(open.set(2, Pointer("/parent"), 3), Error);
    EXPECT_THROW(open.add({{"parent", 99}}), Error);
    EXPECT_THROW(open.set(2, Pointer("/from_the_future/x/y"), 1), Error);
    EXPECT_THROW(open.set_in_header(Pointer("/settings"), 1), Error);
    EXPECT_EQ(open.document().text(), before);
    EXPECT_FALSE(open.is_modified());
}

TEST_F(Editing, AFaultIsListedUntilItIsMendedAndKeepsTheLevelFromPlaying) {
    write(R"({"id": 1, "point_light": {"candela": "bright"}, "mesh": {}})");
    OpenLevel open(engine, path);
    EXPECT_THAT(open.stage().problems().by_entity().at(1),
                testing::ElementsAre(HasSubstr("point_light: candela: 'bright'")));
    EXPECT_TRUE(open.stage().entity(1).get<MeshInstance>());
    EXPECT_THROW((void)open.rehearse(), Error);

    open.set(1, Pointer("/point_light/candela"), 3);
    EXPECT_TRUE(open.stage().problems().by_entity().empty());
    EXPECT_EQ(open.rehearse()->entity(1).get<PointLight>()->candela, 3);
}

TEST_F(Editing, EachPlayPaysForAnAssetOnceThoughAnEarlierOneHasMadeIt) {
    write("");
    const OpenLevel open(engine, path);
    for (int play = 0; play < 2; ++play) {
        const std::unique_ptr<level::Stage> played = open.rehearse();
        int payments = 0;
        played->before_work = [&payments](double) { ++payments; };
        for (const char* shape : {"sphere", "box", "sphere"}) {
            played->spawn({{"mesh", {{"shape", shape}}}}, played->scope());
        }
        EXPECT_EQ(payments, 2);
    }
}

TEST_F(Editing, PlayingLeavesTheLevelAsItIs) {
    write(yard, yard_header);
    OpenLevel open(engine, path);
    HeightField hills = open.stage().entity(1).get<Terrain>()->height_field;
    hills.flatten({.center = {8, 8}}, 77);

    const std::unique_ptr<level::Stage> played = open.rehearse();
    HeightField played_hills = played->entity(1).get<Terrain>()->height_field;
    EXPECT_EQ(played_hills.height_at({8, 8}), 77);
    played_hills.crater({.center = {8, 8}}, 5);
    played->entity(2).get<MeshInstance>()->material.set({.roughness = 0});

    EXPECT_EQ(hills.height_at({8, 8}), 77);
    EXPECT_EQ(open.stage().entity(2).get<MeshInstance>()->material.data().roughness, 0.5);
}

TEST_F(Editing, PastingBringsMaterialsAlongAndKeepsLinksAmongTheCopies) {
    write(
        R"({"id": 1, "mesh": {"material": "oak"}}, {"id": 2, "parent": 1, "collider": {}, "body": {}, "joint": {"other": 3}},
             {"id": 3, "parent": 1, "collider": {}, "body": {}})",
        R"("materials": {"wood": {"roughness": 1}, "oak": {"base": "wood"}, "unused": {}},)");
    const std::string clipboard = OpenLevel(engine, path).copy(std::array<Id, 2>{3, 1}).text();

    OpenLevel other(engine, folder / "other.gloam");
    other.add({{"name", "First"}});
    EXPECT_THAT(other.paste(level::Document(clipboard)), testing::ElementsAre(2));
    EXPECT_EQ(other.document().header()["materials"].size(), 2);
    EXPECT_EQ(other.stage().entity(2).get<MeshInstance>()->material.data().roughness, 1);
    EXPECT_EQ(other.stage().entity(3).get<Joint>()->other, other.stage().entity(4));
}

} // namespace
} // namespace gloam::test
