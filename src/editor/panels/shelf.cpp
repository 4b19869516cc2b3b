#include "editor/panels/shelf.h"

#include "core/text.h"
#include "editor/panels/icons.h"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace gloam::editor {
namespace {

using level::LinkKind;

constexpr std::size_t most_thumbnails = 400;

/// The first holds all, and the last those of the kinds that are not named.
constexpr auto categories = std::to_array<std::pair<std::string_view, LinkKind>>({{"All", LinkKind::grid},
                                                                                  {"Basics", LinkKind::entity},
                                                                                  {"Models", LinkKind::model},
                                                                                  {"Prefabs", LinkKind::prefab},
                                                                                  {"Materials", LinkKind::material},
                                                                                  {"Images", LinkKind::image},
                                                                                  {"Sounds", LinkKind::sound},
                                                                                  {"Code", LinkKind::script}});

int category_of(const Thing& thing) {
    const auto* const found = std::ranges::find(categories, thing.kind, &std::pair<std::string_view, LinkKind>::second);
    return static_cast<int>(std::min(found, categories.end() - 1) - categories.begin());
}

void show_log(const Journal& journal) {
    const bool is_at_end = ImGui::GetScrollY() >= ImGui::GetScrollMaxY();
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(journal.lines().size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Journal::Line& line = journal.lines()[static_cast<std::size_t>(index)];
            ImGui::PushID(index);
            if (ImGui::InvisibleButton("line",
                                       {std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFontSize()})) {
                ImGui::SetClipboardText(line.text.c_str());
            }
            ImGui::PopID();
            hint(line.text, "A click copies it.");
            write_message(last_item(), line);
        }
    }
    if (journal.lines().empty()) {
        say("Warnings, errors and what scripts print appear here.");
    }
    if (is_at_end) {
        ImGui::SetScrollHereY(1);
    }
}

/// Side by side if they leave room for the search, and else as one button.
void show_categories(Desk& desk, int& chosen) {
    float width = px(110);
    for (const auto& category : categories) {
        width += ui::text_width(category.first) + px(22);
    }
    const bool fit = width <= ImGui::GetContentRegionAvail().x;
    std::vector<Picker::Item> items;
    for (int index = 0; const auto& [name, kind] : categories) {
        const bool is_chosen = index == chosen;
        if (fit) {
            if (text_button("", name, 0, is_chosen ? color::field : 0, is_chosen ? color::text : color::faint)) {
                chosen = index;
            }
            ImGui::SameLine(0, px(2));
        } else {
            items.push_back({icon_of(kind), std::string(name), "", [&chosen, index] { chosen = index; }});
        }
        ++index;
    }
    if (!fit) {
        if (text_button("unfolded", categories.at(static_cast<std::size_t>(chosen)).first)) {
            desk.picker.open("Show", std::move(items));
        }
        ImGui::SameLine();
    }
}

void use(Desk& desk, const Thing& thing) {
    Session& session = desk.session;
    const Id active = desk.bench().selection().active();
    if (thing.record.is_object() || active == no_id) {
        place_thing(desk.bench(), thing, session.spot_under(session.view_size / 2.0));
    } else {
        place_thing(desk.bench(), thing, {active, desk.bench().entity(active, desk.bench().selection().node())});
    }
}

} // namespace

void write_message(const Rect& rect, const Journal::Line& line) {
    constexpr std::array inks{color::label, color::warning, color::red};
    const ImU32 ink = inks.at(static_cast<std::size_t>(line.severity));
    draw_icon(line.severity == Severity::note ? "note" : "problem", {rect.low.x + px(8), rect.center().y}, px(13), ink);
    write(rect, px(22), ink, line.repeats > 1 ? fmt::format("{}  ({} times)", line.text, line.repeats) : line.text);
}

void Thumbnails::update(Workbench& bench) {
    const std::optional<Image> image = portraits_.take(bench);
    if (!image) {
        return;
    }
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    if (oldest_first_.size() >= most_thumbnails) {
        if (const ImFontAtlasRectId old = places_.extract(oldest_first_.front()).mapped();
            old != ImFontAtlasRectId_Invalid) {
            atlas.RemoveCustomRect(old);
        }
        oldest_first_.pop_front();
    }
    ImFontAtlasRect rect;
    const ImFontAtlasRectId place = image->pixels.empty()
                                        ? ImFontAtlasRectId_Invalid
                                        : atlas.AddCustomRect(Portraits::side, Portraits::side, &rect);
    places_[oldest_first_.emplace_back(awaited_)] = place;
    if (place != ImFontAtlasRectId_Invalid) {
        for (int y = 0; y < Portraits::side; ++y) {
            std::memcpy(atlas.TexData->GetPixelsAt(rect.x, rect.y + y), &image->at(0, y),
                        sizeof(glm::u8vec4) * Portraits::side);
        }
        ImFontAtlasTextureBlockQueueUpload(&atlas, atlas.TexData, rect.x, rect.y, rect.w, rect.h);
    }
}

