#pragma once

#include "core/model/inventory.h"

namespace triage::model {

/// Adds what the tensors' devices and values show. Clears `inventory.complete` when some
/// values could not be scanned.
void checkWeights(Inventory& inventory, std::vector<Fact>& facts, const Job& job);

} // namespace triage::model
