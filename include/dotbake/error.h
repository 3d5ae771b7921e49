// How dotbake reports trouble. The library never prints and never exits.
#pragma once

#include <stdexcept>
#include <string>

namespace dotbake {

struct Message {
    std::string place;   // A file, `file:line:column` or a flag. May be empty.
    std::string cause;   // What was found.
    std::string remedy;  // What to do about it. May be empty.
};

// Returns "place: severity: cause", with the remedy indented on the next line.
std::string format_message(const Message& message, const std::string& severity);

// The one exception that bad input causes. `what()` is the formatted message.
class Error : public std::runtime_error {
public:
    Error(std::string place, std::string cause, std::string remedy);
    explicit Error(Message message);

    [[nodiscard]] const Message& message() const { return message_; }

private:
    Message message_;
};

}  // namespace dotbake
