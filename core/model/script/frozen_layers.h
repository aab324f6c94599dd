#pragma once

#include "core/model/layers.h"
#include "core/model/script/flow.h"

namespace triage::model::script {

/// Freezing turns weights into nameless constants, so their layers are told from what the code does
/// with them. In the order in which they run.
std::vector<Layer> frozenLayers(const Flow& flow, const Inventory& inventory);

} // namespace triage::model::script
