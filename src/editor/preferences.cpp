#include "editor/preferences.h"

#include "core/digest.h"
#include "core/files.h"
#include "core/text.h"

#include <gloam/error.h>

#include <cstdlib>
#include <fstream>
#include <string>

namespace gloam::editor {

namespace fs = std::filesystem;

fs::path preferences_file() {
    for (const auto& [name, below] : {std::pair("XDG_CONFIG_HOME", ""), {"APPDATA", ""}, {"HOME", ".config"}}) {
        if (const char* folder = std::getenv(name); folder != nullptr && fs::path(folder).is_absolute()) {
            return fs::path(folder) / below / "gloam" / "editor.txt";
        }
    }
    return {};
}

Preferences load_preferences(const fs::path& file) {
    Preferences preferences;
    const Fields fields(preferences);
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        const std::string_view text = without_byte_order_mark(line);
        try {
            fields.at(trimmed(text.substr(0, text.find('=')))).parse(trimmed(text.substr(text.find('=') + 1)));
        } catch (const Error&) {
            continue; // It may be from another version.
        }
    }
    return preferences;
}

void save_preferences(const fs::path& file, Preferences preferences) {
    Preferences old = load_preferences(file);
    const Fields old_fields(old);
    std::string text;
    bool has_changed = false;
    for (const Field& field : Fields(preferences)) {
        text += field.key + '=' + field.text() + '\n';
        has_changed = has_changed || field.text() != old_fields.at(field.key).text();
    }
    if (std::error_code ignored; has_changed && !file.empty()) {
        fs::create_directories(file.parent_path(), ignored);
        write_file(file, bytes_in(text));
    }
}

} // namespace gloam::editor
