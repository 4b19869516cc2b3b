#pragma once

#include <gloam/geometry.h>
#include <gloam/reflect.h>

#include <optional>

namespace gloam {

/// A projection. As a component it makes its entity a camera that looks along its own -Z.
struct Lens {
    float fov = 60;
    float near_plane = 0.02F;
    std::optional<float> far_plane{};
    std::optional<float> orthographic_height{};

    void reflect(Fields& fields) {
        fields.add("fov", &fov, {.doc = "Vertical field of view.", .unit = "degrees", .min = 0.01, .max = 179});
        fields.add("near_plane", &near_plane,
                   {.doc = "Nothing nearer is drawn. Above 0 in perspective.", .unit = "m", .min = 0});
        fields.add("far_plane", &far_plane,
                   {.doc = "Nothing farther is drawn; auto has no limit.", .unit = "m", .min = 0});
        fields.add("orthographic_height", &orthographic_height,
                   {.doc = "Height of a parallel view; auto is perspective.", .unit = "m", .min = 1e-9});
    }
};

/// A viewpoint in the world, in metres.
struct Camera {
    glm::dvec3 eye{0, 0, 0};
    glm::dvec3 target{0, 0, -1}; ///< A point that it looks at.
    glm::dvec3 up{0, 1, 0};      ///< Looking straight along it is allowed.
    Lens lens{};

    /// A camera that shows all of `bounds`, whatever its scale, in a picture `aspect` times as wide as high.
    static Camera framing(const Bounds& bounds, double aspect = 16.0 / 9);
};

} // namespace gloam
