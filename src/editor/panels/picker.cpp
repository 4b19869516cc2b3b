#include "editor/panels/picker.h"

#include "core/text.h"
#include "editor/panels/controls.h"
#include "editor/panels/icons.h"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <utility>

namespace gloam::editor {
namespace {

constexpr float item_height = 27;
constexpr float most_lines = 12.5F;

/// Its first letter answers too, where nothing is typed.
bool is_called_for(const Dialog& dialog, std::size_t index) {
    const auto letter = static_cast<ImGuiKey>(ImGuiKey_A + (dialog.answers[index].label[0] - 'A'));
    const bool enters = ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
    return (index == 0 && enters) ||
           (index + 1 == dialog.answers.size() && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) ||
           (!dialog.typed && ImGui::IsKeyPressed(letter, false));
}

void show_answers(Session& session) {
    const Dialog& dialog = *session.dialog;
    const float width = px(96);
    const auto count = static_cast<float>(dialog.answers.size());
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - (count * (width + px(8))) + px(8));
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, ImGui::GetStyle().FramePadding.y + px(3));
    for (std::size_t index = 0; index < dialog.answers.size(); ++index) {
        const bool is_main = index == 0 && !dialog.progress;
        if (text_button("", dialog.answers[index].label, width, is_main ? color::accent : color::hovered,
                        is_main ? color::bar : color::text) ||
            is_called_for(dialog, index)) {
            session.later([&session, index] {
                if (session.dialog) {
                    session.answer(index);
                }
            });
            break;
        }
        ImGui::SameLine(0, px(8));
    }
    ImGui::PopStyleVar();
}

} // namespace

void Picker::open(std::string prompt, std::vector<Item> items) {
    prompt_ = std::move(prompt);
    items_ = std::move(items);
    typed_.clear();
    opens_ = true;
    narrow();
}

void Picker::narrow() {
    const std::string wanted = lower_case(typed_);
    std::array<std::vector<const Item*>, 3> ranks;
    for (const Item& item : items_) {
        if (const std::size_t at = lower_case(item.name + '\n' + item.detail).find(wanted); at != std::string::npos) {
            ranks.at((at > 0 ? 1 : 0) + (at > item.name.size() ? 1 : 0)).push_back(&item);
        }
    }
    shown_.clear();
    for (const std::vector<const Item*>& rank : ranks) {
        shown_.insert(shown_.end(), rank.begin(), rank.end());
    }
    chosen_ = 0;
    follows_keys_ = true;
}

/// A text box would miss what is typed before it has the focus.
void Picker::take_keys() {
    const std::string before = typed_;
    // The letter of the key that opened it may come a frame after that key.
    const ImVector<ImGuiInputEvent>& events = ImGui::GetCurrentContext()->InputEventsTrail;
    bool is_stray = ImGui::IsWindowAppearing() && !events.empty() && events[0].Type == ImGuiInputEventType_Text;
    for (const ImWchar letter : ImGui::GetIO().InputQueueCharacters) {
        if (std::exchange(is_stray, false)) {
            continue;
        }
        std::array<char, 5> bytes{};
        ImTextCharToUtf8(bytes.data(), letter);
        typed_ += letter >= ' ' ? bytes.data() : "";
    }
    if (ImGui::IsKeyPressed(ImGuiKey_Backspace) && !typed_.empty()) {
        typed_.resize(static_cast<std::size_t>(
            ImTextFindPreviousUtf8Codepoint(typed_.data(), typed_.data() + typed_.size()) - typed_.data()));
    }
    if (typed_ != before) {
        narrow();
    }
    if (const int step = static_cast<int>(ImGui::IsKeyPressed(ImGuiKey_DownArrow)) -
                         static_cast<int>(ImGui::IsKeyPressed(ImGuiKey_UpArrow));
        step != 0) {
        chosen_ = std::max(std::min(chosen_ + step, static_cast<int>(shown_.size()) - 1), 0);
        follows_keys_ = true;
    }
}

