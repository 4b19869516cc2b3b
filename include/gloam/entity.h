#pragma once

#include <gloam/camera.h>
#include <gloam/geometry.h>
#include <gloam/lights.h>
#include <gloam/mesh.h>

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace gloam {

namespace detail {
struct SceneState;
} // namespace detail

/// What an entity can hold, one of each at most.
template <class T>
concept Component = std::same_as<T, MeshInstance> || std::same_as<T, Sun> || std::same_as<T, PointLight> ||
                    std::same_as<T, SpotLight> || std::same_as<T, Lens>;

/// Refers to a thing in a scene. Once the thing or the scene is gone it is false, and using it throws `Error`.
class Entity {
public:
    /// No entity.
    Entity() = default;

    explicit operator bool() const;
    bool operator==(const Entity& other) const;

    [[nodiscard]] std::string name() const;
    void set_name(std::string name);

    /// Relative to the parent.
    [[nodiscard]] Transform transform() const;
    void set_transform(const Transform& transform);
    void set_position(const glm::dvec3& position);
    [[nodiscard]] glm::dmat4 world_matrix() const;

    /// No entity for a root.
    [[nodiscard]] Entity parent() const;
    /// Keeps the relative transform. No entity makes this one a root; a cycle throws `Error`.
    void set_parent(const Entity& parent);
    [[nodiscard]] std::vector<Entity> children() const;

    /// A copy of the component: change it, then `set` it.
    template <Component T>
    [[nodiscard]] std::optional<T> get() const;
    /// Adds or replaces the component. Throws `Error`, and changes nothing, for a value out of range.
    template <Component T>
    void set(const T& component);
    template <Component T>
    void remove();

    /// Removes it and all its descendants from the scene.
    void destroy();

private:
    friend detail::Access;
    Entity(std::weak_ptr<detail::SceneState> scene, std::uint64_t id);
    std::weak_ptr<detail::SceneState> scene_;
    std::uint64_t id_ = 0;
};

} // namespace gloam
