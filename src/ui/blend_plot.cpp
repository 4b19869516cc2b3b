#include <gloam/blend_view.h>
#include <gloam/panel.h>

#include "ui/theme.h"
#include "ui/widgets.h"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace gloam {
namespace {

using ui::em;

constexpr float faintest_listed = 0.005F;

/// Where a blend space lies on the screen. Directions and speeds are seen from above, with ahead at the top.
class Map {
public:
    Map(const BlendView& view, float width) : is_polar_(view.state.axes == BlendAxes::direction_speed) {
        low_ = high_ = view.point;
        for (const BlendClip& clip : view.state.clips) {
            low_ = glm::min(low_, {clip.x, clip.y});
            high_ = glm::max(high_, {clip.x, clip.y});
        }
        size_ = {width, is_polar_ || high_.y > low_.y ? std::min(width, em(15)) : em(2.5F)};
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        corner_ = {corner.x, corner.y};
    }

    [[nodiscard]] ImVec2 operator()(glm::vec2 place) const {
        const glm::vec2 reach = (size_ / 2.0F) - em(1);
        glm::vec2 offset;
        if (is_polar_) {
            const float angle = glm::radians(place.x);
            offset = -glm::vec2(std::sin(angle), std::cos(angle)) * reach.y * place.y / std::max(high_.y, 1e-6F);
        } else {
            offset = ((2.0F * place) - low_ - high_) / glm::max(high_ - low_, 1e-6F) * glm::vec2(reach.x, -reach.y);
        }
        const glm::vec2 at = corner_ + (size_ / 2.0F) + offset;
        return {at.x, at.y};
    }

    [[nodiscard]] ImVec2 size() const { return {size_.x, size_.y}; }

private:
    bool is_polar_;
    glm::vec2 low_{0};
    glm::vec2 high_{0};
    glm::vec2 size_{0};
    glm::vec2 corner_{0};
};

void draw_map(const BlendView& view) {
    const Map map(view, ImGui::GetContentRegionAvail().x);
    ImGui::Dummy(map.size());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ImGui::GetColorU32(ImGuiCol_FrameBg),
                       em(0.3F));
    for (const auto& [from, to] : view.edges) {
        constexpr int pieces = 16;
        for (int piece = 0; piece <= pieces; ++piece) {
            list.PathLineTo(map(glm::mix(from, to, static_cast<float>(piece) / pieces)));
        }
        list.PathStroke(ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.45F));
    }
    for (std::size_t index = 0; index < view.state.clips.size(); ++index) {
        const BlendClip& clip = view.state.clips[index];
        const ImVec2 at = map({clip.x, clip.y});
        if (index < view.weights.size() && view.weights[index] >= faintest_listed) {
            list.AddCircleFilled(at, em(0.2F + (0.6F * std::sqrt(view.weights[index]))),
                                 ImGui::GetColorU32(ui::accent_color));
        }
        list.AddCircleFilled(at, em(0.16F), ImGui::GetColorU32(ImGuiCol_Text));
        if (ImGui::IsItemHovered() &&
            ImGui::IsMouseHoveringRect({at.x - em(0.5F), at.y - em(0.5F)}, {at.x + em(0.5F), at.y + em(0.5F)}) &&
            ImGui::BeginTooltip()) {
            ui::paragraph(fmt::format("{} at {:.3g}, {:.3g}", clip.clip, clip.x, clip.y));
            ImGui::EndTooltip();
        }
    }
    list.AddCircle(map(view.point), em(0.4F), ImGui::GetColorU32(ImGuiCol_Text), 0, em(0.13F));
}

} // namespace

void Panel::plot(const BlendView& view) {
    const AnimationState& state = view.state;
    const bool is_polar = state.axes == BlendAxes::direction_speed;
    value("State", state.name.empty() ? "none" : state.name);
    value("Phase", fmt::format("{:.2f}", state.loops ? glm::fract(view.phase) : std::min(view.phase, 1.0)));
    if (!state.x.empty()) {
        value(state.x, is_polar ? fmt::format("{:.0f} degrees", view.point.x) : fmt::format("{:.2f}", view.point.x));
    }
    if (!state.y.empty()) {
        value(state.y, fmt::format("{:.2f}{}", view.point.y, is_polar ? " m/s" : ""));
    }
    if (state.clips.size() > 1) {
        draw_map(view);
    }
    for (std::size_t index = 0; index < std::min(state.clips.size(), view.weights.size()); ++index) {
        if (view.weights[index] >= faintest_listed) {
            value(state.clips[index].clip, fmt::format("{:.0f}%", 100 * view.weights[index]));
        }
    }
}

} // namespace gloam
