#pragma once

#include <utility>

namespace gloam::detail {

/// The engine's way into the public handle classes, which hide their state from users.
struct Access {
    template <class Handle>
    static const auto& state(const Handle& handle) {
        return handle.state_;
    }

    template <class Handle, class... Args>
    static Handle make(Args&&... args) {
        return Handle(std::forward<Args>(args)...);
    }
};

} // namespace gloam::detail
