#pragma once

#include <gloam/material.h>

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace gloam {

/// A user's GI module or pass, compiled from a file. Made by an `Engine`; copies refer to the same one, and follow its
/// reloads. As a component it joins its scene's frames, after those of older entities.
class Extension {
public:
    /// Of the file that it was read from.
    [[nodiscard]] std::filesystem::path path() const { return state_.data().shader.path(); }
    /// With their current values.
    [[nodiscard]] std::vector<Parameter> parameters() const { return state_.parameters(); }
    /// Throws `Error` if there is no such parameter, or the value does not fit it.
    void set_parameter(const std::string& name, ParameterValue value) { state_.set_parameter(name, std::move(value)); }

    bool operator==(const Extension&) const = default;

private:
    friend detail::Access;
    explicit Extension(Material state) : state_(std::move(state)) {}
    Material state_; ///< Its parameters reach the GPU as a material's do.
};

} // namespace gloam
