#pragma once

#include "core/dataset/collect.h"
#include "core/dataset/examine.h"

namespace triage::dataset {

/// Labels that are told by their place beside the samples: in a tuple such as `(x, y)`, or in the
/// last or first column of a table of features, as `np.loadtxt` gives it.
std::vector<Collected> chooseByPosition(const formats::Document& document, const Branches& branches,
                                        const Options& options, const Job& job);

/// The class that each record keeps at one end of its boxes' rows.
std::optional<Collected> chooseInBoxes(const formats::Document& document, const Branches& branches,
                                       const Options& options, const Job& job);

} // namespace triage::dataset
