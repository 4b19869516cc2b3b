#include "platform/native_window.h"

#include "core/files.h"
#include "platform/buttons.h"

#include <GLFW/glfw3.h>

#include <span>
#include <string_view>
#include <utility>

namespace gloam::platform {
namespace {

constexpr double idle_seconds = 0.05;

GLFWwindow* create_window(const std::string& title, Size size) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow* handle = glfwCreateWindow(size.width, size.height, title.c_str(), nullptr, nullptr);
    if (handle == nullptr) {
        fail("open a window");
    }
    return handle;
}

/// Null if there is none at all.
GLFWmonitor* monitor_at(const glm::ivec2& place) {
    int count = 0;
    GLFWmonitor** const first = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(first, static_cast<std::size_t>(count))) {
        glm::ivec2 corner(0);
        glfwGetMonitorPos(monitor, &corner.x, &corner.y);
        const glm::ivec2 within = place - corner;
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode != nullptr && within.x >= 0 && within.y >= 0 && within.x < mode->width && within.y < mode->height) {
            return monitor;
        }
    }
    return glfwGetPrimaryMonitor();
}

} // namespace

NativeWindow::NativeWindow(const std::string& title, Size size) : handle_(create_window(title, size)) {
    listen();
}

NativeWindow::~NativeWindow() {
    glfwDestroyWindow(handle_);
}

VkSurfaceKHR NativeWindow::create_surface(VkInstance instance) const {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (glfwCreateWindowSurface(instance, handle_, nullptr, &surface) != VK_SUCCESS) {
        fail("draw in a window");
    }
    return surface;
}

void NativeWindow::show() {
    glfwShowWindow(handle_);
    // A click may come before any movement.
    glm::dvec2 place{0};
    glfwGetCursorPos(handle_, &place.x, &place.y);
    pixels_per_unit_ = pixels_per_unit();
    add_cursor(place);
}

void NativeWindow::hide() {
    glfwHideWindow(handle_);
}

void NativeWindow::set_title(const std::string& title) {
    glfwSetWindowTitle(handle_, title.c_str());
}

void NativeWindow::set_mouse_captured(bool captured) {
    if (std::exchange(mouse_captured_, captured) == captured) {
        return;
    }
    glfwSetInputMode(handle_, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    if (glfwRawMouseMotionSupported() == GLFW_TRUE) {
        glfwSetInputMode(handle_, GLFW_RAW_MOUSE_MOTION, captured ? GLFW_TRUE : GLFW_FALSE);
    }
    glfwGetCursorPos(handle_, &mouse_.x, &mouse_.y);
}

void NativeWindow::set_full_screen(bool is_full) {
    if (is_full == (glfwGetWindowMonitor(handle_) != nullptr)) {
        return;
    }
    if (!is_full) {
        glfwSetWindowMonitor(handle_, nullptr, windowed_corner_.x, windowed_corner_.y, windowed_size_.width,
                             windowed_size_.height, GLFW_DONT_CARE);
        return;
    }
    // Wayland tells no window where it is.
    if (glfwGetPlatform() != GLFW_PLATFORM_WAYLAND) {
        glfwGetWindowPos(handle_, &windowed_corner_.x, &windowed_corner_.y);
    }
    glfwGetWindowSize(handle_, &windowed_size_.width, &windowed_size_.height);
    GLFWmonitor* monitor = monitor_at(windowed_corner_ + (glm::ivec2(windowed_size_.width, windowed_size_.height) / 2));
    if (const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr) {
        glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
}

Size NativeWindow::size() const {
    Size pixels;
    glfwGetFramebufferSize(handle_, &pixels.width, &pixels.height);
    const bool has_area = pixels.width > 0 && pixels.height > 0;
    return has_area && glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_FALSE ? pixels : Size();
}

float NativeWindow::content_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return scale / static_cast<float>(pixels_per_unit_);
}

std::vector<Event> NativeWindow::poll() {
    pixels_per_unit_ = pixels_per_unit();
    if (size() == Size()) {
        glfwWaitEventsTimeout(idle_seconds);
    } else {
        glfwPollEvents();
    }
    // A gamepad, unlike a keyboard, would go on steering a window in the background.
    const Gamepad gamepad = glfwGetWindowAttrib(handle_, GLFW_FOCUSED) == GLFW_TRUE ? read_gamepads() : Gamepad();
    add_changes(std::exchange(gamepad_, gamepad), gamepad, events_);
    return std::exchange(events_, {});
}

bool NativeWindow::take_close_request() {
    const bool requested = glfwWindowShouldClose(handle_) == GLFW_TRUE;
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    return requested;
}

NativeWindow& NativeWindow::owner(GLFWwindow* handle) {
    return *static_cast<NativeWindow*>(glfwGetWindowUserPointer(handle));
}

void NativeWindow::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int /*scancode*/, int action, int /*modifiers*/) {
        owner(handle).add_button(key_button(key), action);
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int /*modifiers*/) {
        owner(handle).add_button(mouse_button(button), action);
    });
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) { owner(handle).add_cursor({x, y}); });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner(handle).events_.emplace_back(ScrollEvent{{x, y}});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        for (const std::string_view path : std::span(paths, static_cast<std::size_t>(count))) {
            owner(handle).events_.emplace_back(DropEvent{path_from_utf8(path)});
        }
    });
}

void NativeWindow::add_button(std::optional<Button> button, int action) {
    if (button && action != GLFW_REPEAT) {
        events_.emplace_back(ButtonEvent{*button, action == GLFW_PRESS});
    }
}

void NativeWindow::add_cursor(const glm::dvec2& place) {
    if (mouse_captured_) {
        const glm::dvec2 moved = place - std::exchange(mouse_, place);
        events_.insert(events_.end(), {AxisEvent{Axis::mouse_x, moved.x}, AxisEvent{Axis::mouse_y, -moved.y}});
    } else {
        events_.emplace_back(CursorEvent{place * pixels_per_unit_});
    }
}

double NativeWindow::pixels_per_unit() const {
    // On X11 the two are the same, and asking for both would race with a resize.
    if (glfwGetPlatform() == GLFW_PLATFORM_X11) {
        return 1;
    }
    int units = 0;
    glfwGetWindowSize(handle_, &units, nullptr);
    const int pixels = size().width;
    return units > 0 && pixels > 0 ? static_cast<double>(pixels) / units : 1;
}

} // namespace gloam::platform
