#pragma once

#include "render/common/records.h"

namespace gloam::render {

inline SplitPosition split(const glm::dvec3& position) {
    const vec3 high(position);
    return {high, position - glm::dvec3(high)};
}

} // namespace gloam::render
