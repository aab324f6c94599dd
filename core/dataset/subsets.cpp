#include "core/dataset/subsets.h"

#include "core/dataset/route.h"
#include "core/dataset/views.h"

#include <algorithm>
#include <format>

namespace triage::dataset {
namespace {

using formats::Node;
using Indices = std::vector<std::int64_t>;

bool isSubset(const Branch& branch) {
    return !branch.inRecords && branch.first().typeName().ends_with(".Subset");
}

std::optional<Indices> indicesOf(Node subset) {
    return integersIn(subset.find("indices"));
}

/// Python counts a negative index from the end.
bool reaches(std::int64_t index, std::int64_t length) {
    return index >= -length && index < length;
}

/// The length of a list, or of one of PyTorch's own datasets. A user's class may say anything.
std::optional<std::int64_t> knownLengthOf(Node dataset) {
    if (isSequence(dataset))
        return Items(dataset).size();
    if (!dataset.typeName().starts_with("torch.utils.data."))
        return std::nullopt;
    if (const auto shape = dataset.find("tensors").at(0).shape(); !shape.empty())
        return shape.front();
    if (const Node sizes = dataset.find("cumulative_sizes"); sizes.size() > 0)
        return sizes.values().back().integer();
    return indicesOf(dataset).transform([](const Indices& all) { return std::ssize(all); });
}

/// The records of a leaf that the subsets above it pick, ascending. Nothing if it is under none, or
/// if an index does not lead straight to a record.
std::optional<Indices> rowsPickedFrom(const Branch& leaf) {
    std::optional<Indices> rows;
    const auto pickFrom = [&](std::int64_t length, const auto& at) {
        std::erase_if(*rows, [&](auto index) { return !reaches(index, length); });
        for (auto& index : *rows)
            index = at(index < 0 ? index + length : index);
    };
    for (const Branch* step : leaf.route()) {
        if (rows && step->key == "datasets")
            return std::nullopt;
        if (!isSubset(*step->parent))
            continue;
        auto indices = indicesOf(step->parent->first());
        if (!indices)
            return std::nullopt;
        if (rows)
            pickFrom(std::ssize(*indices), [&](auto index) { return (*indices)[index]; });
        else
            rows = std::move(indices);
    }
    if (rows) {
        pickFrom(rowCountOf(leaf), std::identity());
        std::ranges::sort(*rows);
    }
    return rows;
}

/// Where the length is a guess, many indices past it rather show that the guess is wrong.
bool areTooMany(std::int64_t offenders, std::int64_t indices) {
    constexpr std::int64_t mostOffenders = 10; // One in so many.
    return offenders > 1 + indices / mostOffenders;
}

/// Whether the splits' indices under `holder` say where its records were taken from. Stale indices
/// outnumber the records, and those that count from 1 overshoot only once.
bool indexAnotherDataset(const Branch& holder, std::int64_t length) {
    std::int64_t total = 0;
    std::int64_t offenders = 0;
    for (const Branch* list : holder.children) {
        if (!namesSplitIndices(list->key))
            continue;
        const Indices indices = integersIn(list->first()).value_or(Indices());
        if (std::ssize(indices) == length)
            return true;
        total += std::ssize(indices);
        offenders +=
            std::ranges::count_if(indices, [&](auto index) { return !reaches(index, length); });
    }
    return areTooMany(offenders, total) || (offenders > 1 && total <= length);
}

std::optional<Fact> indexFact(const Branch& list, std::int64_t length, bool guessed) {
    const Indices indices = integersIn(list.first()).value_or(Indices());
    const auto offends = [&](std::int64_t index) { return !reaches(index, length); };
    const auto count = std::ranges::count_if(indices, offends);
    if (count == 0 || (guessed && areTooMany(count, std::ssize(indices))))
        return std::nullopt;
    const auto first = std::ranges::find_if(indices, offends);
    const auto place = std::format("{}[{}]", list.path, first - indices.begin());
    return Fact{"dataset.indices",
                {{"path", list.path},
                 {"length", length},
                 {"count", count},
                 {"value", *first},
                 {"max", std::ranges::max(indices)},
                 {"record", place},
                 {"guessed", guessed}},
                {{.text = std::format("{} = {}", place, *first)}}};
}

/// How many records the indices at this branch choose from, and whether that is a guess.
std::optional<std::pair<std::int64_t, bool>> choiceFor(const Branch& list, const Branch* labels) {
    const Branch* records = labels ? recordsAbove(*labels) : nullptr;
    const Branch* rows = records ? records->parent : labels;
    const Branch* holder = rows ? rows->parent : nullptr;
    if (list.key == "indices" && isSubset(*list.parent)) {
        const Node dataset = list.parent->first().find("dataset");
        if (const auto length = knownLengthOf(dataset))
            return std::pair(*length, false);
        if (holder && holder->first() == dataset)
            return std::pair(rowCountOf(*labels), true);
    } else if (holder == list.parent && splitRoleOf(rows->key) == SplitRole::None &&
               namesSplitIndices(list.key)) {
        return std::pair(rowCountOf(*labels), true);
    }
    return std::nullopt;
}

} // namespace

void addSubsets(const formats::Document& document, Collected& field, const Job& job) {
    std::optional<Counts> picked = Counts();
    for (const Branch* leaf : field.leaves) {
        const auto rows = rowsPickedFrom(*leaf);
        if (rows && picked)
            picked->merge(countRows(document, *leaf, *rows, job));
        else
            picked.reset();
        for (const Branch* step = leaf; step; step = step->parent) {
            if (isSubset(*step) && indicesOf(step->first()) == Indices())
                field.labels.splits.push_back(
                    {.name = step->path.empty() ? "indices" : step->path, .empty = true});
        }
    }
    field.labels.picked = std::move(picked);
}

std::vector<Fact> indexFacts(const Structure& structure, const Branch* labels) {
    constexpr std::size_t mostLists = 256;
    std::vector<Fact> facts;
    std::size_t lists = 0;
    std::optional<bool> elsewhere;
    for (const Branch& list : structure.branches()) {
        const auto choice = list.isNamed() ? choiceFor(list, labels) : std::nullopt;
        if (!choice || ++lists > mostLists)
            continue;
        const bool ofSplit = namesSplitIndices(list.key);
        if (ofSplit && !elsewhere)
            elsewhere = indexAnotherDataset(*list.parent, choice->first);
        if (ofSplit && elsewhere == true)
            continue;
        if (auto fact = indexFact(list, choice->first, choice->second))
            facts.push_back(std::move(*fact));
    }
    return facts;
}

} // namespace triage::dataset
