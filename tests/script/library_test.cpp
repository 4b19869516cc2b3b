// What scripts can do to a game. Most of the assertions are in Lua.

#include "script/playing.h"

#include <gloam/brush.h>
#include <gloam/water.h>

namespace gloam::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Library = Playing;

TEST_F(Library, Vectors) {
    check(R"lua(local a, b = vec(1, 2, 2), vec{3, 0, 4}
             assert(a + b == vec(4, 2, 6) and a - b == vec(-2, 2, -2) and -a == a * -1 and 2 * a / 2 == a)
             assert(a * b == vec(3, 0, 8) and a ~= b and a ~= self.entity)
             assert(a:length() == 3 and a:dot(b) == 11 and a:cross(b) == vec(8, 2, -6))
             assert(a.y == 2 and b[3] == 4 and a:with{y = 7} == vec(1, 7, 2) and vec():normalized() == vec(0))
             assert(a:lerp(b, 0.5) == vec(2, 1, 3) and vec():toward(b, 10) == b and tostring(a) == "vec(1, 2, 2)")
             near(vec():toward(b, 1), b:normalized())
             near(vec(1, 0, 0):angle{1, 1, 0}, 45)
             near(vec(1, 0, 0):rotated({0, 1, 0}, 90), vec(0, 0, -1))
             near(vec(0, 0, -3):rotated(a:to_rotation()), a)
             assert(math.clamp(5, 0, 2) == 2 and math.lerp(2, 4, 0.5) == 3))lua");
}

TEST_F(Library, TransformsAndTheHierarchy) {
    check(
        R"(local arm, hand = scene.find("Arm"), scene.find("Hand")
             assert(hand.parent == arm and arm.children[1] == hand and arm:find("Hand") == hand and scene.find("Foot") == nil)
             assert(arm.extras.side == "left" and next(hand.extras) == nil)
             near(hand.world_position, vec(1, 0, -2))
             near(arm.forward, vec(-1, 0, 0))
             near(arm:to_local(arm:to_world{1, 2, 3}), vec(1, 2, 3))
             hand.world_position = vec(5, 5, 5)
             hand:look_at{5, 8, 9}
             near(hand.forward, vec(0, 0.6, 0.8))
             hand.world_rotation = {0, 30, 0}
             near(hand.rotation, vec(0, -60, 0), 1e-3)
             hand:rotate({0, 1, 0}, 20)
             near(hand.world_rotation, vec(0, 50, 0), 1e-3)
             hand.scale, hand.name = 3, "Arm"
             assert(hand.scale == vec(3) and #scene.find_all("Arm") == 2)
             fails("below itself", function() arm.parent = hand end)
             arm:destroy()
             arm:destroy()
             assert(not hand.exists)
             fails("destroyed", function() return hand.position end))",
        R"({"id": 2, "name": "Arm", "position": [1, 0, 0], "rotation": [0, 90, 0], "scale": 2, "extras": {"side": "left"}},
             {"id": 3, "name": "Hand", "parent": 2, "position": [1, 0, 0]})");
}

TEST_F(Library, ComponentsAreLiveFields) {
    check(R"(local lamp = self.entity
             assert(lamp.point_light == nil)
             lamp.point_light = {candela = 5, color = vec(1, 0, 0)}
             local light = lamp.point_light
             light.candela = light.candela * 2
             assert(lamp.point_light.candela == 10 and light.color == vec(1, 0, 0) and light.range == "auto")
             lamp:set{position = {1, 2, 3}, spot_light = {candela = 7}, ["point_light.range"] = 4}
             assert(light.range == 4 and lamp:get("spot_light").candela == 7)
             local other = scene.spawn{point_light = lamp:get("point_light")}
             assert(other.point_light.candela == 10)
             for key, value in pairs(light) do assert(other.point_light[key] == value) end
             fails("these fields are live", function() other.point_light = light end)
             fails("the nearest is 'candela'", function() light.candella = 1 end)
             fails("the nearest is 'candela'", function() return light.candella end)
             other.point_light = nil
             lamp:set{spot_light = false}
             assert(not other.point_light and not lamp.spot_light))");
    EXPECT_EQ(game->scene().find("Main").get<PointLight>()->candela, 10);
}

