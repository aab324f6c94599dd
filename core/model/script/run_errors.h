#pragma once

#include "core/model/script/flow.h"

namespace triage::model::script {

constexpr std::size_t longestMessage = 400;

/// The line of a libtorch error that says what went wrong.
std::string gistOf(std::string_view error);

bool ranOutOfMemory(std::string_view error);

/// What another version or build of libtorch may well not say.
bool isOurLibtorchsLack(std::string_view error, bool loading);

/// Whether the error's traceback ends at this place.
bool failedAt(std::string_view error, const CallFrame& frame);

/// The operations on the line that failed, innermost first.
std::vector<const Operation*> operationsAt(std::string_view error, const Flow& flow);

} // namespace triage::model::script
