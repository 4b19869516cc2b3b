#pragma once

#include "io/input.h"
#include "io/json.h"

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

namespace gloam::io::gltf {

struct Container;

/// A glTF file's JSON and buffers, of a version and with required extensions that can be read.
class Document {
public:
    /// The container's bytes must outlive it.
    Document(const Container& container, std::filesystem::path folder);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// A member of the root.
    Json operator[](std::string_view key) const { return root_[key]; }
    /// What URIs are relative to.
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// The bytes, decompressed, of the element of `bufferViews` that `reference` is the index of.
    [[nodiscard]] ByteView bytes_of(const Json& reference) const;

private:
    void load_buffers(const std::optional<ByteView>& binary_chunk);
    void decompress_views();
    [[nodiscard]] ByteView slice(const Json& range) const;

    Json root_;
    std::filesystem::path folder_;
    std::vector<Bytes> storage_;
    std::vector<ByteView> buffers_;
    std::map<std::size_t, Bytes> decompressed_views_;
};

} // namespace gloam::io::gltf
