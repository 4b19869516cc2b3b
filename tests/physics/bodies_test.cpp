#include "physics/yard.h"

#include <numbers>

namespace gloam::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Body undamped{.linear_damping = 0, .angular_damping = 0};
constexpr Body kinematic{.type = BodyType::kinematic};

class Bodies : public YardOn<testing::Test> {
public:
    std::vector<Contact> contacts;
    Subscription listening = physics.on_contact([this](const Contact& contact) { contacts.push_back(contact); });
};

TEST(WithoutAvx2, DISABLED_PhysicsIsRefusedAndAllElseWorks) {
    Yard yard;
    Entity entity = yard.scene.add();
    EXPECT_THAT([&] { entity.set(Collider()); }, testing::ThrowsMessage<SystemError>(HasSubstr("AVX2")));
    EXPECT_FALSE(entity.get<Collider>());
    yard.run(1);
    EXPECT_FALSE(yard.physics.cast_ray({0, 1, 0}, {0, -1, 0}));
}

TEST_F(Bodies, FallByEulersSumAndAreShownBetweenSteps) {
    const Entity ball = body({.shape = ColliderShape::sphere}, {0, 0, 0}, undamped);
    const auto fallen = [](double steps) { return -9.81 * step_seconds * step_seconds * steps * (steps + 1) / 2; };
    run(1);
    EXPECT_NEAR(place_of(ball).y, fallen(60), 1e-4);
    scene.update(step_seconds / 4);
    EXPECT_NEAR(place_of(ball).y, glm::mix(fallen(60), fallen(61), 0.25), 1e-4);
    scene.update(step_seconds / 2);
    EXPECT_NEAR(place_of(ball).y, glm::mix(fallen(60), fallen(61), 0.75), 1e-4);
}

