#include "api/scene_state.h"
#include "bench/scenes.h"
#include "core/access.h"
#include "demo/demo.h"
#include "render/particles/systems.h"
#include "render/stage.h"
#include "support/download.h"

#include <gmock/gmock.h>

#include <cmath>

namespace gloam::test {
namespace {

using testing::HasSubstr, testing::ThrowsMessage;

struct Speck {
    glm::dvec3 position;
    glm::dvec3 velocity;

    bool operator==(const Speck&) const = default;
};

class ParticleMotionTest : public Stage {
public:
    ParticleMotionTest() { renderer.resize(size); }

    void run(double seconds, double frame_rate = 60, bool draws = false) {
        for (auto frames = std::lround(seconds * frame_rate); frames > 0; --frames) {
            scene.update(1 / frame_rate);
            if (draws) {
                renderer.draw(scene, camera);
            }
        }
    }

    /// Those that are alive, read back from the GPU, oldest first.
    std::vector<Speck> specks() {
        renderer.draw(scene, camera);
        const detail::SceneState& state = *detail::Access::state(scene);
        std::vector<Speck> alive;
        for (const render::ParticleSystem& system : state.particles->all()) {
            const render::ParticleRing& ring = system.ring;
            const auto slots = download<render::Particle>(state.engine->device(), *ring.buffer, ring.mask + 1);
            for (std::uint64_t number = system.swarm->first(); number < ring.end; ++number) {
                if (const render::Particle& own = slots[number & ring.mask]; own.age < std::abs(own.life)) {
                    alive.push_back({ring.origin + glm::dvec3(own.position), own.velocity});
                }
            }
        }
        return alive;
    }

    /// They give no light, which keeps the frames cheap.
    Entity emit(Emitter emitter, const Transform& transform = {}) {
        emitter.look.blend = ParticleBlend::additive;
        return scene.add(emitter, transform);
    }

    void start_again() {
        const Settings same = scene.settings();
        kept.push_back(std::exchange(scene, engine().create_scene()));
        scene.settings() = same;
    }

