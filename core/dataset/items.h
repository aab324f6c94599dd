#pragma once

#include "core/formats/node.h"

namespace triage::dataset {

/// The items of a list, tuple, set or object array, or the values of a dict.
class Items {
public:
    explicit Items(formats::Node node);
    std::int64_t size() const { return m_size; }
    formats::Node operator[](std::int64_t index) const {
        return m_array ? m_array->node(index) : m_values[index];
    }

private:
    std::span<const formats::Node> m_values;
    std::optional<formats::ArrayView> m_array;
    std::int64_t m_size = 0;
};

bool isSequence(formats::Node node);

/// Nothing unless the node is a two-dimensional array that has this column.
std::optional<formats::ArrayView> columnOf(formats::Node table, std::size_t index);

bool isText(formats::Node node);
bool isAbsent(formats::Node node);

/// How many items a list has, or an array or frame along its first axis; else 0.
std::int64_t lengthOf(formats::Node node);

} // namespace triage::dataset
