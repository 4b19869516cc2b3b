#include "graph/graph.h"

#include "gpu/pipelines.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

namespace gloam::graph {
namespace {

/// Fewer than this are recorded sooner than another thread wakes, and each command buffer costs the GPU time too.
constexpr std::size_t passes_per_thread = 96;
/// A shorter frame is built sooner than a second submission pays for itself.
constexpr std::size_t passes_worth_a_flush = 64;

Pass::Command copy_bytes(const gpu::Buffer& from, const gpu::Buffer& to, const VkBufferCopy& region) {
    return [from = from.handle(), to = to.handle(), region](VkCommandBuffer commands) {
        vkCmdCopyBuffer(commands, from, to, 1, &region);
    };
}

/// Which lap of the timers each pass is in, for passes that run in `order`. A timestamp waits for all before it, so a
/// lap never ends within a step. It goes on while all its passes have one name, whose times are summed anyway.
std::vector<std::size_t> derive_laps(std::span<const std::size_t> order, std::span<const std::size_t> steps,
                                     std::span<const std::string> names) {
    std::vector<std::size_t> laps(order.size());
    std::size_t count = 0;
    const std::string* only_name = nullptr;
    for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
        const std::string& name = names[order[first]];
        bool is_alike = true;
        for (; end < order.size() && steps[order[end]] == steps[order[first]]; ++end) {
            is_alike = is_alike && names[order[end]] == name;
        }
        count += is_alike && only_name != nullptr && *only_name == name ? 0 : 1;
        only_name = is_alike ? &name : nullptr;
        for (const std::size_t pass : order.subspan(first, end - first)) {
            laps[pass] = count - 1;
        }
    }
    return laps;
}

} // namespace

Graph::Graph(gpu::Device& device, Jobs& jobs)
    : device_(&device), jobs_(&jobs), resources_(device), constants_(device) {}

void Graph::begin_frame(bool overlaps) {
    overlaps_ = overlaps;
    abandoned_ = std::exchange(building_, true);
    if (abandoned_) {
        device_->submit({}); // this frame's uploads may overlap those that were left pending
    }
    passes_.clear();
    aside_.reset();
    readbacks_.clear();
    after_submit_.clear();
    resources_.end_frame();
    finish(in_flight_[frame_number_ % 2]);
    constants_.begin_frame(frame_number_ % 2);
    may_flush_ = overlaps && pass_times_.size() >= passes_worth_a_flush && device_->is_idle();
}

Kept<Image> Graph::kept_image(std::string_view name, const gpu::ImageInfo& info) {
    const auto image = resources_.acquire_image(name, info);
    return {{image.handle, info.size}, image.is_new || abandoned_};
}

History<Image> Graph::image_history(std::string_view name, const gpu::ImageInfo& info) {
    const Kept<Image> current = kept_image(name, info);
    const Kept<Image> previous = kept_image(name, info);
    resources_.swap(current.handle.id, previous.handle.id);
    return {current.handle, previous.handle, current.is_new};
}

Kept<std::uint32_t> Graph::grow(std::string_view name, std::size_t bytes) {
    std::shared_ptr<gpu::Buffer> old;
    const Kept<std::uint32_t> kept = resources_.acquire_buffer(name, bytes, &old);
    const gpu::Buffer& buffer = resources_.buffer(kept.handle);
    // All of it is cleared, as it may later grow into its slack.
    if (kept.is_new || old) {
        add_pass("grow").fill_bytes(kept.handle, 0, VK_WHOLE_SIZE, 0);
    }
    if (old) {
        add_pass("grow").record(
            kept.handle, gpu::transfer_work, true,
            [old, copy = copy_bytes(*old, buffer, {0, 0, old->size()})](VkCommandBuffer commands) { copy(commands); });
    }
    return kept;
}

Pass& Graph::add_pass(std::string name) {
    return passes_.emplace_back(aside_.value_or(std::move(name)), *device_, resources_, constants_);
}

void Graph::add_aside(const std::string& name, const std::string& kind, const std::function<void()>& build) {
    aside_ = name;
    resources_.begin_scope(kind + ": ");
    const std::size_t earlier_readbacks = readbacks_.size();
    build();
    resources_.end_scope();
    // The next aside of this kind overwrites what this one reads back.
    for (Readback& readback : std::span(readbacks_).subspan(earlier_readbacks)) {
        const std::uint32_t copy = resources_.acquire_buffer("readback of an aside", readback.size).handle;
        Pass& pass = add_pass(name);
        pass.other_uses_.push_back({readback.id, gpu::transfer_work, false});
        pass.record(
            copy, gpu::transfer_work, true,
            copy_bytes(resources_.buffer(readback.id), resources_.buffer(copy), {readback.offset, 0, readback.size}));
        readback.id = copy;
        readback.offset = 0;
    }
    aside_.reset();
}

void Graph::flush() {
    if (may_flush_ && !aside_ && !passes_.empty()) {
        submit_passes(in_flight_[frame_number_ % 2], {});
    }
}

void Graph::submit(const gpu::Presentation& presentation) {
    InFlight& frame = in_flight_[frame_number_ % 2];
    add_readback_pass(frame);
    submit_passes(frame, presentation);
    frame.readbacks = std::exchange(readbacks_, {});
    building_ = false;
    ++frame_number_;
}

