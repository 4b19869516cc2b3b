#include "builtin/noise.h"

#include "builtin/random.h"

#include <glm/common.hpp>

namespace gloam::builtin {

float cell_value(glm::vec2 point, int period) {
    const glm::ivec2 cell = glm::floor(glm::mod(point, static_cast<float>(period)));
    return hash(cell.x, cell.y + 1000 * period);
}

float noise(glm::vec2 uv, int cells) {
    const auto octave = [uv](int period) {
        const glm::vec2 point = uv * static_cast<float>(period);
        const glm::vec2 blend = glm::smoothstep(0.0F, 1.0F, glm::fract(point));
        const auto row = [&](float y) {
            return glm::mix(cell_value(point + glm::vec2(0, y), period), cell_value(point + glm::vec2(1, y), period),
                            blend.x);
        };
        return glm::mix(row(0), row(1), blend.y);
    };
    return 2 * (0.55F * octave(cells) + 0.3F * octave(3 * cells) + 0.15F * octave(8 * cells)) - 1;
}

} // namespace gloam::builtin
