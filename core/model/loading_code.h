#pragma once

#include "core/formats/document.h"
#include "core/model/parts.h"

namespace triage::model {

/// Python that reads the weights of one part of the file into the variable `state`.
Code loadingCode(const formats::Document& document, const Part& part);

} // namespace triage::model
