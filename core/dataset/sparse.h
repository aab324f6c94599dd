#pragma once

#include "core/formats/tree.h"

namespace triage::dataset {

/// One of PyTorch's sparse tensors, or of SciPy's sparse matrices.
bool isSparse(formats::Node node);

/// Whether it stores as many values as it has rows, and has fewer columns than that.
bool mayBeSparseOneHot(formats::Node node);

/// A matrix in COO, CSR or CSC layout with its zeros filled in. `views` owns it. Missing for any
/// other, and for one that is damaged or too large.
formats::Node denseOf(formats::Node sparse, formats::Tree& views);

} // namespace triage::dataset
