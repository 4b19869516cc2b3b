#pragma once

// Looking up the parts of a graph, and errors that name them.

#include "core/fields.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>

namespace gloam::animation {

template <class Items, class NameOf = std::identity>
Error unknown_name(std::string_view kind, std::string_view name, const Items& items, NameOf name_of = {}) {
    std::string names;
    for (const auto& item : items) {
        if (const std::string& known = std::invoke(name_of, item); !known.empty()) {
            names += fmt::format("{}'{}'", names.empty() ? "" : ", ", known);
        }
    }
    return Error{fmt::format("there is no {} '{}'; the entity has {}", kind, name, names.empty() ? "none" : names)};
}

/// Throws `Error`, listing the names, if no item has that one.
template <class Items, class NameOf = std::identity>
std::size_t index_named(std::string_view kind, std::string_view name, const Items& items, NameOf name_of = {}) {
    const auto found = std::ranges::find(items, name, name_of);
    if (found == items.end()) {
        throw unknown_name(kind, name, items, name_of);
    }
    return static_cast<std::size_t>(found - items.begin());
}

template <class Items, class NameOf = std::identity>
void check_distinct(std::string_view kind, const Items& items, NameOf name_of = {}) {
    for (const auto& item : items) {
        if (const std::string& name = std::invoke(name_of, item); std::ranges::count(items, name, name_of) > 1) {
            throw Error(fmt::format("{} '{}': there are two of that name", kind, name));
        }
    }
}

/// Runs `work`, and puts `place` before the text of any `Error`.
template <class Work>
void within(const std::string& place, const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", place, error.what()));
    }
}

} // namespace gloam::animation