bool Picker::show_item(int index) {
    const Item& item = *shown_[static_cast<std::size_t>(index)];
    ImGui::PushID(index);
    const bool is_clicked =
        ImGui::InvisibleButton("item", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), px(item_height)});
    ImGui::PopID();
    if (is_clicked || (ImGui::IsItemHovered() && to_glm(ImGui::GetIO().MouseDelta) != glm::vec2(0))) {
        chosen_ = index;
    }
    const Rect rect = last_item();
    if (index == chosen_) {
        fill(rect, color::hovered);
    }
    if (!item.icon.empty()) {
        draw_icon(item.icon, {rect.low.x + px(15), rect.center().y}, px(16), tint_of(item.icon));
    }
    const float inset = px(item.icon.empty() ? 8 : 32);
    write(rect, inset, color::text, item.name);
    const float start =
        std::max(inset + ui::text_width(item.name) + px(16), rect.size().x - ui::text_width(item.detail) - px(8));
    write({rect.low, rect.high - glm::vec2(px(6), 0)}, start, color::faint, item.detail);
    return is_clicked;
}

void Picker::show(Session& session) {
    const glm::vec2 screen = to_glm(ImGui::GetIO().DisplaySize);
    const float lines = std::clamp(static_cast<float>(shown_.size()), 1.0F, most_lines);
    const glm::vec2 size = glm::min(glm::vec2(px(430), px(50) + (lines * px(item_height))), screen);
    if (std::exchange(opens_, false)) {
        ImGui::OpenPopup("picker");
        const glm::vec2 cursor = ImGui::IsMousePosValid() ? to_glm(ImGui::GetMousePos()) : screen / 3.0F;
        ImGui::SetNextWindowPos(to_imgui(glm::clamp(cursor - glm::vec2(px(40), px(16)), glm::vec2(0), screen - size)));
    }
    ImGui::SetNextWindowSize(to_imgui(size));
    if (!ImGui::BeginPopup("picker", ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar)) {
        return;
    }
    take_keys();
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(28)});
    const Rect box = last_item();
    fill(box, color::bar);
    draw_icon("search", {box.low.x + px(15), box.center().y}, px(15), color::faint);
    write(box, px(32), typed_.empty() ? color::faint : color::text, typed_.empty() ? prompt_ : typed_);
    const glm::vec2 caret(box.low.x + px(31) + ui::text_width(typed_), box.center().y);
    fill({caret - glm::vec2(0, px(7)), caret + glm::vec2(px(1), px(7))}, color::accent, 0);

    bool is_taken = ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter);
    ImGui::BeginChild("items");
    if (std::exchange(follows_keys_, false)) {
        ImGui::SetScrollY((static_cast<float>(chosen_) - (lines / 2)) * px(item_height));
    }
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(shown_.size()), px(item_height)); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            is_taken = show_item(index) || is_taken;
        }
    }
    ImGui::PopStyleVar();
    if (shown_.empty()) {
        say(items_.empty() ? "There is none yet." : "Nothing matches.");
    }
    ImGui::EndChild();
    if (is_taken && !shown_.empty()) {
        session.later(shown_[static_cast<std::size_t>(chosen_)]->act);
    }
    if (is_taken || ImGui::IsKeyPressed(ImGuiKey_Escape)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void show_dialog(Session& session) {
    if (session.dialog && !ImGui::IsPopupOpen("dialog")) {
        ImGui::OpenPopup("dialog");
    } else if (!session.dialog && ImGui::IsPopupOpen("dialog")) {
        ImGui::ClosePopupToLevel(0, true);
    }
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y * 0.42F}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(px(440), screen.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(22), px(18)});
    const bool is_open =
        ImGui::BeginPopupModal("dialog", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!is_open) {
        return;
    }
    Dialog& dialog = *session.dialog;
    {
        const Bold bold(1.2F);
        say(dialog.title, color::text);
    }
    ImGui::Dummy({0, px(1)});
    say(dialog.text, color::label);
    ImGui::Dummy({0, px(4)});
    if (dialog.typed) {
        if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
            !ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-FLT_MIN);
        ImGui::InputText("##typed", &*dialog.typed, ImGuiInputTextFlags_AutoSelectAll);
    }
    if (dialog.progress) {
        ImGui::ProgressBar(*dialog.progress, {-FLT_MIN, px(6)}, "");
    }
    ImGui::Dummy({0, px(4)});
    show_answers(session);
    ImGui::EndPopup();
}

} // namespace gloam::editor
