#pragma once

// What the manual's C++ snippets take for granted. They are compiled, and never linked.

#include <gloam/gloam.h>

#include <atomic>
#include <future>

extern gloam::Engine engine;
extern gloam::Scene scene;
extern gloam::Window window;
extern gloam::FlyCamera camera;
extern gloam::Physics physics;
extern gloam::Player player;
extern gloam::Animator animator;
extern gloam::AnimationGraph graph;

extern gloam::Entity car, door, finish, fox, guard, hero, lift, rifle, rocket, sun_entity;
extern gloam::Sun sun;
extern gloam::Scatter scatter;
extern gloam::HeightField field, hills;
extern gloam::Brush brush;
extern gloam::Material gravel, rock, turf;
extern gloam::Mesh box;
extern gloam::MeshData card, full, simpler;
extern glm::dvec3 muzzle, position;
extern std::atomic<int> percent;
extern bool won;

void shoot(const glm::dvec3& direction);
