#include "app/gui/answer/answer.h"

#include <algorithm>
#include <ranges>

namespace triage::gui {

Case caseAround(const CaseInput& input, InputKind kind, const Answer& answer) {
    Case alone{.inputs = {input},
               .dataset = answer.given.dataset,
               .encoding = answer.given.encoding,
               .language = answer.given.language};
    for (const auto& [given, read] : std::views::zip(answer.given.inputs, answer.report.inputs)) {
        if (kind == InputKind::Dataset && read.examination.kind == InputKind::Model)
            alone.inputs.push_back(given);
    }
    return alone;
}

Value factField(const InputReport& input, std::string_view type, std::string_view field) {
    const auto& facts = input.examination.facts;
    const auto fact = std::ranges::find(facts, type, &Fact::type);
    if (fact == facts.end())
        return {};
    const auto found = fact->fields.find(field);
    return found == fact->fields.end() ? Value() : found->second;
}

} // namespace triage::gui
