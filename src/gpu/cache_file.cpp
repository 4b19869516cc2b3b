#include "gpu/cache_file.h"

#include "core/files.h"

#include <gloam/error.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <string_view>
#include <system_error>

namespace gloam::gpu {
namespace {

struct Header {
    std::array<char, 8> version{'G', 'L', 'O', 'A', 'M', 'P', 'C', '1'};
    std::uint64_t checksum = 0;
};
using HeaderBytes = std::array<std::byte, sizeof(Header)>;

HeaderBytes header_for(std::span<const std::byte> data) {
    const std::string_view text(reinterpret_cast<const char*>(data.data()), data.size());
    return std::bit_cast<HeaderBytes>(Header{.checksum = std::hash<std::string_view>{}(text)});
}

} // namespace

std::vector<std::byte> read_cache_file(const std::filesystem::path& path) {
    try {
        std::vector<std::byte> file = read_file(path);
        const std::span header = std::span(file).first(std::min(file.size(), sizeof(Header)));
        const std::span data = std::span(file).subspan(header.size());
        if (std::ranges::equal(header, header_for(data))) {
            file.erase(file.begin(), file.begin() + sizeof(Header));
            return file;
        }
        return {};
    } catch (const Error&) {
        return {};
    }
}

bool write_cache_file(const std::filesystem::path& path, std::span<const std::byte> data) {
    std::vector<std::byte> file(sizeof(Header) + data.size());
    std::ranges::copy(data, std::ranges::copy(header_for(data), file.begin()).out);
    try {
        std::error_code ignored;
        std::filesystem::create_directories(path.parent_path(), ignored);
        write_file(path, file);
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace gloam::gpu
