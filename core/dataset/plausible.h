#pragma once

#include "core/dataset/examine.h"
#include "core/dataset/survey.h"

/// Whether the values of a field bear out the reason for which it was taken for labels. The weaker
/// the reason, the more they must look like classes.
namespace triage::dataset {

/// With no gaps and nothing missing.
bool isNumberedFromZero(const LabelSet& labels);

bool suitsName(const LabelSet& labels, LabelName name, const Options& options);
/// For a member of a tuple such as `(x, y)`; `ofPair` when there is only one other.
bool suitsPosition(const LabelSet& labels, bool ofPair, const Options& options);
/// For the only array or list of a file.
bool suitsBareArray(const LabelSet& labels, LabelName fileName, const Options& options);
bool suitsUnknownName(const LabelSet& labels, const Options& options);
/// For one end of a row of numbers, which may as well be a coordinate, an angle or a month.
bool suitsRowEnd(const LabelSet& labels, const Options& options);

/// Whether a column of classes would be unlike the rest of this table of whole numbers.
bool standsOutOf(const LabelSet& table, const Options& options);

/// Of two equally long members of a tuple.
bool maySplitOneField(const LabelSet& one, const LabelSet& other);

/// Of two members of a tuple, such as lengths and labels.
bool isClearlyLikelier(const LabelSet& one, const LabelSet& other, const Options& options);
/// Of two fields whose names tell nothing.
bool isLikelier(const LabelSet& one, const LabelSet& other, const Options& options);

} // namespace triage::dataset
