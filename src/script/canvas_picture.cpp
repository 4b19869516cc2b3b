// A canvas over a picture in memory: ImGui's triangles, filled as a GPU would fill them.

#include "script/canvas.h"

#include <gloam/error.h>

#include <glm/common.hpp>
#include <glm/ext/vector_int2_sized.hpp>
#include <imgui.h>

#include <array>
#include <cstring>

namespace gloam::script {
namespace {

constexpr std::int64_t subpixels = 256;

glm::vec4 sample(ImTextureData& texture, const glm::vec2& uv) {
    const glm::ivec2 size(texture.Width, texture.Height);
    const glm::vec2 place = (uv * glm::vec2(size)) - 0.5F;
    const auto texel = [&](int x, int y) {
        const glm::ivec2 at = glm::clamp(glm::ivec2(glm::floor(place)) + glm::ivec2(x, y), glm::ivec2(0), size - 1);
        const auto* const bytes = static_cast<const unsigned char*>(texture.GetPixelsAt(at.x, at.y));
        return glm::vec4(bytes[0], bytes[1], bytes[2], bytes[3]);
    };
    const glm::vec2 share = glm::fract(place);
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), share.x), glm::mix(texel(0, 1), texel(1, 1), share.x), share.y);
}

struct Corner {
    explicit Corner(const ImDrawVert& vertex)
        : place(glm::round(glm::clamp(glm::dvec2(vertex.pos.x, vertex.pos.y), -4e6, 4e6) * double{subpixels})),
          uv(vertex.uv.x, vertex.uv.y) {
        const ImVec4 unpacked = ImGui::ColorConvertU32ToFloat4(vertex.col);
        color = {unpacked.x, unpacked.y, unpacked.z, unpacked.w};
    }

    glm::i64vec2 place;
    glm::vec2 uv;
    glm::vec4 color{};
};

/// Twice the area between an edge and a point.
std::int64_t side_of(const Corner& from, const Corner& to, const glm::i64vec2& point) {
    return ((to.place.x - from.place.x) * (point.y - from.place.y)) -
           ((to.place.y - from.place.y) * (point.x - from.place.x));
}

/// Of two triangles that share an edge, one gets the pixels on it.
bool covers(const Corner& from, const Corner& to, std::int64_t side) {
    return side > 0 ||
           (side == 0 && (to.place.y == from.place.y ? to.place.x > from.place.x : to.place.y < from.place.y));
}

void fill(Image& picture, const Corner& a, const Corner& b, const Corner& c, ImTextureData& texture) {
    const std::int64_t area = side_of(a, b, c.place);
    if (area < 0) {
        fill(picture, a, c, b, texture);
    }
    if (area <= 0) {
        return;
    }
    const glm::i64vec2 none(0);
    const glm::i64vec2 size(picture.size.width, picture.size.height);
    const glm::ivec2 low(glm::clamp(glm::min(glm::min(a.place, b.place), c.place) / subpixels, none, size));
    const glm::ivec2 high(
        glm::clamp((glm::max(glm::max(a.place, b.place), c.place) + subpixels) / subpixels, none, size));
    const bool is_plain = a.uv == b.uv && a.uv == c.uv;
    const glm::vec4 plain = sample(texture, a.uv);
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            const glm::i64vec2 point = (glm::i64vec2(x, y) * subpixels) + (subpixels / 2);
            const std::array sides{side_of(b, c, point), side_of(c, a, point), side_of(a, b, point)};
            if (covers(b, c, sides[0]) && covers(c, a, sides[1]) && covers(a, b, sides[2])) {
                const glm::vec3 share = glm::vec3(sides[0], sides[1], sides[2]) / static_cast<float>(area);
                const glm::vec4 ink =
                    ((a.color * share.x) + (b.color * share.y) + (c.color * share.z)) *
                    (is_plain ? plain : sample(texture, (a.uv * share.x) + (b.uv * share.y) + (c.uv * share.z)));
                picture.at(x, y) =
                    glm::round(glm::mix(glm::vec4(picture.at(x, y)), glm::vec4(glm::vec3(ink), 255), ink.a / 255));
            }
        }
    }
}

} // namespace

void paint(Image& picture, const std::function<void(const Canvas&)>& draw) {
    if (picture.size.width < 0 || picture.size.height < 0 ||
        picture.pixels.size() != picture.index(0, picture.size.height)) {
        throw Error("picture: its size does not match its pixels");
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
    font_for(builtin_font(false));

    ImGui::NewFrame();
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    draw(Canvas(list, {0, 0}, {io.DisplaySize.x, io.DisplaySize.y}));
    ImGui::Render();
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const auto corner = [&](unsigned index) {
            return Corner(list.VtxBuffer[static_cast<int>(
                command.VtxOffset + list.IdxBuffer[static_cast<int>(command.IdxOffset + index)])]);
        };
        for (unsigned index = 0; index < command.ElemCount; index += 3) {
            fill(picture, corner(index), corner(index + 1), corner(index + 2), *command.TexRef._TexData);
        }
    }
}

} // namespace gloam::script
