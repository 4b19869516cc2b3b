#include "api/engine_state.h"
#include "core/access.h"
#include "soak/cast.h"
#include "soak/trials.h"
#include "soak/workshop.h"

namespace gloam::test {
namespace {

class Preparation : public Workshop {
public:
    /// `Engine::prepare_pipelines` would spare a CPU driver.
    void prepare() const { detail::Access::state(engine)->compile_pipelines(); }

    std::uint64_t late_after_drawing() {
        scene.update(1.0 / 60);
        renderer.draw(scene, camera);
        return renderer.stats().late_pipelines;
    }

    Renderer renderer = engine.create_renderer({.size = size});
};

TEST_F(Preparation, LeavesNoPipelineForAnyThingOrChoice) {
    const std::vector<Settings> all = moods();
    assemble(scene, whole_cast(engine, folder));
    prepare();
    const std::uint64_t before = renderer.stats().late_pipelines;
    for (const Settings& mood : all) {
        scene.settings() = mood;
        EXPECT_EQ(late_after_drawing(), before);
        for (const Trial& trial : is_full_soak() ? every_trial() : std::vector<Trial>()) {
            if (!trial.is_number && trial.changes(mood)) {
                scene.settings() = mood;
                scene.settings().set(trial.key, trial.value);
                ASSERT_EQ(late_after_drawing(), before) << trial.key << "=" << trial.value;
            }
        }
    }
}

TEST_F(Preparation, CoversReloadsButNotShadersThatAreLoadedLater) {
    scene.settings() = moods().front();
    prepare();
    const std::uint64_t before = late_after_drawing();
    folder.write("own.pass", "vec4 pass(Pixel pixel) { return vec4(0.25); }");
    scene.add(engine.load_extension(folder / "own.pass"));
    EXPECT_EQ(late_after_drawing(), before + 1);
    const Image first = renderer.picture();

    folder.write("own.pass", "vec4 pass(Pixel pixel) { return vec4(0, 1e4, 0, 1); }");
    engine.reload_shaders();
    EXPECT_EQ(late_after_drawing(), before + 1);
    EXPECT_FALSE(renderer.picture().pixels == first.pixels);

    // The same code has the same pipeline.
    scene.add(engine.load_extension(folder / "own.pass"));
    EXPECT_EQ(late_after_drawing(), before + 1);
}

} // namespace
} // namespace gloam::test
