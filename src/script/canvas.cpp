#include "script/canvas.h"

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace gloam::script {
namespace {

constexpr float line_ems = 1.15F;
constexpr float column_gap_ems = 0.8F;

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

ImU32 packed(const glm::vec4& color) {
    const glm::vec3 encoded = glm::convertLinearToSRGB(glm::vec3(color));
    return ImGui::ColorConvertFloat4ToU32({encoded.r, encoded.g, encoded.b, color.a});
}

ImVec2 to_imgui(const glm::vec2& vector) {
    return {vector.x, vector.y};
}

} // namespace

TextBlock::TextBlock(std::string_view text, const std::shared_ptr<const Typeface>& font, float size, float widest)
    : font_(font_for(font)), size_(size), drawn_size_(drawn_size(size, text)) {
    for (const std::string_view line : split(text, '\n')) {
        line.find('\t') == std::string_view::npos ? add_wrapped(line, widest) : add_row(line);
    }
    width_ = std::max(width_, std::accumulate(columns_.begin(), columns_.end(), -size * column_gap_ems));
}

glm::vec2 TextBlock::extent() const {
    return {width_, (static_cast<float>(rows_.size() - 1) * size_ * line_ems) + size_};
}

void TextBlock::draw(ImDrawList& list, const glm::vec2& corner, float align, unsigned color) const {
    for (glm::vec2 start = corner; const std::vector<std::string_view>& row : rows_) {
        glm::vec2 place = start + glm::vec2(row.size() == 1 ? align * (width_ - width_of(row[0])) : 0, 0);
        for (std::size_t column = 0; column < row.size(); ++column) {
            draw_part(list, row[column], place, color);
            place.x += row.size() > 1 ? columns_[column] : 0;
        }
        start.y += size_ * line_ems;
    }
}

float TextBlock::width_of(std::string_view text) const {
    return scale() *
           font_->CalcTextSizeA(drawn_size_, FLT_MAX, 0, std::to_address(text.begin()), std::to_address(text.end())).x;
}

void TextBlock::add_wrapped(std::string_view line, float widest) {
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

void TextBlock::add_row(std::string_view line) {
    const std::vector<std::string_view>& row = rows_.emplace_back(split(line, '\t'));
    columns_.resize(std::max(columns_.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
        columns_[column] = std::max(columns_[column], width_of(row[column]) + (size_ * column_gap_ems));
    }
}

void TextBlock::draw_part(ImDrawList& list, std::string_view text, glm::vec2 place, unsigned color) const {
    // A list's indices have 16 bits, unless the backend can offset them.
    const bool fits =
        (list.Flags & ImDrawListFlags_AllowVtxOffset) != 0 || list.VtxBuffer.Size + (4 * text.size()) < 0xffff;
    if (text.empty() || !fits || place.y > list.GetClipRectMax().y || place.y + size_ < list.GetClipRectMin().y) {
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

Canvas::Canvas(ImDrawList& list, const glm::vec2& corner, const glm::vec2& size)
    : list_(&list), corner_(corner), size_(size) {
    list.PushClipRect(to_imgui(corner), to_imgui(corner + size), true);
}

Canvas::~Canvas() {
    list_->PopClipRect();
}

void Canvas::fill(const Box& box, const glm::vec4& color, float rounding) const {
    list_->AddRectFilled(to_imgui(glm::round(corner_ + box.low)), to_imgui(glm::round(corner_ + box.high)),
                         packed(color), rounding);
}

void Canvas::fill_triangle(const glm::vec2& first, const glm::vec2& second, const glm::vec2& third,
                           const glm::vec4& color) const {
    list_->AddTriangleFilled(to_imgui(corner_ + first), to_imgui(corner_ + second), to_imgui(corner_ + third),
                             packed(color));
}

void Canvas::draw(const std::shared_ptr<const Picture>& picture, const Box& box, const glm::vec4& tint) const {
    if (const Box place = atlas_place_for(picture, picture->copy_for(box.size())); place.size().x > 0) {
        const glm::vec2 low = glm::round(corner_ + box.low);
        list_->AddImage(ImGui::GetIO().Fonts->TexRef, to_imgui(low), to_imgui(low + glm::round(box.size())),
                        to_imgui(place.low), to_imgui(place.high), packed(tint));
    }
}

void Canvas::draw(const TextBlock& text, const glm::vec2& corner, float align, const glm::vec4& color,
                  float shadow) const {
    if (shadow > 0) {
        text.draw(*list_, corner_ + corner + std::max(1.0F, std::round(text.size() / 24)), align,
                  packed({0, 0, 0, shadow * color.a}));
    }
    text.draw(*list_, corner_ + corner, align, packed(color));
}

} // namespace gloam::script
