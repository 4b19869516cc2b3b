#include "window/desktop.h"

#include <fmt/format.h>
#include <xcb/xtest.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>
#include <stdexcept>
#include <thread>

namespace gloam::test {
namespace {

template <class Reply>
auto owned(Reply* reply) {
    return std::unique_ptr<Reply, decltype([](void* memory) { std::free(memory); })>(reply);
}

template <class Event>
void send_event(xcb_connection_t* connection, xcb_window_t window, const Event& event) {
    std::array<char, 32> bytes{};
    std::memcpy(bytes.data(), &event, sizeof event);
    xcb_send_event(connection, 0, window, XCB_EVENT_MASK_NO_EVENT, bytes.data());
}

std::string uri_of(const std::filesystem::path& file) {
    std::string uri = "file://";
    for (const char letter : file.string()) {
        uri += letter == '/' ? "/" : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return uri + "\r\n";
}

} // namespace

Desktop* Desktop::get() {
    static Desktop desktop;
    return desktop.connection_ != nullptr ? &desktop : nullptr;
}

// The server picks a free display and prints its number. It ends with its last client, even if the test crashes.
Desktop::Desktop()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-terminate"}) {
    eventually([&] { return server_.status() || server_.out().ends_with('\n'); });
    if (server_.status() == Process::not_found) {
        return;
    }
    if (!server_.out().ends_with('\n')) {
        throw std::runtime_error("Xvfb did not start: " + server_.err());
    }
    const std::string display = fmt::format(":{}", std::stoi(server_.out()));
    connection_ = xcb_connect(display.c_str(), nullptr);
    if (xcb_connection_has_error(connection_) != 0) {
        throw std::runtime_error("cannot reach Xvfb: " + server_.err());
    }
    setenv("DISPLAY", display.c_str(), 1);
    unsetenv("WAYLAND_DISPLAY");
    root_ = xcb_setup_roots_iterator(xcb_get_setup(connection_)).data->root;
    drag_source_ = xcb_generate_id(connection_);
    xcb_create_window(connection_, 0, drag_source_, root_, 0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY, 0, 0, nullptr);
}

Desktop::~Desktop() {
    xcb_disconnect(connection_);
}

xcb_window_t Desktop::find(std::string_view title) const {
    const auto tree = owned(xcb_query_tree_reply(connection_, xcb_query_tree(connection_, root_), nullptr));
    for (const xcb_window_t window : std::span(xcb_query_tree_children(tree.get()), tree->children_len)) {
        const auto name = owned(xcb_get_property_reply(
            connection_, xcb_get_property(connection_, 0, window, atom("_NET_WM_NAME"), XCB_ATOM_ANY, 0, 256),
            nullptr));
        const auto attributes = owned(
            xcb_get_window_attributes_reply(connection_, xcb_get_window_attributes(connection_, window), nullptr));
        if (name && attributes && attributes->map_state == XCB_MAP_STATE_VIEWABLE &&
            title == std::string_view(static_cast<const char*>(xcb_get_property_value(name.get())), name->value_len)) {
            return window;
        }
    }
    return 0;
}

Image Desktop::screenshot(xcb_window_t window) const {
    const auto shape = owned(xcb_get_geometry_reply(connection_, xcb_get_geometry(connection_, window), nullptr));
    if (!shape) {
        throw std::runtime_error("the window is gone");
    }
    const auto reply = owned(xcb_get_image_reply(connection_,
                                                 xcb_get_image(connection_, XCB_IMAGE_FORMAT_Z_PIXMAP, root_, shape->x,
                                                               shape->y, shape->width, shape->height, ~0U),
                                                 nullptr));
    Image image{.size = {shape->width, shape->height}};
    const std::span bytes(xcb_get_image_data(reply.get()), std::size_t{4} * shape->width * shape->height);
    for (std::size_t at = 0; at < bytes.size(); at += 4) {
        image.pixels.emplace_back(bytes[at + 2], bytes[at + 1], bytes[at], 255);
    }
    return image;
}

void Desktop::place(xcb_window_t window, int x, Size size) const {
    const std::array values{x, size.width, size.height};
    xcb_configure_window(connection_, window, XCB_CONFIG_WINDOW_X | XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT,
                         values.data());
    synchronise();
}

void Desktop::set_minimised(xcb_window_t window, bool minimised) const {
    constexpr std::uint32_t normal = 1;
    constexpr std::uint32_t iconic = 3;
    const std::array<std::uint32_t, 2> state{minimised ? iconic : normal, XCB_NONE};
    xcb_change_property(connection_, XCB_PROP_MODE_REPLACE, window, atom("WM_STATE"), atom("WM_STATE"), 32, 2,
                        state.data());
    (minimised ? xcb_unmap_window : xcb_map_window)(connection_, window);
    synchronise();
}

void Desktop::ask_to_close(xcb_window_t window) const {
    send(window, "WM_PROTOCOLS", {atom("WM_DELETE_WINDOW")});
}

void Desktop::drop(xcb_window_t window, const std::filesystem::path& file, const std::function<void()>& run) const {
    constexpr std::uint32_t protocol_version = 5;
    xcb_set_selection_owner(connection_, drag_source_, atom("XdndSelection"), XCB_CURRENT_TIME);
    send(window, "XdndEnter", {drag_source_, protocol_version << 24U, atom("text/uri-list")});
    send(window, "XdndDrop", {drag_source_});

    const bool taken = eventually([&] {
        run();
        const auto event = owned(xcb_poll_for_event(connection_));
        if (!event || (event->response_type & 0x7fU) != XCB_SELECTION_REQUEST) {
            return false;
        }
        xcb_selection_request_event_t request{};
        std::memcpy(&request, event.get(), sizeof request);
        set_text(request.requestor, request.property, request.target, uri_of(file));
        send_event(connection_, request.requestor,
                   xcb_selection_notify_event_t{.response_type = XCB_SELECTION_NOTIFY,
                                                .time = request.time,
                                                .requestor = request.requestor,
                                                .selection = request.selection,
                                                .target = request.target,
                                                .property = request.property});
        return true;
    });
    if (!taken) {
        throw std::runtime_error("the window did not take the file");
    }
    synchronise();
}

void Desktop::set_dots_per_inch(int dots) const {
    set_text(root_, XCB_ATOM_RESOURCE_MANAGER, XCB_ATOM_STRING, fmt::format("Xft.dpi: {}\n", dots));
    synchronise();
}

void Desktop::move_cursor(int x, int y) const {
    xcb_test_fake_input(connection_, XCB_MOTION_NOTIFY, 0, XCB_CURRENT_TIME, root_, static_cast<std::int16_t>(x),
                        static_cast<std::int16_t>(y), 0);
    synchronise();
}

void Desktop::move_mouse(int x, int y) const {
    xcb_test_fake_input(connection_, XCB_MOTION_NOTIFY, 1, XCB_CURRENT_TIME, XCB_NONE, static_cast<std::int16_t>(x),
                        static_cast<std::int16_t>(y), 0);
    synchronise();
}

void Desktop::set_button(MouseButton button, bool down) const {
    xcb_test_fake_input(connection_, down ? XCB_BUTTON_PRESS : XCB_BUTTON_RELEASE, button, XCB_CURRENT_TIME, root_, 0,
                        0, 0);
    synchronise();
}

void Desktop::click(MouseButton button) const {
    set_button(button, true);
    set_button(button, false);
}

void Desktop::set_key(xcb_keysym_t key, bool down) const {
    const xcb_setup_t& setup = *xcb_get_setup(connection_);
    const auto count = static_cast<std::uint8_t>(setup.max_keycode - setup.min_keycode + 1);
    const auto layout = owned(xcb_get_keyboard_mapping_reply(
        connection_, xcb_get_keyboard_mapping(connection_, setup.min_keycode, count), nullptr));
    const std::span symbols(xcb_get_keyboard_mapping_keysyms(layout.get()), layout->length);
    const auto place = (std::ranges::find(symbols, key) - symbols.begin()) / layout->keysyms_per_keycode;
    xcb_test_fake_input(connection_, down ? XCB_KEY_PRESS : XCB_KEY_RELEASE,
                        static_cast<std::uint8_t>(setup.min_keycode + place), XCB_CURRENT_TIME, root_, 0, 0, 0);
    synchronise();
    // GLFW drops a second press of a key within the same millisecond.
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

void Desktop::tap(xcb_keysym_t key) const {
    set_key(key, true);
    set_key(key, false);
}

xcb_atom_t Desktop::atom(std::string_view name) const {
    const auto cookie = xcb_intern_atom(connection_, 0, static_cast<std::uint16_t>(name.size()), name.data());
    return owned(xcb_intern_atom_reply(connection_, cookie, nullptr))->atom;
}

void Desktop::send(xcb_window_t window, std::string_view message, const std::array<std::uint32_t, 5>& data) const {
    xcb_client_message_event_t event{
        .response_type = XCB_CLIENT_MESSAGE, .format = 32, .window = window, .type = atom(message)};
    std::ranges::copy(data, std::begin(event.data.data32));
    send_event(connection_, window, event);
    synchronise();
}

void Desktop::set_text(xcb_window_t window, xcb_atom_t property, xcb_atom_t type, std::string_view text) const {
    xcb_change_property(connection_, XCB_PROP_MODE_REPLACE, window, property, type, 8,
                        static_cast<std::uint32_t>(text.size()), text.data());
}

void Desktop::synchronise() const {
    owned(xcb_get_input_focus_reply(connection_, xcb_get_input_focus(connection_), nullptr));
}

} // namespace gloam::test
