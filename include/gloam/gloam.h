#pragma once

// The whole public API.

#include <gloam/actions.h>
#include <gloam/animation.h>
#include <gloam/bodies.h>
#include <gloam/camera.h>
#include <gloam/camera_controls.h>
#include <gloam/character.h>
#include <gloam/engine.h>
#include <gloam/entity.h>
#include <gloam/error.h>
#include <gloam/extension.h>
#include <gloam/fog.h>
#include <gloam/geometry.h>
#include <gloam/height_field.h>
#include <gloam/image.h>
#include <gloam/input.h>
#include <gloam/lights.h>
#include <gloam/log.h>
#include <gloam/material.h>
#include <gloam/mesh.h>
#include <gloam/model.h>
#include <gloam/panel.h>
#include <gloam/physics.h>
#include <gloam/player.h>
#include <gloam/post.h>
#include <gloam/reflect.h>
#include <gloam/renderer.h>
#include <gloam/scene.h>
#include <gloam/settings.h>
#include <gloam/shader.h>
#include <gloam/shapes.h>
#include <gloam/sky.h>
#include <gloam/stats.h>
#include <gloam/texture.h>
#include <gloam/window.h>
