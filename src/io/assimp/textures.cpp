// Decodes the images, and packs those that these formats keep apart into the channels that a material reads.

#include "io/assimp/textures.h"

#include "io/assimp/names.h"
#include "io/attempt.h"
#include "io/image/formats.h"
#include "io/project.h"
#include "scene/texture_state.h"

#include <fmt/format.h>

#include <cstdint>
#include <map>

namespace gloam::io::assimp {
namespace {

constexpr std::uint64_t max_total_pixels = std::uint64_t{1} << 32U;

struct Picture {
    Bytes bytes{};
    std::uint64_t pixel_count = 0;
    Texture texture{};
    std::string failure{};
};

Bytes fetch(const ImageDraft& image, const std::filesystem::path& folder) {
    if (!image.embedded.empty()) {
        const ByteView bytes = std::as_bytes(std::span(image.embedded));
        return {bytes.begin(), bytes.end()};
    }
    const auto file = find_file(image.name, folder);
    if (!file) {
        note_missing(folder, image.name);
        throw Error("the file is missing");
    }
    return read_input(*file);
}

bool is_read_by_packing(const Draft& draft, std::size_t image) {
    return std::ranges::any_of(draft.materials, [&](const MaterialDraft& material) {
        const bool has_opacity = std::ranges::count(material.maps, Role::opacity, &MapDraft::role) > 0;
        return std::ranges::any_of(material.maps, [&](const MapDraft& map) {
            const bool is_passed_on = map.role == Role::emission || map.role == Role::occlusion ||
                                      map.role == Role::specular || (map.role == Role::color && !has_opacity);
            return map.image == image && !is_passed_on;
        });
    });
}

std::vector<Picture> decode_pictures(Draft& draft, const std::filesystem::path& folder, Jobs& jobs) {
    std::vector<Picture> pictures(draft.images.size());
    jobs.parallel_for(pictures.size(), [&](std::size_t index) {
        Picture& picture = pictures[index];
        attempt(picture.failure, [&] {
            picture.bytes = fetch(draft.images[index], folder);
            const Size size = measure_image(picture.bytes);
            picture.pixel_count = static_cast<std::uint64_t>(size.width) * static_cast<std::uint64_t>(size.height);
        });
    });
    std::uint64_t total = 0;
    for (const Picture& picture : pictures) {
        total += picture.pixel_count;
    }
    if (total > max_total_pixels) {
        throw Error(fmt::format("the images have more than the limit of {} pixels", max_total_pixels));
    }
    jobs.parallel_for(pictures.size(), [&](std::size_t index) {
        Picture& picture = pictures[index];
        attempt(picture.failure, [&] {
            Texture texture = make_texture(picture.bytes, "texture " + excerpt(draft.images[index].name));
            // Packing cannot leave a damaged image out, so a large one's faults must show now.
            if (detail::is_large_texture(texture.size()) && is_read_by_packing(draft, index)) {
                std::ignore = texture.image();
            }
            picture.texture = std::move(texture);
        });
        picture.bytes = Bytes();
    });
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        if (!pictures[index].failure.empty()) {
            draft.warn(fmt::format("texture {}: {}; it is left out", excerpt(draft.images[index].name),
                                   pictures[index].failure));
        }
    }
    return pictures;
}

bool has_alpha(const Image& image) {
    return std::ranges::any_of(image.pixels, [](const glm::u8vec4& pixel) { return pixel.a != 255; });
}

/// Allows for JPEG's errors.
bool is_grey(const Image& image) {
    return std::ranges::all_of(image.pixels, [](const glm::u8vec4& pixel) { return std::abs(pixel.r - pixel.b) <= 8; });
}

/// A cut-out is soft only along its edges.
bool is_cut_out(const Image& image) {
    const auto soft =
        std::ranges::count_if(image.pixels, [](const glm::u8vec4& pixel) { return pixel.a > 25 && pixel.a < 230; });
    return static_cast<std::size_t>(soft) * 5 < image.pixels.size();
}

/// An image as large as both, from the nearest pixel of each. A missing one is white.
template <class Combine>
Texture combined(const Texture& first, const Texture& second, const Combine& combine) {
    const Image white{.size = {1, 1}, .pixels = {glm::u8vec4(255)}};
    const Image& one = first ? first.image() : white;
    const Image& other = second ? second.image() : white;
    const Size size{std::max(one.size.width, other.size.width), std::max(one.size.height, other.size.height)};
    const auto nearest = [&](const Image& image, int x, int y) {
        return image.at(x * image.size.width / size.width, y * image.size.height / size.height);
    };
    Image result = blank_image<glm::u8vec4>(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            result.at(x, y) = combine(nearest(one, x, y), nearest(other, x, y));
        }
    }
    return Texture(std::move(result));
}

/// The maps of one material, in the form that `MaterialData` has them.
struct Maps {
    std::map<Role, TextureMap> by_role{};
    bool is_cut_out = false;
    bool lost_height_map = false;

