#include "export/frame_data.h"

#include <fmt/format.h>

#include "base/text.h"

namespace dotbake {
namespace {

// `brackets` is "[]" or "{}". An empty list is left out.
template <typename Item, typename Describe>
std::string member(std::string_view name, std::string_view brackets, const std::vector<Item>& items,
                   Describe describe) {
    if (items.empty()) return "";
    std::string text = fmt::format(R"(,"{}":{})", name, brackets[0]);
    for (const Item& item : items) text += describe(item) + ",";
    text.back() = brackets[1];
    return text;
}

// Adding zero turns -0 into 0.
std::string point(const glm::vec2& pixel) {
    const glm::vec2 rounded = glm::round(pixel * 100.F) / 100.F + 0.F;
    return fmt::format(R"("x":{},"y":{})", rounded.x, rounded.y);
}

std::string socket_json(const Socket& socket) {
    return fmt::format(R"({}:{{{},"angle":{:.1f},"front":{}}})", quoted_string(socket.name),
                       point(socket.pixel), socket.degrees, socket.in_front);
}

std::string hit_box_json(const HitBox& box) {
    return fmt::format(R"({}:{{"x":{},"y":{},"w":{},"h":{}}})", quoted_string(box.name),
                       box.pixels.left, box.pixels.top, box.pixels.width(), box.pixels.height());
}

}  // namespace

std::string frame_data_json(const Strip& strip, const SheetFrame& frame) {
    return (strip.travel_removed ? R"(,"travel":{)" + point(frame.travel_pixels) + "}" : "") +
           member("sockets", "{}", frame.sockets, socket_json) +
           member("hitBoxes", "{}", frame.hit_boxes, hit_box_json) +
           member("events", "[]", frame.events, quoted_string) +
           member("layers", "[]", frame.layer_order, quoted_string);
}

}  // namespace dotbake
