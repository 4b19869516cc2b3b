#pragma once

#include "animation/clip_player.h"
#include "animation/graph_players.h"
#include "api/engine_state.h"
#include "api/scatterer.h"
#include "scene/cloth/drapery.h"
#include "scene/sky_clock.h"
#include "scene/terrain/tracks.h"
#include "scene/water/rings.h"
#include "scene/world.h"

#include <memory>
#include <optional>

namespace gloam::navigation {
class Crowd;
} // namespace gloam::navigation

namespace gloam::physics {
class Simulation;
} // namespace gloam::physics

namespace gloam::render {
class GpuScene;
class ParticleSystems;
} // namespace gloam::render

namespace gloam::detail {

class Swarms;

struct SceneState {
    std::shared_ptr<EngineState> engine;
    World world{};
    animation::ClipPlayer animator{world};
    animation::GraphPlayers graphs{world, animator};
    Wind wind{};
    SkyClock sky_clock{};
    Rings rings{};
    Drapery drapery{};
    Scatterer scatterer{};
    Tracks tracks{};
    Settings settings{};
    Fields setting_fields{settings}; ///< Listing them costs more than checking them.
    double time = 0;
    double time_carry = 0; ///< What `time` has no digits for.
    /// A `Game` advances all graphs, and destroys what is spent, in the steps of physics.
    bool is_stepped = false;
    /// A file's first camera need not be on its first node.
    std::optional<EntityId> first_camera{};
    /// The character through whose eyes a player looks. Cameras do not see it.
    std::weak_ptr<const EntityId> first_person{};
    std::shared_ptr<render::GpuScene> gpu{};        ///< Made for the first draw.
    std::shared_ptr<physics::Simulation> physics{}; ///< Made on first use.
    std::shared_ptr<navigation::Crowd> crowd{};     ///< Likewise.
    // Made for the first emitter.
    std::shared_ptr<Swarms> swarms{};
    std::shared_ptr<render::ParticleSystems> particles{};
};

/// Its characters as they stand now; none unless it has grass.
std::vector<Tracks::Walker> walkers_in(SceneState& scene);

} // namespace gloam::detail
