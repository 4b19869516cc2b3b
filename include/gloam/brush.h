#pragma once

// What height fields and paint maps share. Their positions are (x, z) in their entity's space, in metres.

#include <gloam/reflect.h>

#include <glm/vec2.hpp>

namespace gloam {

/// A rectangle of a grid's samples.
struct GridRect {
    glm::ivec2 first{0};
    glm::ivec2 size{0};

    [[nodiscard]] bool empty() const { return size.x <= 0 || size.y <= 0; }
    /// Grows to hold `other` too.
    void include(const GridRect& other);

    bool operator==(const GridRect&) const = default;
};

/// A round dab, whose effect fades to nothing at its radius.
struct Brush {
    glm::vec2 center{0};
    float radius = 4;
    float hardness = 0.25F;
    float strength = 1;

    void reflect(Fields& fields) {
        fields.add("center.x", &center.x, {.doc = "Of its middle.", .unit = "m", .min = -1e9, .max = 1e9});
        fields.add("center.z", &center.y, {.doc = "Of its middle.", .unit = "m", .min = -1e9, .max = 1e9});
        fields.add("radius", &radius, {.doc = "Where its effect ends.", .unit = "m", .min = 1e-4, .max = 1e9});
        fields.add("hardness", &hardness,
                   {.doc = "The share of the radius that has the full effect.", .min = 0, .max = 1});
        fields.add("strength", &strength, {.doc = "Multiplies its effect.", .min = 0, .max = 1});
    }
};

} // namespace gloam
