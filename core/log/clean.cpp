#include "core/log/clean.h"

#include "core/log/markers.h"
#include "core/log/pieces.h"
#include "core/log/prefixes.h"
#include "core/report/text.h"
#include "core/system/regex.h"

#include <QString>

#include <algorithm>
#include <map>
#include <utility>

namespace triage::logs {
namespace {

/// Undoes editors' and input methods' typography.
std::string withAsciiPunctuation(std::string text) {
    if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; }))
        return text;
    // These carry their own space, except in `file：12`, `at：：mm`, `C：\` and `https：//`.
    static const Regex spaced(R"(([，；])|((?:^|[^：])：)([^：\\\d/]|/[^/]))");
    text = spaced.replaceAll(std::move(text), R"(\1\2 \3)");
    static const QString typographic =
        QStringLiteral("‘’“”–—−\u00a0\u2002\u2003\u2009\u202f\u3000");
    static const QString plain = QStringLiteral("''\"\"---      ");
    static const QString invisible = QStringLiteral("\u200b\u200e\u2060\ufeff");
    QString result;
    for (const QChar character : QString::fromStdString(text)) {
        const char16_t code = character.unicode();
        if (code >= u'！' && code <= u'～')
            result += QChar(code - u'！' + u'!');
        else if (const auto index = typographic.indexOf(character); index >= 0)
            result += plain[index];
        else if (!invisible.contains(character))
            result += character;
    }
    return result.toStdString();
}

std::string withoutMarkup(std::string text) {
    static const Regex fence(
        R"(^\s*```+(?:[\w+-]{1,12}$)?|```+\s*$|^\s*~~~\w*$|</?(?:pre|code|details|summary|br ?/?)>)");
    static const Regex bold(R"((^|[\s`:])\*\*([^\s*](?:[^*]*[^\s*,(])?)\*\*)");
    static const Regex loneBold(R"(^\*\*([A-Z/])|([^*])\*\*\s*$)");
    static const Regex link(R"(\[([^\]]+)\]\(https?://localhost[^)]*\))");
    if (text.find_first_of("`*<~[") != std::string::npos) {
        text = link.replaceAll(fence.replaceAll(std::move(text), ""), "\\1");
        text = loneBold.replaceAll(bold.replaceAll(std::move(text), "\\1\\2"), "\\1\\2");
    }
    if (text.contains("&")) {
        for (const auto& [entity, character] : {std::pair("&lt;", "<"),
                                                {"&gt;", ">"},
                                                {"&quot;", "\""},
                                                {"&#39;", "'"},
                                                {"&amp;", "&"}})
            text = replaced(text, entity, character);
    }
    // A whole paste in one pair of backticks leaves one at its start and one at its end.
    const bool opens = text.starts_with('`');
    if (opens)
        text.erase(0, 1);
    if (text.ends_with('`') && std::ranges::count(text, '`') % 2 == 1)
        text.pop_back();
    else if (opens && std::ranges::count(text, '`') % 2 == 1)
        text.insert(0, 1, '`');
    return text;
}

void unbox(Line& line) {
    static const Regex edge(R"(^\s*[╭╰┌└+]─[─ ]*(.*?)[─ ]*[╮╯┐┘+]?\s*$)");
    static const Regex inside(R"(^\s*│ ?(.*?)\s*│?\s*$)");
    if (!line.text.contains("─") && !line.text.contains("│"))
        return;
    if (const auto title = edge.find(line.text)) {
        line.text = std::string((*title)[1]);
    } else if (const auto content = inside.find(line.text)) {
        line.text = replaced((*content)[1], "│", " ");
        line.boxed = true;
    }
}

void squeeze(Line& line) {
    std::string text;
    for (const char character : line.text) {
        if (character != ' ' && character != '\t')
            text += character;
        else if (text.empty())
            line.indent += character == '\t' ? 4 : 1;
        else if (text.back() != ' ')
            text += ' ';
    }
    line.text = trimmed(text);
}

/// rich breaks a long path over several lines of its box.
bool continuesBoxedPath(const Line& previous, const Line& line) {
    static const Regex wholeLocation(R"(:\d+ in \S)");
    static const Regex pathStart(R"(^(?:[/~]|\w:\\|<))");
    return previous.boxed && line.boxed && line.indent == 0 && pathStart.occursIn(previous.text) &&
           !wholeLocation.occursIn(previous.text) && !line.text.starts_with("❱");
}

void appendToPath(Line& path, const Line& rest) {
    const bool atSpace =
        rest.text.starts_with("in ") || rest.text == "in" || path.text.ends_with(" in");
    path.text += (atSpace ? " " : "") + rest.text;
}

/// ComfyUI's dialogs and Django's pages put an exception's class, if any, above its message.
void restateException(const Line& previous, Line& line) {
    static const Regex type(R"(^(?:- )?Exception Type: (\S+))");
    static const Regex message(R"(^(?:- )?Exception (?:Message|Value): ?(.*))");
    if (previous.text.starts_with("Error occurred when executing ") &&
        previous.text.ends_with(':') && markerOf(line.text) == Marker::None)
        line.text.insert(0, "Exception: ");
    if (!previous.text.contains("Exception Type: "))
        return;
    const auto name = type.find(previous.text);
    if (const auto words = message.find(line.text); name && words)
        line.text = std::string((*name)[1]) + ": " + std::string((*words)[1]);
}

void groupByStream(Lines& lines) {
    std::map<std::string, std::size_t> order;
    for (const Line& line : lines)
        order.emplace(line.stream, order.size());
    if (order.size() > 1)
        std::ranges::stable_sort(lines, {},
                                 [&](const Line& line) { return order.at(line.stream); });
}

} // namespace

Lines cleaned(Lines physical) {
    Lines lines = printedLines(std::move(physical));
    for (Line& line : lines)
        line.text = withoutMarkup(withAsciiPunctuation(line.shown));
    stripPrefixes(lines);

    Lines result;
    bool gapPending = false;
    for (Line& line : lines) {
        unbox(line);
        squeeze(line);
        gapPending |= line.afterGap;
        if (line.text.empty())
            continue;
        line.afterGap = std::exchange(gapPending, false);
        if (!result.empty())
            restateException(result.back(), line);
        if (!result.empty() && continuesBoxedPath(result.back(), line))
            appendToPath(result.back(), line);
        else
            result.push_back(std::move(line));
    }
    groupByStream(result);
    return result;
}

} // namespace triage::logs
