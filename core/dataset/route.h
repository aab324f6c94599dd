#pragma once

#include "core/dataset/structure.h"
#include "core/dataset/tally.h"
#include "core/formats/relabel.h"

namespace triage::dataset {

/// Finds one field in many records, searching only when their keys change.
class FieldFinder {
public:
    explicit FieldFinder(const Branch& field) : m_field(&field) {}

    /// Past the end if the record lacks the field.
    std::size_t positionIn(formats::Node record) {
        if (!m_field->isNamed())
            return m_field->index;
        if (const auto keys = record.keys();
            keys.data() != m_keys.data() || keys.size() != m_keys.size()) {
            m_keys = keys;
            m_position = record.positionOf(m_field->key).value_or(absent);
        }
        return m_position;
    }

    formats::Node in(formats::Node record) {
        if (m_field->access != Access::Item)
            return record.at(positionIn(record));
        const Items wrapped(record);
        return wrapped.size() > 0 ? wrapped[0] : formats::Node();
    }

private:
    static constexpr auto absent = static_cast<std::size_t>(-1);

    const Branch* m_field;
    std::span<const formats::Node> m_keys;
    std::size_t m_position = absent;
};

/// Where a label is: which of a field's leaves, which record, and which item of that record.
/// Items that are labels themselves count from 1, and 0 is then the whole record.
struct RecordPlace {
    static constexpr std::int64_t mostLeaves = 127;
    static constexpr int innerBits = 22;
    static constexpr int outerBits = 34;
    static constexpr std::int64_t lastInner = (std::int64_t{1} << innerBits) - 1;

    std::int64_t leaf = 0;
    std::int64_t outer = 0;
    std::int64_t inner = 0;

    RecordId id() const { return (leaf << outerBits | outer) << innerBits | inner; }
    static RecordPlace of(RecordId id) {
        constexpr std::int64_t lastOuter = (std::int64_t{1} << outerBits) - 1;
        return {id >> (outerBits + innerBits), id >> innerBits & lastOuter, id & lastInner};
    }
};

/// The branch for the outermost records above a leaf; null if the leaf is one list or array.
const Branch* recordsAbove(const Branch& leaf);

/// How many records, or items of its one list or array, a leaf has.
std::int64_t rowCountOf(const Branch& leaf);

/// The record's path, and its own name or id if it has one.
std::string describeRecord(const Branch& leaf, RecordPlace place);

/// Every value at this branch, for a repair.
void visitPlaces(const Branch& leaf, const formats::PlaceVisitor& visit);

} // namespace triage::dataset
