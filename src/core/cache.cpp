#include "core/cache.h"

#include "core/files.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <string_view>
#include <system_error>
#include <utility>

namespace gloam {
namespace {

namespace fs = std::filesystem;

/// In the order of `Cache::Kind`.
constexpr std::array kind_folders{"cones", "materials", "meshes", "pipelines", "skies", "textures"};
constexpr std::string_view extension = ".gloam-cache";

/// What is read goes to the GPU unchecked, and some drivers crash on a damaged pipeline cache.
struct Header {
    std::array<char, 8> version{'G', 'L', 'O', 'A', 'M', 'P', 'C', '1'};
    std::uint64_t checksum = 0;
};
using HeaderBytes = std::array<std::byte, sizeof(Header)>;

HeaderBytes header_for(std::span<const std::byte> data) {
    const std::string_view text(reinterpret_cast<const char*>(data.data()), data.size());
    return std::bit_cast<HeaderBytes>(Header{.checksum = std::hash<std::string_view>{}(text)});
}

struct StoredFile {
    fs::file_time_type used;
    std::uintmax_t bytes;
    fs::path path;
};

/// The folder may hold other files too, and another process may be removing ours.
std::vector<StoredFile> stored_files(const fs::path& folder) {
    std::vector<StoredFile> files;
    for (const char* kind : kind_folders) {
        std::error_code ignored;
        for (fs::directory_iterator entry(folder / kind, ignored); entry != fs::directory_iterator();
             entry.increment(ignored)) {
            std::error_code gone;
            if (entry->path().extension() == extension) {
                StoredFile file{entry->last_write_time(ignored), entry->file_size(gone), entry->path()};
                if (!gone) {
                    files.push_back(std::move(file));
                }
            }
        }
    }
    return files;
}

} // namespace

Cache::Cache(fs::path folder, std::uint64_t limit) : folder_(std::move(folder)), limit_(limit) {}

fs::path Cache::file_for(Kind kind, const Content& source) const {
    return folder_.empty()
               ? folder_
               : folder_ / kind_folders.at(static_cast<std::size_t>(kind)) / digest_of(source).append(extension);
}

std::vector<std::byte> Cache::read(const fs::path& file) {
    try {
        std::vector<std::byte> bytes = read_file(file);
        const std::span header = std::span(bytes).first(std::min(bytes.size(), sizeof(Header)));
        if (!std::ranges::equal(header, header_for(std::span(bytes).subspan(header.size())))) {
            return {};
        }
        // Many file systems keep no time of access.
        std::error_code read_only;
        fs::last_write_time(file, fs::file_time_type::clock::now(), read_only);
        bytes.erase(bytes.begin(), bytes.begin() + sizeof(Header));
        return bytes;
    } catch (const Error&) {
        return {};
    }
}

bool Cache::write(const fs::path& file, std::span<const std::byte> data) const {
    if (file.empty()) {
        return false;
    }
    std::vector<std::byte> bytes(sizeof(Header) + data.size());
    std::ranges::copy(data, std::ranges::copy(header_for(data), bytes.begin()).out);
    try {
        std::error_code ignored;
        fs::create_directories(file.parent_path(), ignored);
        write_file(file, bytes);
    } catch (const Error&) {
        return false;
    }
    // Listing every file is too slow to do for each one that is written.
    if (bytes_until_trim_.fetch_sub(std::ssize(bytes)) < std::ssize(bytes)) {
        bytes_until_trim_ = static_cast<std::int64_t>(limit_ / 32);
        trim();
    }
    return true;
}

void Cache::trim() const {
    std::vector<StoredFile> files = stored_files(folder_);
    std::ranges::sort(files, std::greater(), &StoredFile::used);
    std::uint64_t total = 0;
    for (const StoredFile& file : files) {
        total += file.bytes;
        if (std::error_code ignored; total > limit_) {
            fs::remove(file.path, ignored);
        }
    }
}

} // namespace gloam
