#include "core/dataset/items.h"

#include <utility>

namespace triage::dataset {

using formats::DType;
using formats::Kind;
using formats::Node;

Items::Items(Node node) : m_values(node.values()), m_size(std::ssize(m_values)) {
    if (node.dtype() == DType::Object) {
        m_array = node.array();
        m_size = m_array->hasData() ? m_array->size() : 0;
    }
}

bool isSequence(Node node) {
    return node.is(Kind::List) || node.is(Kind::Tuple) || node.is(Kind::Set) ||
           (node.dtype() == DType::Object && !node.shape().empty());
}

std::optional<formats::ArrayView> columnOf(Node table, std::size_t index) {
    if (table.shape().size() != 2 || std::cmp_greater_equal(index, table.shape()[1]))
        return std::nullopt;
    return table.array().select(1, static_cast<std::int64_t>(index));
}

bool isText(Node node) {
    return node.is(Kind::String) || node.is(Kind::Bytes);
}

bool isAbsent(Node node) {
    return !node || node.is(Kind::None);
}

std::int64_t lengthOf(Node node) {
    if (isSequence(node))
        return Items(node).size();
    const auto shape = (node.is(Kind::Table) ? node.at(0) : node).shape();
    return shape.empty() ? 0 : shape.front();
}

} // namespace triage::dataset
