#pragma once

#include <glm/vec2.hpp>

#include <optional>
#include <set>
#include <tuple>

namespace gloam::render {

/// Hands out squares of a square image, each a power of two wide. Taken largest first, they can fill all of it.
class Atlas {
public:
    struct Tile {
        glm::ivec2 origin{};
        int side = 0;
    };

    explicit Atlas(int side = 0) : side_(side), free_{{side, 0, 0}} {}

    [[nodiscard]] int side() const { return side_; }
    std::optional<Tile> take(int side);
    void give_back(Tile tile);

private:
    int side_;
    std::set<std::tuple<int, int, int>> free_; ///< Side, y and x.
};

} // namespace gloam::render
