#include "graph/resources.h"

#include <span>
#include <utility>

namespace gloam::graph {

Kept<std::uint32_t> Resources::acquire_buffer(std::string_view name, std::size_t bytes,
                                              std::shared_ptr<gpu::Buffer>* outgrown) {
    const std::uint32_t id = acquire(name);
    std::unique_ptr<gpu::Buffer>& buffer = in_use_[id]->buffer;
    // Slack on both sides, so that a size that creeps does not reallocate every frame.
    const bool fits = buffer && buffer->size() >= bytes && buffer->size() / 4 <= bytes;
    const bool was_idle = std::exchange(in_use_[id]->idle_frames, 0) > 0;
    const bool grows = outgrown != nullptr && buffer && buffer->size() < bytes && !was_idle;
    if (!fits) {
        auto old =
            std::exchange(buffer, std::make_unique<gpu::Buffer>(*device_, name, buffer ? bytes + (bytes / 4) : bytes));
        if (grows) {
            *outgrown = std::move(old);
        }
    }
    return {id, was_idle || !(fits || grows)};
}

Kept<std::uint32_t> Resources::acquire_image(std::string_view name, const gpu::ImageInfo& info) {
    const std::uint32_t id = acquire(name);
    std::shared_ptr<gpu::Image>& image = in_use_[id]->image;
    const bool fits = image && image->info() == info;
    if (!fits) {
        image = std::make_shared<gpu::Image>(*device_, name, info);
    }
    return {id, !fits};
}

void Resources::swap(std::uint32_t a, std::uint32_t b) {
    std::swap(*in_use_[a], *in_use_[b]);
}

void Resources::begin_scope(std::string prefix) {
    prefix_ = std::move(prefix);
    for (auto& [name, named] : by_name_) {
        named.next = name.starts_with(prefix_) ? 0 : named.next;
    }
}

void Resources::end_frame() {
    end_scope();
    in_use_.clear();
    for (auto& [name, named] : by_name_) {
        const std::size_t used = named.handles.size();
        named.handles.clear();
        named.next = 0;
        for (const std::unique_ptr<Entry>& entry : std::span(named.entries).subspan(used)) {
            ++entry->idle_frames;
        }
        while (named.entries.size() > used &&
               (named.entries.back()->image || named.entries.back()->idle_frames > most_idle_frames)) {
            named.entries.pop_back();
        }
    }
    std::erase_if(by_name_, [](const auto& named) { return named.second.entries.empty(); });
}

std::uint32_t Resources::acquire(std::string_view name) {
    auto found = prefix_.empty() ? by_name_.find(name) : by_name_.end();
    if (found == by_name_.end()) {
        found = by_name_.try_emplace(std::string(prefix_).append(name)).first;
    }
    Named& named = found->second;
    if (named.next == named.entries.size()) {
        named.entries.push_back(std::make_unique<Entry>());
    }
    if (named.next == named.handles.size()) {
        named.handles.push_back(gpu::count_of(in_use_));
        in_use_.push_back(named.entries[named.next].get());
    }
    return named.handles[named.next++];
}

} // namespace gloam::graph
