#include "level/grids.h"

#include "core/files.h"
#include "io/input.h"

#include <fmt/format.h>

#include <array>

namespace gloam::level {
namespace {

constexpr FieldInfo samples_info(std::string_view doc) {
    return {.doc = doc, .min = 2, .max = 4097};
}

Grid make_grid(const GridEntry& entry) {
    if (entry.edited) {
        const io::Bytes bytes = io::read_input(*entry.edited);
        return io::at_place(display(*entry.edited), [&] { return decode_grid(bytes); });
    }
    const glm::ivec2 size(entry.columns, entry.rows);
    const std::size_t count = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    if (entry.kind == GridKind::paint) {
        const glm::vec2 extent = glm::vec2(size - 1) * entry.scale.spacing;
        return entry.image ? load_paint_map(*entry.image, extent, entry.channels)
                           : PaintMap({size, extent, entry.channels,
                                       std::vector(count * static_cast<std::size_t>(entry.channels), entry.fill)});
    }
    if (entry.kind == GridKind::noise) {
        return make_height_field(size, entry.scale.spacing, entry.noise);
    }
    if (entry.kind == GridKind::image && entry.image) {
        return load_height_field(*entry.image, entry.scale);
    }
    return HeightField({size, entry.scale.spacing, std::vector(count, entry.fill)});
}

} // namespace

std::span<const std::string_view> choice_names(GridKind) {
    static constexpr auto names = std::to_array<std::string_view>({"flat", "noise", "image", "paint"});
    return names;
}

void describe(Form& form, GridEntry& entry) {
    form.add("kind", &entry.kind, {.doc = "Heights that start flat, from noise or from an image; or else paint."});
    form.add("columns", &entry.columns, samples_info("Samples along X. An image of heights brings its own."));
    form.add("rows", &entry.rows, samples_info("Samples along Z."));
    form.add_fields(entry.scale);
    form.add("channels", &entry.channels, {.doc = "Of paint.", .min = 1, .max = max_paint_channels});
    form.add("fill", &entry.fill, {.doc = "What flat heights or paint start as.", .min = -1e6, .max = 1e6});
    form.add("noise", &entry.noise, {.doc = "The landscape that noise makes."});
    form.link("image", LinkKind::image, "What heights or paint start from.",
              [&entry](const Json& file, const Scope& scope) { entry.image = scope.file(file); });
    form.add({"edited",
              {.doc = "The file that holds it since a brush changed it."},
              Loose{[&entry](const Json& file, const Scope& scope) { entry.edited = scope.file(file); }}});
}

std::string grid_key(const std::string& name, const Json& entry) {
    // The recipe of one that has a file no longer counts.
    const Json* file = member(entry, "edited");
    return Json::array({name, file != nullptr && file->is_string() && !is_blank(*file) ? *file : entry})
        .dump(-1, ' ', false, Json::error_handler_t::replace);
}

const Grid& load_grid(const Scope& scope, const std::string& name) {
    const Json* table = member(scope.source().document.header(), "grids");
    const Json* json = table != nullptr ? member(*table, name) : nullptr;
    if (json == nullptr) {
        throw Error(fmt::format("there is no grid {}", io::excerpt(name)));
    }
    auto& loaded = scope.source().grids;
    const std::string key = grid_key(name, *json);
    if (!loaded.contains(key)) {
        io::at_place("grid " + io::excerpt(name), [&] {
            GridEntry entry;
            Form(entry).read(*json, scope);
            const Grid grid = make_grid(entry);
            loaded.try_emplace(key, grid, digest_of(grid));
        });
    }
    return loaded.at(key).grid;
}

Grid copy_of(const Grid& grid) {
    return std::visit([]<class T>(const T& values) { return Grid(T(values.data())); }, grid);
}

} // namespace gloam::level
