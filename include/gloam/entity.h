#pragma once

#include <gloam/animation.h>
#include <gloam/camera.h>
#include <gloam/cloth.h>
#include <gloam/extension.h>
#include <gloam/fog.h>
#include <gloam/geometry.h>
#include <gloam/lights.h>
#include <gloam/mesh.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gloam {

namespace detail {
struct Figure;
struct SceneState;

template <class T, class... Types>
concept OneOf = (std::same_as<T, Types> || ...);
} // namespace detail

struct Agent;
struct AnimationGraph;
struct Skin;
struct Collider;
struct Body;
struct Joint;
struct Character;
struct Terrain;
struct Grass;
struct Scatter;
struct Water;
struct Emitter;
struct Attractor;
struct Decal;

/// The components of <gloam/bodies.h> and <gloam/character.h>.
template <class T>
concept PhysicsComponent = detail::OneOf<T, Collider, Body, Joint, Character>;

/// What an entity can hold, one of each at most.
template <class T>
concept Component =
    PhysicsComponent<T> || ClothComponent<T> ||
    detail::OneOf<T, MeshInstance, Sun, PointLight, SpotLight, ReflectionProbe, FogVolume, Lens, Extension, Skin,
                  AnimationGraph, Agent, Terrain, Grass, Scatter, Water, Emitter, Attractor, Decal>;

/// Refers to a thing in a scene. Once the thing or the scene is gone it is false, and using it throws `Error`.
class Entity {
public:
    /// No entity.
    Entity() = default;

    explicit operator bool() const;
    bool operator==(const Entity& other) const;
    /// A key that no other entity of its scene has had or will have. It is not saved.
    [[nodiscard]] std::uint64_t id() const { return id_; }

    /// It may be empty, and others may share it.
    [[nodiscard]] std::string name() const;
    void set_name(std::string name);
    /// Its file's own data about it, as JSON; empty if there is none.
    [[nodiscard]] std::string extras() const;

    /// Relative to the parent.
    [[nodiscard]] Transform transform() const;
    /// These throw `Error` for NaN, infinity or a rotation of zero.
    void set_transform(const Transform& transform);
    void set_position(const glm::dvec3& position);
    void set_rotation(const glm::quat& rotation);
    void set_scale(const glm::vec3& scale);
    /// From its own space to the world's.
    [[nodiscard]] glm::dmat4 world_matrix() const;
    /// Of its origin, in metres.
    [[nodiscard]] glm::dvec3 world_position() const { return world_matrix()[3]; }

    /// No entity for a root.
    [[nodiscard]] Entity parent() const;
    /// Keeps the relative transform. No entity makes this one a root; a cycle throws `Error`.
    void set_parent(const Entity& parent);
    /// In the order in which they were put below it.
    [[nodiscard]] std::vector<Entity> children() const;

    /// A copy of the component: change it, then `set` it.
    template <Component T>
    [[nodiscard]] std::optional<T> get() const;
    /// Adds or replaces the component. Throws `Error`, and changes nothing, for a value out of range.
    template <Component T>
    void set(const T& component);
    /// Does nothing if it has none.
    template <Component T>
    void remove();

    /// The clips that it can play by name. A model's root starts with the model's.
    [[nodiscard]] std::vector<Clip> clips() const;
    /// Replaces any clip of the same name.
    void add_clip(const Clip& clip);
    /// Animates it and its descendants, in place of any clip before. Tracks bind by name. Throws `Error` for a
    /// clip from another model if none of them does.
    void play(const Clip& clip, const Playback& playback = {});
    /// Throws `Error`, listing its clips, if it has none of that name.
    void play(std::string_view clip, const Playback& playback = {});
    /// Leaves the pose as it is.
    void stop();

    /// Removes it and all its descendants from the scene.
    void destroy();

private:
    friend detail::Access;
    friend detail::Figure;
    Entity(std::weak_ptr<detail::SceneState> scene, std::uint64_t id);
    std::weak_ptr<detail::SceneState> scene_;
    std::uint64_t id_ = 0;
};

/// The component that makes an entity's mesh follow joints, in place of the entity's own transform.
struct Skin {
    std::vector<Entity> joints{};
    /// For each joint, from the mesh's space to the joint's own.
    std::vector<glm::mat4> inverse_bind_matrices{};
};

} // namespace gloam

template <>
struct std::hash<gloam::Entity> {
    std::size_t operator()(const gloam::Entity& entity) const noexcept {
        return std::hash<std::uint64_t>{}(entity.id());
    }
};