TEST_F(Bodies, OfEveryShapeRestOnTheFloor) {
    block_shape = ColliderShape::mesh;
    floor();
    const Mesh cube(shapes::box({1, 0.6F, 1}));
    const std::vector<std::pair<Collider, double>> cases{
        {{.size = {1, 0.4F, 1}}, 0.2},
        {{.shape = ColliderShape::sphere, .radius = 0.7F, .center = {0, 0.2F, 0}}, 0.5},
        {{.shape = ColliderShape::capsule, .radius = 0.3F, .height = 0.5F}, 0.3},
        {{.shape = ColliderShape::convex, .mesh = cube}, 0.3},
        {{.shape = ColliderShape::mesh, .mesh = cube}, 0.3},
        {{.shape = ColliderShape::convex, .mesh = Mesh(shapes::plane())}, 0}};
    for (const auto& [collider, height] : cases) {
        Entity dropped = body(collider, {3, 2, 1});
        run(2);
        EXPECT_NEAR(place_of(dropped).y, height, 0.011) << static_cast<int>(collider.shape);
        dropped.destroy();
    }
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(Bodies, SlideAndBounceAsTheirCollidersSay) {
    floor().set(Collider{.size = {200, 1, 200}, .friction = 0.8F});
    const Entity sled = body({.size = {1, 0.2F, 1}, .friction = 0.2F}, {0, 0.1, 0}, undamped);
    const Entity ball = body({.shape = ColliderShape::sphere, .bounce = 0.5F}, {0, 5.5, 9}, undamped);
    physics.set_velocity(sled, {6, 0, 0});
    run(1.2);
    double apex = 0;
    run(1, [&] { apex = std::max(apex, place_of(ball).y - 0.5); });
    EXPECT_NEAR(place_of(sled).x, 36 / (2 * 0.4 * 9.81), 0.1);
    EXPECT_NEAR(apex, 5 * 0.25, 0.15);
}

TEST_F(Bodies, TakeImpulsesByTheirMassAndDoNotTunnel) {
    block_shape = ColliderShape::mesh;
    block({0.01F, 10, 10}, {.position = {20, 0, 0}});
    const Entity cube = body({.size = glm::vec3(0.2F)}, {0, 0, 0}, {.gravity_scale = 0});
    physics.add_impulse(cube, {1200, 0, 0});
    EXPECT_NEAR(physics.velocity(cube).x, 1200 / (500 * 0.008), 0.01);
    run(1);
    EXPECT_LT(place_of(cube).x, 20);
}

TEST_F(Bodies, GatherTheirDescendantsCollidersAndKeepTheirScale) {
    floor();
    Entity table = scene.add(Body(), {.position = {0, 3, 0}, .scale = {-2, 2, 2}});
    std::vector<Entity> legs;
    for (const double x : {-1.0, 1.0}) {
        legs.push_back(scene.add(Collider{.size = {0.2F, 1, 1}}, {.position = {x, -0.5, 0}}));
        legs.back().set_parent(table);
    }
    run(2);
    EXPECT_TRUE(is_near(place_of(legs[0]), {2, 1, 0}, 0.02));
    const Hit hit = physics.cast_ray({9, 1, 0}, {0, 1, 0}).value();
    EXPECT_EQ(hit.entity, table);
    EXPECT_EQ(hit.collider, legs[0]);
    legs[0].destroy();
    EXPECT_FALSE(physics.cast_ray({9, 1, 0}, {0, 1, 0}));
    table.remove<Body>();
    EXPECT_EQ(physics.cast_ray({-9, 1, 0}, {0, 1, 0}).value().entity, legs[1]);
}

TEST_F(Bodies, StayPutBelowAParentThatFalls) {
    block({1, 1, 1}, {.position = {5, -0.5, 0}});
    const Entity parent = body({}, {0, 0, 0});
    Entity child = body({}, {5, 0.5, 0});
    child.set_parent(parent);
    run(2, [&] { EXPECT_TRUE(is_near(place_of(child), {5, 0.5, 0}, 0.01)); }, 1.0 / 144);
    EXPECT_LT(place_of(parent).y, -10);
}

TEST_F(Bodies, FollowEditsAndKeepTheirMotion) {
    Entity ground = floor();
    Entity cube = body({}, {0, 0.5, 0}, undamped);
    run(2);
    ground.destroy();
    run(1);
    EXPECT_NEAR(physics.velocity(cube).y, -9.81, 0.01);
    cube.set(Collider{.shape = ColliderShape::sphere});
    cube.set_position({7, 0, 0});
    scene.update(step_seconds);
    EXPECT_TRUE(is_near(place_of(cube), {7, -9.97 * step_seconds, 0}, 1e-3));

    physics.reset();
    EXPECT_EQ(physics.velocity(cube), glm::vec3(0));
    scene.settings().physics = {.paused = true};
    run(1);
    scene.settings().physics = {.gravity = {1, 0, 0}};
    run(1);
    EXPECT_TRUE(is_near(physics.velocity(cube), {1, 0, 0}, 1e-4));
}

TEST_F(Bodies, AreAsExactFarFromTheOrigin) {
    const glm::dvec3 far(4e8, 1e7, -3e9);
    block({9, 1, 9}, {.position = far});
    const Entity cube = body({}, far + glm::dvec3(0.123, 2, 0));
    run(2);
    EXPECT_TRUE(is_near(place_of(cube) - far, {0.123, 1, 0}, 0.006));
    body({}, {0, 0, 0}).set_name("stray");
    run(0.1);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("leaves out 'stray'")));
}

TEST_F(Bodies, RideKinematicOnesHoweverThoseAreMoved) {
    std::vector<Entity> lifts;
    std::vector<Entity> loads;
    for (const double z : {0.0, 5.0, 10.0, 15.0}) {
        lifts.push_back(body({.size = {3, 1, 3}}, {0, 0, z}, kinematic));
        loads.push_back(body({}, {0, 1, z}));
    }
    physics.set_velocity(lifts[0], {0, 0.5F, 0});
    const Subscription lifting =
        physics.on_step([&](const PhysicsStep&) { lifts[1].set_position({0, scene.time() / 2, 5}); });
    lifts[2].set_name("lift");
    Entity rig = scene.add();
    lifts[2].set_parent(rig);
    rig.play(Clip({"rise", {{.node = "lift", .times = {0, 10}, .values = {0, 0, 10, 0, 5, 10}}}}));
    run(
        2,
        [&] {
            lifts[3].set_position({0, scene.time() / 2, 15});
            for (std::size_t index = 0; index < lifts.size(); ++index) {
                ASSERT_NEAR(place_of(lifts[index]).y, scene.time() / 2, 1e-5) << index;
                ASSERT_NEAR(place_of(loads[index]).y, (scene.time() / 2) + 1, index < 3 ? 0.006 : 0.025) << index;
            }
        },
        1.0 / 144);
}

