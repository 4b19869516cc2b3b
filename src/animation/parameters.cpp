#include "animation/parameters.h"

#include "animation/names.h"

#include <cmath>
#include <limits>
#include <span>

namespace gloam::animation {

Parameters::Parameters(const AnimationGraph& graph)
    : values_(graph.parameters.size() + graph.triggers.size()), first_trigger_(graph.parameters.size()) {
    for (const auto& [name, value] : graph.parameters) {
        names_.push_back(name);
        set(name, value);
    }
    names_.insert(names_.end(), graph.triggers.begin(), graph.triggers.end());
    check_distinct("parameter", names_);
}

std::size_t Parameters::index(std::string_view name) const {
    return index_named("parameter", name, names_);
}

void Parameters::set(std::string_view name, double value) {
    const std::size_t found = index(name);
    if (std::isnan(value) || std::abs(value) > std::numeric_limits<float>::max()) {
        throw Error(fmt::format("parameter '{}': must be finite, not {}", name, value));
    }
    values_[found] = static_cast<float>(value);
}

void Parameters::clear_triggers() {
    std::ranges::fill(std::span(values_).subspan(first_trigger_), 0.0F);
}

} // namespace gloam::animation
