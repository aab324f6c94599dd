#include "core/dataset/metadata.h"

#include "core/dataset/names.h"

#include <algorithm>
#include <set>

namespace triage::dataset {
namespace {

using formats::Kind;
using formats::Node;

constexpr std::int64_t mostListedClasses = 100'000;

std::string entryText(Node node) {
    return node.integer() ? std::to_string(*node.integer()) : std::string(node.text());
}

/// Empty for a list so long that it must be one of samples.
TextList entriesOf(const Branch& branch) {
    const Node node = branch.first();
    const auto length = node.is(Kind::Dict) ? std::ssize(node.values()) : branch.length();
    if (length > mostListedClasses || (node.is(Kind::Array) && node.shape().size() != 1))
        return {};
    const Items items(node);
    const auto& array = node.array();
    TextList entries;
    for (std::int64_t index = 0; index < length; ++index) {
        if (node.is(Kind::Dict) && items[index].text().empty())
            entries.push_back(entryText(node.keys()[index]));
        else if (index < items.size())
            entries.push_back(items[index].is(Kind::Dict) ? entryText(items[index].find("name"))
                                                          : entryText(items[index]));
        else if (array.hasData())
            entries.push_back(formats::isNumeric(array.dtype) ? std::to_string(array.number(index))
                                                              : array.text(index));
    }
    return entries;
}

/// Several names may share one id.
std::int64_t classCountOf(const Branch& list, const TextList& entries) {
    std::set<std::int64_t> ids;
    const Node node = list.first();
    for (const Node value : node.values()) {
        if (node.is(Kind::Dict) && value.integer() >= 0)
            ids.insert(*value.integer());
    }
    return ids.empty() ? std::ssize(entries) : std::ssize(ids);
}

} // namespace

bool labelsSamples(const Branch& labels) {
    if (labels.inRecords || !labels.parent || labels.parent->children.size() == 1 ||
        labels.parent->first().is(Kind::Table))
        return true;
    return std::ranges::any_of(labels.parent->children, [&](const Branch* other) {
        // The names beside a confusion matrix are those of its classes.
        const bool square = other->shape == std::vector{labels.length(), labels.length()};
        return other != &labels && other->length() == labels.length() && !square &&
               (namesSamples(other->key) || other->shape.size() > 1 ||
                identifierRank(other->key) > 1);
    });
}

bool isClassList(const Branch& branch) {
    const bool namesOnly = branch.content == Content::Text && branch.key == "labels" &&
                           (branch.parent->children.size() == 1 || !labelsSamples(branch));
    if (branch.inRecords || !(namesClassList(branch.key) || namesOnly))
        return false;
    const auto entries = entriesOf(branch);
    return entries.size() > 1 && std::set(entries.begin(), entries.end()).size() == entries.size();
}

std::optional<DeclaredClasses> declaredClassesIn(const Structure& structure,
                                                 const Collected& field) {
    std::optional<DeclaredClasses> declared;
    for (const auto& branch : structure.branches()) {
        if (branch.inRecords || &branch == field.leaves.front())
            continue;
        if (const auto count = branch.first().integer(); count > 1 && namesClassCount(branch.key)) {
            declared = {.count = *count,
                        .path = branch.path,
                        .names = declared ? declared->names : TextList()};
            break;
        }
        if (!declared && isClassList(branch)) {
            auto names = entriesOf(branch);
            const auto isSplit = [](const std::string& name) {
                return splitRoleOf(name) != SplitRole::None;
            };
            if (std::ranges::all_of(names, isSplit))
                continue;
            // "labels" may as well name the splits, the features or the curves of a plot.
            if (branch.key == "labels" && names.size() != field.labels.counts.labels.size())
                continue;
            declared = {.count = classCountOf(branch, names),
                        .path = branch.path,
                        .names = std::move(names)};
        }
    }
    return declared;
}

std::optional<std::int64_t> declaredVoidIn(const Structure& structure) {
    for (const auto& branch : structure.branches()) {
        if (const auto value = branch.first().integer(); value && namesIgnoreIndex(branch.key))
            return value;
    }
    return std::nullopt;
}

Branches copiesOf(const Branch& labels) {
    Branches copies;
    if (labels.key != "targets" || labels.inRecords)
        return copies;
    for (const Branch* list : labels.parent->children) {
        if ((list->key != "samples" && list->key != "imgs") || list->children.size() != 1 ||
            list->length() != labels.length())
            continue;
        const auto& pair = list->children.front()->children;
        if (pair.size() == 2 && pair.front()->content == Content::Text &&
            pair.back()->content == Content::Whole && pair.back()->access == Access::Index)
            copies.push_back(pair.back());
    }
    return copies;
}

} // namespace triage::dataset
