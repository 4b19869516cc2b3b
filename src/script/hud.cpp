#include "script/hud.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

namespace gloam::script {
namespace {

constexpr std::size_t most_items = 256;
constexpr float nominal_height = 720;
constexpr float nominal_margin = 16;
constexpr float line_ems = 1.15F;
constexpr float column_gap_ems = 0.8F;
constexpr float padding_ems = 0.4F;

/// Each size that is used fills the font's atlas, so there are few, and the others are scaled from them.
float drawn_size(float size, std::string_view text) {
    static constexpr auto sizes = std::to_array<float>({8, 10, 12, 14, 16, 18, 20, 22, 26, 32, 44, 64, 128});
    const bool is_ascii = std::ranges::all_of(text, [](unsigned char code) { return code < 128; });
    return *std::lower_bound(sizes.begin(), sizes.end() - (is_ascii ? 1 : 2), size * 0.97F);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        parts.push_back(text.substr(0, end));
    }
    return parts;
}

ImU32 packed(const glm::vec3& color, float opacity) {
    const glm::vec3 encoded = glm::convertLinearToSRGB(color);
    return ImGui::ColorConvertFloat4ToU32({encoded.r, encoded.g, encoded.b, opacity});
}

/// An item's text in lines, which tabs divide into columns.
class Block {
public:
    Block(const HudItem& item, float size, float widest)
        : item_(&item), size_(size), drawn_size_(drawn_size(size, item.text)),
          padding_(item.background > 0 ? std::round(size * padding_ems) : 0) {
        for (const std::string_view line : split(item.text, '\n')) {
            line.find('\t') == std::string_view::npos ? add_wrapped(line, widest - (2 * padding_)) : add_row(line);
        }
        width_ = std::max(width_, std::accumulate(columns_.begin(), columns_.end(), -size * column_gap_ems));
    }

    [[nodiscard]] glm::vec2 extent() const {
        return glm::vec2(width_, (static_cast<float>(rows_.size() - 1) * line_height()) + size_) + (2 * padding_);
    }

    /// `align` goes from 0 for the left to 1 for the right.
    void draw(ImDrawList& list, glm::vec2 corner, float align) const {
        corner = glm::round(corner);
        const glm::vec2 end = glm::round(corner + extent());
        list.AddRectFilled({corner.x, corner.y}, {end.x, end.y},
                           packed(glm::vec3(0), item_->background * item_->opacity));
        const float shadow = std::max(1.0F, std::round(size_ / 24));
        for (glm::vec2 start = corner + padding_; const std::vector<std::string_view>& row : rows_) {
            glm::vec2 place = start + glm::vec2(row.size() == 1 ? align * (width_ - width_of(row[0])) : 0, 0);
            for (std::size_t column = 0; column < row.size(); ++column) {
                draw_text(list, row[column], place + shadow, packed(glm::vec3(0), 0.7F * item_->opacity));
                draw_text(list, row[column], place, packed(item_->color, item_->opacity));
                place.x += row.size() > 1 ? columns_[column] : 0;
            }
            start.y += line_height();
        }
    }

private:
    [[nodiscard]] float scale() const { return size_ / drawn_size_; }
    [[nodiscard]] float line_height() const { return std::round(size_ * line_ems); }
    [[nodiscard]] float width_of(std::string_view text) const {
        return scale() *
               font_->CalcTextSizeA(drawn_size_, FLT_MAX, 0, std::to_address(text.begin()), std::to_address(text.end()))
                   .x;
    }

    void add_wrapped(std::string_view line, float widest) {
        do {
            const char* const first = std::to_address(line.begin());
            const char* const end =
                font_->CalcWordWrapPosition(drawn_size_, first, std::to_address(line.end()), widest / scale());
            const std::string_view part = line.substr(0, std::max<std::ptrdiff_t>(end - first, 1));
            rows_.push_back({part});
            width_ = std::max(width_, width_of(part));
            line.remove_prefix(std::min(line.find_first_not_of(' ', part.size()), line.size()));
        } while (!line.empty());
    }

    void add_row(std::string_view line) {
        const std::vector<std::string_view>& row = rows_.emplace_back(split(line, '\t'));
        columns_.resize(std::max(columns_.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            columns_[column] = std::max(columns_[column], width_of(row[column]) + (size_ * column_gap_ems));
        }
    }

    void draw_text(ImDrawList& list, std::string_view text, glm::vec2 place, ImU32 color) const {
        const ImVec4 view(list.GetClipRectMin().x, list.GetClipRectMin().y, list.GetClipRectMax().x,
                          list.GetClipRectMax().y);
        // A list's indices have 16 bits, unless the backend can offset them.
        const bool fits =
            (list.Flags & ImDrawListFlags_AllowVtxOffset) != 0 || list.VtxBuffer.Size + (4 * text.size()) < 0xffff;
        if (text.empty() || !fits || place.y > view.w || place.y + size_ < view.y) {
            return;
        }
        place = glm::round(place);
        const int first = list.VtxBuffer.Size;
        font_->RenderText(&list, drawn_size_, {0, 0}, color, {-1e9F, -1e9F, 1e9F, 1e9F}, std::to_address(text.begin()),
                          std::to_address(text.end()));
        for (int index = first; index < list.VtxBuffer.Size; ++index) {
            ImVec2& corner = list.VtxBuffer[index].pos;
            corner = {place.x + (corner.x * scale()), place.y + (corner.y * scale())};
        }
    }

    const HudItem* item_;
    ImFont* font_ = ImGui::GetFont();
    float size_;
    float drawn_size_;
    float padding_;
    float width_ = 0;
    std::vector<std::vector<std::string_view>> rows_;
    std::vector<float> columns_;
};

} // namespace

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

void Hud::draw(ImDrawList& list, const glm::vec2& corner, const glm::vec2& size) const {
    if (size.x < 1 || size.y < 1) {
        return;
    }
    const float unit = size.y / nominal_height;
    const float margin = nominal_margin * unit;
    const float gap = margin / 4;
    const glm::vec2 room = size - (2 * margin);
    std::vector<Block> blocks;
    std::array<float, 9> heights{};
    for (const HudItem& item : items_) {
        const Block& block = blocks.emplace_back(item, item.size * unit, room.x);
        heights.at(static_cast<std::size_t>(item.anchor)) += item.offset ? 0 : block.extent().y + gap;
    }

    list.PushClipRect({corner.x, corner.y}, {corner.x + size.x, corner.y + size.y}, true);
    std::array<float, 9> stacked{};
    for (std::size_t index = 0; index < items_.size(); ++index) {
        const HudItem& item = items_[index];
        const auto anchor = static_cast<std::size_t>(item.anchor);
        const glm::vec2 share = glm::vec2(glm::uvec2(anchor % 3, anchor / 3)) / 2.0F;
        glm::vec2 extent = blocks[index].extent();
        glm::vec2 shift = item.offset.value_or(glm::vec2(0)) * unit;
        if (!item.offset) {
            shift.y = std::exchange(stacked.at(anchor), stacked.at(anchor) + extent.y + gap);
            extent.y = heights.at(anchor) - gap;
        }
        if (!item.text.empty()) {
            blocks[index].draw(list, corner + margin + (share * (room - extent)) + shift, share.x);
        }
    }
    list.PopClipRect();
}

} // namespace gloam::script
