#pragma once

#include <map>
#include <memory>
#include <utility>

namespace gloam::render {

/// Makes one value for each key, and keeps it while anything uses it. It must outlive its values.
template <class Key, class Value>
class SharedCache {
public:
    /// `args` construct the value if there is none.
    template <class... Args>
    std::shared_ptr<Value> get(const Key& key, Args&&... args) {
        if (const auto known = values_.find(key); known != values_.end()) {
            return known->second.lock();
        }
        std::shared_ptr<Value> value(new Value(std::forward<Args>(args)...), [this, key](const Value* unused) {
            values_.erase(key);
            delete unused;
        });
        values_.emplace(key, value);
        return value;
    }

    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const auto& [key, value] : values_) {
            visit(*value.lock());
        }
    }

private:
    std::map<Key, std::weak_ptr<Value>> values_;
};

} // namespace gloam::render
