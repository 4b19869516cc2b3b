#include "outputs.h"

#include "values.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

namespace gloam::cli {
namespace {

namespace fs = std::filesystem;

std::string cannot_write(const fs::path& path, std::string_view cause) {
    return fmt::format("{}: cannot write: {}", path_text(path), cause);
}

std::string stream_error() {
    return std::generic_category().message(errno);
}

/// A failure names the file that was asked for, and not its draft.
template <class Content>
void save_draft(const fs::path& draft, const fs::path& path, const Content& content,
                void (*save)(const fs::path&, const Content&)) {
    try {
        save(draft, content);
    } catch (const SystemError& error) {
        const std::string_view message = error.what();
        if (const std::string name = path_text(draft); message.starts_with(name)) {
            throw SystemError(path_text(path).append(message.substr(name.size())));
        }
        throw;
    }
}

} // namespace

std::string extension_of(const fs::path& path) {
    std::string extension = path_text(path.extension());
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    return extension;
}

void check_output(const fs::path& path, std::initializer_list<std::string_view> extensions) {
    if (extensions.size() > 0 && std::ranges::find(extensions, extension_of(path)) == extensions.end()) {
        throw Error(cannot_write(path, fmt::format("the name must end in {}", fmt::join(extensions, " or "))));
    }
    // Permissions and read-only disks show only in the attempt.
    Outputs trial;
    trial.add_text(path, "");
}

Outputs::~Outputs() {
    for (const File& file : files_) {
        std::error_code ignored;
        fs::remove(file.draft, ignored);
    }
}

fs::path Outputs::add(const fs::path& path) {
    std::error_code cause;
    const fs::file_status status = fs::status(path, cause);
    if (!path.has_filename() || (fs::exists(status) && !fs::is_regular_file(status))) {
        throw Error(cannot_write(path, "it is not a regular file"));
    }
    // Resolving links makes the rename replace the file and not a link to it.
    const fs::path target = fs::weakly_canonical(path, cause);
    if (cause) {
        throw Error(cannot_write(path, cause.message()));
    }
    fs::path draft = target.parent_path() / fmt::format("gloam-draft-{:08x}-{}", std::random_device()(), files_.size());
    draft += path.extension();
    files_.push_back({.draft = draft, .target = target});
    return draft;
}

void Outputs::add_image(const fs::path& path, const Image& image) {
    save_draft(add(path), path, image, save_image);
}

void Outputs::add_image(const fs::path& path, const HdrImage& image) {
    save_draft(add(path), path, image, save_image);
}

void Outputs::add_recording(const fs::path& path, const Recording& recording) {
    save_draft(add(path), path, recording, save_recording);
}

void Outputs::add_text(const fs::path& path, std::string_view text) {
    std::ofstream stream(add(path), std::ios::binary);
    if (!stream) {
        throw Error(cannot_write(path, stream_error()));
    }
    if (!(stream << text).flush()) {
        throw SystemError(cannot_write(path, stream_error()));
    }
}

void Outputs::commit() {
    for (const File& file : files_) {
        std::error_code cause;
        fs::rename(file.draft, file.target, cause);
        if (cause) {
            throw SystemError(cannot_write(file.target, cause.message()));
        }
    }
    files_.clear();
}

} // namespace gloam::cli
