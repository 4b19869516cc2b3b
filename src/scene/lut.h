#pragma once

#include <glm/vec3.hpp>

#include <vector>

namespace gloam::detail {

/// Maps colours to colours: through a curve for each channel, and then through a cube.
struct Lut {
    struct Table {
        int side = 0;     ///< Its entries along each axis: at least 2, or 0 if it is left out.
        glm::vec3 low{0}; ///< The colours that its first and last entries are for.
        glm::vec3 high{1};
        std::vector<glm::vec3> colors{}; ///< In a cube red changes fastest, and blue slowest.
    };
    Table curves{};
    Table cube{};
};

} // namespace gloam::detail
