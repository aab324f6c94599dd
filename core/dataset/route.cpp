#include "core/dataset/route.h"

#include "core/dataset/survey.h"
#include "core/dataset/views.h"
#include "core/report/text.h"

#include <algorithm>
#include <utility>

namespace triage::dataset {
namespace {

using formats::Kind;
using formats::Node;

constexpr std::size_t longestName = 80;

std::string spelled(Node node) {
    if (const auto number = node.integer())
        return std::to_string(*number);
    return printable(trimmed(node.text()), longestName);
}

std::string spelledItem(Node column, std::int64_t row) {
    if (isSequence(column)) {
        const Items items(column);
        return row < items.size() ? spelled(items[row]) : "";
    }
    const auto& array = column.array();
    if (!array.hasData() || array.shape.size() != 1 || row >= array.size())
        return {};
    const auto number = array.integer(row);
    return number ? std::to_string(*number) : printable(array.text(row), longestName);
}

/// The field under `parent` that best tells its records apart.
const Branch* identifierUnder(const Branch& parent, const Branch& leaf,
                              const std::vector<std::int64_t>& shape) {
    const Branch* best = nullptr;
    int bestRank = 0;
    for (const Branch* field : parent.children) {
        if (field == &leaf || field->shape != shape || !field->isLeaf() ||
            field->content == Content::Real)
            continue;
        const int rank =
            field->isNamed() ? identifierRank(field->key) : field->content == Content::Text;
        if (rank > bestRank) {
            best = field;
            bestRank = rank;
        }
    }
    return best;
}

std::string describeRow(const Branch& leaf, std::int64_t row) {
    if (leaf.shape.empty())
        return leaf.path;
    if (leaf.isNumberColumn())
        return replaced(leaf.path, "[:,", '[' + std::to_string(row) + ',');
    const std::string place = (leaf.path == "[*]" ? "" : leaf.path) +
                              (leaf.view == View::Transposed ? "[:, " : "[") + std::to_string(row) +
                              ']';
    if (const Node lines = linesOf(leaf))
        return named(place, spelledItem(lines, row));
    const Branch* names =
        leaf.parent ? identifierUnder(*leaf.parent, leaf, {leaf.shape.front()}) : nullptr;
    return named(place, names ? spelledItem(names->first(), row) : "");
}

void visitBelow(Node node, std::span<const Branch* const> steps, std::span<FieldFinder> finders,
                formats::LabelPlace& place, const formats::PlaceVisitor& visit) {
    if (!node || node.is(Kind::None))
        return;
    if (steps.empty())
        return visit(place);
    const Branch& step = *steps.front();
    if (step.isNumberColumn()) {
        if (const auto column = columnOf(node, step.index))
            visit({place.route, column});
        return;
    }
    const Items items(node);
    const bool all = step.access == Access::Each;
    const std::size_t first = all ? 0 : finders.front().positionIn(node);
    const auto size = static_cast<std::size_t>(items.size());
    const bool column = step.isColumn();
    const std::size_t stride = all ? 1 : column ? node.shape().back() : size;
    // The cells of a column are the records beneath it.
    const std::size_t taken = column && steps.size() > 1 ? 2 : 1;
    for (std::size_t at = first; at < size; at += stride) {
        place.route.push_back(static_cast<std::uint32_t>(at));
        visitBelow(items[at], steps.subspan(taken), finders.subspan(taken), place, visit);
        place.route.pop_back();
    }
}

} // namespace

const Branch* recordsAbove(const Branch& leaf) {
    const auto route = leaf.route();
    const auto found = std::ranges::find(route, Access::Each, &Branch::access);
    return found == route.end() ? nullptr : *found;
}

std::int64_t rowCountOf(const Branch& leaf) {
    if (const Branch* records = recordsAbove(leaf))
        return Items(records->parent->first()).size();
    return leaf.shape.empty() ? 1 : leaf.shape.front();
}

std::string describeRecord(const Branch& leaf, RecordPlace place) {
    const Branch* records = recordsAbove(leaf);
    if (!records)
        return describeRow(leaf, place.outer);

    std::string path = records->parent->path;
    std::string pending;
    std::string name;
    Node node = records->parent->first();
    const auto route = leaf.route();
    int level = 0;
    for (auto step = std::ranges::find(route, records); step != route.end() && level < 2; ++step) {
        if ((*step)->isNumberColumn())
            break;
        if ((*step)->access != Access::Each) {
            pending += stepText(**step);
            node = FieldFinder(**step).in(node);
            continue;
        }
        const auto position = level++ == 0 ? place.outer : place.inner;
        const Items items(node);
        if (position >= items.size())
            break;
        const Node key = node.is(Kind::Dict) ? node.keys()[position] : Node();
        const auto keyText = key.integer() ? spelled(key) : stringLiteral(spelled(key));
        path +=
            std::exchange(pending, "") + stepText(**step, key ? keyText : std::to_string(position));
        node = items[position];
        if (const Branch* field = identifierUnder(**step, leaf, {}); field && name.empty())
            name = spelled(FieldFinder(*field).in(node));
    }
    if (level == 1 && place.inner > 0)
        path += pending + '[' + std::to_string(place.inner - 1) + ']';
    return named(path, name);
}

void visitPlaces(const Branch& leaf, const formats::PlaceVisitor& visit) {
    const auto steps = leaf.route();
    std::vector<FieldFinder> finders;
    finders.reserve(steps.size());
    for (const Branch* step : steps)
        finders.emplace_back(*step);
    formats::LabelPlace place;
    visitBelow((steps.empty() ? &leaf : steps.front()->parent)->first(), steps, finders, place,
               visit);
}

} // namespace triage::dataset
