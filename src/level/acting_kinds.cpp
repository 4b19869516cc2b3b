// Bodies, characters, animation, sounds and scripts.

#include "api/fitted_collider.h"
#include "level/builtins.h"
#include "level/kinds.h"
#include "level/stage.h"

#include <gloam/locomotion.h>
#include <gloam/terrain.h>

namespace gloam::level {

// Inline, so that `Form` finds these by argument-dependent lookup.
inline namespace forms {
inline namespace {

void describe(Form& form, Joint& joint) {
    form.add_fields(joint);
    form.link("other", LinkKind::entity, "The body that it is tied to; none is the world.",
              [&joint](const Json& id, const Scope& scope) { joint.other = scope.entity(id); });
}

void describe(Form& form, BlendClip& clip) {
    form.add("clip", &clip.clip, {.doc = "Its name."});
    form.add_fields(clip);
}

void describe(Form& form, AnimationState& state) {
    form.add("name", &state.name, {.doc = "By which transitions and scripts know it."});
    form.add("clips", &state.clips, {.doc = "One clip, or a blend space of several."});
    form.add("x", &state.x, {.doc = "The parameter for the first axis."});
    form.add("y", &state.y, {.doc = "The parameter for the second axis."});
    form.add_fields(state);
}

void describe(Form& form, TransitionCondition& condition) {
    form.add("parameter", &condition.parameter, {.doc = "Its name."});
    form.add_fields(condition);
}

void describe(Form& form, AnimationTransition& transition) {
    form.add("from", &transition.from, {.doc = "A state; empty is any other."});
    form.add("to", &transition.to, {.doc = "A state."});
    form.add("when", &transition.when, {.doc = "All of these must hold."});
    form.add_fields(transition);
}

void describe(Form& form, AnimationLayer& layer) {
    form.add("name", &layer.name, {.doc = "By which scripts know it."});
    form.add("states", &layer.states, {.doc = "It starts in the first."});
    form.add("transitions", &layer.transitions, {.doc = "The first that can be taken is."});
    form.add("mask", &layer.mask, {.doc = "How much it moves each bone and those below it.", .min = 0, .max = 1});
    form.add_fields(layer);
}

void describe(Form& form, ClipEvent& event) {
    form.add("clip", &event.clip, {.doc = "The clip's name."});
    form.add("name", &event.name, {.doc = "What is reported."});
    form.add_fields(event);
}

void describe(Form& form, AnimationGraph& graph) {
    form.add("layers", &graph.layers, {.doc = "Lowest first."});
    form.add("parameters", &graph.parameters, {.doc = "With their first values."});
    form.add("triggers", &graph.triggers, {.doc = "Parameters that are true for one update."});
    form.add("events", &graph.events, {.doc = "Moments in clips."});
    form.add("root_bone", &graph.root_bone, {.doc = "The bone whose travel is root motion."});
    form.add_fields(graph);
}

struct ColliderEntry {
    Collider collider{};
    bool fits = false;

    bool take(const Entity& entity) {
        const std::optional live = entity.get<Collider>();
        collider = live.value_or(collider);
        return live.has_value();
    }

    void apply(Subject& subject, const Layers&) {
        const std::optional drawn = subject.entity.get<MeshInstance>();
        const bool needs_mesh = collider.shape == ColliderShape::mesh || collider.shape == ColliderShape::convex;
        if (collider.shape == ColliderShape::height_field) {
            collider.height_field = subject.entity.get<Terrain>().value_or(Terrain{}).height_field;
        } else if (!drawn && (needs_mesh || fits) && (subject.figure != subject.entity || subject.is_patch)) {
            remove(subject.entity);
            add_colliders(subject.figure, collider);
            return;
        }
        subject.entity.set(drawn && fits ? detail::fitted(collider, drawn->mesh.bounds()) : collider);
    }

    static void remove(Entity entity) { entity.remove<Collider>(); }
};

void describe(Form& form, ColliderEntry& entry) {
    form.add("fits", &entry.fits,
             {.doc = "A box, sphere or capsule takes the size of the mesh, or of each of the model's."});
    form.add_fields(entry.collider);
}

struct PlayerEntry {
    PlayerSettings settings{};

    void reflect(Fields& fields) { settings.reflect(fields); }
    void apply(Subject& subject, const Layers& layers) const {
        if (!subject.entity.get<Character>()) {
            subject.entity.set(Character{});
        }
        layers.back().scope.stage().roles().players.push_back({subject.entity, settings});
    }
};

struct AnimationEntry {
    std::string clip{};
    float rate = 1;
    bool loops = true;
    bool follows_character = false;
    AnimationGraph graph{};

    void apply(Subject& subject, const Layers& layers) const {
        const bool has_graph = !graph.layers.empty();
        if (has_graph || follows_character) {
            subject.figure.set(has_graph ? graph : Locomotion::of(subject.figure).graph());
        } else if (!clip.empty()) {
            subject.figure.play(clip, {.rate = rate, .repeats = loops ? std::nullopt : std::optional(1.0)});
        }
        if (follows_character) {
            layers.back().scope.stage().roles().walkers.push_back({subject.entity, subject.figure});
        }
    }
};

void describe(Form& form, AnimationEntry& entry) {
    form.add("clip", &entry.clip, {.doc = "The one to play, if there is no graph."});
    form.add("rate", &entry.rate, {.doc = "Below 0 it runs backwards.", .min = -1000, .max = 1000});
    form.add("loops", &entry.loops, {.doc = "Otherwise it holds its last pose."});
    form.add("follows_character", &entry.follows_character,
             {.doc = "Walk, run and jump as the entity's character does. With no graph, clips are picked by name."});
    form.add("graph", &entry.graph, {.doc = "Blend spaces, states and layers."});
}

struct SoundEntry {
    SoundRole role{};

    void apply(Subject& subject, const Layers& layers) {
        role.entity = subject.entity;
        layers.back().scope.stage().roles().sounds.push_back(role);
    }
};

void describe(Form& form, SoundEntry& entry) {
    describe(form, entry.role);
}

struct ScriptEntry {
    std::optional<std::filesystem::path> file{};
    std::map<std::string, ScriptRole::Value> properties{};

    void apply(Subject& subject, const Layers& layers) const {
        if (file) {
            layers.back().scope.stage().roles().scripts.push_back({subject.entity, *file, properties});
        }
    }
};

void describe(Form& form, ScriptEntry& entry) {
    form.link("file", LinkKind::script, "A .lua file.",
              [&entry](const Json& reference, const Scope& scope) { entry.file = scope.file(reference); });
    form.add({"properties",
              {.doc = "Those that the script declares."},
              Loose{[&entry](const Json& values, const Scope& scope) {
                  expect(values.is_object(), values, "an object");
                  for (const auto& item : values.items()) {
                      entry.properties.insert_or_assign(item.key(), ScriptRole::Value{item.value(), scope});
                  }
              }}});
}

} // namespace
} // namespace forms

void describe(Form& form, SoundRole& role) {
    form.link("file", LinkKind::sound, "A WAV, Ogg or FLAC file, or builtin:NAME.",
              [&role](const Json& reference, const Scope& scope) {
                  if (reference.is_string() && reference.get<std::string>().starts_with(builtin_prefix)) {
                      role.sound = reference;
                  } else {
                      const std::optional file = scope.file(reference);
                      role.sound = file ? Assets::reference(scope.stage().assets().folder() / "", *file) : "";
                  }
              });
    form.add("positional", &role.is_positional, {.doc = "It comes from its entity. Otherwise it is heard everywhere."});
    form.add("group", &role.settings.group, {.doc = "Whose volume multiplies it, such as effects or music."});
    form.add_fields(role.settings);
}

std::vector<Kind> acting_kinds() {
    return {
        kind_of<ColliderEntry>("collider", "A solid shape, or a trigger."),
        kind_of<Body>("body", "Makes its colliders one rigid body."),
        kind_of<Character>("character", "A capsule that walks."),
        kind_of<PlayerEntry>("player", "The user steers this character, and a camera follows it."),
        kind_of<Agent>("agent", "Finds its own way, sees and hears. With a character, it walks as that."),
        kind_of<AnimationEntry>("animation", "Plays the model's clips."),
        kind_of<Joint>("joint", "Ties its body to another, or to the world.", true),
        kind_of<SoundEntry>("sound", "Plays from when the entity appears in a game."),
        kind_of<ScriptEntry>("script", "A behaviour in Lua."),
    };
}

} // namespace gloam::level
