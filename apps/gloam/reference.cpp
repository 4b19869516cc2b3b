#include "commands.h"

#include <gloam/reference.h>

#include <fmt/format.h>

namespace gloam::cli {

int run(const SettingsOptions&) {
    fmt::print("{}", settings_reference());
    return 0;
}

int run(const ComponentsOptions&) {
    fmt::print("{}", components_reference());
    return 0;
}

} // namespace gloam::cli
