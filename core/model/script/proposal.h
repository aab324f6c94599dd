#pragma once

#include "core/model/inventory.h"
#include "core/model/script/flow.h"
#include "core/model/script/inputs.h"

namespace triage::model::script {

/// Guesses for the main method's required arguments, from its signature and from the first layer
/// that each reaches; the likeliest first. Empty when an argument is of a type that we cannot make.
std::vector<Inputs> guessInputs(const Flow& flow, const Program& program,
                                const Inventory& inventory);

} // namespace triage::model::script
