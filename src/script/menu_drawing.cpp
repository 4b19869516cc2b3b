// A menu's layout and looks.

#include "script/menus.h"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::script {
namespace {

constexpr float padding = 28;
constexpr float gap = 8;
constexpr float inset = 16; ///< Within a row.
constexpr float track_share = 0.34F;
constexpr float number_width = 54;
constexpr float unlimited = 1e9F;
constexpr glm::vec3 panel_color(0.006F, 0.007F, 0.012F);

/// A control, as it is drawn.
class Row {
public:
    Row(const Canvas& canvas, const Menu& menu, const MenuLayout& layout, std::size_t index)
        : canvas_(&canvas), item_(&menu.items[index]), unit_(layout.unit), box_(layout.rows[index]),
          track_{{layout.track.x, box_.low.y}, {layout.track.y, box_.high.y}},
          has_focus_(std::cmp_equal(index, menu.focus)), opacity_(item_->is_enabled ? 1 : 0.35F),
          accent_(menu.accent, opacity_), ink_(item_->color, opacity_) {}

    void draw() const {
        const Box within = box_.grown({-inset * unit_, 0});
        if (item_->kind == ItemKind::button && has_focus_) {
            const bool is_light = glm::dot(glm::vec3(accent_), {0.21F, 0.72F, 0.07F}) > 0.2F;
            canvas_->fill(box_, accent_, 7 * unit_);
            write(item_->text, within, 0.5F, is_light ? glm::vec4(panel_color, 1) : ink_);
            return;
        }
        // Dark and then light, so that it shows with or without a panel behind it.
        canvas_->fill(box_, {panel_color, 0.55F * opacity_}, 7 * unit_);
        canvas_->fill(box_, has_focus_ ? glm::vec4(glm::vec3(accent_), 0.24F) : white(0.08F), 7 * unit_);
        if (item_->kind == ItemKind::button) {
            write(item_->text, within, 0.5F, ink_);
        } else if (item_->kind == ItemKind::toggle) {
            write(item_->text, {within.low, {within.high.x - (56 * unit_), within.high.y}}, 0, ink_);
            draw_switch(within.at({1, 0.5F}) - glm::vec2(22 * unit_, 0));
        } else {
            const float room = item_->kind == ItemKind::slider ? number_width : gap;
            write(item_->text, {within.low, {track_.low.x - (room * unit_), within.high.y}}, 0, ink_);
            item_->kind == ItemKind::slider ? draw_slider() : draw_choice();
        }
    }

private:
    [[nodiscard]] glm::vec4 white(float opacity) const { return {1, 1, 1, opacity * opacity_}; }

    /// On one line, and smaller if need be.
    void write(std::string_view text, const Box& box, float align, const glm::vec4& color, float scale = 1) const {
        const float size = item_->size * unit_ * scale;
        TextBlock block(text, item_->font, size, unlimited);
        if (block.extent().x > box.size().x) {
            block = TextBlock(text, item_->font, size * std::max(box.size().x / block.extent().x, 0.1F), unlimited);
        }
        canvas_->draw(block, box.low + (glm::vec2(align, 0.5F) * (box.size() - block.extent())), align, color, 0);
    }

    void draw_pill(const glm::vec2& from, const glm::vec2& to, float radius, const glm::vec4& color) const {
        const float pixels = std::max(std::round(radius * unit_), 1.0F);
        canvas_->fill(Box{glm::round(from), glm::round(to)}.grown(glm::vec2(pixels)), color, pixels);
    }

    void draw_switch(const glm::vec2& middle) const {
        const glm::vec2 reach(10 * unit_, 0);
        const glm::vec2 knob = item_->value > 0 ? middle + reach : middle - reach;
        draw_pill(middle - reach, middle + reach, 12, item_->value > 0 ? accent_ : white(0.2F));
        draw_pill(knob, knob, 9, white(1));
    }

    void draw_slider() const {
        const glm::vec2 knob = track_.at({(item_->value - item_->min) / (item_->max - item_->min), 0.5F});
        draw_pill(track_.at({0, 0.5F}), track_.at({1, 0.5F}), 3, white(0.2F));
        draw_pill(track_.at({0, 0.5F}), knob, 3, accent_);
        draw_pill(knob, knob, 8, white(1));
        const bool is_share = item_->min == 0 && item_->max == 1;
        write(is_share ? fmt::format("{:.0f}%", 100 * item_->value) : fmt::format("{:g}", item_->value),
              {track_.low - glm::vec2(number_width * unit_, 0), track_.at({0, 1}) - glm::vec2(14 * unit_, 0)}, 1,
              {item_->color, 0.65F * opacity_}, 0.75F);
    }

