#include "commands.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <variant>

namespace gloam::cli {
namespace {

constexpr std::string_view introduction = R"(# Settings

Change a setting with `--set KEY=VALUE` on the command line, or through `Scene::settings()` in C++.
Letter case and spaces do not matter. Switches also take `on`, `off`, `1` and `0`, and one number
stands for a grey. `gloam settings` prints this page.

| Key | Default | Values | Meaning |
|---|---|---|---|
)";

std::string describe_range(const FieldInfo& info) {
    std::string text = "any number";
    if (std::isfinite(info.min) && std::isfinite(info.max)) {
        text = fmt::format("{:g} to {:g}", info.min, info.max);
    } else if (std::isfinite(info.min)) {
        text = fmt::format("at least {:g}", info.min);
    } else if (std::isfinite(info.max)) {
        text = fmt::format("at most {:g}", info.max);
    }
    return info.unit.empty() ? text : fmt::format("{} {}", text, info.unit);
}

/// The values that each type of field takes.
struct Values {
    FieldInfo info;

    std::string operator()(const bool*) const { return "`true`, `false`"; }
    std::string operator()(const int*) const { return describe_range(info); }
    std::string operator()(const float*) const { return describe_range(info); }
    std::string operator()(const std::filesystem::path*) const { return "a path"; }
    std::string operator()(const Choice& choice) const { return fmt::format("`{}`", fmt::join(choice.names, "`, `")); }

    std::string operator()(const glm::vec3*) const {
        return fmt::format("{}, each {}", info.is_color ? "R,G,B" : "X,Y,Z", describe_range(info));
    }

    template <class Number>
    std::string operator()(const std::optional<Number>*) const {
        return "`auto`, or " + describe_range(info);
    }
};

} // namespace

int run(const SettingsOptions&) {
    fmt::print("{}", introduction);
    Settings defaults;
    for (const Field& field : Fields(defaults)) {
        fmt::print("| `{}` | `{}` | {} | {} |\n", field.key, field.text(), std::visit(Values{field.info}, field.value),
                   field.info.doc);
    }
    return 0;
}

} // namespace gloam::cli
