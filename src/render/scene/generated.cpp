#include "render/scene/generated.h"

#include "core/access.h"

namespace gloam::render {

MaterialShader built_in_shader(std::initializer_list<std::pair<const gpu::Shader*, const gpu::Shader*>> variants) {
    auto version = std::make_shared<detail::ShaderVersion>();
    for (const auto& [standard, own] : variants) {
        version->kernels.push_back({std::string(standard->name), {own->code.begin(), own->code.end()}});
    }
    auto state = std::make_shared<detail::ShaderState>();
    state->version = std::move(version);
    return detail::Access::make<MaterialShader>(std::move(state));
}

GeneratedInstance::GeneratedInstance(InstanceTable& table, const GeneratedMesh& mesh)
    : table_(&table), key_(table.take_spare_key()), mesh_(std::make_shared<MeshAsset>(mesh)) {}

GeneratedInstance::~GeneratedInstance() {
    table_->remove(key_);
    table_->give_back_key(key_);
}

void GeneratedInstance::place(const MeshInstance& instance, const glm::dmat4& matrix) {
    table_->set(key_, instance, matrix, nullptr, mesh_);
}

} // namespace gloam::render
