#include "core/model/script/source_map.h"

#include "core/formats/escapes.h"
#include "core/log/frames.h"
#include "core/model/names.h"
#include "core/report/text.h"

#include <algorithm>

namespace triage::model::script {
namespace {

using formats::Node;

constexpr std::size_t longestQuotation = 300;
constexpr std::size_t longestSource = 1 << 20;

/// Reads the lines "file(line): function", which come innermost first.
std::vector<Frame> tracedStack(std::string_view text) {
    std::vector<Frame> frames;
    for (const auto line : split(trimmed(text), '\n')) {
        const auto close = line.rfind("): ");
        const auto open = line.rfind('(', close);
        if (close == std::string_view::npos || open == std::string_view::npos)
            return {};
        const auto number =
            formats::parseNumber<std::int64_t>(line.substr(open + 1, close - open - 1));
        if (!number)
            return {};
        const auto file = printable(line.substr(0, open), longestQuotation);
        frames.push_back({file, number, printable(line.substr(close + 3), longestQuotation),
                          logs::originOf(file, {}, false)});
    }
    std::ranges::reverse(frames);
    return frames;
}

/// Newer archives keep each line once, in a table, and refer to it by number.
std::string textOf(Node reference, Node strings) {
    if (reference.is(formats::Kind::Int))
        return std::string(strings.at(reference.integer().value_or(0)).text());
    std::string text(reference.text());
    for (const auto piece : reference.values()) {
        if (text.size() < longestSource)
            text += strings.at(piece.integer().value_or(0)).text();
    }
    return text;
}

/// A range is ((text, file, first line), start, end).
std::optional<Original> originalOf(Node range, Node strings, std::string_view function) {
    const auto source = range.at(0);
    const auto text = textOf(source.at(0), strings);
    if (auto stack = tracedStack(text); !stack.empty())
        return Original{.traced = true, .frames = std::move(stack)};
    const auto file = printable(textOf(source.at(1), strings), longestQuotation);
    const std::size_t start = range.at(1).integer().value_or(0);
    const std::size_t end = range.at(2).integer().value_or(0);
    if (file.empty() || start >= text.size() || end < start)
        return std::nullopt;
    const auto line = lineAround(text, start);
    const std::size_t column = text.data() + start - line.data();
    const auto number = static_cast<std::int32_t>(source.at(2).integer().value_or(1)) +
                        std::count(text.data(), line.data(), '\n');
    return Original{
        .frames = {{file, number, std::string(function), logs::originOf(file, {}, false),
                    printable(trimmed(line), longestQuotation)}},
        .line = std::string(line),
        .start = column,
        .end = column + end - start};
}

const Frame& mostTelling(const std::vector<Frame>& frames) {
    // In a trace of a library's model, the user's only frame is the call of `torch.jit.trace`.
    const auto found = std::find_if(frames.rbegin(), frames.rend(), [](const Frame& frame) {
        return frame.origin != Origin::PyTorch;
    });
    return found == frames.rend() ? frames.back() : *found;
}

} // namespace

std::optional<Original> SourceMap::find(const Site& site) const {
    auto [entry, added] = m_tables.try_emplace(site.file);
    if (added)
        entry->second = m_document.pickleMember(site.file->member + ".debug_pkl");
    const auto table = entry->second;
    const bool shared = table.at(0).text() == "FORMAT_WITH_STRING_TABLE";
    // Each is (offset in the serialized code, range), and holds until the next.
    const auto marks = (shared ? table.at(2) : table).values();
    const auto next = std::ranges::partition_point(marks, [&](Node mark) {
        return mark.at(0).integer() <= static_cast<std::int64_t>(site.offset);
    });
    if (next == marks.begin())
        return std::nullopt;
    return originalOf((next - 1)->at(1), shared ? table.at(1) : Node(), site.function);
}

std::vector<Frame> SourceMap::stackOf(const CallFrame& innermost) const {
    std::vector<Frame> frames;
    for (const auto* frame = &innermost; frame; frame = frame->caller) {
        const auto original = find(frame->site);
        if (!original)
            continue;
        frames.insert(frames.begin(), original->frames.begin(), original->frames.end());
        if (original->traced)
            break;
    }
    return frames;
}

void SourceMap::locate(Fact& fact, const CallFrame& frame, const CallFrame* shown) const {
    const auto& site = frame.site;
    const auto serialized = printable(site.file->member, longestQuotation) + ":" +
                            std::to_string(site.file->lineAt(site.offset));
    fact.fields["place"] = serialized;
    fact.frames = stackOf(shown ? *shown : frame);
    if (!fact.frames.empty()) {
        const auto& own = mostTelling(fact.frames);
        const auto line = ":" + std::to_string(own.line.value_or(0));
        fact.fields["place"] = std::string(baseName(own.file)) + line;
        if (!own.source.empty())
            fact.fields["source"] = own.source;
        fact.evidence.push_back(
            {.text = own.file + line + ": " + (own.source.empty() ? own.function : own.source)});
    }
    fact.evidence.push_back(
        {.text =
             serialized + ": " + printable(site.file->lineTextAt(site.offset), longestQuotation)});
}

} // namespace triage::model::script
