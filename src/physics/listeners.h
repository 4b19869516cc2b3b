#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace gloam::physics {

/// Callbacks, each of which lasts as long as what `add` returns. They may add and drop others, or themselves.
template <class Event>
class Listeners {
public:
    using Callback = std::function<void(const Event&)>;

    [[nodiscard]] std::shared_ptr<void> add(Callback callback) {
        std::erase_if(callbacks_, [](const auto& known) { return known.expired(); });
        auto owned = std::make_shared<Callback>(std::move(callback));
        callbacks_.push_back(owned);
        return owned;
    }

    void call(const Event& event) const {
        for (const std::weak_ptr<Callback>& known : std::vector(callbacks_)) {
            if (const std::shared_ptr callback = known.lock(); callback && *callback) {
                (*callback)(event);
            }
        }
    }

private:
    std::vector<std::weak_ptr<Callback>> callbacks_;
};

} // namespace gloam::physics
