#include "core/dataset/keyed_labels.h"

#include "core/dataset/plausible.h"
#include "core/dataset/route.h"
#include "core/report/text.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace triage::dataset {
namespace {

using formats::Node;

/// An expanded tensor can claim any length, and the sum must not overflow.
constexpr std::int64_t mostSamples = std::int64_t{1} << 36;

bool groupsByNumber(const Branch& branch) {
    constexpr std::size_t mostClasses = 100'000;
    const Node dict = branch.first();
    return !branch.inRecords && dict.is(formats::Kind::Dict) && dict.size() > 1 &&
           dict.size() <= mostClasses &&
           std::ranges::all_of(dict.keys(), [](Node key) { return key.integer().has_value(); }) &&
           std::ranges::all_of(dict.values(), [](Node group) {
               return group.is(formats::Kind::List) || !group.shape().empty();
           });
}

std::string keysPathOf(const Branch& dict) {
    return dict.path + (dict.path.empty() ? "keys()" : ".keys()");
}

LabelSet countKeys(const Branches& dicts) {
    LabelSet labels{.choice = Choice::Values};
    TextList paths;
    for (const auto [number, dict] : dicts | std::views::enumerate) {
        Tally tally;
        const Node groups = dict->first();
        for (const auto [row, key] : groups.keys() | std::views::enumerate) {
            if (const auto count = std::min(lengthOf(groups.at(row)), mostSamples); count > 0)
                tally.add(*key.integer(), RecordPlace{number, row}.id(), count);
        }
        paths.push_back(keysPathOf(*dict));
        labels.splits.push_back({paths.back(), splitRoleOf(dict->path), tally.counts()});
    }
    labels.path = joined(paths, ",");
    labels.describe = [dicts](RecordId record) {
        const auto place = RecordPlace::of(record);
        const Branch& dict = *dicts[place.leaf];
        return Evidence{
            .text = std::format("{}[{}]", dict.path, *dict.first().keys()[place.outer].integer())};
    };
    labels.settle();
    return labels;
}

} // namespace

std::optional<LabelSet> labelsInKeys(const Structure& structure, const Options& options) {
    Branches dicts;
    for (const Branch& branch : structure.branches()) {
        const bool sameField =
            dicts.empty() || withoutSplit(branch.path) == withoutSplit(dicts.front()->path);
        if (sameField && std::ssize(dicts) < RecordPlace::mostLeaves && groupsByNumber(branch))
            dicts.push_back(&branch);
    }
    if (dicts.empty())
        return std::nullopt;
    LabelSet labels = countKeys(dicts);
    if (options.labelPath == labels.path)
        labels.choice = Choice::User;
    const bool likely = namesGroupsByClass(dicts.front()->key) ||
                        (options.classCount && suitsUnknownName(labels, options));
    return labels.choice == Choice::User || (likely && options.labelPath.empty())
               ? std::optional(std::move(labels))
               : std::nullopt;
}

} // namespace triage::dataset
