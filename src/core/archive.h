#pragma once

// Turns plain data into bytes and back, for one kind of machine. A struct that holds strings or arrays needs a
// function `members` beside it, which ties its members.

#include <gloam/error.h>
#include <gloam/image.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace gloam {

struct Packer {
    std::vector<std::byte> bytes{};

    void expect(std::size_t /*count*/) const {}
    void copy(std::span<std::byte> value) { bytes.insert(bytes.end(), value.begin(), value.end()); }
};

struct Unpacker {
    std::span<const std::byte> rest;

    void expect(std::size_t count) const {
        if (count > rest.size()) {
            throw Error("the packed data is incomplete");
        }
    }

    void copy(std::span<std::byte> value) {
        expect(value.size());
        std::ranges::copy(rest.first(value.size()), value.begin());
        rest = rest.subspan(value.size());
    }
};

template <class Pixel>
auto members(BasicImage<Pixel>& image) {
    return std::tie(image.size, image.pixels);
}

template <class Archive, class Value>
void transfer(Archive& archive, Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
        archive.copy(std::as_writable_bytes(std::span(&value, 1)));
    } else if constexpr (requires { value.resize(0); }) {
        std::size_t count = value.size();
        transfer(archive, count);
        archive.expect(count);
        value.resize(count);
        if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
            archive.copy(std::as_writable_bytes(std::span(value)));
        } else {
            for (auto& element : value) {
                transfer(archive, element);
            }
        }
    } else if constexpr (requires { value.has_value(); }) {
        bool present = value.has_value();
        transfer(archive, present);
        if (present) {
            transfer(archive, value ? *value : value.emplace());
        }
    } else {
        std::apply([&](auto&... member) { (transfer(archive, member), ...); }, members(value));
    }
}

/// Leaves `value` as it is.
template <class Value>
std::vector<std::byte> serialize(Value& value) {
    Packer packer;
    transfer(packer, value);
    return std::move(packer.bytes);
}

/// Throws `Error` if the bytes end early.
template <class Value>
Value deserialize(std::span<const std::byte> bytes) {
    Unpacker unpacker{bytes};
    Value value{};
    transfer(unpacker, value);
    return value;
}

} // namespace gloam
