#include "io/gltf/uri.h"

#include "core/files.h"
#include "core/text.h"
#include "io/project.h"

#include <fmt/format.h>
#include <sodium/utils.h>

#include <charconv>
#include <string>

namespace gloam::io::gltf {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_path_length = 4096;

/// A % that starts no escape stands for itself.
std::string percent_decoded(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char code = 0;
        const char* const digits = &text[at] + 1;
        if (text[at] == '%' && at + 2 < text.size() &&
            std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2 && code != 0) {
            result += static_cast<char>(code);
            at += 2;
        } else {
            result += text[at];
        }
    }
    return result;
}

Bytes decode_data_uri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos || !lower_case(uri.substr(0, comma)).ends_with(";base64")) {
        throw Error("a data: URI must hold base64");
    }
    std::string_view digits = uri.substr(comma + 1);
    // Not every exporter pads.
    digits = digits.substr(0, digits.find_last_not_of("= \r\n") + 1);
    Bytes bytes((digits.size() / 4 * 3) + 2);
    std::size_t size = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), digits.data(), digits.size(),
                          " \r\n", &size, nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0) {
        throw Error("the base64 of the data: URI is truncated or damaged");
    }
    bytes.resize(size);
    return bytes;
}

/// Empty for a URI that is no path.
fs::path reference_in(std::string_view uri, const fs::path& folder) {
    if (uri.empty() || uri.size() > max_path_length || lower_case(uri.substr(0, 5)) == "data:" ||
        uri.find("://") != std::string_view::npos || uri.find('\0') != std::string_view::npos) {
        return {};
    }
    const auto exists = [&folder](const fs::path& reference) {
        const auto file = try_follow(folder, reference);
        return file && status_of(*file).exists;
    };
    // Many exporters do not escape, so "100%25.png" may be the file's real name.
    const fs::path decoded = path_from_reference(percent_decoded(uri));
    const fs::path literal = path_from_reference(uri);
    return !exists(decoded) && exists(literal) ? literal : decoded;
}

} // namespace

fs::path file_of_uri(std::string_view uri, const fs::path& folder) {
    const fs::path reference = reference_in(uri, folder);
    return reference.empty() ? reference : try_follow(folder, reference).value_or(fs::path());
}

Bytes read_uri(std::string_view uri, const fs::path& folder) {
    if (lower_case(uri.substr(0, 5)) == "data:") {
        return decode_data_uri(uri);
    }
    const fs::path reference = reference_in(uri, folder);
    if (reference.empty()) {
        note_missing(folder, uri);
        throw Error(fmt::format("{} is neither a file's path nor a data: URI", excerpt(uri)));
    }
    return read_input(follow(folder, reference));
}

} // namespace gloam::io::gltf
