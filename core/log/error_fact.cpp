#include "core/log/error_fact.h"

#include "core/log/frames.h"
#include "core/system/regex.h"

#include <algorithm>
#include <array>

namespace triage::logs {
namespace {

void describeStack(Fields& fields, const std::vector<Frame>& frames) {
    for (const Frame& frame : frames) {
        if (const std::string package = packageOf(frame.file);
            !package.empty() && package != "torch")
            fields["package"] = package;
        fields["last_file"] = frame.file;
        fields["last_function"] = frame.function;
    }
    const Frame* blamed = blameIn(frames);
    if (!blamed)
        return;
    fields["blame_file"] = blamed->file;
    if (blamed->line)
        fields["blame_line"] = *blamed->line;
    if (!blamed->source.empty())
        fields["blame_source"] = blamed->source;
}

/// Anomaly detection prints, before the error, the stack of the forward call whose gradient failed.
void describeForwardCall(Fields& fields, const Block& block, const Lines& lines) {
    constexpr std::size_t longestStack = 300;
    std::optional<Frame> own;
    for (std::size_t back = 1; back <= std::min(block.begin, longestStack); ++back) {
        const std::size_t at = block.begin - back;
        if (lines[at].stream != lines[block.begin].stream ||
            lines[at].text.starts_with("Traceback ("))
            return;
        if (own && lines[at].text.contains("Traceback of forward call")) {
            fields.insert({{"forward_file", own->file}, {"forward_line", own->line.value_or(0)}});
            return;
        }
        if (const auto found = own ? std::nullopt : readPythonFrame(lines[at].text);
            found && found->frame.origin == Origin::User)
            own = found->frame;
    }
}

} // namespace

Owner ownerOf(const Block& block, const Lines& lines, std::string_view text,
              const rules::RuleSet& rules) {
    // Other frameworks have tensors and CUDA too, so those words count only where none is named.
    if (rules.occurs("torch-names", text) ||
        (rules.occurs("tensor-words", text) && !rules.occurs("other-frameworks", text) &&
         !rules.occurs("other-frameworks-messages", text)))
        return Owner::PyTorch;
    const auto isTheirs = [&](const Frame& frame) {
        return rules.occurs("other-frameworks", packageOf(frame.file));
    };
    // Not their mere names, which transformers and XLA mention too.
    const bool theirs =
        std::ranges::any_of(block.frames, isTheirs) ||
        rules.occurs("other-frameworks-messages", lines[messageLineOf(block, lines)].text);
    return theirs ? Owner::AnotherFramework : Owner::Unknown;
}

std::size_t messageLineOf(const Block& block, const Lines& lines) {
    static const Regex bareName(R"(^[\w.()]+:$)");
    const std::size_t headline = block.headline.value_or(block.end - 1);
    return headline + (headline + 1 < block.end && bareName.occursIn(lines[headline].text));
}

Fact errorFactOf(const Block& block, const Lines& lines, Owner owner, bool survived) {
    constexpr std::array kinds{"exception", "abort", "warning", "line"};
    const Line& message = lines[messageLineOf(block, lines)];
    const bool native =
        block.kind == Block::Kind::Abort || (!block.frames.empty() && block.frames.back().native);
    Fact fact{.type = "log.error",
              .fields = {{"kind", std::string(kinds.at(static_cast<std::size_t>(block.kind)))},
                         {"message", message.text},
                         {"survived", survived},
                         {"ignored", block.ignored},
                         {"torch", owner == Owner::PyTorch},
                         {"native", native},
                         {"repeats", std::int64_t{1}}},
              .frames = block.frames};
    // The REPL before Python 3.13 quotes no source, but its prompt stands just above.
    if (block.begin > 0 && lines[block.begin - 1].text.starts_with(">>> ") &&
        !block.frames.empty() && block.frames.front().file == "<stdin>")
        fact.frames.front().source = lines[block.begin - 1].text.substr(std::size(">>>"));
    if (!block.type.empty())
        fact.fields["type"] = block.type;
    if (message.rank)
        fact.fields["rank"] = std::int64_t{*message.rank};
    describeStack(fact.fields, fact.frames);
    if (block.kind == Block::Kind::Exception)
        describeForwardCall(fact.fields, block, lines);
    return fact;
}

} // namespace triage::logs
