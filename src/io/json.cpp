#include "io/json.h"

#include "io/input.h"
#include "io/json_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>
#include <utility>

namespace gloam::io {

Json::Json(std::shared_ptr<const nlohmann::json> value, std::string place)
    : value_(std::move(value)), place_(std::move(place)) {}

Json Json::parse(std::string_view text) {
    return {std::make_shared<const nlohmann::json>(parse_json(text)), ""};
}

Json Json::child(const nlohmann::json& value, std::string place) const {
    return {value.is_null() ? nullptr : std::shared_ptr<const nlohmann::json>(value_, &value), std::move(place)};
}

void Json::fail(std::string_view cause) const {
    throw Error(located(place_, cause));
}

void Json::fail_expecting(std::string_view expected) const {
    if (!value_) {
        fail(fmt::format("is missing; expected {}", expected));
    }
    if (value_->is_structured()) {
        fail(fmt::format("expected {}, not an {}", expected, value_->type_name()));
    }
    fail(fmt::format("expected {}, not {}", expected, value_->is_string() ? excerpt(text()) : value_->dump()));
}

Json Json::operator[](std::string_view key) const {
    std::string place = place_.empty() ? std::string(key) : fmt::format("{}.{}", place_, key);
    if (value_) {
        if (!value_->is_object()) {
            fail_expecting("an object");
        }
        if (const auto member = value_->find(key); member != value_->end()) {
            return child(*member, std::move(place));
        }
    }
    return {nullptr, std::move(place)};
}

std::size_t Json::size() const {
    if (value_ && !value_->is_array()) {
        fail_expecting("an array");
    }
    return value_ ? value_->size() : 0;
}

Json Json::at(std::size_t index) const {
    if (index >= size()) {
        fail(fmt::format("has no element {}", index));
    }
    return child((*value_)[index], fmt::format("{}[{}]", place_, index));
}

std::vector<Json> Json::elements() const {
    std::vector<Json> result;
    result.reserve(size());
    for (std::size_t index = 0; index < size(); ++index) {
        result.push_back(at(index));
    }
    return result;
}

std::size_t Json::index_in(const Json& array) const {
    const std::uint64_t index = whole();
    if (index >= array.size()) {
        fail(fmt::format("index {} is out of range for {} {}", index, array.size(), array.place()));
    }
    return index;
}

std::uint64_t Json::whole() const {
    // Some exporters write whole numbers as 3.0.
    const double value = value_ && value_->is_number() ? value_->get<double>() : -1;
    if (value < 0 || value > 0x1p53 || value != std::floor(value)) {
        fail_expecting("a whole number from 0 to 2^53");
    }
    return static_cast<std::uint64_t>(value);
}

double Json::number() const {
    if (!value_ || !value_->is_number()) {
        fail_expecting("a number");
    }
    const auto value = value_->get<double>();
    if (std::abs(value) > std::numeric_limits<float>::max()) {
        fail_expecting("a number that fits a 32-bit float");
    }
    return value;
}

void Json::read_numbers(std::span<double> numbers) const {
    if (value_ && size() != numbers.size()) {
        fail(fmt::format("expected {} numbers, not {}", numbers.size(), size()));
    }
    for (std::size_t index = 0; index < size(); ++index) {
        numbers[index] = at(index).number();
    }
}

std::string_view Json::text() const {
    if (!value_ || !value_->is_string()) {
        fail_expecting("a string");
    }
    return value_->get_ref<const std::string&>();
}

bool Json::flag_or(bool fallback) const {
    if (value_ && !value_->is_boolean()) {
        fail_expecting("true or false");
    }
    return value_ ? value_->get<bool>() : fallback;
}

bool Json::is_object() const {
    return value_ && value_->is_object();
}

bool Json::is_array() const {
    return value_ && value_->is_array();
}

bool Json::is_text() const {
    return value_ && value_->is_string();
}

std::string Json::dump() const {
    return value_ ? value_->dump() : "";
}

} // namespace gloam::io
