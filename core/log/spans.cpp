#include "core/log/spans.h"

#include <algorithm>

namespace triage::logs {

Span around(std::string_view text, std::size_t at, std::size_t linesBefore, std::size_t linesAfter,
            std::size_t bytes) {
    const std::size_t floor = at - std::min(at, bytes);
    std::string_view before = text.substr(floor, at - floor);
    Span span{floor, std::min(text.size(), at + bytes)};
    for (std::size_t count = 0; count <= linesBefore; ++count) {
        const auto lineEnd = before.rfind('\n');
        if (lineEnd == std::string_view::npos) {
            span.begin = floor == 0 ? 0 : span.begin;
            break;
        }
        span.begin = floor + lineEnd + 1;
        before = before.substr(0, lineEnd);
    }
    const std::string_view upToLimit = text.substr(0, span.end);
    for (std::size_t count = 0, from = at; count <= linesAfter; ++count, from = span.end + 1) {
        const auto lineEnd = upToLimit.find('\n', from);
        if (lineEnd == std::string_view::npos) {
            span.end = upToLimit.size() == text.size() ? text.size() : span.end;
            break;
        }
        span.end = lineEnd;
    }
    return span;
}

std::int64_t lineBreaksIn(std::string_view text) {
    std::int64_t total = 0;
    // Runs of a fixed length, counted in one byte, are what compilers turn into vector code.
    constexpr std::size_t run = 128;
    for (; text.size() >= run; text.remove_prefix(run)) {
        std::uint8_t count = 0;
        for (std::size_t at = 0; at < run; ++at)
            count += text[at] == '\n';
        total += count;
    }
    return total + std::ranges::count(text, '\n');
}

} // namespace triage::logs
