#pragma once

#include "core/dataset/structure.h"

/// What a list, tuple, dict or array is for, told from a sample of its items.
namespace triage::dataset {

constexpr std::int64_t samplesKept = 48;

/// Evenly spread, with the first and the last.
std::vector<formats::Node> sampleOf(const Items& items, std::int64_t most);

/// Where no record of a sample has a label, adds those that have more fields filled than any
/// before.
void addFullerRecords(const Items& items, std::vector<formats::Node>& sample,
                      std::int64_t& stepsLeft);

/// Such as `(image, label)`, whose members each mean something else.
bool isRecordTuple(formats::Node node);

/// In a bare list, `(id, label)` is a record too, although both are numbers. So is a named tuple,
/// whose members a pickle keeps as the arguments of its class.
bool isRowOfNumbers(formats::Node node, const Branch& branch, std::size_t listsAbove);

/// Whether the rows at this branch, `listsAbove` lists down, are `(start, end, label)`.
bool isSpan(formats::Node row, const Branch& branch, std::size_t listsAbove);

/// Such as `np.array([[image, label], …], dtype=object)`.
bool isObjectTable(const Branch& branch);

/// The columns of a table of numbers that may be its labels: all of a narrow one, else its ends.
/// In records, the ends of rows such as `x1, y1, x2, y2, class`.
std::vector<std::size_t> numberColumnsOf(const Branch& leaf);

/// Such as `{"img_001.jpg": …, "img_002.jpg": …}`.
bool isKeyedByIds(formats::Node dict);

/// Looks through plain lists. Leaves the branch as it is unless numbers or text lie beneath.
void findContent(Branch& branch);

} // namespace triage::dataset
