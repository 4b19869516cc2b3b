#include "io/gltf/accessor.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

namespace gloam::io::gltf {
namespace {

constexpr std::uint64_t max_count = 1U << 30U;
/// No bytes in the file vouch for the count of an accessor that has no buffer view.
constexpr std::uint64_t max_count_without_view = 1U << 22U;
constexpr std::uint64_t max_stride = 252;

/// Every element of an accessor that has no buffer view.
constexpr std::array<std::byte, 64> zeros{};

Component read_component(const Json& json) {
    for (const Component component :
         {Component::i8, Component::u8, Component::i16, Component::u16, Component::u32, Component::f32}) {
        if (json.whole() == static_cast<std::uint64_t>(component)) {
            return component;
        }
    }
    json.fail(fmt::format("{} is not a component type", json.whole()));
}

int read_width(const Json& json, int min_width, int max_width) {
    constexpr std::array<std::string_view, 4> names{"SCALAR", "VEC2", "VEC3", "VEC4"};
    const auto name = [&](int width) { return width == 16 ? "MAT4" : names[static_cast<std::size_t>(width - 1)]; };
    for (int width = min_width; width <= max_width; ++width) {
        if (json.text() == name(width)) {
            return width;
        }
    }
    json.fail(fmt::format("expected {}{}, not {}", name(min_width),
                          max_width > min_width ? fmt::format(" or {}", name(max_width)) : "", excerpt(json.text())));
}

bool is_unsigned_integer(Component component) {
    return component == Component::u8 || component == Component::u16 || component == Component::u32;
}

std::uint32_t load_unsigned(const std::byte* bytes, Component component) {
    switch (component) {
    case Component::u8:
        return load<std::uint8_t>(bytes);
    case Component::u16:
        return load<std::uint16_t>(bytes);
    default:
        return load<std::uint32_t>(bytes);
    }
}

template <class Integer>
float load_integer(const std::byte* bytes, bool normalized) {
    const auto value = static_cast<float>(load<Integer>(bytes));
    return normalized ? std::max(value / static_cast<float>(std::numeric_limits<Integer>::max()), -1.0F) : value;
}

float load_number(const std::byte* bytes, Component component, bool normalized) {
    switch (component) {
    case Component::i8:
        return load_integer<std::int8_t>(bytes, normalized);
    case Component::u8:
        return load_integer<std::uint8_t>(bytes, normalized);
    case Component::i16:
        return load_integer<std::int16_t>(bytes, normalized);
    case Component::u16:
        return load_integer<std::uint16_t>(bytes, normalized);
    case Component::u32:
        return load_integer<std::uint32_t>(bytes, normalized);
    default:
        return load<float>(bytes);
    }
}

/// The `length` bytes at the `bufferView` and `byteOffset` of `user`.
ByteView bytes_for(const Document& document, const Json& user, std::uint64_t length) {
    const Json view = user["bufferView"].lookup_in(document["bufferViews"]);
    const ByteView bytes = document.bytes_of(user["bufferView"]);
    const std::uint64_t offset = user["byteOffset"].whole_or(0);
    if (offset + length > bytes.size()) {
        user.fail(fmt::format("ends at byte {} of {}, which has {}", offset + length, view.place(), bytes.size()));
    }
    return bytes.subspan(offset, length);
}

std::size_t read_stride(const Json& json, std::size_t element_size) {
    // Files converted from glTF 1.0 have 0 for tightly packed.
    const std::uint64_t stride = json.whole_or(0);
    if (stride != 0 && (stride < element_size || stride > max_stride)) {
        json.fail(fmt::format("expected from {} to {} bytes, not {}", element_size, max_stride, stride));
    }
    return stride == 0 ? element_size : stride;
}

} // namespace

std::size_t size_of(Component component) {
    switch (component) {
    case Component::i8:
    case Component::u8:
        return 1;
    case Component::i16:
    case Component::u16:
        return 2;
    default:
        return 4;
    }
}

glm::dvec3 read_bound(const Json& accessor, std::string_view name) {
    std::array<double, 3> bound{};
    accessor[name].read_numbers(bound);
    double unit = 1;
    if (const Component component = read_component(accessor["componentType"]);
        component != Component::f32 && accessor["normalized"].flag_or(false)) {
        unit =
            std::ldexp(1.0, (8 * static_cast<int>(size_of(component))) - (is_unsigned_integer(component) ? 0 : 1)) - 1;
    }
    return glm::dvec3(bound[0], bound[1], bound[2]) / unit;
}

Accessor::Accessor(const Document& document, Json reference, int min_width, int max_width, bool is_compressed)
    : reference_(std::move(reference)) {
    const Json json = reference_.lookup_in(document["accessors"]);
    count_ = json["count"].whole();
    width_ = read_width(json["type"], min_width, max_width);
    component_ = read_component(json["componentType"]);
    normalized_ = json["normalized"].flag_or(false);

    const Json view = json["bufferView"];
    const bool has_data = view || is_compressed;
    if (const std::uint64_t limit = has_data ? max_count : max_count_without_view; count_ > limit) {
        json["count"].fail(fmt::format("{} is above the limit of {}{}", count_, limit,
                                       has_data ? "" : " for an accessor with no bufferView"));
    }
    if (is_compressed) {
        return;
    }
    if (view) {
        stride_ = read_stride(view.lookup_in(document["bufferViews"])["byteStride"], element_size());
        bytes_ = bytes_for(document, json, count_ == 0 ? 0 : ((count_ - 1) * stride_) + element_size());
    } else {
        bytes_ = zeros;
    }
    if (const Json sparse = json["sparse"]) {
        read_sparse(document, sparse);
    }
}

void Accessor::replace_data(Bytes bytes, Component component) {
    replacement_ = std::make_shared<const Bytes>(std::move(bytes));
    bytes_ = *replacement_;
    component_ = component;
    stride_ = element_size();
    count_ = bytes_.size() / stride_;
}

void Accessor::read_sparse(const Document& document, const Json& sparse) {
    const std::uint64_t count = sparse["count"].whole();
    if (count > count_) {
        sparse["count"].fail(fmt::format("{} is more than the accessor's {} elements", count, count_));
    }
    const Json indices = sparse["indices"];
    sparse_component_ = read_component(indices["componentType"]);
    if (!is_unsigned_integer(sparse_component_)) {
        indices["componentType"].fail("indices must be unsigned integers");
    }
    sparse_count_ = count;
    sparse_indices_ = bytes_for(document, indices, count * size_of(sparse_component_));
    sparse_values_ = bytes_for(document, sparse["values"], count * element_size());

    for (std::size_t entry = 0; entry < count; ++entry) {
        const std::uint32_t index = sparse_index(entry);
        if (index >= count_) {
            indices.fail(fmt::format("index {} is out of range for {} elements", index, count_));
        }
        if (entry > 0 && index <= sparse_index(entry - 1)) {
            indices.fail(fmt::format("must increase, but {} follows {}", index, sparse_index(entry - 1)));
        }
    }
}

std::uint32_t Accessor::sparse_index(std::size_t entry) const {
    return load_unsigned(&sparse_indices_[entry * size_of(sparse_component_)], sparse_component_);
}

bool Accessor::is_unsigned() const {
    return is_unsigned_integer(component_);
}

std::size_t Accessor::element_size() const {
    return size_of(component_) * static_cast<std::size_t>(width_);
}

const std::byte* Accessor::element(std::size_t index) const {
    if (sparse_count_ > 0) {
        const auto entries = std::views::iota(0U, static_cast<unsigned>(sparse_count_));
        const auto entry = std::ranges::partition_point(entries, [&](unsigned at) { return sparse_index(at) < index; });
        if (entry != entries.end() && sparse_index(*entry) == index) {
            return &sparse_values_[*entry * element_size()];
        }
    }
    return &bytes_[index * stride_];
}

float Accessor::finite_number(std::size_t index, const std::byte* bytes) const {
    const float number = load_number(bytes, component_, normalized_);
    if (!std::isfinite(number)) {
        reference_.fail(fmt::format("element {} is NaN or infinite", index));
    }
    return number;
}

glm::vec4 Accessor::vector_at(std::size_t index) const {
    glm::vec4 vector(1);
    const std::byte* next = element(index);
    for (int axis = 0; axis < width_; ++axis, next += size_of(component_)) {
        vector[axis] = finite_number(index, next);
    }
    return vector;
}

float Accessor::coordinate_at(std::size_t index, int axis) const {
    const float number = finite_number(index, element(index) + (static_cast<std::size_t>(axis) * size_of(component_)));
    if (std::abs(number) > max_coordinate) {
        reference_.fail(fmt::format("element {} is beyond the limit of {:g}", index, max_coordinate));
    }
    return number;
}

std::uint32_t Accessor::integer_at(std::size_t index) const {
    return load_unsigned(element(index), component_);
}

} // namespace gloam::io::gltf
