#pragma once

// What scripts show and play, each read once in a game.

#include <gloam/audio.h>
#include <gloam/image.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace gloam::level {
class Assets;
} // namespace gloam::level

namespace gloam::script {

struct Typeface {
    std::span<const char> bytes;
    std::vector<std::byte> file{}; ///< Holds those, unless they are built in.
};

/// Open Sans.
std::shared_ptr<const Typeface> builtin_font(bool is_bold);

/// An image, and smaller copies of it.
class Picture {
public:
    explicit Picture(Image image);

    /// That of its file.
    [[nodiscard]] glm::vec2 size() const { return size_; }
    /// The smallest copy that has about that many pixels, or else the largest.
    [[nodiscard]] const Image& copy_for(const glm::vec2& extent) const;

private:
    glm::vec2 size_;
    std::vector<Image> copies_; ///< Largest first.
};

/// Each takes a path from the project's folder, and throws `Error` if that leads out of it. A file that is missing or
/// broken warns once, and something stands in for it.
class Media {
public:
    explicit Media(level::Assets& assets) : assets_(&assets) {}

    /// Silence stands in. It also takes `builtin:NAME`.
    Sound sound(const std::string& reference);
    /// A magenta box stands in.
    std::shared_ptr<const Picture> picture(const std::string& reference);
    /// The usual one stands in, and is what no reference gives. It also takes `builtin:sans` and `builtin:bold`.
    std::shared_ptr<const Typeface> font(const std::string& reference);

private:
    template <class Value, class Load>
    Value find(std::map<std::string, Value>& known, const std::string& reference, const Value& stand_in,
               const Load& load);
    /// Throws `Error` if there is no room for that many more.
    void take(std::size_t bytes);

    level::Assets* assets_;
    std::map<std::string, Sound> sounds_;
    std::map<std::string, std::shared_ptr<const Picture>> pictures_;
    std::map<std::string, std::shared_ptr<const Typeface>> fonts_;
    std::size_t bytes_ = 0;
};

} // namespace gloam::script
