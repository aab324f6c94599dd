#pragma once

#include "core/formats/document.h"
#include "core/model/parts.h"

namespace triage::model {

/// Python that reads the weights of one part of the file into the variable `state`.
Code loadingCode(const formats::Document& document, const Part& part);

/// Such as "pickle.load", for a file that another library than PyTorch wrote; else empty.
std::string_view otherReaderOf(const formats::Document& document);

} // namespace triage::model
