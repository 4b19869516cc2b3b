#include "core/digest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium.h>

#include <array>
#include <cstdint>

namespace gloam {

std::string digest_of(const Content& content) {
    [[maybe_unused]] static const int chose_fastest_code = sodium_init();
    std::array<unsigned char, digest_length / 2> digest{};
    crypto_generichash_state state;
    crypto_generichash_init(&state, nullptr, 0, digest.size());
    for (const std::span<const std::byte> part : content) {
        const std::array<std::uint64_t, 1> length{part.size()};
        for (const std::span<const std::byte> bytes : {bytes_in(length), part}) {
            crypto_generichash_update(&state, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        }
    }
    crypto_generichash_final(&state, digest.data(), digest.size());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

} // namespace gloam
