#pragma once

// Several emitters that play together, and some that are ready made.

#include <gloam/particles.h>
#include <gloam/scene.h>

#include <string>
#include <vector>

namespace gloam {

/// One emitter of an `Effect`.
struct EffectPart {
    std::string name{};
    Emitter emitter{};
    glm::vec3 position{0}; ///< In metres, in the effect's space.

    void reflect(Fields& fields);
};

/// What `play_effect` plays.
struct Effect {
    std::vector<EffectPart> parts{};
    float brightness = 1; ///< Multiplies its parts' emission and light.

    void reflect(Fields& fields);
};

/// Adds an entity with a child for each part. It removes itself when they are all done. Throws `Error`, and adds
/// nothing, for a value out of range.
Entity play_effect(Scene& scene, const Effect& effect, const Transform& transform = {});
/// Ends the emission of an entity and its descendants; their particles live on. Does nothing if it is gone.
void stop_effect(const Entity& effect);

/// Each starts at the origin. Those that are aimed point along -Z, as cameras do, and the rest rise along +Y.
namespace effects {

/// A camp fire a metre tall, with its embers, smoke and light. It burns until it is stopped.
Effect fire();
/// A grey column, until it is stopped.
Effect smoke();
/// A fireball 4 m wide, with its flash, sparks, debris, dust and smoke.
Effect explosion();
/// One spray, as from a blow on steel, aimed.
Effect sparks();
/// One glowing bullet at 120 m/s, aimed. It ends at what it hits.
Effect tracer();
/// One shot's flame, light and smoke, aimed.
Effect muzzle_flash();
/// One puff, as from a landing.
Effect dust();
/// Blowing sand over 60 m of ground, until it is stopped. It goes with the scene's wind.
Effect sandstorm();

} // namespace effects
} // namespace gloam
