#pragma once

#include "render/stage.h"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::test {

/// A stage that shows luminance as it is until a test switches something on.
class Studio : public Stage {
public:
    Studio() {
        settings.post = unprocessed();
        size = {96, 64};
    }

    /// Glowing, level, and this far above the floor.
    Entity add_card(glm::vec2 extent, glm::vec3 luminance, const glm::dvec3& position = {}, float turn = 0) {
        return add(shapes::plane(extent), glowing(luminance),
                   {.position = position, .rotation = glm::angleAxis(turn, glm::vec3(0, 1, 0))});
    }

    /// The last of this many real-time frames. `move` runs before each.
    Image live(int frames, const std::function<void()>& move = {}) {
        renderer.resize(size);
        for (int frame = 0; frame < frames; ++frame) {
            if (move) {
                move();
            }
            scene.update(1.0 / 60);
            renderer.draw(scene, camera);
        }
        return renderer.picture();
    }

    Image supersampled() {
        renderer.resize(size);
        return renderer.render(scene, camera, {.frames = 16});
    }
};

inline glm::dvec3 linear(const glm::u8vec4& pixel) {
    return glm::convertSRGBToLinear(glm::dvec3(pixel) / 255.0);
}

/// In steps, over all channels.
struct Difference {
    double mean = 0;
    double rms = 0;
    int most = 0;
};

inline Difference difference(const Image& a, const Image& b) {
    Difference sum;
    const double count = 3.0 * static_cast<double>(a.pixels.size());
    for (std::size_t index = 0; index < a.pixels.size(); ++index) {
        for (int channel = 0; channel < 3; ++channel) {
            const int steps = std::abs(a.pixels[index][channel] - b.pixels.at(index)[channel]);
            sum = {sum.mean + steps / count, sum.rms + steps * steps / count, std::max(sum.most, steps)};
        }
    }
    sum.rms = std::sqrt(sum.rms);
    return sum;
}

} // namespace gloam::test
