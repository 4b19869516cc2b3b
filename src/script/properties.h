#pragma once

#include "script/play.h"
#include "script/sandbox.h"

namespace gloam::script {

/// From a script's globals. Throws `Error`, naming the property.
std::vector<Property> read_properties(Sandbox& sandbox, const Ref& globals);

/// Pushes a level's value for it, or with no scope its default. Throws `Error` for one that it does not take.
void push_property(Sandbox& sandbox, const Property& property, const level::Json& value, const level::Scope* scope);

} // namespace gloam::script
