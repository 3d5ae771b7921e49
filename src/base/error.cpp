#include "dotbake/error.h"

#include <utility>

#include "base/text.h"

namespace dotbake {

std::string format_message(const Message& message, const std::string& severity) {
    std::string text = message.place.empty() ? "" : printable(message.place) + ": ";
    text += severity + ": " + printable(message.cause);
    if (!message.remedy.empty()) text += "\n  " + printable(message.remedy);
    return text;
}

Error::Error(std::string place, std::string cause, std::string remedy)
    : Error(Message{std::move(place), std::move(cause), std::move(remedy)}) {}

Error::Error(Message message)
    : std::runtime_error(format_message(message, "error")), message_(std::move(message)) {}

}  // namespace dotbake
