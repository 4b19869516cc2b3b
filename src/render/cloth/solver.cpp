// Cloth as masses and springs, in many small Verlet steps with no iteration within one: Macklin et al., "Small Steps
// in Physics Simulation". Each step is two dispatches for all of a scene's cloth, and neither has a race or an atomic.

#include "render/cloth/solver.h"

#include "generated/render_shaders.h"
#include "render/common/frame_context.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::render {
namespace {

static_assert(sizeof(ClothPinPath) == sizeof(detail::PinPath));
static_assert(sizeof(ClothObstacle) == sizeof(detail::ObstaclePath));
static_assert(sizeof(WindRecord) == sizeof(detail::LocalWind));

constexpr float air_density = 1.2F; // kg/m3
/// How often in a 60th of a second the masses' normals and the wind are found.
constexpr int air_updates = 6;

/// How many of the oldest spans may be submitted as one, with no risk that the driver takes the GPU for hung.
std::size_t batch_size(const std::deque<detail::ClothSpan>& backlog) {
    constexpr uint most_steps = 256;
    std::size_t count = 0;
    for (uint steps = 0; count < backlog.size() && steps < most_steps; ++count) {
        steps += backlog[count].step_count;
    }
    return count;
}

/// A thread for each of some items of every job.
struct Spread {
    Spread(graph::Graph& graph, std::span<const ClothJob> jobs, uint WeaveRecord::* items) {
        std::vector<uint> starts;
        starts.reserve(jobs.size());
        for (const ClothJob& job : jobs) {
            starts.push_back(std::exchange(groups, groups + graph::groups(job.weave.*items, cloth_per_group).x));
        }
        firsts = graph.constants<uint>(starts);
    }

    READS(uint) firsts;
    uint groups = 0;
};

} // namespace

void ClothSolver::advance(graph::Graph& graph, detail::Drapery& drapery, Jobs& jobs) {
    const auto is_gone = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(cloths_, is_gone);
    std::erase_if(weaves_, is_gone);

    const std::deque<detail::ClothSpan>& backlog = drapery.backlog();
    if (batch_size(backlog) < backlog.size()) {
        graph::Graph ahead(*device_, jobs);
        while (batch_size(backlog) < backlog.size()) {
            ahead.begin_frame();
            add_spans(ahead, drapery, batch_size(backlog));
            ahead.submit();
        }
        ahead.wait();
    }
    add_spans(graph, drapery, backlog.size());
}

void ClothSolver::add_spans(graph::Graph& graph, detail::Drapery& drapery, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
        add_span(graph, drapery.backlog()[index]);
        graph.after_submit([&drapery] { drapery.pop(); });
    }
}

void ClothSolver::add_span(graph::Graph& graph, const detail::ClothSpan& span) {
    std::vector<ClothJob> jobs;
    jobs.reserve(span.moves.size());
    for (const detail::DrapeMove& move : span.moves) {
        jobs.push_back(job_for(graph, move, span.step_seconds()));
    }
    const Spread masses(graph, jobs, &WeaveRecord::mass_count);
    const Spread springs(graph, jobs, &WeaveRecord::spring_count);
    ClothStepParams params{.jobs = graph.constants<ClothJob>(jobs),
                           .job_count = gpu::count_of(jobs),
                           .step_seconds = static_cast<float>(span.step_seconds()),
                           .span_seconds = static_cast<float>(span.seconds()),
                           .gravity = span.settings.gravity};
    graph::Pass& pass = graph.add_pass("cloth");
    const auto dispatch = [&](const gpu::Shader& shader, const Spread& spread) {
        params.firsts = spread.firsts;
        pass.dispatch(shader, params, in_rows(spread.groups));
    };

    if (std::ranges::any_of(jobs, [](const ClothJob& job) { return job.carry != mat3(1); })) {
        dispatch(shaders::carry_masses, masses);
    }
    const auto air_period = static_cast<uint>(std::max(span.settings.substeps / air_updates, 1));
    for (uint step = 0; step < span.step_count; ++step) {
        params.progress = static_cast<float>(step + 1) / static_cast<float>(span.step_count);
        pass.order_dispatches();
        dispatch(shaders::pull_springs, springs);
        if ((span.first_step + step) % static_cast<uint>(span.settings.substeps) % air_period == 0) {
            dispatch(shaders::feel_air, masses);
        }
        pass.order_dispatches();
        dispatch(shaders::move_masses, masses);
    }
    pass.publish_outside_writes();
}

