#pragma once

#include "core/formats/document.h"
#include "core/model/parts.h"

namespace triage::model {

/// Adds the prefixes that wrappers left on the keys of any of the file's state_dicts.
void checkKeys(const formats::Document& document, std::span<const Part> parts,
               std::vector<Fact>& facts);

/// The key without what wrappers such as DataParallel and `torch.compile` add to it.
std::string unwrappedKey(std::string_view key);

} // namespace triage::model
