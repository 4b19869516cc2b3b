#pragma once

#include "gpu/transfer.h"
#include "render/scene/patch.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace gloam::render {

/// An array with a copy on the GPU, to which only the items that changed are sent.
template <class T>
class MirroredArray {
public:
    explicit MirroredArray(std::string_view name) : name_(name) {}

    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] const T& operator[](std::size_t index) const { return items_[index]; }

    void resize(std::size_t size) {
        items_.resize(size);
        is_dirty_.resize(std::max(is_dirty_.size(), size));
    }

    void set(std::size_t index, const T& item) { edit(index) = item; }

    T& edit(std::size_t index) {
        if (!is_dirty_[index]) {
            is_dirty_[index] = true;
            dirty_.push_back(static_cast<uint>(index));
        }
        return items_[index];
    }

    [[nodiscard]] std::size_t byte_size() const { return items_.size() * sizeof(T); }
    /// Whether `upload` would only `rewrite` the copy, which then keeps its `address`.
    [[nodiscard]] bool needs_rewrite() const { return fits() && dirty_.size() > items_.size() / 2; }
    [[nodiscard]] gpu::Address<const T> address() const { return buffer_->template address<const T>(); }

    void rewrite(gpu::Device& device) {
        device.transfer().upload(*buffer_, 0, std::as_bytes(std::span(items_)));
        mark_clean();
    }

    gpu::Address<const T> upload(gpu::Device& device, Patcher& patcher) {
        if (!fits()) {
            buffer_ = std::make_unique<gpu::Buffer>(device, name_, byte_size() + (byte_size() / 2));
            rewrite(device);
        } else if (needs_rewrite()) {
            rewrite(device);
        } else if (!dirty_.empty()) {
            std::vector<uint> indices;
            std::vector<T> changed;
            for (const uint index : dirty_) {
                if (index < items_.size()) {
                    indices.push_back(index);
                    changed.push_back(items_[index]);
                }
            }
            patcher.patch(*buffer_, indices, std::as_bytes(std::span(changed)), [this] { mark_clean(); });
        }
        return address();
    }

private:
    [[nodiscard]] bool fits() const {
        return buffer_ && buffer_->size() >= byte_size() && buffer_->size() / 4 <= byte_size();
    }

    void mark_clean() {
        for (; !dirty_.empty(); dirty_.pop_back()) {
            is_dirty_[dirty_.back()] = false;
        }
    }

    std::string_view name_;
    std::vector<T> items_;
    std::vector<bool> is_dirty_;
    std::vector<uint> dirty_;
    std::unique_ptr<gpu::Buffer> buffer_;
};

} // namespace gloam::render
