#pragma once

// All that passes between the engine and the module that holds Jolt.

#include "scene/world.h"

#include <gloam/physics.h>

#include <glm/mat3x3.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace gloam::physics {

using detail::EntityId;
using Triangle = std::array<glm::dvec3, 3>;

enum class BodyHandle : std::uint32_t {};
enum class JointHandle : std::uint32_t {};

/// A place with no scale.
struct Pose {
    glm::dvec3 position{0};
    glm::quat rotation{1, 0, 0, 0};

    bool operator==(const Pose&) const = default;
};

struct Velocity {
    glm::vec3 linear{0};
    glm::vec3 angular{0}; ///< In radians a second.

    bool operator==(const Velocity&) const = default;
};

/// One collider of a body, with its mesh filled in.
struct Part {
    EntityId entity{};
    Collider collider{};
    Pose pose{};          ///< Of the collider's centre, within the body.
    glm::mat3 stretch{1}; ///< Applied before the pose. It may mirror and shear.
};

struct BodyDescription {
    EntityId entity{};
    Body body{.type = BodyType::stationary};
    std::vector<Part> parts{}; ///< A trigger or a height field is alone.
    Pose pose{};
    std::optional<EntityId> wearer{}; ///< The character that a kinematic body is below. What ignores one ignores both.
};

struct JointDescription {
    Joint joint{};
    BodyHandle body{};
    std::optional<BodyHandle> other{};
    /// The same place at rest, with X along the axis: within the body, and within the other or the world.
    Pose frame{};
    Pose other_frame{};
};

/// A public result with its entities left unset, and their IDs beside it.
template <class Result>
struct Found {
    Result result{};
    std::optional<EntityId> first{};
    std::optional<EntityId> second{};
};

/// A `QueryFilter`, with its entity as an ID.
struct Filter {
    QueryFilter sees{};
    std::optional<EntityId> ignore{};
};

struct Movement {
    EntityId entity{};
    Pose pose{};
};

struct StepResult {
    std::vector<Movement> movements{}; ///< Of dynamic bodies and characters.
    bool overflowed = false;           ///< There were more contacts than it has room for.
};

/// Bodies, characters and joints, with no knowledge of the scene. A body's joints must go before it goes or is
/// replaced. What adds something throws `Error` if it is beyond a limit.
class Backend {
public:
    Backend() = default;
    virtual ~Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;

    /// These take over the handle and the motion of `old`, which is untouched if they throw. A body with no extent
    /// is not made, and then `old` is just removed.
    virtual std::optional<BodyHandle> add_body(const BodyDescription& description, std::optional<BodyHandle> old) = 0;
    virtual BodyHandle add_character(const Part& capsule, const Character& character, const Pose& pose,
                                     std::optional<BodyHandle> old) = 0;
    virtual void remove(BodyHandle body) = 0;

    /// At once, touching nothing on the way.
    virtual void place(BodyHandle body, const Pose& pose) = 0;
    /// Gives a kinematic body the velocity that takes it there.
    virtual void aim(BodyHandle body, const Pose& pose, float seconds) = 0;
    [[nodiscard]] virtual Bounds bounds(BodyHandle body) const = 0;
    [[nodiscard]] virtual Velocity velocity(BodyHandle body) const = 0;
    virtual void set_velocity(BodyHandle body, const Velocity& velocity) = 0;
    virtual void add_impulse(BodyHandle body, const glm::vec3& impulse, const std::optional<glm::dvec3>& point) = 0;
    virtual bool add_buoyancy(BodyHandle body, const Fluid& fluid, float seconds) = 0;

    virtual void steer(BodyHandle character, const CharacterIntent& intent) = 0;
    /// `first` is its ground.
    [[nodiscard]] virtual Found<CharacterState> character(BodyHandle character) const = 0;

    virtual JointHandle add_joint(const JointDescription& description) = 0;
    virtual void remove(JointHandle joint) = 0;
    [[nodiscard]] virtual float joint_position(JointHandle joint) const = 0;

    virtual void set_gravity(const glm::vec3& gravity) = 0;
    virtual StepResult step(float seconds) = 0;
    /// Once after each step, when the triggers have been moved.
    virtual std::vector<Found<Contact>> take_contacts() = 0;

    /// `first` is the body and `second` its collider. With no shape it casts a ray.
    virtual std::optional<Found<Hit>> cast(const Part* shape, const Pose& from, const glm::dvec3& to,
                                           const Filter& filter) = 0;
    virtual std::vector<EntityId> overlaps(const Part& shape, const Pose& place, const Filter& filter) = 0;
    virtual std::vector<Triangle> triangles(const Bounds& box, const Filter& filter) = 0;
    /// Of a convex part, within its body.
    virtual std::vector<Triangle> hull(const Part& part) = 0;
};

struct BackendSettings {
    glm::dvec3 origin{0}; ///< It works in floats, relative to this.
    int threads = 1;
};

/// The module's one symbol, `gloam_create_backend`. The caller owns the result.
using CreateBackend = Backend*(const BackendSettings& settings);

/// Loads the module on first use. Throws `SystemError` if the processor cannot run it, or it is missing.
CreateBackend& load_backend();

} // namespace gloam::physics
