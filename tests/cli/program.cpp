#include "cli/program.h"

#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

namespace gloam::test {
namespace {

constexpr std::string_view model_json = R"({
  "asset": {"version": "2.0"},
  "scene": 0,
  "scenes": [{"name": "main", "nodes": [0, 1, 2, 3]}],
  "nodes": [
    {"mesh": 0},
    {"mesh": 0, "translation": [0, 0, -2]},
    {"name": "front", "camera": 0, "translation": [0, 0, 3]},
    {"name": "back", "camera": 1, "translation": [0, 0, -3]}
  ],
  "cameras": [
    {"name": "front", "type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}},
    {"name": "back", "type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}
  ],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.5, 1], "metallicFactor": 0}}],
  "accessors": [
    {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
    {"bufferView": 1, "componentType": 5125, "count": 3, "type": "SCALAR"}
  ],
  "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 36, "byteLength": 12}],
  "buffers": [{"uri": "model.bin", "byteLength": 48}]
})";

struct ModelBuffer {
    std::array<float, 9> positions{-1, -1, 0, 1, -1, 0, 0, 1, 0};
    std::array<std::uint32_t, 3> indices{0, 1, 2};
};

std::string shell_quoted(const std::filesystem::path& path) {
    std::string result = "'";
    for (const char letter : path.string()) {
        result += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return result + "'";
}

} // namespace

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
    return stream << "exit status " << outcome.status << "\nout: " << outcome.out << "\nerr: " << outcome.err;
}

testing::Matcher<Outcome> succeeds() {
    return testing::Field("status", &Outcome::status, 0);
}

testing::Matcher<Outcome> fails(int status, const std::string& text) {
    const auto message = testing::AllOf(testing::MatchesRegex("gloam: error: [^\n]+\n"), testing::HasSubstr(text));
    return testing::FieldsAre(status, "", message);
}

Program::Program() {
    const ModelBuffer buffer;
    folder.write("model.gltf", model_json);
    folder.write("model.bin", {reinterpret_cast<const char*>(&buffer), sizeof buffer});
}

Outcome Program::shell(const std::string& script) const {
    const ScratchFolder streams;
    std::string command = "gloam() { " + shell_quoted(GLOAM_PROGRAM) + " \"$@\"; }\n";
    command += "export XDG_CACHE_HOME=" + shell_quoted(GLOAM_TEST_CACHE) + "\n";
    // The driver's own cache stays warm for a script that moves ours.
    command += "export MESA_SHADER_CACHE_DIR=\"$XDG_CACHE_HOME/driver\"\n";
    command += "exec >" + shell_quoted(streams / "out") + " 2>" + shell_quoted(streams / "err") + "\n";
    command += "cd " + shell_quoted(folder.path()) + " || exit 99\n" + script;
    const int result = std::system(command.c_str()); // NOLINT(bugprone-command-processor): users have a shell too.
    return {.status = WIFEXITED(result) ? WEXITSTATUS(result) : 128 + WTERMSIG(result),
            .out = streams.read("out"),
            .err = streams.read("err")};
}

Outcome Program::draw(const std::string& command, const std::string& arguments) const {
    return gloam(command + small_and_validated + arguments);
}

void Program::edit_model(const std::string& from, const std::string& to) const {
    std::string json = folder.read("model.gltf");
    folder.write("model.gltf", json.replace(json.find(from), from.size(), to));
}

std::vector<std::string> Program::new_files() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
        if (entry.path().stem() != "model") {
            names.push_back(entry.path().filename().string());
        }
    }
    std::ranges::sort(names);
    return names;
}

std::filesystem::path Program::source_path(const std::string& path) {
    return std::filesystem::path(GLOAM_SOURCE_FOLDER) / path;
}

std::string Program::source_file(const std::string& path) {
    std::ostringstream contents;
    contents << std::ifstream(source_path(path)).rdbuf();
    return contents.str();
}

} // namespace gloam::test
