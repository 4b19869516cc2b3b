#include "io/pack/layout.h"

#include <sodium.h>

#include <cstring>

namespace gloam::io {
namespace {

using Nonce = std::array<unsigned char, crypto_aead_xchacha20poly1305_ietf_NPUBBYTES>;

void start_sodium() {
    if (sodium_init() < 0) {
        throw SystemError("libsodium cannot start");
    }
}

unsigned char* data_of(std::span<std::byte> bytes) {
    return reinterpret_cast<unsigned char*>(bytes.data());
}

const unsigned char* data_of(ByteView bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

Nonce nonce_of(const pack::Setting& setting) {
    Nonce nonce{};
    std::memcpy(nonce.data(), &setting.number, sizeof setting.number);
    return nonce;
}

pack::Tag checksum(ByteView block, const pack::Setting& setting) {
    pack::Tag tag{};
    crypto_generichash_state state;
    crypto_generichash_init(&state, nullptr, 0, tag.size());
    for (const ByteView part : {setting.also, block}) {
        crypto_generichash_update(&state, data_of(part), part.size());
    }
    crypto_generichash_final(&state, tag.data(), tag.size());
    return tag;
}

} // namespace

PackKey random_pack_key() {
    start_sodium();
    PackKey key{};
    crypto_aead_xchacha20poly1305_ietf_keygen(key.data());
    return key;
}

pack::Tag pack::seal(std::span<std::byte> block, const Setting& setting, const std::optional<PackKey>& key) {
    start_sodium();
    if (!key) {
        return checksum(block, setting);
    }
    Tag tag{};
    // libsodium takes no null pointer, even for an empty block.
    unsigned char* const bytes = block.empty() ? tag.data() : data_of(block);
    crypto_aead_xchacha20poly1305_ietf_encrypt_detached(bytes, tag.data(), nullptr, bytes, block.size(),
                                                        data_of(setting.also), setting.also.size(), nullptr,
                                                        nonce_of(setting).data(), key->data());
    return tag;
}

bool pack::unseal(std::span<std::byte> block, const Tag& tag, const Setting& setting,
                  const std::optional<PackKey>& key) {
    start_sodium();
    if (!key) {
        return checksum(block, setting) == tag;
    }
    Tag spare{};
    unsigned char* const bytes = block.empty() ? spare.data() : data_of(block);
    return crypto_aead_xchacha20poly1305_ietf_decrypt_detached(bytes, nullptr, bytes, block.size(), tag.data(),
                                                               data_of(setting.also), setting.also.size(),
                                                               nonce_of(setting).data(), key->data()) == 0;
}

} // namespace gloam::io
