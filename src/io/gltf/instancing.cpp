#include "io/gltf/instancing.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace gloam::io::gltf {

Instancing::Instancing(const Document& document, const Json& attributes)
    : translations_(read(document, attributes["TRANSLATION"], 3)),
      rotations_(read(document, attributes["ROTATION"], 4)), scales_(read(document, attributes["SCALE"], 3)) {}

std::optional<Accessor> Instancing::read(const Document& document, const Json& reference, int width) {
    if (!reference) {
        return std::nullopt;
    }
    Accessor accessor(document, reference, width, width);
    if (count_ && accessor.count() != *count_) {
        reference.fail(fmt::format("has {} elements, but the other attributes have {}", accessor.count(), *count_));
    }
    count_ = accessor.count();
    return accessor;
}

Transform Instancing::at(std::size_t index) const {
    Transform transform;
    if (translations_) {
        transform.position = translations_->vector_at(index);
    }
    if (rotations_) {
        const glm::dvec4 xyzw = rotations_->vector_at(index);
        if (xyzw == glm::dvec4(0)) {
            rotations_->reference().fail(fmt::format("element {} has no length, so it is not a rotation", index));
        }
        const glm::vec4 unit = glm::normalize(xyzw);
        transform.rotation = {unit.w, unit.x, unit.y, unit.z};
    }
    if (scales_) {
        transform.scale = scales_->vector_at(index);
    }
    return transform;
}

} // namespace gloam::io::gltf
