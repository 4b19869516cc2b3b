#include "io/sky.h"

#include "core/files.h"
#include "core/text.h"
#include "io/image/formats.h"
#include "io/project.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <numbers>

namespace gloam::io {
namespace {

namespace fs = std::filesystem;

constexpr int max_resampled_width = 8192;

/// One for each face, in the order +X, -X, +Y, -Y, +Z, -Z of a cube map.
template <class Value>
using PerFace = std::array<Value, 6>;

constexpr std::array<PerFace<std::string_view>, 5> namings{{{"px", "nx", "py", "ny", "pz", "nz"},
                                                            {"posx", "negx", "posy", "negy", "posz", "negz"},
                                                            {"pos_x", "neg_x", "pos_y", "neg_y", "pos_z", "neg_z"},
                                                            {"right", "left", "top", "bottom", "front", "back"},
                                                            {"right", "left", "up", "down", "front", "back"}}};

/// A folder's files, by their names in lower case.
using Listing = std::map<std::string, fs::path>;

Listing list_files(const fs::path& folder) {
    Listing files;
    for (const fs::path& name : names_in(folder)) {
        files.emplace(lower_case(display(name)), folder / name);
    }
    return files;
}

struct FaceNames {
    PerFace<std::string> names{};
    std::ptrdiff_t found = 0;
};

/// The names that all six faces would have if `name` were one, by the naming that finds most of them.
FaceNames name_faces(const std::string& name, const Listing& files) {
    FaceNames best;
    for (const PerFace<std::string_view>& naming : namings) {
        for (const std::string_view word : naming) {
            const std::size_t at = name.rfind(word, name.rfind('.'));
            if (at == std::string::npos) {
                continue;
            }
            FaceNames faces;
            std::ranges::transform(naming, faces.names.begin(), [&](std::string_view other) {
                return std::string(name).replace(at, word.size(), other);
            });
            faces.found = std::ranges::count_if(faces.names, [&](const auto& face) { return files.contains(face); });
            if (faces.found > best.found) {
                best = faces;
            }
        }
    }
    return best;
}

/// Two names can match by chance, as "rooftop" and "roofback" do.
bool is_cube(const FaceNames& faces) {
    return faces.found > 2;
}

FaceNames find_faces_in(const fs::path& folder, const Listing& files) {
    FaceNames best;
    for (const auto& [name, path] : files) {
        const FaceNames faces = name_faces(name, files);
        if (faces.found == std::ssize(faces.names) && faces.found == best.found && faces.names != best.names) {
            throw Error(fmt::format("{}: the folder holds several skies; name one face, such as {} or {}",
                                    display(folder), excerpt(best.names[0]), excerpt(faces.names[0])));
        }
        if (faces.found > best.found) {
            best = faces;
        }
    }
    if (!is_cube(best)) {
        throw Error(fmt::format("{}: the folder has no six faces named px, nx..., posx, negx..., or right, left, top, "
                                "bottom, front and back",
                                display(folder)));
    }
    return best;
}

HdrImage load_light(const fs::path& path) {
    HdrImage image = load_hdr_image(path);
    for (glm::vec3& pixel : image.pixels) {
        pixel = {std::max(pixel.r, 0.0F), std::max(pixel.g, 0.0F), std::max(pixel.b, 0.0F)};
    }
    return image;
}

PerFace<HdrImage> load_faces(const fs::path& given, const FaceNames& faces, const Listing& files) {
    for (const std::string& name : faces.names) {
        if (!files.contains(name)) {
            throw Error(fmt::format("{}: the face {} is missing", display(given), excerpt(name)));
        }
    }
    PerFace<HdrImage> images;
    for (std::size_t face = 0; face < images.size(); ++face) {
        const fs::path& path = files.at(faces.names[face]);
        images[face] = load_light(path);
        const Size size = images[face].size;
        const int side = images[0].size.width;
        if (size != Size{side, side}) {
            throw Error(fmt::format("{}: the face is {}x{} pixels, but all six must be squares of one size",
                                    display(path), size.width, size.height));
        }
    }
    return images;
}

/// `right` and `down` are from -1 to 1.
glm::dvec3 sample_face(const HdrImage& face, double right, double down) {
    const int last = face.size.width - 1;
    const auto to_pixels = [&](double offset) {
        return std::clamp((((offset + 1) * face.size.width) - 1) / 2, 0.0, static_cast<double>(last));
    };
    const double x = to_pixels(right);
    const double y = to_pixels(down);
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const auto along_row = [&](int row) {
        return glm::mix(glm::dvec3(face.at(left, row)), glm::dvec3(face.at(std::min(left + 1, last), row)), x - left);
    };
    return glm::mix(along_row(top), along_row(std::min(top + 1, last)), y - top);
}

/// A cube map's axes are left-handed: its +Z is the world's -Z, or the faces would be seen mirrored.
glm::dvec3 sample_cube(const PerFace<HdrImage>& faces, double x, double y, double z) {
    const double reach = std::max({std::abs(x), std::abs(y), std::abs(z)});
    if (std::abs(x) == reach) {
        return sample_face(faces[x > 0 ? 0 : 1], -z / x, -y / reach);
    }
    if (std::abs(y) == reach) {
        return sample_face(faces[y > 0 ? 2 : 3], x / reach, z / y);
    }
    return sample_face(faces[z > 0 ? 4 : 5], x / z, -y / reach);
}

/// The sine and cosine at the middle of each of `count` equal steps.
std::vector<glm::dvec2> sweep(int count, double from, double to) {
    std::vector<glm::dvec2> steps;
    for (int step = 0; step < count; ++step) {
        const double angle = std::lerp(from, to, (step + 0.5) / count);
        steps.emplace_back(std::sin(angle), std::cos(angle));
    }
    return steps;
}

HdrImage to_panorama(const PerFace<HdrImage>& faces) {
    const int side = faces[0].size.width;
    const int width = std::min(4 * side, max_resampled_width);
    // Enough samples that a sun of one texel keeps its energy, even in a corner.
    const int samples = ((8 * side) + width - 1) / width;
    const std::vector<glm::dvec2> around = sweep(width * samples, -std::numbers::pi, std::numbers::pi);
    const std::vector<glm::dvec2> down = sweep(width / 2 * samples, 0, std::numbers::pi);

    HdrImage panorama = blank_image<glm::vec3>({width, width / 2});
    for (int row = 0; row < std::ssize(down); ++row) {
        const glm::dvec2 polar = down[static_cast<std::size_t>(row)];
        for (int column = 0; column < std::ssize(around); ++column) {
            const glm::dvec2 level = around[static_cast<std::size_t>(column)] * polar.x;
            panorama.at(column / samples, row / samples) +=
                glm::vec3(sample_cube(faces, level.x, polar.y, level.y) / static_cast<double>(samples * samples));
        }
    }
    return panorama;
}

HdrImage load_panorama(const fs::path& path) {
    HdrImage image = load_light(path);
    const auto [shorter, longer] = std::minmax(image.size.width, image.size.height);
    if (3 * longer == 4 * shorter || longer == 6 * shorter) {
        throw Error(fmt::format("{}: {}x{} pixels is the shape of a cube map's cross or strip; give a 2:1 panorama or "
                                "six files",
                                display(path), image.size.width, image.size.height));
    }
    return image;
}

} // namespace

std::vector<fs::path> cube_faces(const fs::path& path) {
    const bool is_folder = status_of(path).is_folder;
    const Listing files = list_files(is_folder ? path : path.parent_path());
    std::vector<fs::path> found;
    for (const auto& [name, file] : files) {
        const FaceNames faces = is_folder || file == path ? name_faces(name, files) : FaceNames();
        if (faces.found == std::ssize(faces.names)) {
            std::ranges::transform(faces.names, std::back_inserter(found),
                                   [&files](const std::string& face) { return files.at(face); });
            break;
        }
    }
    return found;
}

HdrImage load_sky(const fs::path& path) {
    const bool is_folder = status_of(path).is_folder;
    const Listing files = list_files(is_folder ? path : path.parent_path());
    const FaceNames faces =
        is_folder ? find_faces_in(path, files) : name_faces(lower_case(display(path.filename())), files);
    return is_cube(faces) ? to_panorama(load_faces(path, faces, files)) : load_panorama(path);
}

} // namespace gloam::io
