#include "render/cloth/buffers.h"

#include "gpu/transfer.h"

#include <span>
#include <utility>

namespace gloam::render {

static_assert(sizeof(ClothSpring) == sizeof(detail::Spring));
static_assert(sizeof(ClothTether) == sizeof(detail::Tether));

WeaveBuffers::WeaveBuffers(gpu::Device& device, const detail::Pattern& pattern) {
    const auto add = [&](const auto& array) {
        const std::span<const std::byte> bytes = std::as_bytes(std::span(array));
        const gpu::Buffer& buffer =
            *buffers_.emplace_back(std::make_unique<gpu::Buffer>(device, "weave", bytes.size()));
        device.transfer().upload(buffer, 0, bytes);
        return buffer.address<std::byte>().value;
    };
    const detail::Weave& weave = pattern.weave;
    record_ = {.springs = {add(weave.springs)},
               .first_links = {add(weave.links.firsts)},
               .links = {add(weave.links.items)},
               .first_fans = {add(weave.fans.firsts)},
               .fans = {add(weave.fans.items)},
               .tethers = {add(pattern.tethers)},
               .mass_of_vertex = {add(weave.mass_of_vertex)},
               .vertex_of_mass = {add(weave.vertex_of_mass)},
               .kind_ends = weave.kind_ends,
               .mass_count = gpu::count_of(weave.places),
               .spring_count = gpu::count_of(weave.springs)};
}

ClothBuffers::ClothBuffers(gpu::Device& device, const detail::Drape& drape,
                           std::shared_ptr<const WeaveBuffers> its_weave)
    : weave(std::move(its_weave)), masses(device, "cloth masses", weave->record().mass_count * sizeof(Mass)),
      airs(device, "cloth air", weave->record().mass_count * sizeof(MassAir)),
      pulls(device, "cloth pulls", weave->record().spring_count * sizeof(vec4)) {
    std::vector<Mass> start;
    start.reserve(drape.start().size());
    for (const vec3& position : drape.start()) {
        start.push_back({vec4(position, 0), vec4(0)});
    }
    device.transfer().upload(masses, 0, std::as_bytes(std::span(start)));
    device.transfer().upload(airs, 0, std::vector<std::byte>(airs.size()));
}

} // namespace gloam::render
