#include <gloam/entity.h>

#include "api/scene_physics.h"
#include "api/scene_state.h"
#include "scene/particles/schedule.h"
#include "scene/particles/swarms.h"
#include "scene/terrain/terrain.h"

#include <gloam/decal.h>
#include <gloam/error.h>
#include <gloam/grass.h>
#include <gloam/particles.h>
#include <gloam/scatter.h>
#include <gloam/terrain.h>
#include <gloam/water.h>

#include <fmt/format.h>

#include <utility>

namespace gloam {
namespace {

using detail::EntityId;

/// An entity that exists, with its scene held for the length of a call.
struct Live {
    Live(const std::weak_ptr<detail::SceneState>& owner, std::uint64_t number)
        : scene(owner.lock()), id(EntityId{number}) {
        if (!scene || !scene->world.contains(id)) {
            throw Error("the entity does not exist: it was destroyed, its scene is gone, or it was never set");
        }
    }

    [[nodiscard]] detail::World& world() const { return scene->world; }
    [[nodiscard]] animation::ClipPlayer& animator() const { return scene->animator; }

    std::shared_ptr<detail::SceneState> scene;
    EntityId id;
};

template <class T>
void check(const T& component) {
    if constexpr (Reflected<T>) {
        T copy = component;
        Fields(copy).check();
    }
    if constexpr (requires { component.direction; }) {
        if (component.direction == glm::vec3(0)) {
            throw Error("direction: must not be zero");
        }
    }
    if constexpr (detail::OneOf<T, Terrain, Grass>) {
        detail::check_parts(component);
    }
    if constexpr (std::same_as<T, SpotLight>) {
        if (component.inner_angle > component.outer_angle) {
            throw Error(fmt::format("inner_angle: must be at most the outer angle of {}, not {}", component.outer_angle,
                                    component.inner_angle));
        }
    }
}

} // namespace

Entity::Entity(std::weak_ptr<detail::SceneState> scene, std::uint64_t id) : scene_(std::move(scene)), id_(id) {}

Entity::operator bool() const {
    const auto scene = scene_.lock();
    return scene && scene->world.contains(EntityId{id_});
}

bool Entity::operator==(const Entity& other) const {
    return id_ == other.id_ && !scene_.owner_before(other.scene_) && !other.scene_.owner_before(scene_);
}

std::string Entity::name() const {
    const Live self(scene_, id_);
    return self.world().name(self.id);
}

void Entity::set_name(std::string name) {
    const Live self(scene_, id_);
    self.world().set_name(self.id, std::move(name));
}

std::string Entity::extras() const {
    const Live self(scene_, id_);
    return self.world().extras(self.id);
}

Transform Entity::transform() const {
    const Live self(scene_, id_);
    return self.world().transform(self.id);
}

void Entity::set_transform(const Transform& transform) {
    const Live self(scene_, id_);
    self.world().set_transform(self.id, transform);
}

void Entity::set_position(const glm::dvec3& position) {
    const Live self(scene_, id_);
    self.world().set_position(self.id, position);
}

void Entity::set_rotation(const glm::quat& rotation) {
    Transform turned = transform();
    turned.rotation = rotation;
    set_transform(turned);
}

void Entity::set_scale(const glm::vec3& scale) {
    Transform scaled = transform();
    scaled.scale = scale;
    set_transform(scaled);
}

glm::dmat4 Entity::world_matrix() const {
    const Live self(scene_, id_);
    return self.world().world_matrix(self.id);
}

Entity Entity::parent() const {
    const Live self(scene_, id_);
    const std::optional<EntityId> parent = self.world().parent(self.id);
    return parent ? Entity(scene_, static_cast<std::uint64_t>(*parent)) : Entity();
}

void Entity::set_parent(const Entity& parent) {
    const Live self(scene_, id_);
    if (parent == Entity()) {
        self.world().set_parent(self.id, std::nullopt);
        return;
    }
    const Live above(parent.scene_, parent.id_);
    if (above.scene != self.scene) {
        throw Error("parent: it is in another scene");
    }
    self.world().set_parent(self.id, above.id);
}

std::vector<Entity> Entity::children() const {
    const Live self(scene_, id_);
    std::vector<Entity> all;
    for (const EntityId child : self.world().children(self.id)) {
        if (!self.scene->scatterer.is_copy(child)) {
            all.push_back({scene_, static_cast<std::uint64_t>(child)});
        }
    }
    return all;
}

template <Component T>
std::optional<T> Entity::get() const {
    const Live self(scene_, id_);
    if constexpr (std::same_as<T, Skin>) {
        const detail::SkinBinding* binding = self.world().find_skin(self.id);
        if (binding == nullptr) {
            return std::nullopt;
        }
        Skin skin{.inverse_bind_matrices = binding->inverse_bind_matrices};
        for (const EntityId joint : binding->joints) {
            skin.joints.push_back({scene_, static_cast<std::uint64_t>(joint)});
        }
        return skin;
    } else if constexpr (PhysicsComponent<T>) {
        return detail::get_physics<T>(*self.scene, self.id);
    } else {
        const T* component = self.world().find<T>(self.id);
        return component != nullptr ? std::optional(*component) : std::nullopt;
    }
}

template <Component T>
void Entity::set(const T& component) {
    const Live self(scene_, id_);
    if constexpr (std::same_as<T, Skin>) {
        detail::SkinBinding binding{.inverse_bind_matrices = component.inverse_bind_matrices};
        for (const Entity& joint : component.joints) {
            if (!joint || joint.scene_.lock() != self.scene) {
                throw Error(fmt::format("joints[{}]: is not an entity of this scene", binding.joints.size()));
            }
            binding.joints.push_back(EntityId{joint.id_});
        }
        self.world().set_skin(self.id, std::move(binding));
    } else if constexpr (PhysicsComponent<T>) {
        detail::set_physics(self.scene, self.id, component);
    } else if constexpr (std::same_as<T, Scatter>) {
        check(component);
        self.scene->scatterer.set(self.scene, self.id, component);
    } else if constexpr (std::same_as<T, Decal>) {
        check(component);
        self.world().set_decal(self.id, component, self.scene->time);
    } else {
        check(component);
        if constexpr (std::same_as<T, Emitter>) {
            detail::check_emitter(component);
            if (!self.scene->swarms) {
                self.scene->swarms = std::make_shared<detail::Swarms>(self.scene->time);
            }
        }
        self.world().set(self.id, component);
    }
}

template <Component T>
void Entity::remove() {
    const Live self(scene_, id_);
    if constexpr (std::same_as<T, Skin>) {
        self.world().remove_skin(self.id);
    } else if constexpr (PhysicsComponent<T>) {
        detail::remove_physics<T>(*self.scene, self.id);
    } else {
        if (std::same_as<T, Emitter> && self.scene->swarms) {
            self.scene->swarms->forget(self.world(), self.id);
        }
        self.world().remove<T>(self.id);
    }
}

std::vector<Clip> Entity::clips() const {
    const Live self(scene_, id_);
    return self.animator().clips(self.id);
}

void Entity::add_clip(const Clip& clip) {
    const Live self(scene_, id_);
    self.animator().add_clip(self.id, clip);
}

void Entity::play(const Clip& clip, const Playback& playback) {
    const Live self(scene_, id_);
    self.animator().play(self.id, clip, playback, self.scene->time);
}

void Entity::play(std::string_view clip, const Playback& playback) {
    const Live self(scene_, id_);
    play(self.animator().clip(self.id, clip), playback);
}

void Entity::stop() {
    const Live self(scene_, id_);
    self.animator().stop(self.id);
}

void Entity::destroy() {
    const Live self(scene_, id_);
    self.world().destroy(self.id);
}

#define GLOAM_INSTANTIATE(T)                                                                                           \
    template std::optional<T> Entity::get<T>() const;                                                                  \
    template void Entity::set<T>(const T&);                                                                            \
    template void Entity::remove<T>();
GLOAM_FOR_EACH_COMPONENT(GLOAM_INSTANTIATE)
GLOAM_INSTANTIATE(Skin)
GLOAM_INSTANTIATE(Collider)
GLOAM_INSTANTIATE(Body)
GLOAM_INSTANTIATE(Joint)
GLOAM_INSTANTIATE(Character)

} // namespace gloam
