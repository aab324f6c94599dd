#pragma once

#include "core/report/fact.h"
#include "core/rules/rule_set.h"

namespace triage::rules {

/// Throws, with a message for its author, if the entry is malformed, is defined twice, or uses
/// something that the set does not define.
void validate(const RuleSet& rules, std::size_t entry);

// What makes a sound entry worth trying. Throws if a pattern has no literal.
TextList factsNeededBy(const RuleSet& rules, std::size_t entry);
void addLiteralsOf(const RuleSet& rules, std::size_t entry, Literals& literals);

/// Throws if the fact's type, or a field or its type, is not as declared.
void validate(const RuleSet& rules, const Fact& fact);

} // namespace triage::rules
