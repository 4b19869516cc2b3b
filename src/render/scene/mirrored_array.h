#pragma once

#include "gpu/transfer.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace gloam::render {

/// An array with a copy on the GPU, to which only the pages that changed are sent.
template <class T>
class MirroredArray {
public:
    explicit MirroredArray(std::string_view name) : name_(name) {}

    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] const T& operator[](std::size_t index) const { return items_[index]; }

    void resize(std::size_t size) {
        items_.resize(size);
        is_dirty_.resize(std::max(is_dirty_.size(), (size / page_size) + 1));
    }

    void set(std::size_t index, const T& item) {
        items_[index] = item;
        if (!is_dirty_[index / page_size]) {
            is_dirty_[index / page_size] = true;
            dirty_pages_.push_back(index / page_size);
        }
    }

    gpu::Address<const T> upload(gpu::Device& device) {
        const std::size_t bytes = items_.size() * sizeof(T);
        if (!buffer_ || buffer_->size() < bytes || buffer_->size() / 4 > bytes) {
            buffer_ = std::make_unique<gpu::Buffer>(device, name_, bytes + (bytes / 2));
            send(device, 0, items_.size());
        } else {
            std::ranges::sort(dirty_pages_);
            for (auto run = dirty_pages_.begin(); run != dirty_pages_.end();) {
                const auto gap =
                    std::adjacent_find(run, dirty_pages_.end(), [](std::size_t a, std::size_t b) { return b > a + 1; });
                const auto last = gap == dirty_pages_.end() ? gap - 1 : gap;
                send(device, *run * page_size, (*last + 1) * page_size);
                run = last + 1;
            }
        }
        for (; !dirty_pages_.empty(); dirty_pages_.pop_back()) {
            is_dirty_[dirty_pages_.back()] = false;
        }
        return buffer_->template address<const T>();
    }

private:
    static constexpr std::size_t page_size = 32;

    void send(gpu::Device& device, std::size_t first, std::size_t end) const {
        end = std::min(end, items_.size());
        if (first < end) {
            device.transfer().upload(*buffer_, first * sizeof(T),
                                     std::as_bytes(std::span(items_).subspan(first, end - first)));
        }
    }

    std::string_view name_;
    std::vector<T> items_;
    std::vector<bool> is_dirty_;
    std::vector<std::size_t> dirty_pages_;
    std::unique_ptr<gpu::Buffer> buffer_;
};

} // namespace gloam::render
