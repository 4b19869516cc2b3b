#include "export/elf.h"

#include "core/files.h"

#include <algorithm>
#include <cstring>
#include <ranges>

namespace gloam::shipping {

template <class T>
T Binary::at(std::size_t offset) const {
    expect(offset <= bytes_.size() && sizeof(T) <= bytes_.size() - offset);
    return io::load<T>(&bytes_[offset]);
}

Binary::Binary(const std::filesystem::path& path) : path_(path), bytes_(read_file(path)) {
    const auto header = at<Elf64_Ehdr>(0);
    expect(io::as_text(bytes_).starts_with(ELFMAG) && header.e_ident[EI_CLASS] == ELFCLASS64);
    std::vector<Elf64_Phdr> segments;
    std::size_t end = std::max(sizeof header, header.e_phoff + (header.e_phnum * sizeof(Elf64_Phdr)));
    for (std::size_t index = 0; index < header.e_phnum; ++index) {
        const Elf64_Phdr& segment =
            segments.emplace_back(at<Elf64_Phdr>(header.e_phoff + (index * sizeof(Elf64_Phdr))));
        end = std::max(end, segment.p_offset + segment.p_filesz);
    }
    expect(end <= bytes_.size());
    cut_at(end);

    const auto dynamic = std::ranges::find(segments, PT_DYNAMIC, &Elf64_Phdr::p_type);
    expect(dynamic != segments.end());
    for (std::size_t offset = dynamic->p_offset; at<Elf64_Dyn>(offset).d_tag != DT_NULL; offset += sizeof(Elf64_Dyn)) {
        const Elf64_Dyn& entry = dynamic_.emplace_back(at<Elf64_Dyn>(offset));
        if (entry.d_tag == DT_RPATH || entry.d_tag == DT_RUNPATH) {
            search_path_ = entry;
        }
    }
    const auto strings = std::ranges::find(dynamic_, DT_STRTAB, &Elf64_Dyn::d_tag);
    expect(strings != dynamic_.end());
    for (const Elf64_Phdr& segment : segments) {
        if (segment.p_type == PT_LOAD && strings->d_un.d_ptr - segment.p_vaddr < segment.p_filesz) {
            strings_ = segment.p_offset + (strings->d_un.d_ptr - segment.p_vaddr);
        }
    }
}

std::vector<std::string> Binary::needed() const {
    std::vector<std::string> names;
    for (const Elf64_Dyn& entry : dynamic_) {
        if (entry.d_tag == DT_NEEDED) {
            names.push_back(text_of(entry));
        }
    }
    return names;
}

std::vector<std::filesystem::path> Binary::search_path() const {
    constexpr std::string_view origin = "$ORIGIN";
    const std::string whole = search_path_ ? text_of(*search_path_) : "";
    std::vector<std::filesystem::path> folders;
    for (const auto part : std::views::split(whole, ':')) {
        std::string text(part.begin(), part.end());
        if (text.starts_with(origin)) {
            text.replace(0, origin.size(), path_.parent_path());
        }
        if (text.starts_with('/')) {
            folders.push_back(std::filesystem::weakly_canonical(text + "/."));
        }
    }
    return folders;
}

bool Binary::set_search_path(const std::string& text) {
    const std::string old = search_path_ ? text_of(*search_path_) : "";
    if (!search_path_ || text.size() > old.size()) {
        return false;
    }
    // Its last name stays, as the linker lets other names share the end of a string.
    std::byte* const start = &bytes_[strings_ + search_path_->d_un.d_val];
    std::memset(start, 0, old.rfind('/') + 1);
    std::memcpy(start, text.c_str(), text.size() + 1);
    return true;
}

void Binary::replace_folder(const std::string& folder, std::string other) {
    if (other.size() > folder.size()) {
        return;
    }
    other.resize(folder.size(), '/');
    const std::string_view text = io::as_text(bytes_);
    for (std::size_t at = text.find(folder); at != std::string_view::npos; at = text.find(folder, at + folder.size())) {
        std::ranges::copy(std::as_bytes(std::span(other)), &bytes_[at]);
    }
}

void Binary::cut_at(std::size_t end) {
    auto header = at<Elf64_Ehdr>(0);
    std::vector<Elf64_Shdr> sections;
    io::Bytes names;
    for (std::size_t index = 0; index < header.e_shnum; ++index) {
        auto section = at<Elf64_Shdr>(header.e_shoff + (index * sizeof(Elf64_Shdr)));
        if (index == header.e_shstrndx) {
            expect(section.sh_offset <= bytes_.size() && section.sh_size <= bytes_.size() - section.sh_offset);
            std::ranges::copy(std::span(bytes_).subspan(section.sh_offset, section.sh_size), std::back_inserter(names));
            section.sh_offset = end;
        } else if ((section.sh_flags & SHF_ALLOC) == 0) {
            section = {}; // The others keep their numbers, which symbols use.
        }
        sections.push_back(section);
    }
    bytes_.resize(end);
    bytes_.insert(bytes_.end(), names.begin(), names.end());
    bytes_.resize(bytes_.size() + (-bytes_.size() % alignof(Elf64_Shdr)));
    header.e_shoff = sections.empty() ? 0 : bytes_.size();
    std::ranges::copy(std::as_bytes(std::span(sections)), std::back_inserter(bytes_));
    std::memcpy(bytes_.data(), &header, sizeof header);
}

void Binary::expect(bool is_right) const {
    if (!is_right) {
        throw Error(io::located(display(path_), "this is no 64-bit Linux program or library"));
    }
}

std::string Binary::text_of(const Elf64_Dyn& entry) const {
    const std::size_t start = strings_ + entry.d_un.d_val;
    const std::size_t end = io::as_text(bytes_).find('\0', start);
    expect(end != std::string_view::npos);
    return std::string(io::as_text(bytes_).substr(start, end - start));
}

} // namespace gloam::shipping
