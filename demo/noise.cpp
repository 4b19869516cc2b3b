#include "demo/noise.h"

#include "demo/random.h"

#include <glm/common.hpp>

#include <initializer_list>
#include <utility>

namespace gloam::demo {

float cell_value(glm::vec2 point, int period) {
    const glm::ivec2 cell = glm::floor(glm::mod(point, static_cast<float>(period)));
    return hash(cell.x, cell.y + 1000 * period);
}

float noise(glm::vec2 uv, int cells) {
    float sum = 0;
    for (const auto& [period, weight] : {std::pair(cells, 0.55F), {3 * cells, 0.3F}, {8 * cells, 0.15F}}) {
        const glm::vec2 point = uv * static_cast<float>(period);
        const glm::vec2 blend = glm::smoothstep(0.0F, 1.0F, glm::fract(point));
        const auto corner = [&](float x, float y) { return cell_value({point.x + x, point.y + y}, period); };
        sum += weight * glm::mix(glm::mix(corner(0, 0), corner(1, 0), blend.x),
                                 glm::mix(corner(0, 1), corner(1, 1), blend.x), blend.y);
    }
    return 2 * sum - 1;
}

} // namespace gloam::demo
