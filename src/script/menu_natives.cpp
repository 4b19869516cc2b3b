// The engine's side of flow.lua.

#include "io/input.h"
#include "script/playthrough.h"
#include "script/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace gloam::script {
namespace {

constexpr std::size_t most_menu_items = 32;
constexpr FieldInfo share{.min = 0, .max = 1};
constexpr FieldInfo text_size{.min = 1, .max = 720};

/// Takes it out of the record, with all its digits.
double take_number(Json& record, const char* key, double otherwise) {
    const Json value = record.value(key, Json(otherwise));
    record.erase(key);
    io::at_place(key,
                 [&] { level::expect(value.is_number() && std::abs(value.get<double>()) <= 1e9, value, "a number"); });
    return value.get<double>();
}

void read_range(MenuItem& slider, Json& record) {
    slider.min = take_number(record, "min", 0);
    slider.max = take_number(record, "max", 1);
    slider.step = take_number(record, "step", (slider.max - slider.min) / 20);
    if (slider.max <= slider.min || slider.step < 1e-9) {
        throw Error("a slider's max must be above its min, and its step above 0");
    }
}

MenuItem read_item(const Records& records, Media& media, Json record, std::string font) {
    MenuItem item;
    const level::Slot kind = level::slot_of("kind", item.kind, {});
    kind.read(record.value("kind", Json()), records.scope());
    record.erase("kind");
    level::Form form;
    form.add("text", &item.text, {});
    form.add("color", &item.color, share);
    std::optional<float> height;
    if (item.kind == ItemKind::image) {
        item.color = glm::vec3(1);
        form.add("height", &height, text_size);
    } else {
        form.add("size", &item.size, text_size);
        form.add("font", &font, {});
    }
    if (item.kind == ItemKind::label) {
        item.size = 23;
        item.color = glm::vec3(0.62F, 0.64F, 0.7F);
    } else if (item.kind == ItemKind::slider) {
        read_range(item, record);
    } else if (item.kind == ItemKind::choice) {
        form.add("choices", &item.choices, {});
    }
    if (item.kind >= ItemKind::button) {
        form.add("enabled", &item.is_enabled, {});
        item.value = take_number(record, "value", 0);
    }
    records.fill(form, record);

    if (item.kind == ItemKind::image) {
        item.picture = media.picture(item.text);
        item.height = height.value_or(std::min(item.picture->size().y, 160.0F));
        return item;
    }
    if (item.kind == ItemKind::choice && item.choices.empty()) {
        throw Error("a choice needs something to choose from");
    }
    item.max = item.kind == ItemKind::choice ? static_cast<double>(item.choices.size() - 1) : item.max;
    item.value = std::clamp(item.value, item.min, item.max);
    item.font = media.font(font.empty() && item.kind == ItemKind::button ? "builtin:bold" : font);
    item.height = item.size + 20;
    return item;
}

/// Takes its style, a list of items, and a function for `Menu::tell`, which counts from 1 and has 0 for going back.
void open(Call& call) {
    call.spend(100'000);
    detail::Playthrough& game = *call.game().playthrough;
    Records records(call);
    const Json style = records.read_object(1);
    Menu menu;
    MenuItem title{.size = 52, .color = glm::vec3(1)};
    std::string font;
    std::string backdrop;
    std::optional<float> dim;
    level::Form form;
    form.add("name", &menu.name, {});
    form.add("title", &title.text, {});
    form.add("title_size", &title.size, text_size);
    form.add("pauses", &menu.pauses, {});
    form.add("back", &menu.goes_back, {});
    form.add("anchor", &menu.anchor, {});
    form.add("width", &menu.width, {.min = 200, .max = 1e4});
    form.add("color", &menu.accent, share);
    form.add("background", &menu.background, share);
    form.add("dim", &dim, share);
    form.add("backdrop", &backdrop, {});
    form.add("font", &font, {});
    form.add("sound", &menu.sound, {});
    records.fill(form, style);
    menu.dim = dim.value_or(menu.pauses && backdrop.empty() ? menu.dim : 0);
    menu.backdrop = backdrop.empty() ? nullptr : game.media.picture(backdrop);
    if (!menu.sound.empty()) {
        game.media.sound(menu.sound); // So that a fault is the script's.
    }
    if (!title.text.empty()) {
        title.font = game.media.font(font.empty() ? "builtin:bold" : font);
        menu.items.push_back(title);
        menu.first_item = 1;
    }

    const Json items = records.read(2);
    if (items.size() > most_menu_items) {
        throw Error(fmt::format("a menu may have {} items", most_menu_items));
    }
    for (int number = 0; const Json& record : items) {
        menu.items.push_back(io::at_place(fmt::format("item {}", ++number),
                                          [&] { return read_item(records, game.media, record, font); }));
    }
    measure_labels(menu);
    lua_pushvalue(call.lua, 3);
    menu.tell = [tell = call.game().behaviours->keep(Ref(call.lua))](int index, double value) {
        return tell(index + 1, value);
    };
    game.menus.open(std::move(menu));
}

Menus& menus_of(const Call& call) {
    return call.game().playthrough->menus;
}

void close(Call& call) {
    menus_of(call).close(call.has(1) ? std::optional(std::string(call.text(1))) : std::nullopt);
}

void give_current(Call& call) {
    const Menu* menu = menus_of(call).top();
    menu != nullptr ? call.give(menu->name) : lua_pushnil(call.lua);
}

constexpr auto menu_table = std::to_array<Native>({
    {"menu.open", open},
    {"menu.close", close},
    {"menu.close_all", [](Call& call) { menus_of(call).clear(); }},
    {"menu.current?", give_current},
});

} // namespace

std::span<const Native> menu_natives() {
    return menu_table;
}

} // namespace gloam::script
