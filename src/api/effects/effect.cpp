#include <gloam/effects.h>

#include "scene/particles/indexed_fields.h"

#include <fmt/format.h>

namespace gloam {
namespace {

Emitter brightened(Emitter emitter, float brightness) {
    for (ParticleKey& key : emitter.look.keys) {
        key.emission *= brightness;
    }
    emitter.light.candela *= brightness;
    return emitter;
}

} // namespace

void EffectPart::reflect(Fields& fields) {
    fields.add_group("emitter", &emitter);
    fields.add("position", &position, {.doc = "Within the effect.", .unit = "m", .min = -1e6, .max = 1e6});
}

void Effect::reflect(Fields& fields) {
    detail::add_each(fields, "parts", parts);
    fields.add("brightness", &brightness, {.doc = "Multiplies all its emission and light.", .min = 0, .max = 1e6});
}

Entity play_effect(Scene& scene, const Effect& effect, const Transform& transform) {
    Effect own{.brightness = effect.brightness};
    Fields(own).check();
    Entity root = scene.add(Emitter{.removes_entity = true}, transform);
    for (std::size_t index = 0; index < effect.parts.size(); ++index) {
        const EffectPart& part = effect.parts[index];
        Emitter emitter = brightened(part.emitter, effect.brightness);
        emitter.removes_entity = true;
        try {
            Entity child = scene.add(emitter, {.position = part.position});
            child.set_parent(root);
            child.set_name(part.name);
        } catch (const Error& error) {
            root.destroy();
            throw Error(fmt::format("parts[{}]: {}", index, error.what()));
        }
    }
    return root;
}

void stop_effect(const Entity& effect) {
    for (std::vector<Entity> rest(effect ? 1 : 0, effect); !rest.empty();) {
        Entity entity = rest.back();
        rest.pop_back();
        if (std::optional<Emitter> emitter = entity.get<Emitter>()) {
            emitter->is_emitting = false;
            entity.set(*emitter);
        }
        const std::vector<Entity> children = entity.children();
        rest.insert(rest.end(), children.begin(), children.end());
    }
}

} // namespace gloam