TEST_F(Library, Settings) {
    check(R"(scene.settings.day.hour = 7
             scene.settings.day.hour = scene.settings.day.hour + 1.5
             scene.settings = {gi = {mode = "off"}, ["physics.gravity"] = {0, -1, 0}}
             assert(scene.settings["gi.mode"] == "off" and scene.settings.physics.gravity.y == -1)
             fails("cannot pause", function() scene.settings.physics.paused = true end))");
    EXPECT_EQ(game->scene().settings().day.hour, 8.5F);
    EXPECT_EQ(game->scene().settings().gi.mode, GiMode::off);
}

TEST_F(Library, MaterialsChangeForAllOrForOne) {
    folder.write("glow.material", "parameter float power = 1;\nvoid surface(Point point, inout Surface surface) { "
                                  "surface.emission = vec3(power); }\n");
    check(R"(local a, b = scene.spawn{mesh = {material = "paint"}}, scene.spawn{mesh = {material = "paint"}}
             scene.material("paint").metallic = 1
             a.material.roughness = 0.75
             assert(a.material.metallic == 1 and a.material.roughness == 0.75 and b.material.roughness == 0.25)
             a.material = "paint"
             assert(a.material.roughness == 0.25 and self.entity.material == nil)
             b.material = {shader = "glow.material", parameters = {power = 3}}
             b.material.parameters.power = b.material.parameters.power + 1
             assert(b.material.parameters.power == 4)
             fails("no material", scene.material, "pain"))",
          "", R"("materials": {"paint": {"roughness": 0.25}})");
}

TEST_F(Library, SpawnsPrefabsWithPathsFromTheProject) {
    std::filesystem::create_directories(folder / "parts");
    folder.write("parts/lamp.gloam", R"({"format": "gloam level", "version": 1, "entities": [
        {"id": 1, "name": "Lamp", "point_light": {"candela": 2, "range": 3}}, {"id": 2, "parent": 1, "name": "Bulb"}]})");
    check(
        R"(local lamp = scene.spawn("parts/lamp.gloam", {parent = self.entity, position = vec(0, 1, 0), point_light = {candela = 9}})
             assert(lamp.parent == self.entity and lamp:find("Bulb") and lamp.point_light.range == 3 and lamp.point_light.candela == 9)
             local count = #scene.find_all()
             fails("candela", scene.spawn, "parts/lamp.gloam", {point_light = {candela = -1}})
             assert(#scene.find_all() == count))");

    folder.write("parts/level.gloam",
                 R"({"format": "gloam level", "version": 1, "entities": [{"id": 1, "script": "a.lua"}]})");
    folder.write("parts/a.lua",
                 "function start()\n print(scene.spawn('parts/lamp.gloam').name) scene.spawn('lamp.gloam') end");
    game.emplace(engine, folder / "parts/level.gloam");
    run(0);
    EXPECT_THAT(printed, ElementsAre("Lamp"));
    EXPECT_THAT(take_warnings(), ElementsAre(HasSubstr("parts/a.lua:2: prefab: the file \"lamp.gloam\" is missing")));
}

TEST_F(Library, Physics) {
    check(
        R"(local box = scene.spawn{position = {0, 3, 0}, collider = {}, body = {mass = 2, gravity_scale = 0, linear_damping = 0}}
             local hit = physics.cast_ray({0, 10, 0}, {0, -10, 0})
             assert(hit.entity == box)
             near(hit.point, vec(0, 3.5, 0), 1e-3)
             near(hit.normal, vec(0, 1, 0))
             hit = physics.cast_ray({0, 10, 0}, {0, -10, 0}, {ignore = box, radius = 1})
             near(hit.distance, 9, 1e-2)
             hit.entity:add_impulse{0, 100, 0}
             assert(hit.entity.velocity == vec() and not physics.cast_ray({5, 1, 0}, {5, 9, 0}))
             assert(#physics.overlaps({0, 2, 0}, 3) == 2 and physics.overlaps({0, 2, 0}, vec(9), {stationary = false})[1] == box)
             box:add_impulse{4, 0, 0}
             wait()
             local start = box.position
             wait(1)
             near(box.position - start, vec(2, 0, 0), 1e-3)

             local door = scene.spawn{position = {9, 3, 0}, collider = {}, body = {}, joint = {type = "hinge", other = hit.entity, motor_speed = 30}}
             wait(1)
             near(door.joint_position, 30, 2)

             local walker = scene.spawn{position = {-9, 0, 0}, character = {}}
             walker:steer({1, 0, 0}, {run = true})
             wait(1)
             assert(walker.movement.grounded and walker.movement.ground == hit.entity and box.movement == nil)
             near(walker.velocity, vec(6, 0, 0), 1e-2)
             near(walker.forward, vec(1, 0, 0), 1e-2))",
        floor);
}

TEST_F(Library, ThePlayerAndTheCamera) {
    input.press(Button::w);
    check(R"(assert(player.entity.player and not self.entity.player and player.view == "third_person")
             player.view, player.lens.fov, player.aim = "first_person", 80, vec(1, 0, 0)
             local gun = scene.spawn{}
             player.hold(gun, {position = {0, 0, -1}})
             wait(1)
             assert(input.held("move_y") and input.value("move_y") == 1 and player.entity.position.x > 2)
             near(gun.position, player.eye + vec(1, 0, 0))
             input.bind("move_y", "up", "down*-1")
             assert(input.bindings("move_y")[2] == "down*-1")

             player.entity:destroy()
             local next_one = scene.spawn{position = {0, 0, 7}, player = {view = "first_person", lens = {fov = 70}}}
             wait(0.5)
             assert(player.entity == next_one and input.bindings("move_y")[1] == "up"))",
          std::string(floor) + R"(, {"id": 2, "player": {}})");
    EXPECT_EQ(game->camera().lens.fov, 70);
    EXPECT_NEAR(game->camera().eye.z, 7, 1e-3);

    check("scene.camera = scene.spawn{position = {1, 2, 3}, camera = {fov = 20}}", R"({"id": 2, "player": {}})");
    EXPECT_EQ(game->camera().lens.fov, 20);
    EXPECT_EQ(game->camera().target, glm::dvec3(1, 2, 2));
}

