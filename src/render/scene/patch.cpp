#include "render/scene/patch.h"

#include "generated/render_shaders.h"
#include "render/common/frame_context.h"
#include "render/scene/params.h"

#include <utility>

namespace gloam::render {

void Patcher::patch(const gpu::Buffer& buffer, std::span<const uint> indices, std::span<const std::byte> items,
                    std::function<void()> on_done) {
    graph_->after_submit(std::move(on_done));
    if (indices.empty()) {
        return;
    }
    pass_ = pass_ != nullptr ? pass_ : &graph_->add_pass("patch scene");
    const auto words = static_cast<uint>(items.size() / sizeof(uint));
    pass_->dispatch(shaders::patch_items,
                    PatchParams{.target = buffer.address<uint>(),
                                .indices = graph_->constants(indices),
                                .words = {graph_->constants(items).value},
                                .word_count = words,
                                .words_per_item = words / gpu::count_of(indices)},
                    in_rows(graph::groups(words, patched_per_group).x));
    bytes_ += items.size();
}

std::size_t Patcher::finish() {
    if (pass_ != nullptr) {
        pass_->publish_outside_writes();
    }
    return bytes_;
}

} // namespace gloam::render
