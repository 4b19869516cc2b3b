#include "io/sample.h"

#include "core/files.h"
#include "io/gltf.h"
#include "scene/matchers.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstdint>

namespace gloam::test {
namespace {

std::string without_name(std::string_view message, const std::filesystem::path& path) {
    const std::string prefix = display(path) + ": ";
    EXPECT_TRUE(message.starts_with(prefix)) << "the file is not named in: " << message;
    return std::string(message.substr(message.starts_with(prefix) ? prefix.size() : 0));
}

std::string chunk(std::string_view type, std::string content, char padding) {
    content.resize((content.size() + 3) / 4 * 4, padding);
    return packed<std::uint32_t>({static_cast<std::uint32_t>(content.size())}).append(type).append(content);
}

} // namespace

Sample::Sample()
    : json(R"({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "square", "mesh": 0}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "square.png"}],
        "buffers": [{"uri": "square.bin"}]})") {
    constexpr std::string_view four_vectors = R"("componentType": 5126, "type": "VEC3", "count": 4)";
    add_accessor(packed<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}), four_vectors);
    add_accessor(packed<float>({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}), four_vectors);
    add_accessor(packed<float>({0, 1, 1, 1, 0, 0, 1, 0}), R"("componentType": 5126, "type": "VEC2", "count": 4)");
    add_accessor(packed<std::uint16_t>({0, 1, 2, 2, 1, 3}), R"("componentType": 5123, "type": "SCALAR", "count": 6)");
    save_image(folder / "square.png", picture);
}

void Sample::set(const std::string& pointer, std::string_view value) {
    nlohmann::json root = nlohmann::json::parse(json);
    root[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(value);
    json = root.dump(1);
}

std::string Sample::add_view(const std::string& bytes) {
    set("/bufferViews/-",
        fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", buffer.size(), bytes.size()));
    buffer += bytes;
    set("/buffers/0/byteLength", std::to_string(buffer.size()));
    return std::to_string(nlohmann::json::parse(json)["bufferViews"].size() - 1);
}

std::string Sample::add_accessor(const std::string& bytes, std::string_view members) {
    set("/accessors/-", fmt::format(R"({{"bufferView": {}, {}}})", add_view(bytes), members));
    return std::to_string(nlohmann::json::parse(json)["accessors"].size() - 1);
}

void Sample::set_light(std::string_view light) {
    set("/extensionsUsed", R"(["KHR_lights_punctual"])");
    set("/extensions/KHR_lights_punctual/lights/0", light);
    set("/nodes/0/extensions/KHR_lights_punctual/light", "0");
}

std::string Sample::glb() const {
    nlohmann::json root = nlohmann::json::parse(json);
    root["buffers"][0].erase("uri");
    const std::string body = chunk("JSON", root.dump(), ' ') + chunk({"BIN\0", 4}, buffer, '\0');
    return "glTF" + packed<std::uint32_t>({2, static_cast<std::uint32_t>(12 + body.size())}) + body;
}

Model Sample::load() {
    folder.write("square.bin", buffer);
    return load("square.gltf", json);
}

Model Sample::load(const std::filesystem::path& name, std::string_view contents) {
    folder.write(name, contents);
    warnings.clear();
    Log log([&](Severity severity, std::string_view text) {
        EXPECT_EQ(severity, Severity::warning);
        warnings.push_back(without_name(text, folder / name));
    });
    Jobs jobs(2);
    return io::load_gltf(folder / name, settings, jobs, log, Cache());
}

std::string Sample::load_error() {
    folder.write("square.bin", buffer);
    return load_error("square.gltf", json);
}

std::string Sample::load_error(const std::filesystem::path& name, std::string_view contents) {
    return without_name(error_of([&] { return load(name, contents); }), folder / name);
}

} // namespace gloam::test
