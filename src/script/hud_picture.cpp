// The HUD over a picture in memory: ImGui's rectangles, filled as a GPU would fill them.

#include "script/hud.h"
#include "ui/theme.h"

#include <gloam/error.h>

#include <glm/common.hpp>
#include <imgui.h>

#include <memory>

namespace gloam::script {
namespace {

glm::vec2 to_glm(const ImVec2& vector) {
    return {vector.x, vector.y};
}

float coverage_at(ImTextureData& texture, const glm::vec2& uv) {
    const glm::ivec2 size(texture.Width, texture.Height);
    const glm::vec2 place = (uv * glm::vec2(size)) - 0.5F;
    const auto texel = [&](int x, int y) {
        const glm::ivec2 at = glm::clamp(glm::ivec2(glm::floor(place)) + glm::ivec2(x, y), glm::ivec2(0), size - 1);
        return static_cast<float>(
            static_cast<unsigned char*>(texture.GetPixelsAt(at.x, at.y))[texture.BytesPerPixel - 1]);
    };
    const glm::vec2 share = glm::fract(place);
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), share.x), glm::mix(texel(0, 1), texel(1, 1), share.x), share.y) /
           255;
}

void fill(Image& picture, const ImDrawVert& first, const ImDrawVert& last, ImTextureData& texture) {
    const glm::vec2 size(picture.size.width, picture.size.height);
    const glm::ivec2 low(glm::clamp(glm::ceil(to_glm(first.pos) - 0.5F), glm::vec2(0), size));
    const glm::ivec2 high(glm::clamp(glm::ceil(to_glm(last.pos) - 0.5F), glm::vec2(0), size));
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(first.col);
    const glm::vec4 paint = glm::vec4(color.x, color.y, color.z, 1) * 255.0F;
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            const glm::vec2 share =
                (glm::vec2(x, y) + 0.5F - to_glm(first.pos)) / (to_glm(last.pos) - to_glm(first.pos));
            const float opacity = color.w * coverage_at(texture, glm::mix(to_glm(first.uv), to_glm(last.uv), share));
            picture.at(x, y) = glm::round(glm::mix(glm::vec4(picture.at(x, y)), paint, opacity));
        }
    }
}

} // namespace

void Hud::draw(Image& picture) const {
    if (picture.size.width < 0 || picture.size.height < 0 ||
        picture.pixels.size() != picture.index(0, picture.size.height)) {
        throw Error("picture: its size does not match its pixels");
    }
    if (empty() || picture.pixels.empty()) {
        return;
    }
    ImGuiContext* const outer = ImGui::GetCurrentContext();
    const std::shared_ptr<ImGuiContext> own(ImGui::CreateContext(), [outer](ImGuiContext* context) {
        ImGui::DestroyContext(context);
        ImGui::SetCurrentContext(outer);
    });
    ImGui::SetCurrentContext(own.get());
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    io.DisplaySize = {static_cast<float>(picture.size.width), static_cast<float>(picture.size.height)};
    ui::load_font();

    ImGui::NewFrame();
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    draw(list, {0, 0}, to_glm(io.DisplaySize));
    ImGui::Render();
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const auto corner = [&](unsigned index) {
            return list.VtxBuffer[static_cast<int>(command.VtxOffset +
                                                   list.IdxBuffer[static_cast<int>(command.IdxOffset + index)])];
        };
        for (unsigned index = 0; index < command.ElemCount; index += 6) {
            fill(picture, corner(index), corner(index + 2), *command.TexRef._TexData);
        }
    }
}

} // namespace gloam::script
