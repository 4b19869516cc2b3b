#include "editor/panels/icons.h"

#include "level/kinds.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <ranges>
#include <vector>

namespace gloam::editor {
namespace {

/// Strokes on a square of 24, parted by semicolons. Each is a letter and numbers: `L` a line through points, `P` a
/// closed one, `F` a filled one, `O` a circle and `D` a disc (x, y, radius), `A` an arc (those, and two angles).
struct Icon {
    std::string_view name;
    std::string_view strokes;
    ImU32 tint = color::label;
};

constexpr std::string_view cube = "P 12 3 20 7.5 20 16.5 12 21 4 16.5 4 7.5;L 4 7.5 12 12 20 7.5;L 12 12 12 21";

constexpr auto icons = std::to_array<Icon>({
    {"entity", "L 12 4 12 9;L 12 15 12 20;L 4 12 9 12;L 15 12 20 12;D 12 12 1.3"},
    {"group", "P 3 6 9 6 11 8.5 21 8.5 21 19 3 19"},
    {"mesh", cube, color::blue},
    {"sphere", "O 12 12 8.5;A 12 4 11.5 43 137", color::blue},
    {"cylinder", "A 12 14 10.6 229 311;A 12 -2 10.6 49 131;L 5 6 5 18;L 19 6 19 18;A 12 10 10.6 49 131", color::blue},
    {"plane", "P 12 7 22 12 12 17 2 12", color::blue},
    {"model", "P 12 3 21 17 12 21 3 17;L 12 3 12 21;L 3 17 12 13 21 17", color::blue},
    {"prefab", "P 12 3 21 8 12 13 3 8;L 3 12 12 17 21 12;L 3 16 12 21 21 16", color::teal},
    {"sun",
     "O 12 12 4;L 12 2 12 5;L 12 19 12 22;L 2 12 5 12;L 19 12 22 12;L 5 5 7 7;L 17 17 19 19;L 5 19 7 17;L 17 7 19 5",
     color::warning},
    {"point_light", "A 12 9 6.2 130 410;L 8 13.8 9.5 17 14.5 17 16 13.8;L 10 20.5 14 20.5", color::warning},
    {"spot_light", "P 9 3.5 15 3.5 18 12 6 12;L 12 15.5 12 21;L 7.5 15.5 5.5 20;L 16.5 15.5 18.5 20", color::warning},
    {"reflection_probe", "O 12 12 8.5;A 12 12 5 190 275", color::violet},
    {"fog_volume", "L 5 6 17 6;L 3 10 21 10;L 7 14 21 14;L 3 18 15 18", color::teal},
    {"camera", "P 3 7 15 7 15 17 3 17;P 15 11 21 8 21 16 15 13", color::violet},
    {"extension", "L 8 7 3 12 8 17;L 16 7 21 12 16 17;L 13.5 5 10.5 19", color::violet},
    {"cloth", "L 5 21 5 3;L 5 5 9 4 15 6.5 20 5 20 14 15 15.5 9 13 5 14", color::teal},
    {"cloth_pin", "O 12 8 4;L 12 12 12 21", color::teal},
    {"cloth_collider", "O 12 15 5.5;A 12 15 9.5 190 350", color::teal},
    {"terrain", "P 2 19 9 6 13.5 14 16.5 10 22 19", color::green},
    {"grass", "L 12 20 12 10 14 4;L 7 20 6.5 13 3.5 9;L 17 20 17.5 14 21 10", color::green},
    {"scatter", "P 12 2.5 17 10 14.5 10 19.5 17 4.5 17 9.5 10 7 10;L 12 17 12 22", color::green},
    {"water", "A 7.5 5 5 25 155;A 16.5 5 5 25 155;A 7.5 13 5 25 155;A 16.5 13 5 25 155", color::blue},
    {"emitter", "P 10 6 12 12 18 14 12 16 10 22 8 16 2 14 8 12;D 18 5 1.7;D 21 10 1.1;D 5 5 1.1", color::accent},
    {"attractor", "D 12 12 2.3;A 12 12 8 0 110;A 12 12 8 180 290", color::accent},
    {"decal", "P 4 4 20 4 20 13 13 20 4 20;L 20 13 13 13 13 20", color::accent},
    {"collider", "L 4 9 4 4 9 4;L 15 4 20 4 20 9;L 20 15 20 20 15 20;L 9 20 4 20 4 15", color::red},
    {"body", "P 7 10 17 10 20 20 4 20;O 12 6.7 3", color::red},
    {"character", "O 12 5 2.4;L 6 12 12 9.5 18 12;L 12 9.5 12 15 8 21.5;L 12 15 16 21.5", color::red},
    {"player", "P 5 7 19 7 22 18 18 18 15.5 15 8.5 15 6 18 2 18;D 8 11 1.3;D 16 11 1.3", color::red},
    {"agent", "P 2 12 7 7 12 5.5 17 7 22 12 17 17 12 18.5 7 17;D 12 12 2.8", color::red},
    {"animation", "P 12 7 17 12 12 17 7 12;L 2 12 7 12;L 17 12 22 12", color::violet},
    {"joint", "O 7 17 3.5;O 17 7 3.5;L 9.5 14.5 14.5 9.5", color::red},
    {"script", "P 5 3 14 3 19 8 19 21 5 21;L 8.5 12 15.5 12;L 8.5 16 13 16", color::violet},
    {"sound", "P 3 9 7 9 12 4.5 12 19.5 7 15 3 15;A 12 12 5 320 400;A 12 12 9 315 405", color::teal},
    {"material", "O 12 12 8.5;F 18 6 20.5 12 18 18 12 20.5 6 18", color::accent},
    {"image", "P 3 5 21 5 21 19 3 19;L 3 17 9 11 14 16 17 13 21 17;D 16 9 1.3", color::green},
    {"grid", "P 4 4 20 4 20 20 4 20;L 4 12 20 12;L 12 4 12 20", color::green},
    {"select", "P 6 3 19 13 12.5 14 9 20.5"},
    {"move", "L 12 3 12 21;L 3 12 21 12;L 9 6 12 3 15 6;L 9 18 12 21 15 18;L 6 9 3 12 6 15;L 18 9 21 12 18 15"},
    {"turn", "A 12 12 8 20 325;L 19.5 3 19.5 8.5 14 8.5"},
    {"scale", "P 4 13 11 13 11 20 4 20;L 13 11 20 4;L 14 4 20 4 20 10"},
    {"transform", "L 9 3 9 15 21 15;L 9 15 3 21"},
    {"wall", "P 3 5 21 5 21 19 3 19;L 3 12 21 12;L 9 5 9 12;L 15 12 15 19", color::blue},
    {"room", "L 9 20 4 20 4 4 20 4 20 20 15 20"},
    {"floor", "P 12 7 22 12 12 17 2 12;L 7 9.5 17 14.5;L 17 9.5 7 14.5", color::blue},
    {"doorway", "P 4 4 20 4 20 20 15 20 15 10 9 10 9 20 4 20", color::blue},
    {"window", "P 4 4 20 4 20 20 4 20;P 9 9 15 9 15 15 9 15", color::blue},
    {"stairs", "P 3 20 3 15 9 15 9 10 15 10 15 5 21 5 21 20", color::blue},
    {"raise", "L 2 20 7 19 12 15 17 19 22 20;L 12 11 12 3;L 8.5 6.5 12 3 15.5 6.5"},
    {"lower", "L 2 15 7 16 12 20.5 17 16 22 15;L 12 3 12 12;L 8.5 8.5 12 12 15.5 8.5"},
    {"smooth", "A 7.5 14 5 205 335;A 16.5 9.8 5 25 155"},
    {"flatten", "L 2 19 7 11 17 11 22 19;L 7 6.5 17 6.5"},
    {"layer", "P 19 3 21.5 5.5 12 15 9.5 12.5;F 8 14.5 10 16.5 8.5 20 3 21 5.5 16"},
    {"snap", "A 12 13 8 0 180;A 12 13 3 0 180;L 4 13 4 4 9 4 9 13;L 20 13 20 4 15 4 15 13;L 4 8 9 8;L 15 8 20 8"},
    {"world", "O 12 12 8.5;L 3.5 12 20.5 12;A 19 12 11 130 230;A 5 12 11 -50 50"},
    {"play", "F 7 4 20 12 7 20"},
    {"stop", "F 6 6 18 6 18 18 6 18"},
    {"undo", "L 9 4 4 9 9 14;L 4 9 14 9;A 14 14.5 5.5 -90 90;L 14 20 9 20"},
    {"redo", "L 15 4 20 9 15 14;L 20 9 10 9;A 10 14.5 5.5 90 270;L 10 20 15 20"},
    {"reset", "A 12 12 7 215 510;L 5 4 5 9.5 10.5 9.5"},
    {"add", "L 12 5 12 19;L 5 12 19 12"},
    {"less", "L 5 12 19 12"},
    {"close", "L 6.5 6.5 17.5 17.5;L 17.5 6.5 6.5 17.5"},
    {"search", "O 10.5 10.5 6;L 15 15 20 20"},
    {"folded", "L 9.5 6.5 15 12 9.5 17.5"},
    {"unfolded", "L 6.5 9.5 12 15 17.5 9.5"},
    {"problem", "P 12 3.5 22 20 2 20;L 12 9.5 12 14;D 12 17 1.1", color::warning},
    {"note", "O 12 12 8.5;L 12 11 12 16.5;D 12 8 1.1"},
    {"gloam", "A 12 15 7 180 360;L 2 15 22 15;L 7 19.5 17 19.5"},
});

struct Stroke {
    char form;
    std::vector<float> numbers;
};

const Icon& find_icon(std::string_view name) {
    const auto* const found = std::ranges::find(icons, name, &Icon::name);
    return found != icons.end() ? *found : icons[0];
}

std::vector<Stroke> parse(std::string_view text) {
    std::vector<Stroke> strokes;
    for (const char* at = text.data(); at < text.data() + text.size(); ++at) {
        if (*at >= 'A') {
            strokes.push_back({*at++, {}});
        } else {
            at = std::from_chars(at, text.data() + text.size(), strokes.back().numbers.emplace_back()).ptr;
        }
    }
    return strokes;
}

const std::vector<Stroke>& strokes_of(std::string_view name) {
    static const auto all = [] {
        std::map<std::string_view, std::vector<Stroke>> parsed;
        for (const Icon& icon : icons) {
            parsed[icon.name] = parse(icon.strokes);
        }
        return parsed;
    }();
    return all.at(find_icon(name).name);
}

} // namespace

void draw_icon(std::string_view name, const glm::vec2& center, float size, ImU32 ink, ImDrawList* canvas) {
    ImDrawList& list = canvas != nullptr ? *canvas : *ImGui::GetWindowDrawList();
    const float unit = size / 24;
    for (const auto& [form, numbers] : strokes_of(name)) {
        const auto point = [&](std::size_t index) {
            return to_imgui(center + ((glm::vec2(numbers[index], numbers[index + 1]) - 12.0F) * unit));
        };
        if (form == 'A') {
            list.PathArcTo(point(0), numbers[2] * unit, glm::radians(numbers[3]), glm::radians(numbers[4]), 14);
        } else if (form == 'O' || form == 'D') {
            list.PathArcTo(point(0), numbers[2] * unit, 0, glm::radians(342.0F), 19);
        } else {
            for (std::size_t index = 0; index < numbers.size(); index += 2) {
                list.PathLineTo(point(index));
            }
        }
        if (form == 'F' || form == 'D') {
            list.PathFillConvex(color::faded(ink));
        } else {
            list.PathStroke(color::faded(ink), form == 'P' || form == 'O' ? ImDrawFlags_Closed : 0,
                            std::min(1.9F * unit, px(18) / 10));
        }
    }
}

ImU32 tint_of(std::string_view icon) {
    return find_icon(icon).tint;
}

std::string_view icon_of(const Json& record) {
    for (const std::string_view key : {"prefab", "player", "agent", "character", "cloth"}) {
        if (record.contains(key)) {
            return key;
        }
    }
    const Json* mesh = level::member(record, "mesh");
    if (const Json* shape = mesh != nullptr ? level::member(*mesh, "shape") : nullptr;
        shape != nullptr && shape->is_string()) {
        const Icon& piece = find_icon(shape->get_ref<const std::string&>());
        return piece.tint == color::blue ? piece.name : "mesh";
    }
    for (const level::Kind& kind : level::kinds()) {
        if (record.contains(kind.key)) {
            return kind.key;
        }
    }
    return "entity";
}

std::string_view icon_of(level::LinkKind kind) {
    constexpr auto names = std::to_array<std::string_view>(
        {"model", "prefab", "image", "extension", "extension", "script", "sound", "material", "grid", "entity"});
    return static_cast<std::size_t>(kind) < names.size() ? names.at(static_cast<std::size_t>(kind)) : "entity";
}

std::string_view icon_of(const Thing& thing) {
    return thing.kind == level::LinkKind::entity ? icon_of(thing.record) : icon_of(thing.kind);
}

} // namespace gloam::editor