TEST_F(Library, AnimationIsTheSameAtAnyFrameRate) {
    std::vector<std::string> first;
    for (const double rate : {60.0, 13.0, 144.0}) {
        open(R"(function start(self)
                  local e = self.entity
                  assert(e.clips.lift == 2)
                  e.animation = {graph = {layers = {{name = "body"}}, parameters = {haste = 0}, events = {{clip = "lift", name = "half", time = 1}}}}
                  e:set_parameter("haste", true)
                  e:play("lift", {fade = 0, ending = "hold"})
                  local cup = scene.spawn{}
                  e:attach(cup, "Hand", {position = {1, 0, 0}})
                  wait(1.5)
                  local name, phase = e:playing()
                  assert(name == "lift" and math.abs(phase - 0.75) < 0.02 and e:parameter("haste") == 1)
                  assert(cup.world_position:distance{1, 3, 0} < 0.05)
                  print(("%a"):format(cup.world_position.y))
                end
                function on_animation_event(self, name, event) print(name, event.clip, scene.time) end)",
             R"({"id": 2, "name": "Hand", "parent": 1})");
        game->scene().find("Main").add_clip(
            Clip({"lift", {{.node = "Hand", .times = {0, 2}, .values = {0, 0, 0, 0, 4, 0}}}}));
        run(2, rate);
        first = first.empty() ? printed : first;
        EXPECT_THAT(printed, ElementsAre(testing::StartsWith("half lift 1.0"), testing::_));
        EXPECT_EQ(printed, first) << rate;
    }
}

