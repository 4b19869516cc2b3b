#pragma once

// Turns a draft into bytes and back, between two processes of one program.

#include "io/assimp/draft.h"
#include "io/input.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <type_traits>

namespace gloam::io::assimp {

struct Packer {
    Bytes bytes{};

    void expect(std::size_t /*count*/) const {}
    void copy(std::span<std::byte> value) { bytes.insert(bytes.end(), value.begin(), value.end()); }
};

struct Unpacker {
    ByteView rest;

    void expect(std::size_t count) const {
        if (count > rest.size()) {
            throw Error("the reader's result is incomplete");
        }
    }

    void copy(std::span<std::byte> value) {
        expect(value.size());
        std::ranges::copy(rest.first(value.size()), value.begin());
        rest = rest.subspan(value.size());
    }
};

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

inline Bytes pack(Draft draft) {
    Packer packer;
    transfer(packer, draft);
    return std::move(packer.bytes);
}

inline Draft unpack(ByteView bytes) {
    Unpacker unpacker{bytes};
    Draft draft;
    transfer(unpacker, draft);
    return draft;
}

} // namespace gloam::io::assimp
