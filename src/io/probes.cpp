#include "io/probes.h"

#include "core/files.h"
#include "io/image/formats.h"
#include "io/json.h"
#include "io/project.h"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <system_error>

namespace gloam::io {
namespace {

using detail::BakedProbes;

constexpr std::string_view format_name = "gloam probes";
constexpr std::uint64_t format_version = 1;
constexpr const char* manifest_name = "probes.json";
/// By a probe's coefficient.
constexpr std::array image_names{"x.png", "y.png", "z.png", "mean.png"};
constexpr int mean_term = 3;
constexpr int image_width = 512;

constexpr float full = 65'535;
constexpr float steps_per_stop = 1024;
constexpr float darkest_stop = -32;
constexpr float steps_per_lean = 32'767;

Size image_size(std::size_t probes) {
    return {image_width, static_cast<int>((probes + image_width - 1) / image_width)};
}

glm::u16vec4 encode(const BakedProbes::Harmonics& probe, int term) {
    glm::vec4 pixel(0, 0, 0, probe == BakedProbes::buried ? 0 : full);
    for (int channel = 0; const glm::vec4& terms : probe) {
        const float mean = terms[mean_term];
        if (term == mean_term) {
            pixel[channel++] = mean > 0 ? (std::log2(mean) - darkest_stop) * steps_per_stop : 0;
        } else {
            pixel[channel++] = (1 + (mean > 0 ? terms[term] / mean : 0)) * steps_per_lean;
        }
    }
    return glm::round(glm::clamp(pixel, 0.0F, full));
}

/// The mean comes first.
void decode(const glm::u16vec4& pixel, int term, BakedProbes::Harmonics& probe) {
    if (term == mean_term ? pixel.a == 0 : probe == BakedProbes::buried) {
        probe = BakedProbes::buried;
        return;
    }
    for (int channel = 0; glm::vec4& terms : probe) {
        const float value = pixel[channel++];
        if (term == mean_term) {
            terms[term] = value > 0 ? std::exp2((value / steps_per_stop) + darkest_stop) : 0;
        } else {
            terms[term] = ((value / steps_per_lean) - 1) * terms[mean_term];
        }
    }
}

std::size_t count_of(const BakedProbes& baked) {
    const glm::vec<3, std::size_t> size(baked.size);
    return size.x * size.y * size.z;
}

BakedProbes read_manifest(const Json& root) {
    if (root["format"].text_or("") != format_name) {
        root["format"].fail(fmt::format("must be \"{}\"", format_name));
    }
    if (const std::uint64_t version = root["version"].whole(); version != format_version) {
        root["version"].fail(fmt::format("is {}, and this Gloam reads version {}", version, format_version));
    }
    BakedProbes baked{.spacing = root["spacing"].number()};
    if (baked.spacing < 1e-9) {
        root["spacing"].fail("must be at least 1e-9");
    }
    double count = 1;
    for (const char* key : {"origin", "size"}) {
        if (root[key].size() != 3) {
            root[key].fail("must be three numbers");
        }
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::uint64_t side = root["size"].at(axis).whole();
        count *= static_cast<double>(side);
        if (side < 2 || count > BakedProbes::most_probes) {
            root["size"].fail(
                fmt::format("must be at least 2 each way, and at most {} in all", BakedProbes::most_probes));
        }
        baked.size[static_cast<int>(axis)] = static_cast<int>(side);
        baked.origin[static_cast<int>(axis)] = root["origin"].at(axis).number();
    }
    return baked;
}

DeepImage read_image(const std::filesystem::path& path, Size size) {
    const Bytes bytes = read_input(path);
    return at_place(display(path), [&] {
        if (const Size own = measure_png(bytes); own != size) {
            throw Error(fmt::format("is {}x{}, but the manifest's size needs {}x{}", own.width, own.height, size.width,
                                    size.height));
        }
        return decode_deep_png(bytes);
    });
}

} // namespace

bool is_bake(const std::filesystem::path& path) {
    return status_of(path.filename() == manifest_name ? path : path / manifest_name).is_file;
}

BakedProbes load_probes(const std::filesystem::path& path) {
    const std::filesystem::path manifest = status_of(path).is_folder ? path / manifest_name : path;
    const Bytes text = read_input(manifest);
    BakedProbes baked = at_place(display(manifest), [&] { return read_manifest(Json::parse(as_text(text))); });
    for (int term = mean_term; term >= 0; --term) {
        const DeepImage image = read_image(manifest.parent_path() / image_names.at(term), image_size(count_of(baked)));
        baked.probes.resize(count_of(baked));
        for (std::size_t index = 0; index < baked.probes.size(); ++index) {
            decode(image.pixels[index], term, baked.probes[index]);
        }
    }
    return baked;
}

void save_probes(const std::filesystem::path& folder, const BakedProbes& baked) {
    if (std::error_code error; !std::filesystem::create_directory(folder, error) && error) {
        throw Error(located(display(folder), fmt::format("cannot be made a folder: {}", error.message())));
    }
    for (int term = 0; term <= mean_term; ++term) {
        auto image = blank_image<glm::u16vec4>(image_size(baked.probes.size()));
        std::ranges::transform(baked.probes, image.pixels.begin(),
                               [term](const auto& probe) { return encode(probe, term); });
        write_file(folder / image_names.at(term), encode_png(image));
    }
    const nlohmann::ordered_json manifest{{"format", format_name},
                                          {"version", format_version},
                                          {"origin", {baked.origin.x, baked.origin.y, baked.origin.z}},
                                          {"spacing", baked.spacing},
                                          {"size", {baked.size.x, baked.size.y, baked.size.z}}};
    const std::string text = manifest.dump(2) + '\n';
    write_file(folder / manifest_name, std::as_bytes(std::span(text)));
}

} // namespace gloam::io
