#pragma once

#include "core/model/script/runner.h"

namespace triage::model::script {

/// Whether the trial failed only because the values that we made up are no valid input. `trials`
/// are all those with its set of inputs.
bool isOurValuesFault(const Trial& trial, std::span<const Trial> trials);

} // namespace triage::model::script
