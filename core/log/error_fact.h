#pragma once

#include "core/log/blocks.h"
#include "core/report/fact.h"
#include "core/rules/rule_set.h"

namespace triage::logs {

enum class Owner { PyTorch, AnotherFramework, Unknown };

/// Whose failure a block is, going by `text`, which is its lines or those around it.
Owner ownerOf(const Block& block, const Lines& lines, std::string_view text,
              const rules::RuleSet& rules);

/// The block's `log.error` fact.
Fact errorFactOf(const Block& block, const Lines& lines, Owner owner, bool survived);

/// The line that best says what happened: the headline, or what follows a bare class name.
std::size_t messageLineOf(const Block& block, const Lines& lines);

} // namespace triage::logs
