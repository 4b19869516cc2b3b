#include "script/media.h"

#include "core/files.h"
#include "io/font.h"
#include "io/image/formats.h"
#include "level/assets.h"
#include "level/builtins.h"
#include "ui/fonts.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace gloam::script {
namespace {

constexpr std::size_t most_gibibytes = 1;
constexpr std::size_t most_files = 4096;
constexpr int longest_side = 8192;
constexpr int longest_kept_side = 2048;

/// Colours are weighed by their opacity, so that what cannot be seen does not tint the edges.
Image halved(const Image& image) {
    Image half{{(image.size.width + 1) / 2, (image.size.height + 1) / 2}};
    half.pixels.reserve(half.index(0, half.size.height));
    for (int y = 0; y < image.size.height; y += 2) {
        for (int x = 0; x < image.size.width; x += 2) {
            glm::vec4 sum(0);
            for (int corner = 0; corner < 4; ++corner) {
                const glm::vec4 pixel = image.at(std::min(x + (corner % 2), image.size.width - 1),
                                                 std::min(y + (corner / 2), image.size.height - 1));
                sum += glm::vec4(glm::vec3(pixel), 1) * (pixel.a + 0.01F);
            }
            half.pixels.emplace_back(glm::round(glm::vec4(glm::vec3(sum) / sum.a, sum.a / 4)));
        }
    }
    return half;
}

Image decode_picture(io::ByteView bytes) {
    if (const Size size = io::measure_image(bytes); std::max(size.width, size.height) > longest_side) {
        throw Error(fmt::format("it is {}x{}, and an image for the HUD or a menu may have {} pixels on a side",
                                size.width, size.height, longest_side));
    }
    return io::decode_image(bytes);
}

} // namespace

std::shared_ptr<const Typeface> builtin_font(bool is_bold) {
    static const std::array fonts{std::make_shared<const Typeface>(Typeface{ui::embedded_font(false)}),
                                  std::make_shared<const Typeface>(Typeface{ui::embedded_font(true)})};
    return is_bold ? fonts[1] : fonts[0];
}

Picture::Picture(Image image) : size_(image.size.width, image.size.height) {
    while (std::max(image.size.width, image.size.height) > longest_kept_side) {
        image = halved(image);
    }
    copies_.push_back(std::move(image));
    while (copies_.back().pixels.size() > 1) {
        copies_.push_back(halved(copies_.back()));
    }
}

const Image& Picture::copy_for(const glm::vec2& extent) const {
    const glm::ivec2 least(extent * 0.9F);
    return *std::find_if(copies_.rbegin(), copies_.rend() - 1,
                         [&](const Image& copy) { return copy.size.width >= least.x && copy.size.height >= least.y; });
}

template <class Value, class Load>
Value Media::find(std::map<std::string, Value>& known, const std::string& reference, const Value& stand_in,
                  const Load& load) {
    if (const auto found = known.find(reference); found != known.end()) {
        return found->second;
    }
    if (known.size() >= most_files) {
        throw Error(fmt::format("a game may name {} sounds, and as many images and fonts", most_files));
    }
    const bool is_builtin = reference.starts_with(level::builtin_prefix);
    const std::filesystem::path path = is_builtin ? "" : assets_->resolve(assets_->folder() / "", reference);
    try {
        return known.emplace(reference, load(path)).first->second;
    } catch (const SystemError&) {
        throw;
    } catch (const Error& error) {
        assets_->warn(error.what());
        return known[reference] = stand_in;
    }
}

void Media::take(std::size_t bytes) {
    if (bytes_ + bytes > (most_gibibytes << 30U)) {
        throw Error(fmt::format("a game's sounds, images and fonts may take {} GiB", most_gibibytes));
    }
    bytes_ += bytes;
}

Sound Media::sound(const std::string& reference) {
    return find(sounds_, reference, Sound(), [&](const std::filesystem::path& path) {
        Sound sound = path.empty() ? make_sound(reference.substr(level::builtin_prefix.size())) : load_sound(path);
        io::at_place(reference, [&] { take(sound.samples().size_bytes()); });
        return sound;
    });
}

std::shared_ptr<const Picture> Media::picture(const std::string& reference) {
    static const auto box =
        std::make_shared<const Picture>(Image{{64, 64}, std::vector(4096, glm::u8vec4(255, 0, 255, 255))});
    return find(pictures_, reference, box, [&](const std::filesystem::path& path) {
        if (path.empty()) {
            throw Error("there is no image " + io::excerpt(reference));
        }
        const io::Bytes bytes = io::read_input(path);
        return io::at_place(display(path), [&] {
            auto picture = std::make_shared<const Picture>(decode_picture(bytes));
            take(std::span(picture->copy_for(picture->size()).pixels).size_bytes() * 4 / 3);
            return picture;
        });
    });
}

std::shared_ptr<const Typeface> Media::font(const std::string& reference) {
    if (reference.empty() || reference == "builtin:sans" || reference == "builtin:bold") {
        return builtin_font(reference == "builtin:bold");
    }
    return find(fonts_, reference, builtin_font(false), [&](const std::filesystem::path& path) {
        if (path.empty()) {
            throw Error(fmt::format("there is no built-in font {}; there are sans and bold", io::excerpt(reference)));
        }
        io::Bytes bytes = io::read_input(path);
        return io::at_place(display(path), [&] {
            Typeface font{.file = io::checked_font(std::move(bytes))};
            take(font.file.size());
            font.bytes = io::as_text(font.file);
            return std::make_shared<const Typeface>(std::move(font));
        });
    });
}

} // namespace gloam::script
