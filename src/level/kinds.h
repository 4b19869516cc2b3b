#pragma once

// The components that a record can have, each under its key.

#include "level/form.h"
#include "level/scope.h"

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace gloam::level {

class Builder;

/// An entity that is being given its components.
struct Subject {
    Builder& builder;
    Entity entity;
    /// The layers change the components that it has, and do not start from the defaults.
    bool is_patch = false;
    /// What its clips play on: the root of its `model`, once that is added.
    Entity figure = entity;
};

struct Kind {
    std::string_view key;
    std::string_view doc;
    /// Throws `Error`.
    void (*apply)(Subject&, const Layers&);
    void (*remove)(const Entity&);
    /// Shows the form of what the layers add up to. With none, that has the defaults.
    void (*inspect)(const Layers&, const std::function<void(const Form&)>&);
    /// What the entity has now, without links; null if it has none, or the scene does not keep it.
    Json (*get)(const Entity&);
    /// It may link to other entities, so it waits until all exist.
    bool is_late = false;
};

/// In the order in which they are applied: one may build on those before it.
std::span<const Kind> kinds();
/// Null for an unknown key.
const Kind* find_kind(std::string_view key);

/// `Entry` is a component, or else a struct with `void apply(Subject&, const Layers&)`. Such a struct may have
/// `static void remove(Entity)`, and `bool take(const Entity&)`, which starts it from what the entity has.
template <class Entry>
Kind kind_of(std::string_view key, std::string_view doc, bool is_late = false) {
    static constexpr auto take = [](Entry& entry, const Entity& entity) {
        if constexpr (Component<Entry>) {
            const std::optional<Entry> live = entity.get<Entry>();
            entry = live.value_or(entry);
            return live.has_value();
        } else if constexpr (requires { entry.take(entity); }) {
            return entry.take(entity);
        } else {
            return false;
        }
    };
    static constexpr auto read = [](Entry& entry, const Layers& layers) {
        const Form form(entry);
        for (const Layer& layer : layers) {
            form.read(*layer.json, layer.scope);
        }
    };
    const auto apply = [](Subject& subject, const Layers& layers) {
        Entry entry{};
        if (subject.is_patch) {
            take(entry, subject.entity);
        }
        read(entry, layers);
        if constexpr (Component<Entry>) {
            subject.entity.set(entry);
        } else {
            entry.apply(subject, layers);
        }
    };
    const auto remove = []([[maybe_unused]] const Entity& entity) {
        if constexpr (Component<Entry>) {
            Entity(entity).remove<Entry>();
        } else if constexpr (requires { Entry::remove(entity); }) {
            Entry::remove(entity);
        }
    };
    const auto inspect = [](const Layers& layers, const std::function<void(const Form&)>& show) {
        Entry entry{};
        read(entry, layers);
        show(Form(entry));
    };
    const auto get = [](const Entity& entity) {
        Entry entry{};
        return take(entry, entity) ? Form(entry).write() : Json();
    };
    return {key, doc, apply, remove, inspect, get, is_late};
}

// The parts of `kinds`, in their order.
std::vector<Kind> drawn_kinds();
std::vector<Kind> outdoor_kinds();
std::vector<Kind> effect_kinds();
std::vector<Kind> acting_kinds();

} // namespace gloam::level
