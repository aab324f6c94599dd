#pragma once

#include "core/dataset/structure.h"
#include "core/dataset/survey.h"

namespace triage::dataset {

/// The leaves that together are one field, such as `y_train` and `y_test`.
using Leaves = Branches;

struct Collected {
    Leaves leaves;
    LabelSet labels;
    bool cutShort = false; ///< Shared or expanded values repeat more often than we will count.
};

/// Counts every label at these leaves. The result refers to them and to the document.
Collected collect(const formats::Document& document, const Leaves& leaves, const Job& job);

/// Counts the labels of these records alone, which must exist and be in ascending order.
Counts countRows(const formats::Document& document, const Branch& leaf,
                 std::span<const std::int64_t> rows, const Job& job);

} // namespace triage::dataset