    void draw_choice() const {
        for (const float side : {-1.0F, 1.0F}) {
            const glm::vec2 tip = track_.at({0.5F + (side / 2), 0.5F}) + glm::vec2(4 * side * unit_, 0);
            // Clockwise, for its smooth edge.
            canvas_->fill_triangle(tip, tip + (glm::vec2(-9, 7) * side * unit_),
                                   tip + (glm::vec2(-9, -7) * side * unit_), has_focus_ ? accent_ : white(0.5F));
        }
        write(item_->choices.at(static_cast<std::size_t>(item_->value)), track_.grown({-10 * unit_, 0}), 0.5F, ink_,
              0.9F);
    }

    const Canvas* canvas_;
    const MenuItem* item_;
    float unit_;
    Box box_;
    Box track_;
    bool has_focus_;
    float opacity_;
    glm::vec4 accent_;
    glm::vec4 ink_;
};

/// About the box's middle, with its own proportions.
Box scaled_into(const Box& box, const Picture& picture, bool covers) {
    const glm::vec2 scales = box.size() / picture.size();
    const glm::vec2 middle = box.at(glm::vec2(0.5F));
    return Box{middle, middle}.grown(picture.size() / 2.0F *
                                     (covers ? std::max(scales.x, scales.y) : std::min(scales.x, scales.y)));
}

} // namespace

MenuLayout::MenuLayout(const Menu& menu, const glm::vec2& view) {
    constexpr float margin = 24;
    constexpr float wide_margin = 72;
    glm::vec2 extent(menu.width, (2 * padding) - gap);
    for (const MenuItem& item : menu.items) {
        extent.y += item.height + gap;
    }
    const glm::vec2 fits = view / (extent + (2 * margin));
    unit = std::min({view.y / nominal_height, fits.x, fits.y});
    const glm::vec2 spare = view - (extent * unit);
    const glm::vec2 edge = glm::min(spare / 2.0F, wide_margin * unit);
    panel.low = edge + (share_of(menu.anchor) * (spare - (2.0F * edge)));
    panel.high = panel.low + (extent * unit);

    Box row = panel.grown(glm::vec2(-padding * unit));
    for (const MenuItem& item : menu.items) {
        row.high.y = row.low.y + (item.height * unit);
        rows.push_back(row);
        row.low.y = row.high.y + (gap * unit);
    }
    track.y = row.high.x - ((inset + 4) * unit);
    track.x = track.y - (track_share * row.size().x);
}

void measure_labels(Menu& menu) {
    Image none;
    paint(none, [&](const Canvas&) {
        for (MenuItem& item : menu.items) {
            if (item.kind == ItemKind::label) {
                item.height = TextBlock(item.text, item.font, item.size, menu.width - (2 * padding)).extent().y + gap;
            }
        }
    });
}

void draw_menu(const Canvas& canvas, const Menu& menu) {
    const Box view{{0, 0}, canvas.size()};
    if (menu.backdrop) {
        canvas.draw(menu.backdrop, scaled_into(view, *menu.backdrop, true).grown({1, 1}), glm::vec4(1));
    }
    canvas.fill(view, {0, 0, 0, menu.dim});
    const MenuLayout layout(menu, canvas.size());
    const float unit = layout.unit;
    for (const float spread : {12.0F, 9.0F, 6.0F, 3.0F}) {
        canvas.fill(layout.panel.grown(glm::vec2(spread * unit)), {0, 0, 0, 0.05F * menu.background},
                    (14 + spread) * unit);
    }
    canvas.fill(layout.panel, {panel_color, menu.background}, 14 * unit);

    for (std::size_t index = 0; index < menu.items.size(); ++index) {
        const MenuItem& item = menu.items[index];
        const Box& row = layout.rows[index];
        if (item.kind == ItemKind::label) {
            const TextBlock text(item.text, item.font, item.size * unit, row.size().x);
            canvas.draw(text, {row.at({0.5F, 0}).x - (text.extent().x / 2), row.low.y}, 0.5F, {item.color, 1},
                        0.7F * (1 - menu.background));
        } else if (item.kind == ItemKind::image) {
            canvas.draw(item.picture, scaled_into(row, *item.picture, false), {item.color, 1});
        } else {
            Row(canvas, menu, layout, index).draw();
        }
    }
}

} // namespace gloam::script
