// The library trusts its arguments, though not its input, so each of them is checked here.

#include "io/gltf/meshopt.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>

namespace gloam::io::gltf {
namespace {

constexpr std::uint64_t max_packed_stride = 256;
/// Vertices that never change cost two bits for each 256 bytes.
constexpr std::uint64_t best_ratio = 1024;

struct Mode {
    std::string_view name;
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    bool holds_indices = false;
    std::uint64_t group = 1; ///< The count is a multiple of this.
};

constexpr std::array modes{Mode{"ATTRIBUTES", meshopt_decodeVertexBuffer},
                           Mode{"TRIANGLES", meshopt_decodeIndexBuffer, true, 3},
                           Mode{"INDICES", meshopt_decodeIndexSequence, true}};

struct Filter {
    std::string_view name;
    void (*undo)(void*, std::size_t, std::size_t);
    std::uint64_t least_stride = 4;
    std::uint64_t most_stride = max_packed_stride;
};

constexpr std::array filters{Filter{"NONE", nullptr}, Filter{"OCTAHEDRAL", meshopt_decodeFilterOct, 4, 8},
                             Filter{"QUATERNION", meshopt_decodeFilterQuat, 8, 8},
                             Filter{"EXPONENTIAL", meshopt_decodeFilterExp},
                             Filter{"COLOR", meshopt_decodeFilterColor, 4, 8}};

template <class Choice, std::size_t Count>
Choice choose(const std::array<Choice, Count>& choices, const Json& json, std::string_view name) {
    const auto* const choice = std::ranges::find(choices, name, &Choice::name);
    if (choice == choices.end()) {
        json.fail(fmt::format("{} is not known", excerpt(name)));
    }
    return *choice;
}

} // namespace

Json meshopt_extension(const Json& owner) {
    const Json extensions = owner["extensions"];
    return extensions[extensions["KHR_meshopt_compression"] ? "KHR_meshopt_compression" : "EXT_meshopt_compression"];
}

Bytes decode_meshopt(const Json& view, ByteView compressed) {
    const Json json = meshopt_extension(view);
    const Mode mode = choose(modes, json["mode"], json["mode"].text());
    const Filter filter = choose(filters, json["filter"], json["filter"].text_or("NONE"));
    const std::uint64_t stride = json["byteStride"].whole();
    const std::uint64_t count = json["count"].whole();
    const bool suits = mode.holds_indices
                           ? (stride == 2 || stride == 4) && filter.undo == nullptr
                           : stride % 4 == 0 && stride >= filter.least_stride && stride <= filter.most_stride;
    if (!suits) {
        json["byteStride"].fail(fmt::format("{} does not suit mode {} with filter {}", stride, mode.name, filter.name));
    }
    if (count % mode.group != 0) {
        json["count"].fail(fmt::format("{} corners do not make whole triangles", count));
    }
    const std::uint64_t length = view["byteLength"].whole();
    if (count * stride != length) {
        json["count"].fail(fmt::format("{} elements of {} bytes are not the view's {} bytes", count, stride, length));
    }

    constexpr std::string_view damaged = "the compressed data is truncated or damaged";
    if ((mode.holds_indices ? count / mode.group : length / best_ratio) > compressed.size()) {
        json.fail(damaged);
    }
    Bytes bytes(length);
    if (count == 0) {
        return bytes;
    }
    if (mode.decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(compressed.data()),
                    compressed.size()) != 0) {
        json.fail(damaged);
    }
    if (filter.undo != nullptr) {
        filter.undo(bytes.data(), count, stride);
    }
    return bytes;
}

} // namespace gloam::io::gltf
