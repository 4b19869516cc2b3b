#include "io/assimp/source.h"

#include "core/text.h"
#include "io/assimp/source/formats.h"

namespace gloam::io::assimp {

Source prepare_source(ByteView file, Format format, const std::filesystem::path& path) {
    const std::string_view text = as_text(file);
    if (trimmed(without_byte_order_mark(text)).empty()) {
        throw Error("the file is empty");
    }
    Source source{.format = format, .from_blender = text.substr(0, 2048).find("Blender") != std::string_view::npos};
    switch (format) {
    case Format::fbx:
        prepare_fbx(text, source);
        break;
    case Format::obj:
        prepare_obj(text, path, source);
        break;
    case Format::collada:
        prepare_collada(text, source);
        break;
    case Format::ply:
        prepare_ply(text, source);
        break;
    case Format::stl:
        prepare_stl(text, source);
        break;
    }
    return source;
}

} // namespace gloam::io::assimp
