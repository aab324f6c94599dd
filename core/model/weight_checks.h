#pragma once

#include "core/model/inventory.h"

namespace triage::model {

/// Adds what the tensors' devices and values show. Clears `inventory.complete` when some
/// values could not be scanned.
void checkWeights(Inventory& inventory, std::vector<Fact>& facts, const Job& job);

/// `model.lone_nan`, for a file that is one tensor and so may be weights or data.
std::optional<Fact> checkLoneTensor(const formats::Document& document, const Job& job);

} // namespace triage::model