TEST_F(Library, BrushesReshapeTheGround) {
    check(
        R"(local place = vec(10, 5, 20)
             near(terrain.at(place + vec(0, 9, 0)).point, place)
             assert(terrain.at{500, 0, 0} == nil)
             terrain.crater(place, 6, 2)
             near(terrain.at(place).point.y, 3, 0.05)
             near(physics.cast_ray(place, place:with{y = -9}).point.y, 3, 0.05)
             terrain.flatten(place, 8, {hardness = 1})
             terrain.raise(place, 4, 1)
             near(terrain.at(place).point.y, 6, 0.01)
             terrain.smooth(place, 8)
             assert(terrain.at(place).point.y < 6)
             terrain.paint(place, 3, 1)
             fails("no paint for the layer 2", terrain.paint, place, 3, 2))",
        R"({"id": 2, "position": [-20, 5, -20], "terrain": {"heights": "ground", "paint": "paint"}, "collider": {"shape": "height_field"}})",
        R"("grids": {"ground": {"kind": "flat"}, "paint": {"kind": "paint", "channels": 2}})");
}

TEST_F(Library, EffectsEndInTheSameStepAtAnyFrameRate) {
    std::vector<std::string> first;
    for (const double rate : {60.0, 7.0, 144.0}) {
        open(R"(function start(self)
                  local hit = physics.cast_ray({0, 1, 0}, {0, -1, 0})
                  assert(effects.mark("bullet_hole", hit).parent == hit.entity)
                  local sparks = effects.play("sparks", {position = hit.point, parent = self.entity, brightness = 2})
                  assert(sparks.parent == self.entity and not pcall(effects.play, "spark"))
                  while sparks.exists do wait() end
                  print(scene.time > 0.2, scene.time)
                  effects.stop(sparks)
                end)",
             floor);
        run(8, rate);
        first = first.empty() ? printed : first;
        EXPECT_THAT(printed, ElementsAre(testing::StartsWith("true")));
        EXPECT_EQ(printed, first) << rate;
    }
}

TEST_F(Library, Water) {
    open(R"(function start()
              print(water.at({1, 0, 2}).point, water.at{50, 0, 0}, water.ripple({0, 3, 0}, {size = 1}))
            end)");
    game->scene().add(Water{.width = 10, .length = 10, .wave_height = 0}, {.position = {0, 3, 0}});
    run(0);
    EXPECT_THAT(printed, ElementsAre("vec(1, 3, 2) nil true"));
}

/// The box around the pixels that are red.
GridRect red_part(const Game& game, Size size) {
    Image picture{size, std::vector(static_cast<std::size_t>(size.width * size.height), glm::u8vec4(0, 0, 255, 255))};
    game.draw_hud(picture);
    GridRect box;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            box.include(picture.at(x, y).r > 100 ? GridRect{{x, y}, {1, 1}} : GridRect());
        }
    }
    return box;
}

TEST_F(Library, TheHudIsDrawnWhereItIsAnchored) {
    open(R"(function start()
              hud.show("a", "HH", {anchor = "bottom_right", color = {1, 0, 0}, size = 72, seconds = 1})
              wait(2)
              hud.show("b", "HH", {anchor = "center", color = {1, 0, 0}, size = 72})
              wait(1)
              hud.show("b", "HH##HH %s%n", {anchor = "center", color = {1, 0, 0}, size = 72})
              hud.show("c", 12, {opacity = 0})
              assert(hud.text("a") == nil and hud.text("c") == "12")
            end)");
    run(0.5);
    const GridRect corner = red_part(*game, {400, 200});
    EXPECT_NEAR(corner.first.x + corner.size.x, 394, 3);
    EXPECT_NEAR(corner.first.y + corner.size.y, 191, 4);
    EXPECT_NEAR(red_part(*game, {800, 400}).size.x, 2 * corner.size.x, 3);
    run(1);
    EXPECT_TRUE(red_part(*game, {400, 200}).empty());
    run(1);
    const GridRect middle = red_part(*game, {400, 200});
    EXPECT_NEAR(middle.first.x + (middle.size.x / 2.0), 200, 2);
    run(1);
    // ImGui's marks and printf's are text like any other.
    EXPECT_GT(red_part(*game, {400, 200}).size.x, 4 * middle.size.x);
}

} // namespace
} // namespace gloam::test