    TextureMap operator[](Role role) const {
        const auto found = by_role.find(role);
        return found == by_role.end() ? TextureMap() : found->second;
    }
};

void pack_opacity(Maps& maps) {
    const TextureMap opacity = maps[Role::opacity];
    if (!opacity.texture) {
        return;
    }
    TextureMap white = opacity;
    white.texture = {};
    TextureMap& color = maps.by_role.try_emplace(Role::color, white).first->second;
    const bool in_alpha = has_alpha(opacity.texture.image());
    // Tools name the colour map as the opacity map to mean its alpha, even where it has none.
    if (color.texture != opacity.texture) {
        color.texture = combined(color.texture, opacity.texture, [&](glm::u8vec4 rgb, glm::u8vec4 cover) {
            return glm::u8vec4(glm::u8vec3(rgb), in_alpha ? cover.a : cover.g);
        });
    }
    maps.is_cut_out = is_cut_out(color.texture.image());
}

void pack_metallic_roughness(Maps& maps) {
    const bool is_gloss = !maps[Role::roughness].texture && maps[Role::gloss].texture;
    const TextureMap metallic = maps[Role::metallic];
    const TextureMap roughness = maps[is_gloss ? Role::gloss : Role::roughness];
    if (!metallic.texture && !roughness.texture) {
        return;
    }
    TextureMap packed = roughness.texture ? roughness : metallic;
    packed.texture = combined(metallic.texture, roughness.texture, [&](glm::u8vec4 metal, glm::u8vec4 rough) {
        return glm::u8vec4(255, is_gloss ? 255 - rough.g : rough.g, metal.b, 255);
    });
    maps.by_role[Role::roughness] = packed;
}

/// A map takes the place of its factor, as it does in the tools that write these formats.
MaterialData with_maps(const MaterialDraft& draft, const Maps& found, const Maps& packed) {
    MaterialData data = draft.data;
    const auto has = [&](Role role) { return static_cast<bool>(found[role].texture); };
    data.base_color = has(Role::color) ? glm::vec3(1) : data.base_color;
    data.emission = has(Role::emission) ? glm::vec3(draft.emission_strength) : data.emission;
    data.metallic = has(Role::metallic) ? 1 : data.metallic;
    data.roughness = has(Role::roughness) || has(Role::gloss) ? 1 : data.roughness;
    data.specular = has(Role::specular) || has(Role::roughness) || has(Role::metallic) ? 1 : data.specular;
    if (has(Role::opacity) && data.alpha == 1 && has_alpha(packed[Role::color].texture.image())) {
        data.alpha_mode = packed.is_cut_out ? AlphaMode::mask : AlphaMode::blend;
    }
    data.base_color_map = packed[Role::color];
    data.metallic_roughness_map = packed[Role::roughness];
    data.emission_map = packed[Role::emission];
    data.normal_map = packed[Role::normal];
    data.occlusion_map = packed[Role::occlusion];
    data.specular_color_map = packed[Role::specular];
    return data;
}

Maps pack(Maps maps) {
    pack_opacity(maps);
    pack_metallic_roughness(maps);
    // A bump map may hold heights or normals.
    if (const Texture bumps = maps[Role::normal].texture; bumps && is_grey(bumps.image())) {
        maps.by_role.erase(Role::normal);
        maps.lost_height_map = true;
    }
    return maps;
}

Maps find_maps(const MaterialDraft& material, const std::vector<Picture>& pictures) {
    Maps maps;
    for (const MapDraft& map : material.maps) {
        if (const Texture& texture = pictures.at(map.image).texture) {
            maps.by_role[map.role] = {.texture = texture,
                                      .uv_set = map.uv_set,
                                      .wrap_u = map.wrap_u,
                                      .wrap_v = map.wrap_v,
                                      .offset = map.offset,
                                      .scale = map.scale};
        }
    }
    return maps;
}

} // namespace

std::vector<Material> build_materials(Draft& draft, const std::filesystem::path& folder, Jobs& jobs) {
    const std::vector<Picture> pictures = decode_pictures(draft, folder, jobs);
    // Materials with the same maps share the packed images too.
    std::map<std::vector<MapDraft>, std::size_t> slots;
    std::vector<Maps> found;
    for (const MaterialDraft& material : draft.materials) {
        if (slots.try_emplace(material.maps, found.size()).second) {
            found.push_back(find_maps(material, pictures));
        }
    }
    std::vector<Maps> packed(found.size());
    jobs.parallel_for(found.size(), [&](std::size_t slot) { packed[slot] = pack(found[slot]); });

    std::vector<Material> materials;
    for (const MaterialDraft& material : draft.materials) {
        const std::size_t slot = slots.at(material.maps);
        const std::string place = "material " + excerpt(material.data.name);
        if (packed[slot].lost_height_map) {
            draft.warn(located(place, "its bump map holds heights, not normals; it is left out"));
        }
        materials.push_back(at_place(place, [&] { return Material(with_maps(material, found[slot], packed[slot])); }));
    }
    return materials;
}

} // namespace gloam::io::assimp
