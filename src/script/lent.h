#pragma once

#include <utility>

namespace gloam::script {

/// Gives a callback a function for its lifetime.
template <class Callback>
class Lent {
public:
    template <class Function>
    Lent(Callback& callback, Function function) : callback_(&callback) {
        callback = std::move(function);
    }
    ~Lent() { *callback_ = nullptr; }
    Lent(const Lent&) = delete;
    Lent& operator=(const Lent&) = delete;

private:
    Callback* callback_;
};

} // namespace gloam::script
