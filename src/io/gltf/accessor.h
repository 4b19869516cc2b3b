#pragma once

#include "io/gltf/document.h"

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <memory>

namespace gloam::io::gltf {

/// glTF's codes for the types of number.
enum class Component : std::uint16_t { i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126 };

std::size_t size_of(Component component);

/// Of a position or a scale, and of any number that one is computed from.
inline constexpr float max_coordinate = 1e15F;

/// A typed array in a document's buffers, checked to lie within them. Threads may read it together.
class Accessor {
public:
    /// The accessor that `reference` is the index of. Its elements must have from `min_width` to `max_width` numbers,
    /// where 16 is a matrix. A compressed one cannot be read before `replace_data`.
    Accessor(const Document& document, Json reference, int min_width, int max_width, bool is_compressed = false);

    /// Takes tightly packed elements in place of the file's.
    void replace_data(Bytes bytes, Component component);

    [[nodiscard]] const Json& reference() const { return reference_; }
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] bool is_unsigned() const;

    /// An element as floats, padded with 1. Throws `Error` for NaN or infinity.
    [[nodiscard]] glm::vec4 vector_at(std::size_t index) const;
    /// One number of an element. Throws `Error` too if it is beyond `max_coordinate`.
    [[nodiscard]] float coordinate_at(std::size_t index, int axis) const;
    /// An element of an unsigned scalar accessor.
    [[nodiscard]] std::uint32_t integer_at(std::size_t index) const;

private:
    void read_sparse(const Document& document, const Json& sparse);
    [[nodiscard]] std::uint32_t sparse_index(std::size_t entry) const;
    [[nodiscard]] std::size_t element_size() const;
    [[nodiscard]] const std::byte* element(std::size_t index) const;
    [[nodiscard]] float finite_number(std::size_t index, const std::byte* bytes) const;

    Json reference_;
    std::size_t count_ = 0;
    int width_ = 0;
    Component component_ = Component::f32;
    bool normalized_ = false;
    std::shared_ptr<const Bytes> replacement_;
    ByteView bytes_;
    std::size_t stride_ = 0;
    std::size_t sparse_count_ = 0;
    Component sparse_component_ = Component::u32;
    ByteView sparse_indices_; ///< Increasing.
    ByteView sparse_values_;
};

/// The `min` or `max` of an accessor of positions, in the units of its elements.
glm::dvec3 read_bound(const Json& accessor, std::string_view name);

} // namespace gloam::io::gltf
