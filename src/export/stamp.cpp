#include "export/stamp.h"

#include "core/files.h"

#include <algorithm>
#include <fstream>

namespace gloam::shipping {
namespace {

constexpr std::array<char, 15> magic{"gloam player 1"};

struct Trailer {
    std::array<char, Stamp::max_name_bytes + 1> pack_name{};
    io::PackKey key{};
    char has_key = 0;
    std::array<char, magic.size()> signature = magic;
};

} // namespace

void add_stamp(const std::filesystem::path& program, const Stamp& stamp) {
    Trailer trailer{.key = stamp.key.value_or(io::PackKey{}), .has_key = static_cast<char>(stamp.key.has_value())};
    stamp.pack_name.copy(trailer.pack_name.data(), Stamp::max_name_bytes);
    std::ofstream stream(program, std::ios::binary | std::ios::app);
    if (!stream.write(reinterpret_cast<const char*>(&trailer), sizeof trailer).flush()) {
        throw SystemError(display(program) + ": cannot write");
    }
}

std::optional<Stamp> read_stamp(const std::filesystem::path& program) {
    Trailer trailer;
    std::ifstream stream(program, std::ios::binary);
    stream.seekg(-std::streamoff{sizeof trailer}, std::ios::end)
        .read(reinterpret_cast<char*>(&trailer), sizeof trailer);
    if (!stream || trailer.signature != magic) {
        return std::nullopt;
    }
    return Stamp{{trailer.pack_name.begin(), std::ranges::find(trailer.pack_name, '\0')},
                 trailer.has_key != 0 ? std::optional(trailer.key) : std::nullopt};
}

} // namespace gloam::shipping
