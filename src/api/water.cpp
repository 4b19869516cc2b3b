#include <gloam/water.h>

#include "api/scene_state.h"
#include "core/access.h"
#include "scene/water/basin.h"

#include <gloam/scene.h>

#include <fmt/format.h>

#include <cmath>

namespace gloam {
namespace {

std::optional<detail::Basin> basin_at(detail::SceneState& scene, const glm::dvec3& position) {
    if (!std::isfinite(position.x + position.y + position.z)) {
        throw Error(fmt::format("position: must be finite, not {},{},{}", position.x, position.y, position.z));
    }
    const std::vector<detail::Basin> basins = detail::find_basins(scene.world, scene.time);
    const detail::Basin* basin = detail::basin_at(basins, position);
    return basin != nullptr ? std::optional(*basin) : std::nullopt;
}

} // namespace

std::optional<WaterSurface> water_at(const Scene& scene, const glm::dvec3& position) {
    const std::optional basin = basin_at(*detail::Access::state(scene), position);
    return basin ? std::optional(basin->surface_at(position)) : std::nullopt;
}

bool add_ripple(Scene& scene, const glm::dvec3& position, const Ripple& ripple) {
    Ripple checked = ripple;
    Fields(checked).check();
    detail::SceneState& state = *detail::Access::state(scene);
    const std::optional basin = basin_at(state, position);
    if (basin) {
        state.rings.add({ripple, {position.x, basin->center().y, position.z}, state.time});
    }
    return basin.has_value();
}

} // namespace gloam
