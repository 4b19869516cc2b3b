// A `.grid` file is a header, and then one Zstandard frame with a checksum. That holds the first byte of every
// little-endian float, then the second of each, and so on, which packs far better than the floats do.

#include "core/digest.h"
#include "io/input.h"
#include "level/grids.h"

#include <fmt/format.h>
#include <zstd.h>

#include <array>
#include <memory>

namespace gloam::level {
namespace {

constexpr std::array<char, 12> grid_magic{"gloam grid\n"};
constexpr std::uint32_t grid_version = 1;
constexpr int max_side = 8193;

struct Header {
    std::array<char, 12> magic = grid_magic;
    std::uint32_t version = grid_version;
    glm::ivec2 size{0};
    std::int32_t channels = 0; ///< 0 for heights.
    glm::vec2 metres{0};       ///< The extent of paint, or the spacing of heights in both.
};

std::pair<Header, std::span<const float>> contents_of(const Grid& grid) {
    if (const auto* field = std::get_if<HeightField>(&grid)) {
        return {{.size = field->data().size, .metres = glm::vec2(field->data().spacing)}, field->data().heights};
    }
    const PaintMapData& paint = std::get<PaintMap>(grid).data();
    return {{.size = paint.size, .channels = paint.channels, .metres = paint.extent}, paint.values};
}

/// Turns rows into columns.
void transpose(std::span<const std::byte> from, std::span<std::byte> to, std::size_t columns) {
    const std::size_t rows = from.size() / columns;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            to[(column * rows) + row] = from[(row * columns) + column];
        }
    }
}

} // namespace

std::string digest_of(const Grid& grid) {
    const auto [header, values] = contents_of(grid);
    return gloam::digest_of({std::as_bytes(std::span(&header, 1)), std::as_bytes(values)});
}

std::vector<std::byte> encode_grid(const Grid& grid) {
    const auto [header, values] = contents_of(grid);
    io::Bytes planes(values.size_bytes());
    transpose(std::as_bytes(values), planes, sizeof(float));

    io::Bytes bytes(sizeof(Header) + ZSTD_compressBound(planes.size()));
    std::memcpy(bytes.data(), &header, sizeof(Header));
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_checksumFlag, 1);
    const std::size_t size = ZSTD_compress2(packer.get(), &bytes[sizeof(Header)], bytes.size() - sizeof(Header),
                                            planes.data(), planes.size());
    if (ZSTD_isError(size) != 0) {
        throw SystemError(fmt::format("cannot pack a grid: {}", ZSTD_getErrorName(size)));
    }
    bytes.resize(sizeof(Header) + size);
    return bytes;
}

Grid decode_grid(std::span<const std::byte> bytes) {
    const Header header = bytes.size() > sizeof(Header) ? io::load<Header>(bytes.data()) : Header{.magic = {}};
    if (header.magic != grid_magic) {
        throw Error("this is no grid");
    }
    if (header.version > grid_version) {
        throw Error(fmt::format("its version is {}, and this Gloam reads up to {}", header.version, grid_version));
    }
    const std::span packed = bytes.subspan(sizeof(Header));
    const bool is_in_range = std::min(header.size.x, header.size.y) >= 2 &&
                             std::max(header.size.x, header.size.y) <= max_side && header.channels >= 0 &&
                             header.channels <= max_paint_channels;
    const std::size_t count =
        is_in_range ? std::size_t{1} * header.size.x * header.size.y * std::max(header.channels, 1) : 0;
    if (count == 0 || ZSTD_getFrameContentSize(packed.data(), packed.size()) != count * sizeof(float)) {
        throw Error("the grid is damaged: its size is wrong");
    }
    io::Bytes planes(count * sizeof(float));
    if (const std::size_t size = ZSTD_decompress(planes.data(), planes.size(), packed.data(), packed.size());
        ZSTD_isError(size) != 0) {
        throw Error(fmt::format("the grid is damaged: {}", ZSTD_getErrorName(size)));
    }
    std::vector<float> values(count);
    transpose(planes, std::as_writable_bytes(std::span(values)), count);
    if (header.channels == 0) {
        return HeightField({header.size, header.metres.x, std::move(values)});
    }
    return PaintMap({header.size, header.metres, header.channels, std::move(values)});
}

} // namespace gloam::level
