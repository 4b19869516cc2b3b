#pragma once

// The benchmark scenes. Other engines are measured on the same ones, so no number in them may change.

#include "bench/benchmark.h"

#include <gloam/actions.h>
#include <gloam/engine.h>

namespace gloam::bench {

/// 1,024 spheres on a floor under `count` point lights, with no shadows.
Benchmark lights(const Engine& engine, int count);
/// `count` tori of 2,048 triangles under a sun with four cascades.
Benchmark instances(const Engine& engine, int count);
/// The same with four levels of detail.
Benchmark instances_lod(const Engine& engine, int count);
/// Those again, while each frame moves 1,000 of them and replaces 100.
Benchmark churn(const Engine& engine, int count);
/// `count` mannequins that each walk their own way through a blend space, under a sun with four cascades.
Benchmark characters(const Engine& engine, int count);
/// A view that is nearly all sky, with `percent` of cloud cover, while the day runs.
Benchmark sky(const Engine& engine, int percent);
/// A flag of `side` by `side` masses in a gusty wind, among three colliders.
Benchmark cloth(const Engine& engine, int side);
/// `count` additive sparks that fill the view, under gravity, drag, wind, curl noise and an attractor, and bounce.
Benchmark particles(const Engine& engine, int count);
/// `count` lit and sorted puffs of smoke, each several metres wide, around the camera.
Benchmark smoke(const Engine& engine, int count);
/// A run through grass and a climb above it, on a terrain of `samples` a side, with GI and clouds.
Benchmark terrain(const Engine& engine, int samples);
/// A flight along the track of `demo:forest`, and up over its canopy.
Benchmark forest(const Engine& engine);
/// From the grass of `demo:island` across its beach, and up over its lagoon.
Benchmark island(const Engine& engine);
/// A level as it is played, for the length of the recording or else for five seconds.
Benchmark level(const Engine& engine, const std::filesystem::path& file, const std::optional<Recording>& input);
/// A flight through `model`, which is Khronos's Sponza, under a moving sun.
Benchmark sponza(const Engine& engine, const Model& model);
/// The same with 4,096 moving point lights.
Benchmark sponza_lights(const Engine& engine, const Model& model);
/// The same with 64 moving point lights that cast soft shadows.
Benchmark sponza_lamps(const Engine& engine, const Model& model);
/// The 4,096 lights, 16 of them with shadows, and GI, fog, an atmosphere with clouds, TAA and bloom.
Benchmark sponza_full(const Engine& engine, const Model& model);

} // namespace gloam::bench