void Graph::submit_passes(InFlight& frame, const gpu::Presentation& presentation) {
    std::vector<gpu::Program> programs;
    for (const Pass& pass : passes_) {
        programs.insert(programs.end(), pass.programs_.begin(), pass.programs_.end());
    }
    device_->pipelines().prepare(programs, *jobs_);
    if (frame.submissions == frame.timers.size()) {
        frame.timers.emplace_back(*device_);
    }
    const std::vector<VkCommandBuffer> buffers = record(frame.timers[frame.submissions]);
    frame.ticket = device_->submit(buffers, presentation);
    ++frame.submissions;
    passes_.clear();
    for (const auto& action : std::exchange(after_submit_, {})) {
        action();
    }
}

void Graph::wait() {
    finish(in_flight_[frame_number_ % 2]);
    finish(in_flight_[(frame_number_ + 1) % 2]);
}

std::vector<PassTime> Graph::pass_times() const {
    std::vector<PassTime> sums;
    for (const PassTime& pass : pass_times_) {
        if (const auto sum = std::ranges::find(sums, pass.name, &PassTime::name); sum != sums.end()) {
            sum->gpu_ms += pass.gpu_ms;
        } else {
            sums.push_back(pass);
        }
    }
    return sums;
}

void Graph::add_readback_pass(InFlight& frame) {
    if (readbacks_.empty()) {
        return;
    }
    std::size_t total = 0;
    for (const Readback& readback : readbacks_) {
        total += readback.size;
    }
    if (!frame.readback_buffer || frame.readback_buffer->size() < total) {
        frame.readback_buffer = std::make_unique<gpu::Buffer>(*device_, "readback", total, gpu::Memory::download);
    }
    Pass& pass = add_pass("readback");
    std::size_t offset = 0;
    for (const Readback& readback : readbacks_) {
        pass.record(readback.id, gpu::transfer_work, false,
                    copy_bytes(resources_.buffer(readback.id), *frame.readback_buffer,
                               {readback.offset, offset, readback.size}));
        offset += readback.size;
    }
    pass.commands_.emplace_back(
        [](VkCommandBuffer commands) { gpu::memory_barrier(commands, gpu::transfer_work, gpu::host_reads); });
}

std::vector<VkCommandBuffer> Graph::record(Timers& timers) {
    std::vector<std::vector<Use>> uses;
    std::vector<bool> is_fence;
    std::vector<std::string> names;
    for (const Pass& pass : passes_) {
        uses.push_back(pass.uses());
        is_fence.push_back(pass.is_fence_ || !overlaps_);
        names.push_back(pass.name_);
    }
    const std::vector<std::size_t> steps = derive_steps(uses, is_fence);
    std::vector<std::size_t> order(passes_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&steps](std::size_t pass) { return steps[pass]; });
    std::vector<std::vector<Use>> uses_in_order(order.size());
    std::ranges::transform(order, uses_in_order.begin(), [&uses](std::size_t pass) { return std::move(uses[pass]); });
    const std::vector<std::optional<Barrier>> barriers = derive_barriers(uses_in_order);
    const std::vector<std::size_t> laps = derive_laps(order, steps, names);
    timers.reset(std::move(names), laps);

    std::vector<VkCommandBuffer> buffers(
        std::clamp<std::size_t>(passes_.size() / passes_per_thread, 1, jobs_->thread_count()));
    std::ranges::generate(buffers, [&] { return device_->borrow_commands().buffer; });
    jobs_->parallel_for(buffers.size(), [&](std::size_t part) {
        VkCommandBuffer commands = buffers[part];
        gpu::begin_commands(commands);
        device_->pipelines().bind_images(commands);
        if (part == 0) {
            // Earlier submissions used the same resources.
            gpu::memory_barrier(commands, gpu::all_work, gpu::all_work);
            timers.stamp(commands, 0);
        }
        const std::size_t end = passes_.size() * (part + 1) / buffers.size();
        for (std::size_t turn = passes_.size() * part / buffers.size(); turn < end; ++turn) {
            if (const std::optional<Barrier>& barrier = barriers[turn]) {
                gpu::memory_barrier(commands, barrier->before, barrier->after);
            }
            passes_[order[turn]].replay(commands);
            if (const std::size_t lap = laps[order[turn]]; turn + 1 == order.size() || laps[order[turn + 1]] != lap) {
                timers.stamp(commands, lap + 1);
            }
        }
        gpu::end_commands(commands);
    });
    return buffers;
}

void Graph::finish(InFlight& frame) {
    if (frame.ticket == 0) {
        return;
    }
    device_->wait(std::exchange(frame.ticket, 0));
    pass_times_.clear();
    for (Timers& timers : frame.timers | std::views::take(std::exchange(frame.submissions, 0))) {
        timers.take(pass_times_);
    }
    std::size_t offset = 0;
    for (const Readback& readback : std::exchange(frame.readbacks, {})) {
        readback.receive(frame.readback_buffer->mapped().subspan(offset, readback.size));
        offset += readback.size;
    }
}

} // namespace gloam::graph
