#include "io/gltf/cameras.h"

#include "io/input.h"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

namespace gloam::io::gltf {
namespace {

float read_positive(const Json& json) {
    const auto value = static_cast<float>(json.number());
    if (value <= 0) {
        json.fail(fmt::format("must be above 0, not {}", value));
    }
    return value;
}

} // namespace

Lens read_lens(const Json& camera, Warnings& warnings) {
    const std::string_view type = camera["type"].text();
    if (type != "perspective" && type != "orthographic") {
        camera["type"].fail(fmt::format("expected perspective or orthographic, not {}", excerpt(type)));
    }
    const Json json = camera[type];
    Lens lens;
    if (type == "perspective") {
        lens.fov = static_cast<float>(glm::degrees(json["yfov"].number()));
        lens.near_plane = read_positive(json["znear"]);
    } else {
        lens.orthographic_height = 2 * read_positive(json["ymag"]);
        lens.near_plane = warnings.clamp(json["znear"], json["znear"].number(), 0);
    }
    if (const Json far_plane = json["zfar"]) {
        lens.far_plane = static_cast<float>(far_plane.number());
        if (*lens.far_plane <= lens.near_plane) {
            far_plane.fail(fmt::format("{} is not beyond znear, {}", *lens.far_plane, lens.near_plane));
        }
    }
    at_place(json.place(), [&] { Fields(lens).check(); });
    return lens;
}

} // namespace gloam::io::gltf
