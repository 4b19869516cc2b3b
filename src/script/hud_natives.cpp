// Texts, images and bars on the HUD.

#include "script/playthrough.h"
#include "script/records.h"

#include <algorithm>
#include <array>

namespace gloam::script {
namespace {

constexpr FieldInfo length{.min = 0, .max = 1e4};

/// Reads the third argument with a form that has what is special to this item, and names it by the first.
void read_style(Call& call, HudItem& item, level::Form form) {
    Records records(call);
    const Json style = records.read_object(3);
    glm::vec2 offset(0);
    std::optional<float> seconds;
    form.add("anchor", &item.anchor, {});
    form.add("offset", &offset, {.min = -1e5, .max = 1e5});
    form.add("color", &item.color, {.min = 0, .max = 1});
    form.add("opacity", &item.opacity, {.min = 0, .max = 1});
    form.add("background", &item.background, {.min = 0, .max = 1});
    form.add("seconds", &seconds, {.min = 0});
    records.fill(form, style);
    item.name = call.text(1);
    item.offset = style.contains("offset") ? std::optional(offset) : std::nullopt;
    item.ends = seconds ? std::optional(call.game().scene.time() + *seconds) : std::nullopt;
    call.spend(500);
}

void show_text(Call& call) {
    HudItem item;
    if (call.type(2) == LUA_TNUMBER) {
        std::array<char, LUA_N2SBUFFSZ> digits{};
        lua_numbertocstring(call.lua, 2, digits.data());
        item.text = digits.data();
    } else {
        item.text = call.text(2);
    }
    std::string font;
    level::Form form;
    form.add("size", &item.size, {.min = 1, .max = 720});
    form.add("font", &font, {});
    read_style(call, item, form);
    item.font = call.game().playthrough->media.font(font);
    call.game().hud.show(std::move(item));
}

void show_image(Call& call) {
    HudItem item{.picture = call.game().playthrough->media.picture(std::string(call.text(2)))};
    std::optional<float> width;
    std::optional<float> height;
    level::Form form;
    form.add("width", &width, length);
    form.add("height", &height, length);
    read_style(call, item, form);
    const glm::vec2 own = item.picture->size();
    item.extent.x = width.value_or(height.value_or(own.y) * own.x / own.y);
    item.extent.y = height.value_or(item.extent.x * own.y / own.x);
    call.game().hud.show(std::move(item));
}

void show_bar(Call& call) {
    HudItem item{
        .fill = static_cast<float>(std::clamp(call.number(2), 0.0, 1.0)), .extent{240, 16}, .background = 0.5F};
    level::Form form;
    form.add("width", &item.extent.x, length);
    form.add("height", &item.extent.y, length);
    read_style(call, item, form);
    call.game().hud.show(std::move(item));
}

void give_text(Call& call) {
    const HudItem* item = call.game().hud.find(call.text(1));
    item != nullptr ? call.give(item->text) : lua_pushnil(call.lua);
}

constexpr auto hud_table = std::to_array<Native>({
    {"hud.show", show_text},
    {"hud.image", show_image},
    {"hud.bar", show_bar},
    {"hud.hide", [](Call& call) { call.game().hud.hide(call.text(1)); }},
    {"hud.text", give_text},
});

} // namespace

std::span<const Native> hud_natives() {
    return hud_table;
}

} // namespace gloam::script
