#include "level/form.h"

#include "core/files.h"
#include "core/text.h"
#include "io/input.h"
#include "level/scope.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace gloam::level {
namespace {

/// As `--set` would take it, so that one parser has all the rules.
std::string field_text(const Json& value) {
    if (value.is_array()) {
        std::string text;
        for (const Json& number : value) {
            expect(number.is_number(), number, "a number");
            text += (text.empty() ? "" : ",") + field_text(number);
        }
        return text;
    }
    expect(value.is_primitive(), value, "a single value");
    if (value.is_number_float()) {
        return fmt::format("{}", value.get<double>());
    }
    return value.is_string() ? value.get<std::string>() : value.dump();
}

bool takes_auto(const Field::Value& target) {
    if (const auto* choice = std::get_if<FieldChoice>(&target)) {
        return std::ranges::count(choice->names, "auto") > 0;
    }
    return std::holds_alternative<std::optional<int>*>(target) || std::holds_alternative<std::optional<float>*>(target);
}

struct Reader {
    const Slot& slot;
    const Json& value;
    const Scope& scope;

    void operator()(const Field::Value& target) const {
        if (auto* const* path = std::get_if<std::filesystem::path*>(&target)) {
            **path = within([this] { return is_blank(value) ? std::filesystem::path() : scope.path(value); });
        } else if (value.is_null() && takes_auto(target)) {
            Field{slot.key, slot.info, target}.parse("auto");
        } else {
            Field{slot.key, slot.info, target}.parse(within([this] { return field_text(value); }));
        }
    }
    void operator()(std::string* text) const {
        within([this] { expect(value.is_string(), value, "text"); });
        *text = value.get<std::string>();
    }
    void operator()(const Numbers& numbers) const {
        within([&] {
            expect(value.is_array() && value.size() == numbers.values.size(), value,
                   fmt::format("{} numbers", numbers.values.size()));
        });
        for (std::size_t index = 0; index < value.size(); ++index) {
            Slot{slot.key, slot.info, Field::Value(&numbers.values[index])}.read(value[index], scope);
        }
    }
    void operator()(const Link& link) const {
        within([&] { link.follow(value, scope); });
    }
    void operator()(const Group& group) const {
        within([&] { group.form().read(value, scope); });
    }
    void operator()(const List& list) const {
        within([&] {
            expect(value.is_array(), value, "a list");
            list.reset(value.size());
            for (std::size_t index = 0; index < value.size(); ++index) {
                list.at(index).read(value[index], scope);
            }
        });
    }
    void operator()(const Table& table) const {
        within([&] {
            expect(value.is_object(), value, "an object");
            for (const auto& [name, entry] : value.items()) {
                table.at(name).read(entry, scope);
            }
        });
    }
    void operator()(const Loose& loose) const {
        within([&] { loose.take(value, scope); });
    }

    template <class Work>
    std::invoke_result_t<Work> within(const Work& work) const {
        return io::at_place(slot.key, work);
    }
};

struct Writer {
    Json operator()(const Field::Value& target) const {
        return std::visit([this](const auto& value) { return field(value); }, target);
    }
    Json operator()(const std::string* text) const { return *text; }
    Json operator()(const Numbers& numbers) const {
        Json array = Json::array();
        std::ranges::transform(numbers.values, std::back_inserter(array), json_of);
        return array;
    }
    Json operator()(const Link&) const { return {}; }
    Json operator()(const Loose&) const { return {}; }
    Json operator()(const Group& group) const { return group.form().write(); }
    Json operator()(const List& list) const {
        Json array = Json::array();
        for (std::size_t index = 0; index < list.size(); ++index) {
            array.push_back(list.at(index).write());
        }
        return array;
    }
    Json operator()(const Table& table) const {
        Json object = Json::object();
        for (const std::string& key : table.keys()) {
            object[key] = table.at(key).write();
        }
        return object;
    }

    static Json field(const bool* value) { return *value; }
    static Json field(const int* value) { return *value; }
    static Json field(const float* value) { return json_of(*value); }
    static Json field(const glm::vec3* value) { return {json_of(value->x), json_of(value->y), json_of(value->z)}; }
    static Json field(const std::filesystem::path* path) { return display(*path); }
    static Json field(const FieldChoice& choice) { return choice.names[static_cast<std::size_t>(choice.get())]; }
    template <class T>
    static Json field(const std::optional<T>* value) {
        return *value ? field(&**value) : Json("auto");
    }
};

} // namespace

void Slot::read(const Json& value, const Scope& scope) const {
    std::visit(Reader{*this, value, scope}, target);
}

Json Slot::write() const {
    return std::visit(Writer{}, target);
}

void Form::add(const Fields& fields) {
    for (const Field& field : fields) {
        // An element of a list, which a `List` reaches.
        if (field.key.find('[') == std::string::npos) {
            slots_.push_back({field.key, field.info, field.value});
        }
    }
}

void Form::read(const Json& object, const Scope& scope) const {
    if (const auto file = std::ranges::find(slots_, "file", &Slot::key); object.is_string() && file != slots_.end()) {
        file->read(object, scope);
        return;
    }
    expect(object.is_object(), object, "an object");
    std::size_t known = 0;
    for (const Slot& slot : slots_) {
        if (const Json* value = member(object, slot.key)) {
            slot.read(*value, scope);
            ++known;
        }
    }
    if (known < object.size()) {
        scope.warn_of_unknown_keys(object, keys());
    }
}

void Form::check_keys(const Json& object, const Scope& scope) const {
    if (!object.is_object()) {
        return;
    }
    scope.warn_of_unknown_keys(object, keys());
    for (const Slot& slot : slots_) {
        // Which parameters there are depends on a shader, which is a link.
        const auto* group = slot.key != "parameters" ? std::get_if<Group>(&slot.target) : nullptr;
        if (const Json* value = group != nullptr ? member(object, slot.key) : nullptr) {
            group->form().check_keys(*value, scope);
        }
    }
}

std::vector<std::string_view> Form::keys() const {
    std::vector<std::string_view> all;
    std::ranges::transform(slots_, std::back_inserter(all),
                           [](const Slot& slot) -> std::string_view { return slot.key; });
    return all;
}

Json Form::write() const {
    Json object = Json::object();
    for (const Slot& slot : slots_) {
        if (Json value = slot.write(); !value.is_null()) {
            object[slot.key] = std::move(value);
        }
    }
    return object;
}

std::string describe_unknown_key(std::string_view key, std::span<const std::string_view> known) {
    const std::string wanted = lower_case(key.substr(0, 64));
    const auto nearest =
        std::ranges::min_element(known, {}, [&](std::string_view other) { return edit_distance(wanted, other); });
    return nearest == known.end() ? fmt::format("unknown key {}", io::excerpt(key))
                                  : fmt::format("unknown key {}; the nearest is '{}'", io::excerpt(key), *nearest);
}

} // namespace gloam::level
