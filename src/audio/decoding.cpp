// libsndfile reads from memory here, and only the three formats: it knows dozens.

#include <gloam/audio.h>

#include "audio/samples.h"
#include "core/access.h"
#include "core/files.h"
#include "io/project.h"

#include <fmt/format.h>
#include <sndfile.h>

#include <algorithm>
#include <cstdio>

namespace gloam {
namespace {

constexpr std::uintmax_t most_mebibytes = 512;

struct Reader {
    io::ByteView bytes;
    sf_count_t place = 0;

    static Reader& of(void* data) { return *static_cast<Reader*>(data); }
    static sf_count_t length(void* data) { return std::ssize(of(data).bytes); }
    static sf_count_t tell(void* data) { return of(data).place; }

    static sf_count_t seek(sf_count_t offset, int whence, void* data) {
        const sf_count_t end = length(data);
        const sf_count_t from = whence == SEEK_CUR ? tell(data) : static_cast<int>(whence == SEEK_END) * end;
        return of(data).place = from + std::clamp(offset, -from, end - from);
    }

    static sf_count_t read(void* into, sf_count_t wanted, void* data) {
        const sf_count_t count = std::clamp<sf_count_t>(wanted, 0, length(data) - tell(data));
        std::copy_n(of(data).bytes.begin() + tell(data), count, static_cast<std::byte*>(into));
        of(data).place += count;
        return count;
    }
};

/// Taggers put these before FLAC too.
io::ByteView without_id3_tag(io::ByteView bytes) {
    constexpr std::size_t header = 10;
    if (bytes.size() < header || !io::as_text(bytes).starts_with("ID3")) {
        return bytes;
    }
    std::size_t size = 0;
    for (const std::byte digit : bytes.subspan(6, 4)) {
        size = (size << 7U) | (std::to_integer<std::size_t>(digit) & 127U);
    }
    return bytes.subspan(std::min(header + size, bytes.size()));
}

/// libsndfile takes a short one for a whole one, and would hand MP3 in a WAV to a decoder that prints.
void check_wav(io::ByteView bytes) {
    for (std::size_t place = 12; place + 10 <= bytes.size();) {
        const std::string_view name = io::as_text(bytes.subspan(place, 4));
        const std::size_t size = io::load<std::uint32_t>(&bytes[place + 4]);
        if (name == "fmt " && io::load<std::uint16_t>(&bytes[place + 8]) == 0x55) {
            throw Error("this WAV file holds MP3; save it as PCM, Ogg or FLAC");
        }
        // A program that writes to a pipe leaves a huge size here.
        if (name == "data" && size < 0x7fff0000 && place + 8 + size > bytes.size()) {
            throw Error("the file is truncated");
        }
        place += 8 + size + (size % 2);
    }
}

/// Its pages must fill it, and the last must say that it is the last.
void check_ogg(io::ByteView bytes) {
    constexpr std::size_t header = 27;
    bool is_last = false;
    while (bytes.size() >= header && io::as_text(bytes).starts_with("OggS")) {
        const auto segments = std::to_integer<std::size_t>(bytes[26]);
        std::size_t size = header + segments;
        for (const std::byte segment : bytes.subspan(header, std::min(segments, bytes.size() - header))) {
            size += std::to_integer<std::size_t>(segment);
        }
        is_last = size <= bytes.size() && (bytes[5] & std::byte{4}) != std::byte{0};
        bytes = bytes.subspan(std::min(size, bytes.size()));
    }
    if (!is_last) {
        throw Error("the file is truncated or damaged");
    }
}

void check_container(io::ByteView bytes) {
    const std::string_view text = io::as_text(bytes);
    if (text.starts_with("RIFF") && text.size() >= 12 && text.substr(8).starts_with("WAVE")) {
        check_wav(bytes);
    } else if (text.starts_with("OggS")) {
        check_ogg(bytes);
    } else if (!text.starts_with("fLaC")) {
        throw Error("this is not a WAV, Ogg or FLAC file");
    }
}

audio::Samples decode(io::ByteView bytes) {
    if (bytes.empty()) {
        throw Error("the file is empty");
    }
    Reader reader{without_id3_tag(bytes)};
    check_container(reader.bytes);
    SF_VIRTUAL_IO functions{Reader::length, Reader::seek, Reader::read, nullptr, Reader::tell};
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(sf_open_virtual(&functions, SFM_READ, &info, &reader),
                                                           sf_close);
    if (!file) {
        throw Error(fmt::format("it cannot be decoded: {}", sf_strerror(nullptr)));
    }
    audio::Samples samples(info.channels, info.samplerate);
    std::vector<float> block(1U << 14U);
    while (const sf_count_t count = sf_read_float(file.get(), block.data(), std::ssize(block))) {
        samples.append(std::span(block).first(static_cast<std::size_t>(count)));
    }
    if (sf_error(file.get()) != SF_ERR_NO_ERROR ||
        (info.frames != SF_COUNT_MAX && std::ssize(samples.values) / info.channels < info.frames)) {
        throw Error("the file is truncated or damaged");
    }
    if (samples.values.empty()) {
        throw Error("it has no samples");
    }
    samples.values.shrink_to_fit();
    return samples;
}

} // namespace

Sound load_sound(const std::filesystem::path& path) {
    if (io::status_of(path).size > (most_mebibytes << 20U)) {
        throw Error(fmt::format("{}: a sound's file may have {} MiB", display(path), most_mebibytes));
    }
    const io::Bytes bytes = io::read_input(path);
    return detail::Access::make<Sound>(
        std::make_shared<const audio::Samples>(io::at_place(display(path), [&] { return decode(bytes); })));
}

} // namespace gloam