bool Thumbnails::draw(Workbench& bench, const Thing& thing, const Rect& rect) {
    if (!Portraits::has_one(thing) || ImGui::GetIO().BackendRendererUserData == nullptr) {
        return false;
    }
    const std::string key = thing.reference + '\n' + thing.version;
    const auto found = places_.find(key);
    if (found == places_.end() && !portraits_.is_busy()) {
        awaited_ = key;
        portraits_.start(bench, thing);
    }
    const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontAtlasRect place;
    if (found == places_.end() || found->second == ImFontAtlasRectId_Invalid ||
        !atlas.GetCustomRect(found->second, &place)) {
        return false;
    }
    ImGui::GetWindowDrawList()->AddImage(atlas.TexRef, to_imgui(rect.low), to_imgui(rect.high), place.uv0, place.uv1,
                                         color::faded(IM_COL32_WHITE));
    return true;
}

void Shelf::show_tile(Desk& desk, const Thing& thing, const glm::vec2& size) {
    const ui::IdScope id(thing.reference + '\n' + thing.name);
    ImGui::InvisibleButton("tile", to_imgui(size));
    const Rect rect = last_item();
    fill(rect, ImGui::IsItemHovered() ? color::hovered : color::raised, px(6));
    const glm::vec2 middle = glm::round(glm::vec2(rect.center().x, rect.low.y + px(35)));
    if (!thumbnails_.draw(desk.bench(), thing, {middle - px(30), middle + px(30)})) {
        draw_icon(icon_of(thing), middle, px(32), tint_of(icon_of(thing)));
    }
    write_centered({{rect.low.x + px(3), rect.high.y - px(24)}, rect.high - px(3)}, color::label,
                   thing.kind == LinkKind::script ? thing.name + ".lua" : thing.name);

    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        desk.session.later([&desk, thing] { use(desk, thing); });
    }
    if (ImGui::BeginDragDropSource()) {
        desk.dragged = thing;
        ImGui::SetDragDropPayload(thing_payload, nullptr, 0);
        ui::paragraph(thing.name);
        ImGui::EndDragDropSource();
        return;
    }
    hint(thing.name, thing.doc);
    if (ImGui::BeginPopupContextItem()) {
        if (ImGui::MenuItem(thing.record.is_object() ? "Add to the level" : "Give to the selected entity")) {
            desk.session.later([&desk, thing] { use(desk, thing); });
        }
        if (thing.kind == LinkKind::prefab && ImGui::MenuItem("Open")) {
            desk.session.later([&session = desk.session, file = thing.file] {
                session.leave([&session, file] { session.open(file); });
            });
        }
        if (thing.kind == LinkKind::material && !thing.version.empty() && ImGui::MenuItem("Change")) {
            desk.wanted_material = thing.reference;
        }
        ImGui::EndPopup();
    }
}

void Shelf::show_assets(Desk& desk) {
    std::vector<const Thing*> shown;
    const std::string wanted = lower_case(search_);
    for (const Thing& thing : desk.session.things()) {
        if ((category_ == 0 || category_ == category_of(thing)) &&
            (wanted.empty() || lower_case(thing.name + '\n' + thing.reference).find(wanted) != std::string::npos)) {
            shown.push_back(&thing);
        }
    }
    const float gap = px(6);
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const int columns = std::max(static_cast<int>(room / px(86)), 1);
    const glm::vec2 size(std::max(std::floor(room / static_cast<float>(columns)) - gap, 1.0F), px(90));
    const auto count = static_cast<int>(shown.size());
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    ImGuiListClipper clipper;
    for (clipper.Begin((count + columns - 1) / columns, size.y + gap); clipper.Step();) {
        for (int index = clipper.DisplayStart * columns; index < std::min(clipper.DisplayEnd * columns, count);
             ++index) {
            if (index % columns != 0) {
                ImGui::SameLine();
            }
            show_tile(desk, *shown[static_cast<std::size_t>(index)], size);
        }
    }
    ImGui::PopStyleVar();
    if (shown.empty()) {
        say("Nothing here. Put files into the project's folder, or drop them on this window.");
    }
}

void Shelf::show(Desk& desk) {
    tab_ = std::exchange(desk.wants_log, false) ? 1 : tab_;
    tabs(std::to_array<std::string_view>({"Assets", "Log"}), tab_);
    divider();
    if (tab_ == 0) {
        show_categories(desk, category_);
        const float width = std::clamp(ImGui::GetContentRegionAvail().x, px(60), px(180));
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
        search_box(search_, "Search", width);
    } else if (text_button("", "Clear")) {
        desk.session.journal().clear();
    }
    ImGui::Dummy({0, px(1)});
    ImGui::BeginChild(tab_ == 0 ? "assets" : "log");
    if (tab_ == 0) {
        if (!desk.session.game && !desk.session.dialog && !ImGui::IsAnyMouseDown()) {
            thumbnails_.update(desk.bench());
        }
        const Lock lock(desk.session);
        show_assets(desk);
    } else {
        show_log(desk.session.journal());
    }
    ImGui::EndChild();
}

} // namespace gloam::editor
