#include "core/files.h"

#include "core/synced_files.h"

#include <gloam/error.h>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <random>
#include <string_view>
#include <system_error>
#include <tuple>

namespace gloam {
namespace {

namespace fs = std::filesystem;

/// Streams keep no cause of their own, but leave the system's behind.
std::error_code stream_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

bool is_machine_fault(const std::error_code& cause) {
    return cause == std::errc::no_space_on_device || cause == std::errc::io_error ||
           cause == std::errc::file_too_large || cause == std::errc::too_many_files_open ||
           cause == std::errc::not_enough_memory;
}

[[noreturn]] void fail(const fs::path& path, std::string_view verb, const std::error_code& cause) {
    const std::string text = fmt::format("{}: cannot {}: {}", display(path), verb, cause.message());
    if (is_machine_fault(cause)) {
        throw SystemError(text);
    }
    throw Error(text);
}

/// Reading a pipe or a device might never end, and renaming over one would destroy it.
void refuse_special_file(const fs::path& path, std::string_view verb) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        throw Error(fmt::format("{}: cannot {}: it is {}", display(path), verb,
                                fs::is_directory(status) ? "a folder" : "not a regular file"));
    }
}

std::error_code write_bytes(const fs::path& path, std::span<const std::byte> bytes) {
    errno = 0;
    std::ofstream stream(path, std::ios::binary);
    stream.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    return stream ? std::error_code() : stream_error();
}

std::error_code sync(const fs::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const std::error_code cause = descriptor < 0 || fsync(descriptor) != 0 ? stream_error() : std::error_code();
    close(descriptor);
    return cause;
}

void replace_file(const fs::path& path, std::span<const std::byte> bytes, bool syncs) {
    refuse_special_file(path, "write");
    std::error_code cause;
    // Resolving links makes the rename replace the file and not a link to it.
    const fs::path target = fs::weakly_canonical(path, cause);
    if (cause) {
        fail(path, "write", cause);
    }

    std::random_device random;
    const fs::path temporary = target.parent_path() / fmt::format(".gloam-{:08x}{:08x}.tmp", random(), random());
    cause = write_bytes(temporary, bytes);
    if (!cause && syncs) {
        cause = sync(temporary);
    }
    if (!cause) {
        fs::rename(temporary, target, cause);
    }
    if (cause) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        fail(path, "write", cause);
    }
    if (syncs) {
        // Some file systems cannot, and the file is whole either way.
        std::ignore = sync(target.parent_path());
    }
}

/// The XDG specification has empty and relative values ignored.
fs::path folder_from_environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && fs::path(value).is_absolute() ? fs::path(value) : fs::path();
}

} // namespace

std::string display(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

fs::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

fs::path path_from_reference(std::string_view text) {
    std::string portable(text);
    std::ranges::replace(portable, '\\', '/');
    return path_from_utf8(portable);
}

std::vector<std::byte> read_file(const fs::path& path) {
    refuse_special_file(path, "read");
    std::error_code cause;
    const std::uintmax_t size = fs::file_size(path, cause);
    if (cause) {
        fail(path, "read", cause);
    }

    std::vector<std::byte> bytes(size);
    errno = 0;
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
        fail(path, "read", stream_error());
    }
    return bytes;
}

void write_file(const fs::path& path, std::span<const std::byte> bytes) {
    replace_file(path, bytes, false);
}

void write_synced_file(const fs::path& path, std::span<const std::byte> bytes) {
    replace_file(path, bytes, true);
}

fs::path user_cache_folder() {
    if (const fs::path cache = folder_from_environment("XDG_CACHE_HOME"); !cache.empty()) {
        return cache / "gloam";
    }
    const fs::path home = folder_from_environment("HOME");
    return home.empty() ? home : home / ".cache" / "gloam";
}

} // namespace gloam
