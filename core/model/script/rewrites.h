#pragma once

#include "core/model/script/source_map.h"

namespace triage::model::script {

// These give a `model.tensor_list` fact the user's own line before and after the fix, where the
// line is plain enough to rewrite.

/// Whether the call's first argument is `[]`.
bool isCallOnEmptyList(const Original& call);

/// `torch.tensor(list, dtype=t)` becomes `torch.stack(list).to(dtype=t)`, and an empty list
/// `torch.empty(0, dtype=t)`.
void suggestCall(Fact& fact, const Original& call);

/// With a list from `where`, `rows[index]` becomes `torch.index_select(rows, 0, index[0])`, or
/// `rows[index[0]]` in a write. With another it becomes `rows[torch.stack(index)]`.
void suggestIndex(Fact& fact, const Original& use, bool where, bool write);

/// `torch.where(condition)` becomes the condition itself.
void suggestMask(Fact& fact, const Original& where);

} // namespace triage::model::script
