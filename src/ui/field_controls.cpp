#include "ui/field_controls.h"

#include "core/files.h"
#include "ui/widgets.h"

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace gloam::ui {
namespace {

template <class T>
concept Number = std::same_as<T, int> || std::same_as<T, float>;

/// Over a wider range a slider's pixels are too coarse, so the value is dragged in proportion to itself.
constexpr double widest_slider = 200;

template <Number T>
T within_range(double value, const FieldInfo& info) {
    const double least = std::max<double>(info.min, std::numeric_limits<T>::lowest());
    const double most = std::min<double>(info.max, std::numeric_limits<T>::max());
    return static_cast<T>(std::min(std::max(value, least), most));
}

/// Where a field that leaves `auto` starts: the middle of its range, in orders of magnitude if it can.
template <Number T>
T first_manual_value(const FieldInfo& info) {
    if (!std::isfinite(info.min) || !std::isfinite(info.max)) {
        return within_range<T>(1, info);
    }
    return within_range<T>(info.min > 0 ? std::sqrt(info.min * info.max) : (info.min + info.max) / 2, info);
}

template <Number T>
const char* format_for(T value) {
    if constexpr (std::integral<T>) {
        return "%d";
    } else {
        return std::abs(value) >= 100 && std::abs(value) < 1e7 ? "%.0f" : "%.3g";
    }
}

bool control(bool* value, const FieldInfo&) {
    return toggle(*value);
}

template <Number T>
bool control(T* value, const FieldInfo& info) {
    constexpr ImGuiDataType type = std::integral<T> ? ImGuiDataType_S32 : ImGuiDataType_Float;
    constexpr ImGuiSliderFlags flags = ImGuiSliderFlags_NoRoundToFormat;
    T edited = *value;
    bool touched = false;
    if (info.max - info.min <= widest_slider) {
        const T least = within_range<T>(info.min, info);
        const T most = within_range<T>(info.max, info);
        touched = ImGui::SliderScalar("##number", type, &edited, &least, &most, format_for(edited), flags);
    } else {
        const float size = edited == 0 ? 1 : std::abs(static_cast<float>(edited));
        const float speed = std::max(size, std::integral<T> ? 10 : 1e-2F) / em(8);
        touched = ImGui::DragScalar("##number", type, &edited, speed, nullptr, nullptr, format_for(edited), flags);
    }
    // A typed number can be anything.
    if (!touched || std::isnan(static_cast<double>(edited)) || within_range<T>(edited, info) == *value) {
        return false;
    }
    *value = within_range<T>(edited, info);
    return true;
}

/// It takes effect on Enter, as a path that is half typed names no file.
bool control(std::filesystem::path* value, const FieldInfo&) {
    constexpr std::size_t longest_path = 4096;
    std::string text = display(*value);
    text.resize(text.size() + longest_path);
    if (!ImGui::InputText("##path", text.data(), text.size(), ImGuiInputTextFlags_EnterReturnsTrue)) {
        return false;
    }
    *value = path_from_utf8(text.substr(0, text.find('\0')));
    return true;
}

bool vector_control(glm::vec3& value, const FieldInfo& info) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width = (ImGui::GetContentRegionAvail().x - (2 * gap)) / 3;
    bool changed = false;
    for (int axis = 0; axis < 3; ++axis) {
        if (axis > 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::PushID(axis);
        ImGui::SetNextItemWidth(width);
        changed |= control(&value[axis], info);
        ImGui::PopID();
    }
    return changed;
}

/// A swatch that opens a picker, for a linear colour within 0..1.
bool swatch(glm::vec3& color, float width) {
    glm::vec3 shown = glm::convertLinearToSRGB(color);
    if (ImGui::ColorButton("##swatch", {shown.x, shown.y, shown.z, 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop, {width, 0})) {
        ImGui::OpenPopup("picker");
    }
    if (!ImGui::BeginPopup("picker")) {
        return false;
    }
    ImGui::SetNextItemWidth(em(13));
    const bool picked = ImGui::ColorPicker3("##picker", &shown.x,
                                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex |
                                                ImGuiColorEditFlags_NoOptions);
    close_popup_on_escape();
    ImGui::EndPopup();
    if (picked) {
        color = glm::convertSRGBToLinear(shown);
    }
    return picked;
}

float peak_of(const glm::vec3& color) {
    return std::max({color.x, color.y, color.z});
}

/// No picker spans a candle and the sun, so a light's colour is split into a tint and its largest channel.
bool bright_color_control(glm::vec3& value, const FieldInfo& info) {
    float peak = peak_of(value);
    glm::vec3 tint = peak > 0 ? value / peak : glm::vec3(1);
    const bool tinted = swatch(tint, em(2.8F)) && peak_of(tint) > 0;
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!control(&peak, info) && !tinted) {
        return false;
    }
    value = tint / peak_of(tint) * peak;
    return true;
}

bool control(glm::vec3* value, const FieldInfo& info) {
    if (!info.is_color) {
        return vector_control(*value, info);
    }
    glm::vec3 color = *value;
    if (!(info.max > 1 ? bright_color_control(color, info) : swatch(color, ImGui::GetContentRegionAvail().x))) {
        return false;
    }
    *value = glm::clamp(color, within_range<float>(info.min, info), within_range<float>(info.max, info));
    return true;
}

template <Number T>
bool control(std::optional<T>* value, const FieldInfo& info) {
    // Going to auto and back, to compare, keeps the number.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID remembered = ImGui::GetID("manual");
    if (!*value) {
        if (!button("auto", ImGui::GetContentRegionAvail().x, true)) {
            return false;
        }
        *value = within_range<T>(storage.GetFloat(remembered, static_cast<float>(first_manual_value<T>(info))), info);
        return true;
    }
    storage.SetFloat(remembered, static_cast<float>(**value));
    const bool to_auto = button("auto", em(2.8F));
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool changed = control(&**value, info);
    if (to_auto) {
        value->reset();
    }
    return changed || to_auto;
}

bool control(const FieldChoice& choice, const FieldInfo&) {
    int chosen = choice.get();
    if (!choose(choice.names, chosen)) {
        return false;
    }
    choice.set(chosen);
    return true;
}

} // namespace

bool field_control(const Field& field) {
    return std::visit([&](const auto& value) { return control(value, field.info); }, field.value);
}

} // namespace gloam::ui