ClothJob ClothSolver::job_for(graph::Graph& graph, const detail::DrapeMove& move, double step_seconds) {
    const ClothBuffers& own = buffers(move.drape);
    const Cloth& cloth = move.cloth;
    const detail::ObstaclePath spare{}; // lavapipe loads one even if there are none
    const auto obstacles = move.obstacles.empty() ? std::span(&spare, 1) : std::span(move.obstacles);
    return {.weave = own.weave->record(),
            .masses = own.masses.address<Mass>(),
            .airs = own.airs.address<MassAir>(),
            .pulls = own.pulls.address<vec4>(),
            .pins = {graph.constants<detail::PinPath>(move.pins).value},
            .obstacles = {graph.constants(obstacles).value},
            .wind = {graph.constants(std::span(&move.wind, 1)).value},
            .carry = move.first_axes == move.left.axes ? glm::dmat3(1) : move.first_axes * glm::inverse(move.left.axes),
            .velocity_before = move.left.velocity,
            .velocity = move.velocity,
            .stiffness = {cloth.stretch, cloth.shear, cloth.bend},
            .obstacle_count = gpu::count_of(move.obstacles),
            .scale = move.scale,
            .slack = cloth.slack,
            .extent = move.extent,
            .thickness = cloth.thickness,
            .drag = cloth.drag * air_density / (2 * cloth.density),
            .speed_kept = static_cast<float>(std::exp(-cloth.damping * step_seconds))};
}

void ClothSolver::shape(graph::Graph& graph, std::span<const std::shared_ptr<PosedMesh>> meshes) {
    graph::Pass* pass = nullptr;
    for (const std::shared_ptr<PosedMesh>& mesh : meshes) {
        if (!mesh->drape()) {
            continue;
        }
        const ClothBuffers& own = buffers(mesh->drape());
        const detail::DrapeView& view = mesh->drape_view();
        const MeshRecord posed = mesh->contents();
        const MeshAsset& rest = mesh->rest();
        pass = pass != nullptr ? pass : &graph.add_pass("cloth");
        pass->dispatch(shaders::shape_cloth,
                       ClothShapeParams{.weave = own.weave->record(),
                                        .masses = own.masses.address<const Mass>(),
                                        .pins = graph.constants<vec3>(view.pins),
                                        .rest_positions = rest.contents().positions,
                                        .rest_attributes = rest.contents().attributes,
                                        .positions = {posed.positions.value},
                                        .attributes = {posed.attributes.value},
                                        .from_masses = view.from_masses,
                                        .low = view.bounds.min,
                                        .vertex_count = static_cast<uint>(rest.vertex_count()),
                                        .high = view.bounds.max},
                       in_rows(graph::groups(rest.vertex_count(), cloth_per_group).x));
    }
    if (pass != nullptr) {
        pass->publish_outside_writes();
    }
}

const ClothBuffers& ClothSolver::buffers(const std::shared_ptr<const detail::Drape>& drape) {
    std::shared_ptr<const WeaveBuffers>& weave = weaves_[drape->pattern()];
    if (!weave) {
        weave = std::make_shared<WeaveBuffers>(*device_, *drape->pattern());
    }
    return cloths_.try_emplace(drape, *device_, *drape, weave).first->second;
}

} // namespace gloam::render
