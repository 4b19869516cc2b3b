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

    void set(std::size_t index, const T& item) {
        items_[index] = item;
        if (!is_dirty_[index]) {
            is_dirty_[index] = true;
            dirty_.push_back(static_cast<uint>(index));
        }
    }

    gpu::Address<const T> upload(gpu::Device& device, Patcher& patcher) {
        const std::size_t bytes = items_.size() * sizeof(T);
        const bool fits = buffer_ && buffer_->size() >= bytes && buffer_->size() / 4 <= bytes;
        if (!fits) {
            buffer_ = std::make_unique<gpu::Buffer>(device, name_, bytes + (bytes / 2));
        }
        if (!fits || dirty_.size() > items_.size() / 2) {
            device.transfer().upload(*buffer_, 0, std::as_bytes(std::span(items_)));
            mark_clean();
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
        return buffer_->template address<const T>();
    }

private:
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