TEST_F(Bodies, FloatAtTheDepthOfArchimedes) {
    const Entity raft = body({.size = {3, 1, 3}}, {0, 1, 0}, {.mass = 9 * 300, .linear_damping = 1});
    const Subscription floating = physics.on_step([&](const PhysicsStep&) { physics.add_buoyancy(raft, {}); });
    run(15);
    EXPECT_NEAR(place_of(raft).y, 0.5 - 0.3, 0.01);
}

TEST_F(Bodies, ReportEachContactOnceEvenAcrossSleep) {
    const Entity ground = floor();
    Entity cube = body({}, {1, 2.5, 0}, undamped);
    run(4);
    ASSERT_EQ(contacts.size(), 1);
    EXPECT_EQ(contacts[0].first, ground);
    EXPECT_EQ(contacts[0].second, cube);
    EXPECT_TRUE(is_near(contacts[0].point, {1, 0, 0}, 0.02));
    EXPECT_TRUE(is_near(contacts[0].normal, {0, 1, 0}, 1e-3));
    EXPECT_NEAR(contacts[0].speed, std::sqrt(2 * 9.81 * 2), 0.2);
    cube.destroy();
    run(0.1);
    ASSERT_EQ(contacts.size(), 2);
    EXPECT_FALSE(contacts[1].began);
}

TEST_F(Bodies, EnterAndLeaveTriggersAndPassThroughIgnoredLayers) {
    block({9, 1, 9}, {.position = {0, 4, 0}}).set(Collider{.size = {9, 1, 9}, .layer = 3});
    floor();
    Entity trigger = scene.add(Collider{.size = {3, 3, 3}, .is_trigger = true});
    const Entity cube = body({.ignored_layers = 1 << 3}, {0, 6, 0});
    run(4);
    ASSERT_EQ(contacts.size(), 2);
    EXPECT_TRUE(contacts[0].is_trigger && contacts[0].began && contacts[0].first == trigger &&
                contacts[0].second == cube);
    trigger.set_position({10, 0, 0});
    run(0.1);
    ASSERT_EQ(contacts.size(), 3);
    EXPECT_TRUE(contacts[2].is_trigger && !contacts[2].began);
}

TEST_F(Bodies, LetCallbacksChangeTheSceneButNotUpdateIt) {
    floor();
    const Entity cube = body({}, {0, 1, 0});
    Subscription once;
    once = physics.on_contact([&](Contact contact) {
        contact.second.destroy();
        once = {};
    });
    run(1);
    EXPECT_FALSE(cube);
    once = physics.on_step([&](const PhysicsStep&) { scene.update(1); });
    EXPECT_THAT([&] { run(1); }, refuses("cannot call update"));
    once = {};
    run(1);
    EXPECT_NEAR(scene.time(), 2 + step_seconds, 1e-9);
}

TEST(Pile, EndsTheSameOnAnyNumberOfThreadsAndAtAnyFrameRate) {
    const auto history = [](int threads, double frames_per_second) {
        Yard yard(threads);
        yard.floor();
        std::vector<double> log;
        const Subscription logging = yard.physics.on_contact([&](const Contact& contact) {
            log.insert(log.end(), {static_cast<double>(contact.first.id()), static_cast<double>(contact.second.id()),
                                   contact.point.x, contact.speed, yard.scene.time()});
        });
        std::vector<Entity> pile;
        pile.reserve(300);
        for (int index = 0; index < 300; ++index) {
            const glm::dvec3 cell(glm::ivec3(index % 7, index / 49, index / 7 % 7));
            pile.push_back(yard.body({.shape = static_cast<ColliderShape>(index % 2)},
                                     (cell * 1.2) + glm::dvec3(std::sin(index) / 11, 1, 0)));
        }
        yard.run(1, [] {}, 1 / frames_per_second);
        for (const Entity& entity : pile) {
            log.insert(log.end(), {place_of(entity).x, entity.transform().rotation.x});
        }
        return log;
    };
    const std::vector<double> first = history(1, 60);
    EXPECT_GT(first.size(), 2000);
    EXPECT_TRUE(first == history(4, 47));
}

