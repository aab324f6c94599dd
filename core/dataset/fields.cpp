#include "core/dataset/fields.h"

#include "core/dataset/metadata.h"
#include "core/dataset/route.h"
#include "core/dataset/views.h"
#include "core/report/text.h"

#include <algorithm>
#include <format>
#include <utility>

namespace triage::dataset {
namespace {

/// Such as "y_train" and "test_label", or "source_y" and "target_y", which are splits of one field.
bool namesSplitLabels(std::string_view name) {
    const auto rank = labelNameOf(name);
    return (rank >= LabelName::Target && splitRoleOf(name) != SplitRole::None) ||
           (rank == LabelName::Kind && namesDomain(name));
}

/// Leaves with the same name and the same way from their records are splits of one field.
std::string fieldKeyOf(const Branch& leaf) {
    const Branch* records = recordsAbove(leaf);
    const auto name = fieldNameOf(leaf);
    // With no name to go by, they must hold the same kind of thing too.
    const auto kind =
        name.empty() && records
            ? std::format("{}/{}", std::to_underlying(leaf.content), leaf.shape.size())
            : "";
    // One-hot rows cannot be counted together with class ids, or with rows of another width.
    const auto width = !records && hasOneHotRows(leaf.first()) ? leaf.shape.back() : 0;
    return std::format("{} {} {} ", namesSplitLabels(name) ? "labels" : withoutSplit(name), kind,
                       width) +
           (records ? leaf.path.substr(records->path.size()) : "");
}

bool isNamed(std::string_view name, std::initializer_list<std::string_view> choices) {
    return std::ranges::contains(choices, lowered(name));
}

bool isCoordinateOrEdge(const Branch& leaf) {
    if (isNamed(leaf.key, {"y"})) {
        const Branch* x = leaf.sibling([](auto key) { return isNamed(key, {"x"}); });
        return x && x->content == Content::Whole && leaf.content == Content::Whole &&
               x->recordShape().empty() && leaf.recordShape().empty();
    }
    const Branch* source =
        isNamed(leaf.key, {"target"})
            ? leaf.sibling([](auto key) { return isNamed(key, {"source", "src"}); })
            : nullptr;
    return source && source->content == leaf.content;
}

/// PyTorch Geometric saves, beside its graphs, a dict with the same keys that says where each
/// starts.
bool holdsGraphOffsets(const Branch& leaf) {
    const Branch* edges = leaf.sibling([](auto key) { return key == "edge_index"; });
    return edges && edges->element.is(formats::Kind::Array) && edges->shape.size() == 1 &&
           edges->shape == leaf.shape && !leaf.inRecords;
}

/// A "mask" beside token ids, or with a row for each value of a plain list, is not a picture.
bool marksPadding(const Branch& mask) {
    const auto hasOneForEachRow = [&](const Branch* other) {
        return other->content == Content::Whole && other->shape == std::vector{mask.shape.front()};
    };
    return mask.sibling(namesTokens) ||
           (mask.shape.size() == 2 && mask.parent &&
            std::ranges::any_of(mask.parent->children, hasOneForEachRow));
}

/// `{"train": [records], "val": []}` has no field to name in its empty split.
Leaves withEmptySplits(Leaves leaves) {
    for (const Branch* step : leaves.front()->route()) {
        if (splitRoleOf(step->key) == SplitRole::None || step->parent->inRecords)
            continue;
        for (const Branch* other : step->parent->children) {
            if (other->shape == std::vector<std::int64_t>{0} &&
                splitRoleOf(other->key) != SplitRole::None &&
                withoutSplit(other->key) == withoutSplit(step->key) &&
                !std::ranges::contains(leaves, other))
                leaves.push_back(other);
        }
    }
    return leaves;
}

} // namespace

std::string fieldNameOf(const Branch& leaf) {
    const Branch* step = &leaf;
    while (step->parent && step->access != Access::Index) {
        // As in a `UserList`, which keeps its items in `data`, and in `{"id": 3, "name": "cat"}`.
        const bool wrapped = isNamed(step->key, {"data", "_data", "id", "value"}) &&
                             labelNameOf(step->parent->key) >= LabelName::Class;
        if (step->isNamed() && !step->isUnnamedPart() && !wrapped &&
            !withoutSplit(step->key).empty())
            return step->key.starts_with("arr_") ? "" : step->key;
        step = step->parent;
    }
    return {};
}

LabelName rankOf(const Branch& leaf) {
    const auto name = fieldNameOf(leaf);
    auto rank = namesSplitLabels(name) && !namesDomain(name) ? LabelName::Label : labelNameOf(name);
    if (isClassList(leaf) || holdsGraphOffsets(leaf))
        return LabelName::Never;
    if (isCoordinateOrEdge(leaf) || (leaf.isKeyedValue() && namesSamples(name)))
        return LabelName::Unknown;
    for (const Branch* step : leaf.route()) {
        if (step->isInternal() || (step != &leaf && step->isNamed() && isClassList(*step)))
            return LabelName::Never;
        if (step->key.starts_with("pred"))
            rank = std::min(rank, LabelName::Derived);
    }
    const bool oneText = leaf.content == Content::Text && !leaf.inRecords && leaf.length() <= 1;
    if (oneText || (leaf.isLone() && labelNameOf(leaf.key) < LabelName::Label))
        return LabelName::Never;
    if (rank == LabelName::Mask && !leaf.shape.empty() && marksPadding(leaf))
        return LabelName::Never;
    // A point cloud has a "segment" for each point, but a flat "mask" only picks records.
    if (rank == LabelName::Mask && leaf.shape.size() < 2)
        return leaf.shape.empty() || !name.contains("mask") ? LabelName::Unknown : LabelName::Never;
    return rank;
}

std::vector<Leaves> groupedByField(const Leaves& leaves) {
    std::vector<Leaves> fields;
    std::map<std::string, std::size_t> positions;
    for (const Branch* leaf : leaves) {
        const auto [position, added] = positions.try_emplace(fieldKeyOf(*leaf), fields.size());
        if (added)
            fields.emplace_back();
        fields[position->second].push_back(leaf);
    }
    return fields;
}

bool isTupleMember(const Branch& leaf) {
    return leaf.parent && leaf.parent->children.size() > 1 &&
           (leaf.access == Access::Index || leaf.key.starts_with("arr_"));
}

Collected collectLabels(const formats::Document& document, const Leaves& leaves, Choice choice,
                        const Job& job) {
    Collected field = collect(document, withEmptySplits(leaves), job);
    field.labels.choice = choice;
    if (field.labels.path.contains("instances"))
        field.labels.usualVoid = -1;
    return field;
}

} // namespace triage::dataset
