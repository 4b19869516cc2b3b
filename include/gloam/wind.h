#pragma once

#include <gloam/reflect.h>

namespace gloam {

/// The air near the ground. Its gusts are a pattern in the world that drifts with it.
struct WindSettings {
    glm::vec3 velocity{0};
    float gusts = 0.3F;
    float gust_size = 16;

    void reflect(Fields& fields) {
        fields.add("velocity", &velocity,
                   {.doc = "The mean wind near the ground.", .unit = "m/s", .min = -200, .max = 200});
        fields.add("gusts", &gusts,
                   {.doc = "How far it typically strays from that, as a share of its speed.", .min = 0, .max = 2});
        fields.add("gust_size", &gust_size,
                   {.doc = "The distance between the largest gusts.", .unit = "m", .min = 0.01, .max = 1e4});
    }
};

} // namespace gloam
