// Particles and decals.

#include "level/builder.h"
#include "level/kinds.h"
#include "level/stage.h"

#include <gloam/decal.h>
#include <gloam/effects.h>

#include <array>

namespace gloam::level {
namespace {

/// In the editor, nothing may destroy an entity that has a record.
bool may_destroy(const Layers& layers) {
    return layers.back().scope.stage().use() == StageUse::playing;
}

struct EmitterEntry {
    Emitter emitter{};

    bool take(const Entity& entity) {
        const std::optional live = entity.get<Emitter>();
        emitter = live.value_or(emitter);
        return live.has_value();
    }

    void apply(Subject& subject, const Layers& layers) {
        emitter.removes_entity = emitter.removes_entity && may_destroy(layers);
        subject.entity.set(emitter);
    }

    static void remove(Entity entity) { entity.remove<Emitter>(); }
};

void describe(Form& form, EmitterEntry& entry) {
    const auto link_image = [&form](std::string key, Texture& texture, std::string_view doc) {
        form.link(std::move(key), LinkKind::image, doc,
                  [&texture](const Json& file, const Scope& scope) { texture = scope.texture(file); });
    };
    form.add_fields(entry.emitter);
    form.add("bursts", &entry.emitter.bursts, {.doc = "Particles that are born at once."});
    form.add("look.keys", &entry.emitter.look.keys, {.doc = "A particle at moments of its life."});
    link_image("look.flip_book.texture", entry.emitter.look.flip_book.texture,
               "Colour and opacity; none is a soft disc.");
    link_image("look.flip_book.normals", entry.emitter.look.flip_book.normals, "Normals, in the same grid.");
}

enum class EffectKind { fire, smoke, explosion, sparks, tracer, muzzle_flash, dust, sandstorm };

std::span<const std::string_view> choice_names(EffectKind) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"fire", "smoke", "explosion", "sparks", "tracer", "muzzle_flash", "dust", "sandstorm"});
    return names;
}

struct EffectEntry {
    EffectKind kind = EffectKind::fire;
    float brightness = 1;

    void reflect(Fields& fields) {
        fields.add("kind", &kind, {.doc = "Fire, smoke and a sandstorm last; the rest play once."});
        fields.add("brightness", &brightness, {.doc = "Multiplies its glow and its light.", .min = 0, .max = 1e6});
    }

    void apply(Subject& subject, const Layers& layers) const {
        constexpr std::array makers{effects::fire,   effects::smoke,        effects::explosion, effects::sparks,
                                    effects::tracer, effects::muzzle_flash, effects::dust,      effects::sandstorm};
        Effect effect = makers.at(static_cast<std::size_t>(kind))();
        effect.brightness *= brightness;
        subject.builder.adopt(play_effect(layers.back().scope.stage().scene(), effect), subject.entity);
    }
};

struct DecalEntry {
    Decal decal{};

    bool take(const Entity& entity) {
        const std::optional live = entity.get<Decal>();
        decal = live.value_or(decal);
        return live.has_value();
    }

    void apply(Subject& subject, const Layers& layers) {
        decal.life = may_destroy(layers) ? decal.life : std::nullopt;
        subject.entity.set(decal);
    }

    static void remove(Entity entity) { entity.remove<Decal>(); }
};

void describe(Form& form, DecalEntry& entry) {
    form.link("material", LinkKind::material, "What it leaves on surfaces, as far as its alpha covers them.",
              [&entry](const Json& name, const Scope& scope) { entry.decal.material = scope.material(name); });
    form.add_fields(entry.decal);
}

} // namespace

std::vector<Kind> effect_kinds() {
    return {
        kind_of<EmitterEntry>("emitter", "Particles."),
        kind_of<EffectEntry>("effect", "A ready-made set of emitters."),
        kind_of<Attractor>("attractor", "Pulls particles, as a point mass."),
        kind_of<DecalEntry>("decal", "Marks the surfaces within a box, along the entity's -Z."),
    };
}

} // namespace gloam::level
