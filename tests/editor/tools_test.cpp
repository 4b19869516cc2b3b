#include "editor/at_work.h"
#include "editor/edits.h"
#include "editor/sheet.h"
#include "editor/tree.h"
#include "level/kinds.h"

#include <gloam/grass.h>
#include <gloam/scatter.h>
#include <gloam/terrain.h>

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace gloam::test {
namespace {

using editor::Motion;
using editor::Place;
using editor::Selection;
using testing::ElementsAre;
using testing::IsEmpty;

class Tools : public AtWork {
public:
    /// Presses, moves and lets go.
    template <class Tool>
    void drag(Tool& tool, const glm::dvec2& from, const glm::dvec2& to, editor::Pointer keys = {}) {
        for (const int frame : {0, 1, 2}) {
            keys.pixel = frame == 0 ? from : to;
            keys.pressed = frame == 0;
            keys.held = frame < 2;
            keys.seconds = 0.05;
            editor::Sketch sketch(session->view());
            tool.update(bench(), keys, sketch);
        }
    }

    /// A point on the gizmo at the origin, as a share of its arms.
    glm::dvec2 on_gizmo(const glm::dvec3& share) {
        return pixel(share * (84 * session->view().metres_per_pixel({0, 0, 0})));
    }

    int count_of(std::string_view shape) {
        return static_cast<int>(std::ranges::count_if(bench().document().records(), [&](const auto& pair) {
            return pair.second.value(Place("/mesh/shape"), "") == shape;
        }));
    }

    static const editor::Row& row(const std::vector<editor::Row>& rows, std::string_view key) {
        return rows.at(static_cast<std::size_t>(std::ranges::find(rows, key, &editor::Row::key) - rows.begin()));
    }
};

TEST(Views, ARayPassesThroughWhatItsPixelShows) {
    for (const bool is_parallel : {false, true}) {
        for (const double pitch : {-90.0, -20.0, 45.0}) {
            editor::Navigator navigator{.target = {1e6, 3, -7}, .yaw = 70, .pitch = pitch, .is_parallel = is_parallel};
            const editor::View view(navigator.camera(), {640, 360});
            const glm::dvec3 point = view.ray({100, 50}).at(30);
            EXPECT_LT(glm::distance(*view.project(point), glm::dvec2(100, 50)), 1e-5);
            EXPECT_TRUE(view.may_show({point, point}, {99, 49}, {101, 51}));
            EXPECT_FALSE(view.may_show({point, point}, {101, 49}, {200, 51}));
            const glm::dvec3 anchor = *view.ray({100, 50}).meet(navigator.target, view.axes()[2]);
            navigator.zoom(0.5, anchor);
            EXPECT_LT(glm::distance(*editor::View(navigator.camera(), {640, 360}).project(anchor), glm::dvec2(100, 50)),
                      1e-3);
        }
    }
}

TEST(Rays, MeetAHeightFieldOnItsSurface) {
    const HeightField field = make_height_field({33, 33}, 2, {.height = 10, .hill_size = 20});
    std::mt19937 random(1);
    std::uniform_real_distribution<double> across(0, 64);
    for (int trial = 0; trial < 200; ++trial) {
        const glm::dvec3 origin{across(random), 30, across(random)};
        const glm::dvec3 below =
            trial % 4 == 0 ? origin * glm::dvec3(1, -1, 1) : glm::dvec3{across(random), -30, across(random)};
        const editor::Ray ray{origin, glm::normalize(below - origin)};
        const glm::dvec3 point = ray.at(editor::meet(ray, field).value().distance);
        EXPECT_NEAR(point.y, field.height_at({point.x, point.z}), 1e-3);
    }
}

TEST_F(Tools, TheCatalogFindsWhatTestingEveryEntityDoes) {
    std::mt19937 random(2);
    std::uniform_real_distribution<double> near(-10, 10);
    std::string entities = R"({"id": 1})";
    for (int id = 2; id < 300; ++id) {
        entities += fmt::format(
            R"(, {{"id": {}, "parent": 1, "position": [{}, {}, {}], "rotation": [{}, 9, 0], "mesh": {{}}}})", id,
            near(random), near(random), near(random), id);
    }
    open(entities);
    bench().level().set(1, Place("/rotation"), Json{0, 50, 0});
    bench().level().remove(std::vector<Id>{7, 8, 9});
    bench().level().add({{"mesh", {{"shape", "sphere"}, {"size", {5, 5, 5}}}}});
    int hits = 0;
    for (int trial = 0; trial < 100; ++trial) {
        const editor::Ray ray{{0, 0, 30}, glm::normalize(glm::dvec3{near(random), near(random), -30})};
        std::pair nearest(editor::endless, level::no_id);
        for (const auto& pair : bench().document().records()) {
            if (const std::optional contact = editor::meet(ray, bench().entity(pair.first))) {
                nearest = std::min(nearest, {contact->distance, pair.first});
            }
        }
        hits += nearest.second != level::no_id ? 1 : 0;
        EXPECT_EQ(bench().catalog().cast(ray).value_or(editor::Hit{}).id, nearest.second);
    }
    EXPECT_GT(hits, 30);
}

TEST_F(Tools, ClicksAndBoxesSelectWhatIsSeen) {
    open(R"({"id": 1, "mesh": {"shape": "doorway", "size": [2, 3, 0.2]}}, {"id": 2, "position": [0, 1, -3], "mesh": {}},
            {"id": 3, "position": [4, 1, 0], "point_light": {}})");
    session->navigator = {.yaw = 0, .pitch = 0};
    editor::SelectTool& tool = session->select;
    tool.gizmo.reset();
    drag(tool, pixel({0, 1, 0}), pixel({0, 1, 0}));
    EXPECT_THAT(selected(), ElementsAre(2)) << "through the doorway";
    drag(tool, pixel({4.1, 1, 0}), pixel({4.1, 1, 0}), {.shift = true});
    EXPECT_THAT(selected(), ElementsAre(2, 3));
    drag(tool, pixel({-2, 4, 0}), pixel({2, -1, 0}));
    EXPECT_THAT(selected(), ElementsAre(1, 2));
    drag(tool, {5, 5}, {5, 5});
    EXPECT_THAT(selected(), IsEmpty());
}

TEST_F(Tools, GizmosMoveTurnAndScaleInSteps) {
    open(R"({"id": 1, "rotation": [0, 90, 0], "scale": [-2, 2, 2]}, {"id": 2, "parent": 1, "mesh": {}})");
    const std::string first = bench().document().text();
    session->navigator = {.target = {0, 0, 0}, .yaw = 0, .pitch = 0};
    editor::SelectTool& tool = session->select;
    tool.snaps = true;
    bench().select(Selection(2));
    drag(tool, on_gizmo({0.8, 0, 0}), on_gizmo({0.8, 0, 0}) + pixel({2.9, 1, 0}) - pixel({0, 0, 0}));
    EXPECT_THAT(position(2), is_at(3, 0, 0));
    bench().undo();

    const auto axis = [this] { return glm::dvec3(bench().entity(2).world_matrix()[1]); };
    tool.gizmo = Motion::turn;
    drag(tool, on_gizmo({0.636, 0.636, 0}), on_gizmo({-0.6, 0.65, 0}));
    EXPECT_THAT(axis(), is_at(-2, 0, 0)) << "anticlockwise, though its parent is mirrored";
    bench().undo();

    tool.gizmo = Motion::scale;
    drag(tool, on_gizmo({0, 0.8, 0}), on_gizmo({0, 1.61, 0}));
    EXPECT_EQ(record(2).at("scale"), (Json{1, 2, 1}));
    bench().undo();
    EXPECT_EQ(bench().document().text(), first);
}

TEST_F(Tools, ARoomIsClosedAndItsPiecesReplaceEachOther) {
    open("");
    editor::BuildTool& tool = session->build;
    for (int again = 0; again < 2; ++again) {
        drag(tool, pixel({-3, 0, -1}), pixel({1, 0, 1}));
    }
    EXPECT_EQ(count_of("floor"), 6);
    EXPECT_EQ(count_of("wall"), 10);
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const glm::dvec3 way(std::cos(glm::radians(degrees * 1.0)), 0, std::sin(glm::radians(degrees * 1.0)));
        EXPECT_TRUE(bench().catalog().cast({{0, 1, 0}, way})) << degrees;
    }
    tool.piece = editor::Piece::doorway;
    drag(tool, pixel({-1, 2, 2.1}), pixel({-1, 2, 2.1}));
    EXPECT_EQ(count_of("wall"), 9);
    EXPECT_FALSE(bench().catalog().cast({{-1, 1, 0}, {0, 0, 1}}));

    tool.piece = editor::Piece::stairs;
    drag(tool, pixel({-3, 0, -1}), pixel({1, 0, -1}));
    EXPECT_NEAR(bench().catalog().cast({{-0.1, 9, -1}, {0, -1, 0}})->point.y, 3, 1e-4)
        << "they climb the way of the drag";

    tool.piece = editor::Piece::floor;
    tool.storey = 1;
    drag(tool, pixel({-3, 3, -1}), pixel({1, 3, 1}));
    drag(tool, pixel({1, 3, 1}), pixel({1, 3, 1}), {.control = true});
    EXPECT_EQ(count_of("floor"), 11);
    EXPECT_EQ(bench().document().children(level::no_id).size(), 2U);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Tools, EachBrushStrokeIsOneStep) {
    open("");
    editor::place_thing(bench(), editor::thing_of_kind("terrain"), {});
    const std::string first = bench().document().text();
    const auto terrain = [this] { return *bench().entity(1).get<Terrain>(); };
    const std::vector<float> flat = terrain().height_field.data().heights;
    drag(session->brush, pixel({0, 0, 0}), pixel({3, 0, 0}));
    EXPECT_GT(terrain().height_field.height_at({65, 64}), 0.1);
    EXPECT_EQ(terrain().height_field.height_at({50, 64}), 0);

    session->brush.mode = editor::BrushMode::layer;
    drag(session->brush, pixel({-6, 0, 0}), pixel({-6, 0, 0}));
    EXPECT_GT(terrain().paint.value_at({58, 64}, 1), 0.4);
    bench().undo();
    bench().undo();
    EXPECT_EQ(terrain().height_field.data().heights, flat);
    EXPECT_EQ(bench().document().text(), first);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Tools, TheGrassAndTreeBrushesPlantOnlyWhereTheyPass) {
    open(R"({"position": [-16, 0, -16], "terrain": {"heights": "ground"}})",
         R"("grids": {"ground": {"columns": 33, "rows": 33}},)");
    for (const editor::BrushMode mode : {editor::BrushMode::grass, editor::BrushMode::trees}) {
        session->brush.mode = mode;
        drag(session->brush, pixel({0, 0, 0}), pixel({3, 0, 0}));
    }
    for (const PaintMap& map :
         {bench().entity(2).get<Grass>()->density_map, bench().entity(3).get<Scatter>()->density_map}) {
        EXPECT_GT(map.value_at({17, 16}, 0), 0.4);
        EXPECT_EQ(map.value_at({5, 16}, 0), 0);
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Tools, APastedTerrainHasItsOwnStrokesInAnotherLevel) {
    open(R"({"position": [-16, 0, -16], "terrain": {"heights": "ground"}})",
         R"("grids": {"ground": {"columns": 33, "rows": 33}},)");
    folder.write("other.gloam", folder.read("main.gloam"));
    const auto height = [this](Id id) { return bench().entity(id).get<Terrain>()->height_field.height_at({16, 16}); };
    drag(session->brush, pixel({0, 0, 0}), pixel({0, 0, 0}));
    const float raised = height(1);
    bench().select(Selection(1));
    const std::string clipboard = editor::copy(bench());
    drag(session->brush, pixel({0, 0, 0}), pixel({0, 0, 0}));
    session->save();

    session->open(folder / "other.gloam");
    editor::paste(bench(), clipboard);
    EXPECT_GT(raised, 0);
    EXPECT_EQ(height(2), raised);
    EXPECT_EQ(height(1), 0);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Tools, ADuplicateOfATerrainIsSculptedByItself) {
    open(R"({"position": [-16, 0, -16], "terrain": {"heights": "ground"}})",
         R"("grids": {"ground": {"columns": 33, "rows": 33}},)");
    const auto height = [this](Id id) { return bench().entity(id).get<Terrain>()->height_field.height_at({16, 16}); };
    drag(session->brush, pixel({0, 0, 0}), pixel({0, 0, 0}));
    const float raised = height(1);
    bench().select(Selection(1));
    editor::duplicate(bench());
    bench().level().set(2, Place("/position"), Json{500, 0, 500});
    drag(session->brush, pixel({0, raised, 0}), pixel({0, raised, 0}));
    session->save();
    reopen();
    EXPECT_GT(height(1), raised);
    EXPECT_EQ(height(2), raised);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Tools, EntitiesKeepTheirPlacesThroughParentsClipboardsAndPrefabs) {
    open(R"({"id": 1, "position": [1, 2, 3], "rotation": [20, 90, 0], "scale": 2},
            {"id": 2, "position": [5, 0, 0], "mesh": {}}, {"id": 3, "name": "Lamp", "position": [7, 1, 0], "point_light": {}})");
    editor::reparent(bench(), std::vector<Id>{2, 3}, 1);
    EXPECT_THAT(position(2), is_at(5, 0, 0));
    EXPECT_THROW(editor::reparent(bench(), std::vector<Id>{1}, 2), Error);

    bench().select(Selection(2));
    editor::paste(bench(), editor::copy(bench()));
    EXPECT_THAT(position(bench().selection().active()), is_at(5, 0, 0));
    EXPECT_THROW(editor::paste(bench(), "a shopping list"), Error);
    bench().undo();
    EXPECT_THAT(selected(), ElementsAre(2));

    bench().select(Selection(std::vector<Id>{2, 3}));
    editor::save_as_prefab(bench(), "pair");
    EXPECT_EQ(bench().document().records().size(), 2U);
    EXPECT_THAT(bench().stage().scene().find("Lamp").world_matrix()[3], is_at(7, 1, 0));
    EXPECT_THROW(editor::save_as_prefab(bench(), "pair"), Error);
    EXPECT_THROW(editor::save_as_prefab(bench(), "../out"), Error);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Tools, WhatIsPlacedRestsOnTheGround) {
    folder.write("barrel.gloam", level_text(R"({"mesh": {"shape": "cylinder", "size": [1, 0.9, 1]}})"));
    folder.write("slab.gloam", level_text(R"({"mesh": {"shape": "floor"}}, {"position": [0, 5, 0], "mesh": {}})"));
    open("");
    for (const char* file : {"barrel.gloam", "slab.gloam"}) {
        editor::place_thing(bench(), editor::import_file(bench(), folder / file), {.point = {1, 2, 3}});
    }
    EXPECT_THAT(position(1), is_at(1, 2.45, 3));
    EXPECT_THAT(position(2), is_at(1, 2, 3)) << "a foundation stays in the ground";
}

TEST_F(Tools, TheStarterLibraryAndEverySoundCanBePlaced) {
    std::filesystem::copy(GLOAM_SAMPLES "/library", folder / "library");
    open("");
    int count = 0;
    for (const editor::Thing& thing : session->things()) {
        if (thing.kind == level::LinkKind::prefab || thing.kind == level::LinkKind::sound) {
            editor::place_thing(bench(), thing, {.point = {5.0 * ++count, 0, 0}});
            for (const editor::Row& section : editor::entity_sheet(bench())) {
                EXPECT_EQ(section.problem, "") << thing.name;
            }
        }
    }
    EXPECT_GE(count, 7 + std::ssize(sound_names()));
    EXPECT_EQ(std::ssize(bench().document().records()), count);
    EXPECT_NO_THROW(std::ignore = bench().level().rehearse());
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Tools, AModelsNodesAreListedAndMoved) {
    write_model("0", R"({"name": "House", "children": [1]}, {"name": "Door", "translation": [1, 0, 0]})");
    open(R"({"id": 1, "model": "house.gltf"})");
    bench().select(Selection(1, "House/Door"));
    editor::Tree tree;
    tree.reveal(bench());
    ASSERT_EQ(tree.lines(bench(), "").size(), 3U);
    EXPECT_EQ(tree.node_of(tree.lines(bench(), "").back()), "House/Door");

    session->select.grab(bench(), Motion::move, {0, 0});
    session->select.constrain(1, false);
    session->select.type('2');
    drag(session->select, {0, 0}, {0, 0});
    EXPECT_EQ(record(1).at("model"),
              Json::parse(R"({"file": "house.gltf", "nodes": {"House/Door": {"position": [1, 2, 0]}}})"));
}

TEST_F(Tools, EveryThingCanBeAddedAndEveryRowSetToItsOwnValue) {
    open("");
    editor::place_thing(bench(), editor::thing_of_kind("terrain"), {});
    const std::function<void(const editor::Row&)> set_all = [&](const editor::Row& each) {
        std::ranges::for_each(each.rows, set_all);
        if (each.rows.empty() && !each.value.is_null() && each.type != editor::Row::Type::group) {
            bench().step("Set", [&] { editor::set_row(bench(), each, each.value); });
        }
    };
    for (const editor::Thing& thing : editor::ready_made_things()) {
        editor::place_thing(bench(), thing, {.point = {1, 0, 1}});
        std::ranges::for_each(editor::entity_sheet(bench()), set_all);
        EXPECT_THAT(std::exchange(warnings, {}), IsEmpty()) << thing.name;
    }
    EXPECT_NO_THROW(std::ignore = bench().level().rehearse());
}

TEST_F(Tools, TheInspectorOverridesAndResetsWhatAPrefabOrScriptGives) {
    folder.write("lamp.gloam", level_text(R"({"point_light": {"candela": 7}})"));
    folder.write("spin.lua", "properties = {speed = 3}");
    open(
        R"({"id": 1, "prefab": "lamp.gloam", "script": "spin.lua"}, {"id": 2, "point_light": {"candela": -1, "radius": 2}})");
    const auto value = [this](std::string_view section, std::string_view key) {
        return row(row(editor::entity_sheet(bench()), section).rows, key);
    };
    bench().select(Selection(1));
    EXPECT_EQ(value("point_light", "candela").value, 7);
    EXPECT_EQ(value("script", "speed").value, 3);
    editor::set_row(bench(), value("point_light", "candela"), Json(9));
    editor::set_row(bench(), value("script", "speed"), Json(4));
    EXPECT_EQ(bench().entity(1).get<PointLight>()->candela, 9);
    EXPECT_EQ(record(1).at(Place("/script/properties/speed")), 4);
    editor::set_row(bench(), value("point_light", "candela"), std::nullopt);
    EXPECT_EQ(bench().entity(1).get<PointLight>()->candela, 7);

    bench().select(Selection(2));
    EXPECT_EQ(value("point_light", "radius").value, 2) << "beside a value that is at fault";
    EXPECT_EQ(bench().stage().problems().by_entity().at(2).size(), 1U);
    editor::set_row(bench(), value("point_light", "candela"), std::nullopt);
    EXPECT_THAT(bench().stage().problems().by_entity(), IsEmpty());
}

} // namespace
} // namespace gloam::test
