#pragma once

#include <gloam/entity.h>
#include <gloam/error.h>
#include <gloam/model.h>
#include <gloam/settings.h>

#include <memory>
#include <string_view>
#include <vector>

namespace gloam {

/// Entities, a clock and the settings to draw them with. Made by an `Engine`; copies refer to the same one.
class Scene {
public:
    /// Adds an entity with no components.
    Entity add(const Transform& transform = {});

    /// Adds an entity with one component.
    template <Component T>
    Entity add(const T& component, const Transform& transform = {}) {
        Entity entity = add(transform);
        try {
            entity.set(component);
        } catch (const Error&) {
            entity.destroy();
            throw;
        }
        return entity;
    }

    /// Adds a model's nodes below a new entity, and returns that.
    Entity add(const Model& model, const Transform& transform = {});

    /// The oldest entity of that name, or no entity.
    [[nodiscard]] Entity find(std::string_view name) const;
    /// Oldest first.
    [[nodiscard]] std::vector<Entity> entities() const;
    /// Those that its meshes use, each once, in the order of the entities.
    [[nodiscard]] std::vector<Material> materials() const;
    /// The box around all meshes, in world space.
    [[nodiscard]] Bounds bounds() const;

    /// The first camera, or else one that frames the scene in a picture `aspect` times as wide as high.
    [[nodiscard]] Camera camera(double aspect = 16.0 / 9) const;
    /// The camera of that name. Throws `Error`, listing the cameras, if there is none.
    [[nodiscard]] Camera camera(std::string_view name) const;

    /// They may be changed at any time.
    [[nodiscard]] Settings& settings();
    [[nodiscard]] const Settings& settings() const;

    /// Advances the clock, which steps the physics, poses the clips that are playing, moves cloth and paces the
    /// automatic exposure.
    void update(double seconds);
    /// Seconds since the scene was made.
    [[nodiscard]] double time() const;
    /// The velocity of the air there now, gusts included, in m/s.
    [[nodiscard]] glm::vec3 wind_at(const glm::dvec3& position) const;

private:
    friend detail::Access;
    explicit Scene(std::shared_ptr<detail::SceneState> state);
    std::shared_ptr<detail::SceneState> state_;
};

} // namespace gloam
