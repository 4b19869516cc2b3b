// What the editor asks of the script layer.

#include "editor/session.h"
#include "editor/sheet.h"
#include "script/play.h"

namespace gloam::editor {
namespace {

Row::Type type_of(script::PropertyType type) {
    switch (type) {
    case script::PropertyType::boolean:
        return Row::Type::toggle;
    case script::PropertyType::integer:
    case script::PropertyType::number:
        return Row::Type::number;
    case script::PropertyType::text:
        return Row::Type::text;
    case script::PropertyType::choice:
        return Row::Type::choice;
    case script::PropertyType::vector:
    case script::PropertyType::color:
        return Row::Type::vector;
    case script::PropertyType::entity:
    case script::PropertyType::prefab:
        break;
    }
    return Row::Type::link;
}

} // namespace

std::vector<Row> script_rows(Workbench& bench, const std::filesystem::path& file) {
    std::vector<Row> rows;
    for (const script::Property& property : script::declared_properties(bench.stage().assets(), file)) {
        const bool is_entity = property.type == script::PropertyType::entity;
        rows.push_back({.key = property.name,
                        .type = type_of(property.type),
                        .value = property.initial,
                        .doc = property.doc,
                        .unit = property.unit,
                        .min = property.min,
                        .max = property.max,
                        .is_color = property.type == script::PropertyType::color,
                        .is_whole = property.type == script::PropertyType::integer,
                        .choices = property.choices,
                        .link = is_entity ? level::LinkKind::entity : level::LinkKind::prefab,
                        .is_wrapped = is_entity});
    }
    return rows;
}

void Session::play() {
    cancel_drag();
    bench_->finish();
    rescue();
    game = script::play(bench_->level().rehearse(), {.audio = AudioOutput::device, .adjust = adjust_});
}

} // namespace gloam::editor
