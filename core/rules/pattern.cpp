#include "core/rules/pattern.h"

#include "core/report/text.h"
#include "core/rules/literal_scanner.h"

#include <atomic>
#include <mutex>
#include <unordered_map>

namespace triage::rules {
namespace {

/// Puts `space` for each run of spaces outside a character class.
std::string withSpacesAs(std::string_view source, std::string_view space) {
    std::string result;
    bool inClass = false;
    for (std::size_t at = 0; at < source.size(); ++at) {
        const char character = source[at];
        if (character == '\\') {
            result += source.substr(at++, 2);
        } else if (character != ' ' || inClass) {
            inClass = character == '[' || (inClass && character != ']');
            result += character;
        } else if (!source.substr(at + 1).starts_with(' ')) {
            result += space;
        }
    }
    return result;
}

} // namespace

const Regex& sharedRegex(const std::string& pattern) {
    static std::mutex mutex;
    static std::unordered_map<std::string, Regex> compiled;
    const std::scoped_lock lock(mutex);
    return compiled.try_emplace(pattern, pattern).first->second;
}

const Regex& Pattern::regex() const {
    const std::atomic_ref known(m_regex);
    if (!known.load())
        known = &sharedRegex("(?m)" + withSpacesAs(m_source, "[ \\n]"));
    return *known.load();
}

std::optional<Pattern::Match> Pattern::find(std::string_view text, std::size_t from) const {
    const auto groups = regex().find(text, from);
    if (!groups)
        return std::nullopt;
    Match match{.start = startIn(text, groups->front()), .end = endIn(text, groups->front())};
    for (const auto& [index, name] : regex().groupNames()) {
        if ((*groups)[index].data())
            match.captures[name] = replaced((*groups)[index], "\n", " ");
    }
    return match;
}

TextList Pattern::captureNames() const {
    TextList names;
    for (const auto& [index, name] : regex().groupNames())
        names.push_back(name);
    return names;
}

TextList Pattern::literals() const {
    TextList literals =
        requiredLiterals(withSpacesAs(m_source, " "), LiteralScanner::shortestLiteral);
    // The scanner is shown spaces in place of line breaks.
    for (auto& literal : literals)
        literal = replaced(literal, "\n", " ");
    return literals;
}

} // namespace triage::rules