    std::vector<Scene> kept;
};

constexpr ParticleMotion weightless{.gravity = glm::vec3(0)};

TEST_F(ParticleMotionTest, OrbitsAPointMassWithKeplersPeriod) {
    constexpr double strength = 40;
    constexpr double radius = 2;
    for (const double speed : {std::sqrt(strength / radius), 3.5}) {
        start_again();
        scene.add(Attractor{.strength = strength}, {.position = {100, 0, 0}});
        emit({.bursts = {{1}}, .life = 100, .launch = {.speed = static_cast<float>(speed)}, .motion = weightless},
             {.position = {100 + radius, 0, 0}});
        const double axis = 1 / ((2 / radius) - (speed * speed / strength));
        const double period = 2 * pi * std::sqrt(axis * axis * axis / strength);
        // Looking three times a turn counts the turns.
        double angle = 0;
        Speck speck{};
        for (int look = 1; look <= 15; ++look) {
            run((period * look / 3) - scene.time());
            speck = specks().at(0);
            const double turn = std::atan2(speck.position.y, speck.position.x - 100) - angle;
            angle += turn - (2 * pi * std::floor(turn / (2 * pi)));
        }
        const double measured = (scene.time() - ((angle - (10 * pi)) * radius / speed)) / 5;
        EXPECT_NEAR(measured / period, 1, 0.005);
        EXPECT_NEAR(glm::length(speck.velocity), speed, 0.01 * speed);
    }
}

TEST_F(ParticleMotionTest, FallsThroughWindAsTheClosedFormHasIt) {
    for (const double drag : {1e-3, 0.8, 40.0}) {
        start_again();
        const glm::dvec3 wind(2, 0, -1);
        const glm::dvec3 launch(0, 6, 0);
        scene.settings().wind = {.velocity = wind, .gusts = 0};
        emit({.bursts = {{1}}, .life = 9, .launch = {.speed = 6}, .motion = {.drag = static_cast<float>(drag)}});
        run(2);
        const glm::dvec3 terminal = wind + (glm::dvec3(0, -9.81, 0) / drag);
        const Speck speck = specks().at(0);
        EXPECT_LT(
            glm::distance(speck.position, (terminal * 2.0) - ((launch - terminal) * std::expm1(-2 * drag) / drag)),
            1e-3);
        EXPECT_LT(glm::distance(speck.velocity, terminal + ((launch - terminal) * std::exp(-2 * drag))), 1e-3);
    }
}

TEST_F(ParticleMotionTest, FollowsTheScenesGusts) {
    settings.wind = {.velocity = {5, 0, 0}, .gusts = 0.5F};
    emit({.bursts = {{1}}, .life = 9, .motion = {.gravity = glm::vec3(0), .drag = 500}}, {.position = {3000, 2, 0}});
    run(1.5);
    const Speck speck = specks().at(0);
    EXPECT_LT(glm::distance(glm::vec3(speck.velocity), scene.wind_at(speck.position)), 0.15);
    EXPECT_GT(glm::distance(speck.velocity, {5, 0, 0}), 0.5);
}

TEST_F(ParticleMotionTest, RepeatsExactlyFromASeedAtAnyFrameRate) {
    const auto result = [&](int seed, double frame_rate, bool draws) {
        start_again();
        scene.settings().wind.velocity = {3, 0, 1};
        add_floor(lambertian(glm::vec3(1)));
        scene.add(Attractor{}, {.position = {0, 2, 0}});
        emit({.rate = 700,
              .bursts = {{50, 0.1F}},
              .period = 0.4F,
              .life = 0.9F,
              .life_variation = 0.5F,
              .launch = {.size = glm::vec3(0.5F), .spread = 180, .speed = 2},
              .motion = {.drag = 1, .turbulence = 5, .collision = ParticleCollision::bounce},
              .seed = seed},
             {.position = {0, 1, 0}});
        run(1.5, frame_rate, draws);
        return specks();
    };
    const std::vector<Speck> first = result(7, 60, false);
    EXPECT_GT(first.size(), 400U);
    EXPECT_TRUE(result(7, 10, true) == first);
    EXPECT_TRUE(result(7, 144, false) == first);
    EXPECT_TRUE(result(7, 1 / 1.5, false) == first);
    EXPECT_FALSE(result(8, 60, false) == first);
}

TEST_F(ParticleMotionTest, BirthsFollowTheSchedule) {
    Entity entity =
        emit({.rate = 100, .delay = 0.5F, .duration = 0.25F, .bursts = {{7, 0.25F}}, .period = 1.0F, .life = 1000});
    run(0.25);
    EXPECT_EQ(specks().size(), 0U);
    run(0.25);
    EXPECT_EQ(specks().size(), 7U);
    run(2.5);
    EXPECT_EQ(specks().size(), 3U * 32);
    // Longer than the backlog.
    scene.update(100);
    EXPECT_EQ(specks().size(), 103U * 32);
    stop_effect(entity);
    run(2);
    EXPECT_EQ(specks().size(), 103U * 32);
    entity.remove<Emitter>();
    entity.set(Emitter{.rate = 10, .head_start = 2, .life = 5});
    scene.update(0);
    EXPECT_EQ(specks().size(), 20U);
    scene.update(1e9);
    EXPECT_NEAR(static_cast<double>(specks().size()), 50, 1);
}

TEST_F(ParticleMotionTest, ShapesAreFilledEvenly) {
    for (const EmitterShape shape : {EmitterShape::sphere, EmitterShape::box, EmitterShape::disc}) {
        start_again();
        emit({.bursts = {{4000}}, .launch = {.shape = shape, .size = {2, 4, 6}, .hollow = 0.5F}, .motion = weightless},
             {.scale = glm::vec3(2)});
        run(0.1);
        double inner = 0;
        glm::dvec3 mean(0);
        for (const Speck& speck : specks()) {
            const glm::dvec3 unit = glm::abs(speck.position / glm::dvec3(2, 4, 6));
            const double radius = shape == EmitterShape::box ? std::max({unit.x, unit.y, unit.z}) : glm::length(unit);
            ASSERT_NEAR(radius, 0.75, 0.2501);
            inner += radius < 0.75 ? 1.0 / 4000 : 0;
            mean += speck.position / 4000.0;
        }
        const double power = shape == EmitterShape::disc ? 2 : 3;
        EXPECT_NEAR(inner, (std::pow(0.75, power) - std::pow(0.5, power)) / (1 - std::pow(0.5, power)), 0.025);
        EXPECT_LT(glm::length(mean), 0.15);
    }
}

TEST_F(ParticleMotionTest, CurlNoiseStirsWithoutGathering) {
    emit({.bursts = {{20'000}},
          .life = 9,
          .launch = {.shape = EmitterShape::box, .size = glm::vec3(8)},
          .motion = {.gravity = glm::vec3(0), .drag = 200, .turbulence = 100}});
    run(1);
    std::vector<double> cells(512);
    double speed = 0;
    for (const Speck& speck : specks()) {
        speed += glm::length(speck.velocity) / 20'000;
        if (const glm::ivec3 cell = glm::floor((speck.position + 2.0) * 2.0); cell == glm::clamp(cell, 0, 7)) {
            ++cells[static_cast<unsigned>((((cell.x * 8) + cell.y) * 8) + cell.z)];
        }
    }
    EXPECT_NEAR(speed, 0.5, 0.2);
    // Counts of evenly spread points vary by their mean.
    constexpr double mean = 20'000.0 / 4096;
    double variance = 0;
    for (const double count : cells) {
        variance += (count - mean) * (count - mean) / 512;
    }
    EXPECT_NEAR(variance / mean, 1, 0.25);
}

TEST_F(ParticleMotionTest, AMovingEmitterLeavesAnEvenTrailOrTakesItAlong) {
    for (const bool follows : {false, true}) {
        start_again();
        Entity entity = emit({.rate = 120, .life = 9, .motion = {.gravity = glm::vec3(0), .follows = follows}});
        scene.update(0);
        for (const double x : {100, 200}) {
            entity.set_position({x, 0, 0});
            scene.update(0.5);
        }
        const std::vector<Speck> trail = specks();
        ASSERT_EQ(trail.size(), 120U);
        for (double index = 0.5; const Speck& speck : trail) {
            EXPECT_NEAR(speck.position.x, follows ? 200 : 200 * index++ / 120, 1e-3);
        }
    }
}

TEST_F(ParticleMotionTest, BouncesAndComesToRest) {
    camera = {.eye = {0, 2, 4}, .target = {0, 0.5, 0}};
    add_floor(lambertian(glm::vec3(1)));
    emit({.bursts = {{1}}, .life = 9, .motion = {.collision = ParticleCollision::bounce, .bounce = 0.6F}},
         {.position = {0, 1, 0}});
    run(0.6);
    const Speck rising = specks().at(0);
    EXPECT_NEAR(rising.position.y + (rising.velocity.y * rising.velocity.y / (2 * 9.81)), 0.36, 0.01);
    run(4);
    EXPECT_LT(glm::length(specks().at(0).position), 0.01);
}

TEST_F(ParticleMotionTest, SinksThroughWaterAndRestsOnTheTerrainBelow) {
    camera = {.eye = {0, 2, 4}, .target = {0, 0.5, 0}};
    scene.add(Terrain{.height_field = HeightField({.size = {9, 9}, .heights = std::vector<float>(81)})},
              {.position = {-4, 0, -4}});
    scene.add(Water{.wave_height = 0}, {.position = {0, 0.5, 0}});
    emit({.bursts = {{1}}, .life = 9, .motion = {.collision = ParticleCollision::bounce}}, {.position = {0, 1, 0}});
    run(4);
    EXPECT_LT(glm::length(specks().at(0).position), 0.01);
}

TEST_F(ParticleMotionTest, SlidesAsFarAsFrictionLets) {
    add_floor(lambertian(glm::vec3(1)));
    emit({.bursts = {{1}},
          .life = 9,
          .launch = {.direction = {1, 0, 0}, .speed = 3},
          .motion = {.collision = ParticleCollision::bounce, .friction = 0.3F}},
         {.position = {-1, 0.001, 0}});
    run(2);
    EXPECT_NEAR(specks().at(0).position.x + 1, 3 * 3 / (2 * 0.3 * 9.81), 0.06);
}

TEST_F(ParticleMotionTest, FastOnesStopAtAThinWallAndPassBehindIt) {
    camera = {.eye = {-3, 0, 4}, .target = {0, 0, 0}};
    add(shapes::box({0.01F, 2, 2}), lambertian(glm::vec3(1)));
    for (const double z : {0.0, -2.5}) {
        emit({.bursts = {{1}},
              .launch = {.direction = {1, 0, 0}, .speed = 120},
              .motion = {.gravity = glm::vec3(0), .collision = ParticleCollision::vanish}},
             {.position = {-3, 0, z}});
    }
    run(0.1);
    const std::vector<Speck> left = specks();
    ASSERT_EQ(left.size(), 1U);
    EXPECT_LT(glm::distance(left[0].position, {9, 0, -2.5}), 1e-3);
}

TEST_F(ParticleMotionTest, VoxelsStopThemOutOfSight) {
    settings.gi.mode = GiMode::traced;
    settings.gi.voxel_size = 0.5F;
    camera = {.eye = {0, 1, 0}, .target = {0, 5, 4}};
    add_floor(lambertian(glm::vec3(0.5F)), 8);
    emit({.bursts = {{100}},
          .life = 9,
          .launch = {.spread = 90, .speed = 1},
          .motion = {.collision = ParticleCollision::bounce}},
         {.position = {0, 1, -1}});
    run(3);
    const std::vector<Speck> all = specks();
    ASSERT_EQ(all.size(), 100U);
    for (const Speck& speck : all) {
        EXPECT_NEAR(speck.position.y, 0.07, 0.07);
    }
}

TEST_F(ParticleMotionTest, AnAttractorAbsorbsOnlyWithinItsRange) {
    scene.add(Attractor{.radius = 0.3F, .range = 2.0F, .absorbs = true});
    for (const double x : {1, 3}) {
        emit({.bursts = {{1}}, .life = 9, .motion = weightless}, {.position = {x, 0, 0}});
    }
    run(1);
    EXPECT_THAT(specks(), testing::ElementsAre(Speck{{3, 0, 0}, {0, 0, 0}}));
}

TEST_F(ParticleMotionTest, EffectsRemoveThemselves) {
    for (const auto make : {effects::fire, effects::smoke, effects::explosion, effects::sparks, effects::tracer,
                            effects::muzzle_flash, effects::dust, effects::sandstorm}) {
        const Entity effect = play_effect(scene, make());
        run(0.5);
        EXPECT_TRUE(effect);
        if (make == effects::fire || make == effects::smoke || make == effects::sandstorm) {
            run(10);
            EXPECT_TRUE(effect);
            stop_effect(effect);
        }
        run(7.1);
        EXPECT_FALSE(effect);
        EXPECT_TRUE(scene.entities().empty());
        stop_effect(effect);
    }
}

TEST_F(ParticleMotionTest, AFlashLightsAndDiesAway) {
    const Entity entity =
        emit({.bursts = {{0, 0.5F}}, .light = {.candela = 800, .flash = 1.0F}}, {.scale = glm::vec3(2)});
    run(0.25);
    EXPECT_FALSE(entity.get<PointLight>());
    run(0.75);
    EXPECT_NEAR(entity.get<PointLight>().value().candela, 800 * 4 / 8.0, 0.1);
    run(0.6);
    EXPECT_FALSE(entity.get<PointLight>());
}

TEST_F(ParticleMotionTest, TheBenchmarksKeepTheirCountAndTheDemoStartsFull) {
    for (const auto make : {bench::particles, bench::smoke}) {
        EXPECT_THROW(make(engine(), 0), Error);
        start_again();
        scene = make(engine(), 500).scene;
        scene.settings() = settings;
        run(0.5);
        EXPECT_NEAR(static_cast<double>(specks().size()), 500, 3);
    }
    scene = demo::create(engine(), "particles");
    const detail::SceneState& state = *detail::Access::state(scene);
    EXPECT_GT(state.swarms->find(detail::EntityId{scene.find("fireball").id()})->count(), 0U);
}

TEST_F(ParticleMotionTest, BadValuesAreRefused) {
    const auto expect_refusal = [&](const Emitter& emitter, const char* cause) {
        EXPECT_THAT([&] { play_effect(scene, {{{}, {.emitter = emitter}}}); },
                    ThrowsMessage<Error>(testing::AllOf(HasSubstr("parts[1]"), HasSubstr(cause))));
        EXPECT_TRUE(scene.entities().empty());
    };
    expect_refusal({.life = 0}, "life");
    expect_refusal({.look = {.keys = {{}, {.size = NAN}}}}, "look.keys[1].size");
    expect_refusal({.launch = {.direction = glm::vec3(0)}}, "launch.direction");
    expect_refusal({.bursts = {{1, 2}}, .period = 1.0F}, "bursts[0].time");
    expect_refusal({.rate = 1e7F, .life = 2}, "16777216");
}

} // namespace
} // namespace gloam::test
