// Checks an FBX file's transforms, in which assimp takes NaN for the default.

#include "core/text.h"
#include "io/assimp/source/formats.h"
#include "io/lines.h"

#include <cstdint>

namespace gloam::io::assimp {
namespace {

constexpr std::string_view transform_prefix = "Lcl ";

/// A property is a run of strings and then of doubles, each behind a letter for its type.
void check_binary_property(std::string_view rest) {
    const auto value_bytes = [&] { return std::as_bytes(std::span(rest)).data() + 1; };
    while (rest.size() > 5 && rest.front() == 'S') {
        rest.remove_prefix(std::min(std::size_t{5} + load<std::uint32_t>(value_bytes()), rest.size()));
    }
    for (int axis = 0; axis < 3 && rest.size() > 9 && rest.front() == 'D'; ++axis, rest.remove_prefix(9)) {
        if (!std::isfinite(load<double>(value_bytes()))) {
            throw Error("a node's transform is NaN or infinite");
        }
    }
}

void check_text_property(const Lines& lines) {
    std::string_view numbers = lines.text().substr(lines.text().rfind('"') + 1);
    while (numbers.starts_with(',')) {
        const std::string_view number = numbers.substr(1, numbers.find(',', 1) - 1);
        std::ignore = lines.number<double>(trimmed(number));
        numbers.remove_prefix(number.size() + 1);
    }
}

} // namespace

void prepare_fbx(std::string_view file, Source& source) {
    if (file.starts_with("Kaydara FBX Binary")) {
        for (std::size_t at = file.find(transform_prefix); at != std::string_view::npos;
             at = file.find(transform_prefix, at + 1)) {
            check_binary_property(file.substr(at - 5));
        }
        source.model = file;
        return;
    }
    for (Lines lines(file); lines.next();) {
        if (lines.word(0) == "P:" && lines.word(1) == "\"Lcl") {
            check_text_property(lines);
        }
    }
    source.model = without_byte_order_mark(file);
    source.model += '\n';
}

} // namespace gloam::io::assimp
