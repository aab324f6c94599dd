#pragma once

#include <cstdint>
#include <string_view>

namespace triage::logs {

struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
    auto operator<=>(const Span&) const = default;
};

/// Whole lines around a position, within limits on both lines and bytes.
Span around(std::string_view text, std::size_t at, std::size_t linesBefore, std::size_t linesAfter,
            std::size_t bytes);

std::int64_t lineBreaksIn(std::string_view text);

} // namespace triage::logs
