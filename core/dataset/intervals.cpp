#include "core/dataset/intervals.h"

#include "core/dataset/fields.h"

#include <algorithm>

namespace triage::dataset {
namespace {

using formats::Node;

/// Releases of pandas wrap a column's categories in different ways, so all parts are searched.
bool leadsToIntervals(Node start) {
    constexpr std::size_t mostParts = 1000;
    std::vector<Node> parts{start};
    for (std::size_t next = 0; next < parts.size(); ++next) {
        const Node part = parts[next];
        if (part.typeName().starts_with("pandas.") && part.typeName().contains("Interval"))
            return true;
        const auto add = [&](Node inner) {
            if (inner && parts.size() < mostParts)
                parts.push_back(inner);
        };
        add(part.state());
        add(part.arguments());
        if (!part.is(formats::Kind::Object))
            std::ranges::for_each(part.values().first(std::min(part.size(), mostParts)), add);
    }
    return false;
}

/// A frame's column of a kind that is not read has nothing but its type's name.
bool isIntervalColumn(const Branch& branch) {
    const Node node = branch.first();
    const auto& column = node.array();
    const bool binned = column.typeName.contains("Categorical") ||
                        column.typeName.contains("NDArrayBacked") ||
                        column.typeName.contains("Interval");
    return binned && !column.hasData() && branch.parent &&
           leadsToIntervals(branch.parent->first().state());
}

} // namespace

bool holdsIntervals(Node node) {
    return node.is(formats::Kind::Object) && node.typeName().starts_with("pandas.") &&
           leadsToIntervals(node);
}

std::optional<Fact> intervalsFact(const Structure& structure) {
    for (const Branch& branch : structure.branches()) {
        if ((holdsIntervals(branch.first()) || isIntervalColumn(branch)) &&
            labelNameOf(fieldNameOf(branch)) >= LabelName::Kind)
            return Fact{"dataset.intervals",
                        {{"path", branch.path}, {"guessed", isIntervalColumn(branch)}},
                        {{.text = branch.path}}};
    }
    return std::nullopt;
}

} // namespace triage::dataset
