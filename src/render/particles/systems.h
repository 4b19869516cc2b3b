#pragma once

#include "gpu/buffer.h"
#include "render/common/lighting.h"
#include "render/particles/params.h"
#include "render/scene/assets.h"
#include "scene/particles/swarms.h"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace gloam::render {

/// An emitter's particles on the GPU, as some step has left them.
struct ParticleRing {
    std::shared_ptr<gpu::Buffer> buffer{};
    uint mask = 0;
    std::uint64_t end = 0; ///< Of the numbers that have been born.
    glm::dvec3 origin{0};
    glm::dmat3 axes{1}; ///< The emitter's.

    /// To another origin, when the emitter has this pose.
    [[nodiscard]] Carry carry(const glm::dvec3& to, const detail::EmitterPose& pose, bool follows) const;
};

/// An emitter that has particles.
struct ParticleSystem {
    std::shared_ptr<detail::Swarm> swarm;
    detail::EmitterPose pose{};
    ParticleRing ring{};  ///< As of the last frame that was submitted.
    ParticleRing moved{}; ///< As this frame leaves it.
    std::shared_ptr<TextureAsset> colors{};
    std::shared_ptr<TextureAsset> normals{};
};

/// Workgroups for the particles of several emitters, each of which starts a new one.
struct ParticleGroups {
    std::vector<uint> firsts;
    uint count = 0;

    void add(std::uint64_t particles);
    /// The threads of a dispatch, whose last row is whole.
    [[nodiscard]] std::size_t threads() const;
};

bool is_lit(const ParticleLook& look);

/// One scene's particles. They are simulated by whichever viewport draws them first.
class ParticleSystems {
public:
    explicit ParticleSystems(Assets& assets) : assets_(&assets) {}

    /// Finds the emitters that have particles. Returns itself, or null if the frame has nothing to do for them.
    /// Their textures reach the GPU when the store next settles.
    ParticleSystems* update(detail::World& world, const detail::Swarms& swarms, const ParticleSettings& settings,
                            double time);
    /// Takes the steps since the last frame, colliding with this one's depth and voxels.
    void simulate(const FrameContext& frame, const Lighting& lighting);

    /// Oldest first.
    [[nodiscard]] const std::vector<ParticleSystem>& all() const { return systems_; }
    [[nodiscard]] double seconds_ahead() const { return seconds_ahead_; }
    [[nodiscard]] bool needs_light() const { return needs_light_; }

private:
    void keep_textures(ParticleSystem& system, double time);

    Assets* assets_;
    std::vector<ParticleSystem> systems_;
    /// With when each was last drawn. An effect that is played again and again must not upload them each time.
    std::map<std::shared_ptr<TextureAsset>, double> recent_textures_;
    std::optional<double> last_lit_;
    bool needs_light_ = false;
    double seconds_ahead_ = 0;
};

} // namespace gloam::render
