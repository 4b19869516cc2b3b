#pragma once

#include "io/input.h"

#include <elf.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gloam::shipping {

/// A 64-bit program or shared library, cut down to what is loaded: it has no debug data, and only the symbols that
/// it shares. It can still be linked against.
class Binary {
public:
    /// Throws `Error` if it is none.
    explicit Binary(const std::filesystem::path& path);

    /// The libraries that it links.
    [[nodiscard]] std::vector<std::string> needed() const;
    /// The folders that it looks for libraries in.
    [[nodiscard]] std::vector<std::filesystem::path> search_path() const;
    /// The text must fit in place of the old one; false if it does not, or there is none.
    bool set_search_path(const std::string& text);
    /// In every path that it holds. Does nothing if the other is longer.
    void replace_folder(const std::string& folder, std::string other);

    [[nodiscard]] const io::Bytes& bytes() const { return bytes_; }

private:
    template <class T>
    [[nodiscard]] T at(std::size_t offset) const;
    /// Puts the list of loaded sections after that, as linkers need it.
    void cut_at(std::size_t end);
    void expect(bool is_right) const;
    [[nodiscard]] std::string text_of(const Elf64_Dyn& entry) const;

    std::filesystem::path path_;
    io::Bytes bytes_;
    std::vector<Elf64_Dyn> dynamic_;
    std::optional<Elf64_Dyn> search_path_;
    std::size_t strings_ = 0;
};

} // namespace gloam::shipping
