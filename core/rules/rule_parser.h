#pragma once

#include "core/rules/catalogue.h"
#include "core/rules/rule.h"

namespace triage::rules {

/// Gives the JSON text of another entry, or throws.
using Lookup = std::function<std::string_view(Section, std::string_view name)>;

// Each of these throws, with a message for the rule's author, on anything outside the format.
Rule parseRule(std::string_view body, const Lookup& lookup);
Summary parseSummary(std::string_view body, const Lookup& lookup);
Pattern sharedPattern(std::string_view name, const Lookup& lookup);
Text parsePhrase(std::string_view body);

} // namespace triage::rules
