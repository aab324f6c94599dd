#include "core/model/script/rewrites.h"

#include "core/report/text.h"
#include "core/system/regex.h"

#include <algorithm>

namespace triage::model::script {
namespace {

constexpr std::size_t longestRewrittenLine = 300;

/// The arguments in the brackets that open at `open`, and where those end.
struct Bracketed {
    std::vector<std::string> arguments;
    std::size_t end = 0;
};

std::optional<Bracketed> bracketedAt(std::string_view line, std::size_t open) {
    if (open >= line.size() || (line[open] != '(' && line[open] != '['))
        return std::nullopt;
    Bracketed found;
    int depth = 0;
    for (auto start = open + 1, at = open; at < line.size(); ++at) {
        depth += std::string_view("([{").contains(line.substr(at, 1)) ? 1 : 0;
        depth -= std::string_view(")]}").contains(line.substr(at, 1)) ? 1 : 0;
        if (depth == 0 || (depth == 1 && line[at] == ',')) {
            found.arguments.emplace_back(trimmed(line.substr(start, at - start)));
            start = at + 1;
        }
        if (depth == 0) {
            found.end = at + 1;
            return found;
        }
    }
    return std::nullopt;
}

std::optional<Bracketed> argumentsOf(const Original& call) {
    return bracketedAt(call.line, call.line.find('(', call.start));
}

/// Sets the fields PREFIXbefore and PREFIXafter to the line without and with the change.
void suggest(Fact& fact, const std::string& prefix, const Original& original, std::size_t end,
             const std::string& replacement) {
    const auto& line = original.line;
    if (line.size() > longestRewrittenLine)
        return;
    const auto changed = line.substr(0, original.start) + replacement + line.substr(end);
    fact.fields[prefix + "before"] = Code{printable(trimmed(line))};
    fact.fields[prefix + "after"] = Code{printable(trimmed(changed))};
}

} // namespace

bool isCallOnEmptyList(const Original& call) {
    const auto found = argumentsOf(call);
    return found && found->arguments.front() == "[]";
}

void suggestCall(Fact& fact, const Original& call) {
    const auto found = argumentsOf(call);
    if (!found)
        return;
    TextList options;
    std::ranges::copy_if(found->arguments, std::back_inserter(options), [](const auto& argument) {
        return argument.starts_with("dtype") || argument.starts_with("device");
    });
    const auto& list = found->arguments.front();
    const auto given = joined(options, ", ");
    suggest(fact, "", call, found->end,
            list == "[]"
                ? "torch.empty(0" + (given.empty() ? "" : ", " + given) + ")"
                : "torch.stack(" + list + ")" + (given.empty() ? "" : ".to(" + given + ")"));
}

void suggestIndex(Fact& fact, const Original& use, bool where, bool write) {
    static const Regex plainName(R"(\A[\w.]+\z)");
    const std::string_view line = use.line;
    const auto open = line.find('[', use.start);
    auto found = bracketedAt(line, open);
    // In `a[0][index]`, the first brackets are not the faulty ones.
    if (!found || found->end > use.end ||
        line.substr(found->end, use.end - found->end).starts_with('['))
        return;
    const std::string base(line.substr(use.start, open - use.start));
    auto& indices = found->arguments;
    const auto picks = [](const std::string& index) { return index != ":" && index != "..."; };
    if (!plainName.occursIn(base) || std::ranges::count_if(indices, picks) != 1)
        return;
    auto& index = *std::ranges::find_if(indices, picks);
    index = where ? index + "[0]" : "torch.stack(" + index + ")";
    suggest(fact, "", use, found->end,
            where && !write && indices.size() == 1
                ? "torch.index_select(" + base + ", 0, " + index + ")"
                : base + "[" + joined(indices, ", ") + "]");
}

void suggestMask(Fact& fact, const Original& where) {
    const auto open = where.line.find('(', where.start);
    const auto found = bracketedAt(where.line, open);
    if (found && found->arguments.size() == 1 &&
        where.line.substr(where.start, open - where.start) == "torch.where")
        suggest(fact, "mask_", where, found->end, found->arguments.front());
}

} // namespace triage::model::script
