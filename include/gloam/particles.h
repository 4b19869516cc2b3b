#pragma once

// Particles that are emitted, simulated and drawn on the GPU as the scene's clock advances. Lengths are in metres,
// times in seconds and angles in degrees. `gloam components` gives each field's meaning, unit and range.

#include <gloam/reflect.h>
#include <gloam/texture.h>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace gloam {

/// The most that one emitter may have alive.
inline constexpr int max_particles = 1 << 24;

/// Where particles are born.
enum class EmitterShape { sphere, box, disc };
/// What they do at a surface.
enum class ParticleCollision { none, bounce, vanish };
/// Sorted ones are lit and cover what is behind them. Additive ones only glow, and cost far less.
enum class ParticleBlend { sorted, additive };
std::span<const std::string_view> choice_names(EmitterShape);
std::span<const std::string_view> choice_names(ParticleCollision);
std::span<const std::string_view> choice_names(ParticleBlend);

/// Particles that are born at once.
struct Burst {
    int count = 1;
    float time = 0;

    void reflect(Fields& fields);
    bool operator==(const Burst&) const = default;
};

/// Where particles are born and how they set off, in the entity's space.
struct ParticleLaunch {
    EmitterShape shape = EmitterShape::sphere;
    glm::vec3 size{0};
    float hollow = 0;
    glm::vec3 direction{0, 1, 0};
    float spread = 0;
    float speed = 0;
    float outward = 0;
    float swirl = 0;
    float speed_variation = 0;
    float inheritance = 0;

    void reflect(Fields& fields);
    bool operator==(const ParticleLaunch&) const = default;
};

/// What moves them afterwards, in the world's axes.
struct ParticleMotion {
    glm::vec3 gravity{0, -9.81F, 0};
    float drag = 0;
    float wind = 1;
    float turbulence = 0;
    float eddy_size = 1;
    float attraction = 1;
    ParticleCollision collision = ParticleCollision::none;
    float bounce = 0.4F;
    float friction = 0.3F;
    bool follows = false;

    void reflect(Fields& fields);
    bool operator==(const ParticleMotion&) const = default;
};

/// A particle at one moment of its life. Between keys it changes evenly.
struct ParticleKey {
    float at = 0;
    float size = 0.1F;
    float opacity = 1;
    glm::vec3 color{1};
    glm::vec3 emission{0};

    void reflect(Fields& fields);
    bool operator==(const ParticleKey&) const = default;
};

/// A particle's picture: one, or a grid of frames that is read row by row.
struct FlipBook {
    /// sRGB and opacity, which multiply the keys' values. With none, a particle is a soft disc.
    Texture texture{};
    /// Normals as glTF has them, in the same grid. With none, a particle is shaded as a ball.
    Texture normals{};
    int columns = 1;
    int rows = 1;
    std::optional<float> rate{};

    void reflect(Fields& fields);
    bool operator==(const FlipBook&) const = default;
};

/// How they are drawn.
struct ParticleLook {
    ParticleBlend blend = ParticleBlend::sorted;
    /// In any order. With none, a default key holds.
    std::vector<ParticleKey> keys{};
    FlipBook flip_book{};
    float size_variation = 0;
    float brightness_variation = 0;
    float tilt = 0;
    float spin = 0;
    float stretch = 0;
    float softness = 0.5F;
    float relief = 0.5F;
    float anisotropy = 0;
    float self_shadow = 0;

    void reflect(Fields& fields);
    bool operator==(const ParticleLook&) const = default;
};

/// The light of a fire or a flash. While `candela` is above 0, the emitter owns its entity's `PointLight`.
struct EmitterLight {
    float candela = 0;
    glm::vec3 color{1};
    float range = 20;
    float flicker = 0;
    std::optional<float> flash{};
    bool casts_shadows = true;

    void reflect(Fields& fields);
    bool operator==(const EmitterLight&) const = default;
};

/// The component that emits particles. Its clock starts when it is added, and its particles go when it is removed.
/// Its entity's scale multiplies all lengths, speeds and accelerations.
struct Emitter {
    float rate = 0;
    float delay = 0;
    std::optional<float> duration{};
    std::vector<Burst> bursts{};
    std::optional<float> period{};
    float head_start = 0;
    float life = 1;
    float life_variation = 0;
    ParticleLaunch launch{};
    ParticleMotion motion{};
    ParticleLook look{};
    EmitterLight light{};
    std::optional<int> seed{};
    bool is_emitting = true;
    bool removes_entity = false;

    void reflect(Fields& fields);
    bool operator==(const Emitter&) const = default;
};

/// The component that pulls particles, as a point mass.
struct Attractor {
    float strength = 10;
    float radius = 0.1F;
    std::optional<float> range{};
    bool absorbs = false;

    void reflect(Fields& fields);
};

} // namespace gloam
