#include "level/grids.h"
#include "level/kinds.h"
#include "level/materials.h"

#include <gloam/reference.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <variant>

namespace gloam {
namespace {

using level::Form, level::Slot;

constexpr std::string_view table_head = "| Key | Default | Values | Meaning |\n|---|---|---|---|\n";

constexpr std::string_view settings_introduction = R"(# Settings

Change a setting with `--set KEY=VALUE` on the command line, or through `Scene::settings()` in C++.
Letter case and spaces do not matter. Switches also take `on`, `off`, `1` and `0`, and one number
stands for a grey. `gloam settings` prints this page.

)";

constexpr std::string_view components_introduction = R"(# Components

These are the keys of a [level](levels.md), of the editor's inspector and of [scripts](scripting.md). A key with a dot is
written as it stands: `"rule.min_slope": 35`. A slash leads into an object, and `[]` into each entry of a list.
`gloam components` prints this page.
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
    std::string operator()(const FieldChoice& choice) const {
        return fmt::format("`{}`", fmt::join(choice.names, "`, `"));
    }

    std::string operator()(const glm::vec3*) const {
        return fmt::format("{}, each {}", info.is_color ? "R,G,B" : "X,Y,Z", describe_range(info));
    }

    template <class Number>
    std::string operator()(const std::optional<Number>*) const {
        return "`auto`, or " + describe_range(info);
    }
};

std::string row(std::string_view key, std::string_view initial, std::string_view values, std::string_view doc) {
    return fmt::format("| `{}` | {} | {} | {} |\n", key, initial, values, doc);
}

std::string row(const Field& field) {
    return row(field.key, '`' + field.text() + '`', std::visit(Values{field.info}, field.value), field.info.doc);
}

std::string rows(const Form& form, const std::string& prefix);

/// The rows for a slot and all within it.
struct Rows {
    std::string key;
    FieldInfo info;

    [[nodiscard]] std::string plain(std::string_view values) const { return row(key, "", values, info.doc); }
    [[nodiscard]] std::string entries(std::string_view values, const Slot& entry, const std::string& suffix) const {
        const auto* group = std::get_if<level::Group>(&entry.target);
        return plain(values) + (group != nullptr ? rows(group->form(), key + suffix) : "");
    }

    std::string operator()(const Field::Value& value) const { return row({key, info, value}); }
    std::string operator()(const std::string*) const { return plain("text"); }
    std::string operator()(const level::Loose&) const { return plain(""); }
    std::string operator()(const level::Table& table) const {
        return entries("values by name", table.at(""), "/NAME/");
    }
    std::string operator()(const level::Numbers& numbers) const {
        return row(key, fmt::format("`{}`", fmt::join(numbers.values, ",")),
                   fmt::format("{} numbers", numbers.values.size()), info.doc);
    }
    std::string operator()(const level::Link& link) const {
        using enum level::LinkKind;
        if (link.kind == entity) {
            return plain("an `id`");
        }
        return plain(link.kind == material || link.kind == grid ? "a name" : "a path");
    }
    std::string operator()(const level::Group& group) const {
        // All of a material's maps have the same fields.
        const bool is_repeat = key.ends_with("map") && key != "base_color_map";
        return is_repeat ? plain("as `base_color_map`") : plain("an object") + rows(group.form(), key + '/');
    }
    std::string operator()(const level::List& list) const {
        list.reset(1);
        return entries("a list", list.at(0), "[]/");
    }
};

std::string rows(const Form& form, const std::string& prefix) {
    std::string text;
    for (const Slot& slot : form.slots()) {
        text += std::visit(Rows{prefix + slot.key, slot.info}, slot.target);
    }
    return text;
}

std::string section(std::string_view title, std::string_view doc, const Form& form) {
    return fmt::format("\n## {}\n\n{}\n\n{}{}", title, doc, table_head, rows(form, ""));
}

} // namespace

std::string settings_reference() {
    Settings defaults;
    return fmt::format("{}{}{}", settings_introduction, table_head, rows(Form(defaults), ""));
}

std::string components_reference() {
    std::string page(components_introduction);
    for (const level::Kind& kind : level::kinds()) {
        kind.inspect({}, [&](const Form& form) { page += section(kind.key, kind.doc, form); });
    }
    level::MaterialEntry material;
    level::GridEntry grid;
    return page + section("Materials", "An entry of a level's `materials`.", Form(material)) +
           section("Grids", "An entry of a level's `grids`.", Form(grid));
}

} // namespace gloam
