#pragma once

#include "io/gltf/document.h"

#include <glm/vec4.hpp>

#include <cstdint>
#include <vector>

namespace gloam::io::gltf {

/// glTF's codes for the types of number.
enum class Component : std::uint16_t { i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126 };

/// A typed array in a document's buffers, checked to lie within them. Threads may read it together.
class Accessor {
public:
    /// The accessor that `reference` is the index of. Its elements must have from `min_width` to `max_width` numbers.
    Accessor(const Document& document, Json reference, int min_width, int max_width);

    [[nodiscard]] const Json& reference() const { return reference_; }
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] bool is_unsigned() const;

    /// An element as floats, padded with 1. Throws `Error` for NaN or infinity.
    [[nodiscard]] glm::vec4 vector_at(std::size_t index) const;
    /// An element of an unsigned scalar accessor.
    [[nodiscard]] std::uint32_t integer_at(std::size_t index) const;

private:
    void read_sparse(const Document& document, const Json& sparse);
    [[nodiscard]] std::size_t element_size() const;
    [[nodiscard]] const std::byte* element(std::size_t index) const;

    Json reference_;
    std::size_t count_ = 0;
    int width_ = 0;
    Component component_ = Component::f32;
    bool normalized_ = false;
    ByteView bytes_;
    std::size_t stride_ = 0;
    std::vector<std::uint32_t> sparse_indices_; ///< Increasing.
    ByteView sparse_values_;
};

} // namespace gloam::io::gltf
