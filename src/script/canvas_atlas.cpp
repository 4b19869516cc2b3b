// A game's fonts and pictures in an ImGui context's atlas. Either may outlive the other, so the context holds the list.

#include "script/canvas.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cstring>

namespace gloam::script {
namespace {

constexpr ImGuiID owner = 0x676c6f61;

struct Guests {
    struct Copy {
        std::shared_ptr<const Picture> picture;
        ImFontAtlasRectId place;
        int last_frame = 0;
    };

    /// Before a frame, when no list refers to them.
    void sweep() {
        constexpr int idle_frames = 600;
        ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
        std::erase_if(fonts, [&](const auto& pair) {
            const bool goes = pair.first.use_count() == 1;
            if (goes && pair.second != nullptr) {
                atlas.RemoveFont(pair.second);
            }
            return goes;
        });
        std::erase_if(copies, [&](const auto& pair) {
            const bool goes = pair.second.last_frame + idle_frames < ImGui::GetFrameCount();
            if (goes && pair.second.place != ImFontAtlasRectId_Invalid) {
                atlas.RemoveCustomRect(pair.second.place);
            }
            return goes;
        });
    }

    std::map<std::shared_ptr<const Typeface>, ImFont*> fonts;
    std::map<const Image*, Copy> copies;
};

Guests& guests() {
    ImGuiContext& context = *ImGui::GetCurrentContext();
    if (const auto* const found = std::ranges::find(context.Hooks, owner, &ImGuiContextHook::Owner);
        found != context.Hooks.end()) {
        return *static_cast<Guests*>(found->UserData);
    }
    ImGuiContextHook hook;
    hook.Owner = owner;
    hook.UserData = new Guests;
    hook.Type = ImGuiContextHookType_NewFramePre;
    hook.Callback = [](ImGuiContext*, ImGuiContextHook* own) { static_cast<Guests*>(own->UserData)->sweep(); };
    ImGui::AddContextHook(&context, &hook);
    hook.Type = ImGuiContextHookType_Shutdown;
    hook.Callback = [](ImGuiContext*, ImGuiContextHook* own) { delete static_cast<Guests*>(own->UserData); };
    ImGui::AddContextHook(&context, &hook);
    return *static_cast<Guests*>(hook.UserData);
}

/// With its edge repeated once all round, for the filter.
ImFontAtlasRectId add_to(ImFontAtlas& atlas, const Image& image) {
    ImFontAtlasRect rect;
    const ImFontAtlasRectId place = atlas.AddCustomRect(image.size.width + 2, image.size.height + 2, &rect);
    if (place == ImFontAtlasRectId_Invalid) {
        return place;
    }
    for (int y = 0; y < image.size.height + 2; ++y) {
        for (int x = 0; x < image.size.width + 2; ++x) {
            std::memcpy(
                atlas.TexData->GetPixelsAt(rect.x + x, rect.y + y),
                &image.at(std::clamp(x - 1, 0, image.size.width - 1), std::clamp(y - 1, 0, image.size.height - 1)),
                sizeof(glm::u8vec4));
        }
    }
    atlas.TexPixelsUseColors = true;
    ImFontAtlasTextureBlockQueueUpload(&atlas, atlas.TexData, rect.x, rect.y, rect.w, rect.h);
    return place;
}

} // namespace

ImFont* font_for(const std::shared_ptr<const Typeface>& typeface) {
    const auto [entry, is_new] = guests().fonts.try_emplace(typeface);
    if (is_new) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        entry->second = ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
            const_cast<char*>(typeface->bytes.data()), static_cast<int>(typeface->bytes.size()), 0, &config);
    }
    return entry->second != nullptr ? entry->second : ImGui::GetFont();
}

Box atlas_place_for(const std::shared_ptr<const Picture>& picture, const Image& copy) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    std::map<const Image*, Guests::Copy>& copies = guests().copies;
    if (!copies.contains(&copy)) {
        copies.emplace(&copy, Guests::Copy{picture, add_to(atlas, copy)});
    }
    Guests::Copy& known = copies.at(&copy);
    known.last_frame = ImGui::GetFrameCount();
    ImFontAtlasRect rect;
    if (known.place == ImFontAtlasRectId_Invalid || !atlas.GetCustomRect(known.place, &rect)) {
        return {};
    }
    return Box{{rect.uv0.x, rect.uv0.y}, {rect.uv1.x, rect.uv1.y}}.grown({-atlas.TexUvScale.x, -atlas.TexUvScale.y});
}

} // namespace gloam::script
