#pragma once

#include "core/embedded.h"

namespace gloam::ui {

extern const std::span<const EmbeddedFile> open_sans_files;

/// The bytes of Open Sans, regular or semibold.
inline std::span<const char> embedded_font(bool is_bold) {
    return embedded_contents(open_sans_files, is_bold ? "OpenSans-SemiBold.ttf" : "OpenSans-Regular.ttf");
}

} // namespace gloam::ui
