#pragma once

// Assets that are made in code, which a level names as `builtin:NAME`.

#include <gloam/material.h>
#include <gloam/model.h>

#include <string_view>
#include <vector>

namespace gloam::level {

inline constexpr std::string_view builtin_prefix = "builtin:";
/// Of the model and the material that stand in for those that are missing.
inline constexpr const char* placeholder_name = "placeholder";

std::vector<std::string_view> builtin_model_names();
std::vector<std::string_view> builtin_material_names();

/// These throw `Error`, listing the names, for an unknown one.
Model make_builtin_model(std::string_view name);
MaterialData make_builtin_material(std::string_view name);

} // namespace gloam::level
