#include "soak/trials.h"

#include <fmt/format.h>

#include <cmath>

namespace gloam::test {
namespace {

template <class T>
bool holds(const Field& field) {
    return std::holds_alternative<T*>(field.value) || std::holds_alternative<std::optional<T>*>(field.value);
}

void add_numbers(const Field& field, std::vector<Trial>& trials) {
    const double least = field.info.min;
    const double most = field.info.max;
    const double middle = least > 0 && most > 100 * least ? std::sqrt(least * most) : (least + most) / 2;
    for (const double number : {least, middle, most}) {
        std::string text = holds<int>(field) ? std::to_string(std::lround(number)) : fmt::format("{}", number);
        if (std::holds_alternative<glm::vec3*>(field.value)) {
            text = fmt::format("{0},{0},{0}", text);
        }
        trials.push_back({field.key, text, true});
    }
    if (std::holds_alternative<std::optional<int>*>(field.value) ||
        std::holds_alternative<std::optional<float>*>(field.value)) {
        trials.push_back({field.key, "auto"});
    }
}

} // namespace

bool Trial::changes(Settings settings) const {
    const Fields fields(settings);
    const std::string before = fields.at(key).text();
    fields.at(key).parse(value);
    return fields.at(key).text() != before;
}

std::vector<Trial> every_trial() {
    Settings settings;
    std::vector<Trial> trials;
    for (const Field& field : Fields(settings)) {
        if (const auto* choice = std::get_if<FieldChoice>(&field.value)) {
            for (const std::string_view name : choice->names) {
                trials.push_back({field.key, std::string(name)});
            }
        } else if (std::holds_alternative<bool*>(field.value)) {
            trials.insert(trials.end(), {{field.key, "false"}, {field.key, "true"}});
        } else if (!std::holds_alternative<std::filesystem::path*>(field.value)) {
            add_numbers(field, trials);
        }
    }
    return trials;
}

std::vector<Trial> some_trials(std::size_t stride) {
    std::vector<Trial> trials;
    for (std::size_t seen = 0; const Trial& trial : every_trial()) {
        if (trial.is_number && !trial.key.starts_with("clouds.") && trial.key != "day.hour" && seen++ % stride == 0) {
            trials.push_back(trial);
        }
    }
    return trials;
}

} // namespace gloam::test
