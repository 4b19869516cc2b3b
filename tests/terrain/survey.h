#pragma once

#include "render/stage.h"
#include "support/scratch_folder.h"

#include <functional>
#include <optional>
#include <vector>

namespace gloam::test {

/// A stage that reads back what its pixels show.
class Survey : public Stage {
public:
    /// In the world; unset for the sky.
    using Points = BasicImage<std::optional<glm::dvec3>>;

    Points points() {
        const HdrImage image = probe(0);
        Points all{image.size};
        for (const glm::vec3& pixel : image.pixels) {
            all.pixels.push_back(pixel.x > 0 ? std::optional(glm::dvec3(pixel) - 2000.0) : std::nullopt);
        }
        return all;
    }
    HdrImage colors() { return probe(1); }

    /// A parallel view of a square of the ground, with +X to the right and +Z down.
    void look_down_on(glm::dvec2 middle, float side, double height = 50) {
        size = {64, 64};
        camera = {.eye = {middle.x, height, middle.y},
                  .target = {middle.x, 0, middle.y},
                  .up = {0, 0, -1},
                  .lens = {.orthographic_height = side}};
    }

    static HeightField field_of(int samples, float spacing, const std::function<float(glm::vec2)>& height) {
        HeightFieldData data{.size = glm::ivec2(samples), .spacing = spacing};
        for (int index = 0; index < samples * samples; ++index) {
            data.heights.push_back(height(glm::vec2(glm::ivec2(index % samples, index / samples)) * spacing));
        }
        return HeightField(data);
    }
    static HeightField plain(int samples, float spacing) {
        return field_of(samples, spacing, [](glm::vec2) { return 0.0F; });
    }

private:
    HdrImage probe(int what) {
        if (!probe_) {
            const ScratchFolder folder;
            folder.write("probe.pass", R"(
                parameter int what = 0;
                vec4 pass(Pixel pixel) {
                    Surface surface = scene_surface(pixel.uv);
                    return vec4(surface.is_sky ? vec3(0) : (what == 0 ? surface.position + 2000 : surface.base_color), 1);
                })");
            probe_ = engine().load_extension(folder / "probe.pass");
        }
        probe_->set_parameter("what", what);
        Entity holder = scene.add(*probe_);
        HdrImage image = luminance();
        holder.destroy();
        return image;
    }

    std::optional<Extension> probe_;
};

} // namespace gloam::test
