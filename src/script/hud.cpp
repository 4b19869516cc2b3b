#include "script/hud.h"

#include "script/canvas.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace gloam::script {
namespace {

constexpr std::size_t most_items = 256;
constexpr float nominal_margin = 16;
constexpr float padding_ems = 0.4F;

/// An item at its size in the view.
class Shown {
public:
    Shown(const HudItem& item, float unit, float widest) : item_(&item), extent_(item.extent * unit) {
        if (!item.picture && !item.fill) {
            padding_ = item.background > 0 ? std::round(item.size * unit * padding_ems) : 0;
            extent_ = text_.emplace(item.text, item.font, item.size * unit, widest - (2 * padding_)).extent() +
                      (2 * padding_);
        }
    }

    [[nodiscard]] glm::vec2 extent() const { return extent_; }

    void draw(const Canvas& canvas, const glm::vec2& corner, float align) const {
        if (text_ && item_->text.empty()) {
            return;
        }
        const Box box{corner, corner + extent_};
        const glm::vec4 color(item_->color, item_->opacity);
        const float thickness = std::min(extent_.x, extent_.y);
        const float rounding = item_->fill ? std::min(thickness / 3, canvas.size().y / 120) : padding_ / 2;
        canvas.fill(box, {0, 0, 0, item_->background * item_->opacity}, rounding);
        if (text_) {
            canvas.draw(*text_, corner + padding_, align, color, 0.7F);
        } else if (item_->picture) {
            canvas.draw(item_->picture, box, color);
        } else if (*item_->fill > 0) {
            const float rim = item_->background > 0 ? std::round(rounding / 2.5F) : 0;
            const Box within = box.grown(glm::vec2(-rim));
            canvas.fill({within.low, within.at({*item_->fill, 1})}, color, rounding - rim);
        }
    }

private:
    const HudItem* item_;
    glm::vec2 extent_;
    float padding_ = 0;
    std::optional<TextBlock> text_;
};

} // namespace

glm::vec2 share_of(Anchor anchor) {
    const auto index = static_cast<unsigned>(anchor);
    return glm::vec2(glm::uvec2(index % 3, index / 3)) / 2.0F;
}

std::span<const std::string_view> choice_names(Anchor) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"});
    return names;
}

void Hud::show(HudItem item) {
    if (const auto found = std::ranges::find(items_, item.name, &HudItem::name); found != items_.end()) {
        *found = std::move(item);
    } else if (items_.size() < most_items) {
        items_.push_back(std::move(item));
    } else {
        throw Error(fmt::format("the HUD may have {} items", most_items));
    }
}

void Hud::hide(std::string_view name) {
    std::erase_if(items_, [name](const HudItem& item) { return item.name == name; });
}

void Hud::expire(double time) {
    std::erase_if(items_, [time](const HudItem& item) { return item.ends && *item.ends <= time + 1e-7; });
}

const HudItem* Hud::find(std::string_view name) const {
    const auto found = std::ranges::find(items_, name, &HudItem::name);
    return found != items_.end() ? &*found : nullptr;
}

void Hud::draw(const Canvas& canvas) const {
    const float unit = canvas.size().y / nominal_height;
    const float margin = nominal_margin * unit;
    const float gap = margin / 4;
    const glm::vec2 room = canvas.size() - (2 * margin);
    std::vector<Shown> shown;
    std::array<float, 9> heights{};
    for (const HudItem& item : items_) {
        const glm::vec2 extent = shown.emplace_back(item, unit, room.x).extent();
        heights.at(static_cast<std::size_t>(item.anchor)) += item.offset ? 0 : extent.y + gap;
    }

    std::array<float, 9> stacked{};
    for (std::size_t index = 0; index < items_.size(); ++index) {
        const HudItem& item = items_[index];
        const auto anchor = static_cast<std::size_t>(item.anchor);
        const glm::vec2 share = share_of(item.anchor);
        glm::vec2 extent = shown[index].extent();
        glm::vec2 shift = item.offset.value_or(glm::vec2(0)) * unit;
        if (!item.offset) {
            shift.y = std::exchange(stacked.at(anchor), stacked.at(anchor) + extent.y + gap);
            extent.y = heights.at(anchor) - gap;
        }
        shown[index].draw(canvas, margin + (share * (room - extent)) + shift, share.x);
    }
}

} // namespace gloam::script
