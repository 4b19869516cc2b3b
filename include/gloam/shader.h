#pragma once

#include <gloam/reflect.h>
#include <gloam/texture.h>

#include <filesystem>
#include <memory>
#include <string>
#include <variant>

namespace gloam {

namespace detail {
struct ShaderState;
struct Access;
} // namespace detail

/// Later versions may add types, so give a visitor a case for any other.
using ParameterValue = std::variant<bool, int, float, glm::vec3, Texture>;

/// A value that a `.material` file lets its users change.
struct Parameter {
    std::string name{};
    ParameterValue value{};
    std::string doc{};
    double min = FieldInfo{}.min;
    double max = FieldInfo{}.max;
    bool is_color = false; ///< For a texture: it is sRGB-encoded.

    /// A texture has no field.
    void reflect(Fields& fields);
};

/// A compiled `.material` file. Made by an `Engine`; copies refer to the same one, and follow its reloads.
class MaterialShader {
public:
    /// None: the standard material as it is.
    MaterialShader() = default;

    explicit operator bool() const { return state_ != nullptr; }
    /// Empty if there is none.
    [[nodiscard]] std::filesystem::path path() const;

    bool operator==(const MaterialShader&) const = default;

private:
    friend detail::Access;
    explicit MaterialShader(std::shared_ptr<detail::ShaderState> state);
    std::shared_ptr<detail::ShaderState> state_;
};

} // namespace gloam