TEST_F(Bodies, SwingOnAHingeWithAPendulumsPeriod) {
    const double angle = glm::radians(5.0);
    const glm::vec3 arm(2 * std::sin(angle), -2 * std::cos(angle), 0);
    Entity bob = body({.shape = ColliderShape::sphere, .radius = 0.05F}, arm, undamped);
    bob.set(Joint{.type = JointType::hinge, .anchor = -arm, .axis = {0, 0, 1}});
    std::vector<double> crossings;
    double before = arm.x;
    run(7, [&] {
        if (const double x = place_of(bob).x; std::exchange(before, x) > 0 && x <= 0) {
            crossings.push_back(scene.time());
        }
    });
    ASSERT_EQ(crossings.size(), 3);
    EXPECT_NEAR((crossings[2] - crossings[0]) / 2, 2 * std::numbers::pi * std::sqrt(2 / 9.81), 0.02);
}

TEST_F(Bodies, KeepAJointsZeroWhenItsMotorOrTheirShapeChanges) {
    const Entity post = block({0.4F, 2, 0.4F}, {});
    Entity door = body({.size = {1, 2, 0.1F}}, {0.5, 0, 0});
    Joint hinge{
        .type = JointType::hinge, .other = post, .anchor = {-0.5F, 0, 0}, .min = 0, .max = 90, .motor_speed = 60};
    door.set(hinge);
    run(1);
    EXPECT_NEAR(physics.joint_position(door), 60, 2);
    run(1);
    EXPECT_TRUE(is_near(place_of(door), {0, 0, -0.5}, 0.02));
    hinge.motor_speed = -90;
    door.set(hinge);
    door.set(Collider{.size = {1, 1, 0.1F}});
    run(2);
    EXPECT_TRUE(is_near(place_of(door), {0.5, 0, 0}, 0.02));
}

TEST_F(Bodies, SlideToALimitAndHangUntilTheOtherGoes) {
    Entity carriage = body({}, {0, 0, 0});
    carriage.set(Joint{.type = JointType::slider, .axis = {1, 1, 0}, .min = -std::numbers::sqrt2_v<float>});
    Entity load = body({}, {0, 0, 0.8});
    load.set(Joint{.other = carriage});
    run(3);
    EXPECT_NEAR(physics.joint_position(carriage), -std::numbers::sqrt2, 0.02);
    EXPECT_TRUE(is_near(place_of(load), {-1, -1, 0.8}, 0.03));
    carriage.destroy();
    run(1);
    EXPECT_LT(place_of(load).y, -5);
    EXPECT_THAT([&] { return physics.joint_position(load); }, refuses("has no body"));
}

TEST_F(Bodies, RefuseBadValues) {
    Entity cube = body({}, {0, 0, 0});
    EXPECT_THAT([&] { cube.set(Collider{.radius = -1}); }, refuses("radius"));
    EXPECT_THAT([&] { cube.set(Body{.mass = NAN}); }, refuses("mass"));
    EXPECT_THAT([&] { cube.set(Character()); }, refuses("both a body and a character"));
    EXPECT_THAT([&] { cube.set(Joint{.axis = {0, 0, 0}}); }, refuses("axis"));
    Yard other;
    EXPECT_THAT([&] { cube.set(Joint{.other = other.scene.add()}); }, refuses("not an entity of this scene"));
    EXPECT_THAT([&] { physics.add_impulse(cube, {INFINITY, 0, 0}); }, refuses("impulse"));
    EXPECT_THAT([&] { physics.steer(cube, {}); }, refuses("not a character"));
    EXPECT_THAT([&] { return physics.velocity(scene.add()); }, refuses("nor a body"));
    scene.settings().physics.steps_per_second = 0;
    EXPECT_THAT([&] { scene.update(1); }, refuses("physics.steps_per_second"));
    scene.settings().physics = {};
    EXPECT_THAT([&] { scene.update(1e12); }, refuses("more than physics can step"));
    EXPECT_EQ(cube.get<Collider>(), Collider());
    EXPECT_EQ(cube.get<Body>(), Body());
}

} // namespace
} // namespace gloam::test
