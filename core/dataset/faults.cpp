#include "core/dataset/faults.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace triage::dataset {
namespace {

/// Above this many classes the labels are a vocabulary, in which rare and unseen ids are normal.
constexpr std::size_t mostBalancedClasses = 2000;

/// How far the size of a field is from a class count. One-based labels are off by one.
std::int64_t distanceFrom(std::int64_t classes, const LabelSet& labels) {
    const auto size = labels.holdsClassIds() ? std::ssize(labels.counts.labels) : labels.width;
    return std::abs(size - classes);
}

/// As splits that are stored in different ways have, and clean and noisy labels.
bool haveSameClasses(const LabelSet& one, const LabelSet& other) {
    const auto commonIn = [](const Counts& counts) {
        constexpr std::int64_t rare = 4; // Times fewer than the mean.
        const auto least = counts.whole() / std::max(std::ssize(counts.labels) * rare, 1Z);
        return counts.labels |
               std::views::filter([&](const LabelCount& entry) { return entry.count > least; }) |
               std::views::transform(&LabelCount::label) | std::ranges::to<std::vector>();
    };
    return withoutSplit(one.path) == withoutSplit(other.path) ||
           (one.layout == Layout::Single && other.layout == Layout::Single &&
            commonIn(one.counts) == commonIn(other.counts));
}

/// A loss takes one ignore index, and averages over nothing when all labels have it.
void findIgnoreFaults(const LabelSet& labels, const ValidRange& range, std::vector<Fault>& faults) {
    Fault ignored{.kind = "all-ignored"};
    for (const auto& entry : labels.counts.labels) {
        if (range.ignores(entry.label))
            ignored.include(entry);
        if (entry.label == ValidRange::defaultIgnoreIndex &&
            range.ignoreIndex.value_or(entry.label) != entry.label)
            faults.emplace_back(Fault{.kind = "second-ignore", .usual = true}).include(entry);
    }
    if (!labels.excerpt && ignored.where.count > 0 && ignored.where.count == labels.counts.total())
        faults.push_back(std::move(ignored));
}

void findWrongTypes(const LabelSet& labels, const ValidRange& range, std::vector<Fault>& faults) {
    const Counts& counts = labels.counts;
    if (counts.missing.count > 0) {
        const bool unlabelledTest = std::ranges::all_of(labels.splits, [](const Split& split) {
            const auto missing = split.counts.missing.count;
            return missing == 0 || (split.mayLackLabels() && missing == split.counts.total());
        });
        // Multi-task sets mark a task that was not measured with NaN.
        const bool multiTask = labels.layout == Layout::MultiHot && range.source != "user";
        faults.push_back(
            {.kind = "missing", .usual = unlabelledTest || multiTask, .where = counts.missing});
    }
    if (counts.text.count > 0) {
        const bool listed =
            labels.declared && std::ranges::all_of(counts.texts, [&](const auto& text) {
                return std::ranges::contains(labels.declared->names, text.first);
            });
        faults.push_back({.kind = labels.layout == Layout::Text ? "text" : "some-text",
                          .usual = (listed || labels.namesAreUsual) && range.source != "user",
                          .where = counts.text});
    }
    const bool classesAsked = range.source == "user" && range.classes > 1 && labels.width <= 1;
    if (counts.fractions.count > 0 &&
        (labels.holdsClassIds() || (labels.layout == Layout::Regression && classesAsked)))
        faults.push_back({.kind = "fractional", .where = counts.fractions});
}

void findWrongWidth(const LabelSet& labels, const ValidRange& range, std::vector<Fault>& faults) {
    // Rows of 0 and 1 may as well be two classes, one for each token.
    const bool columns = labels.layout == Layout::OneHot || labels.layout == Layout::Soft ||
                         (labels.layout == Layout::MultiHot && range.classes > 2);
    if (columns && range.classes && range.classes != labels.width)
        faults.push_back({.kind = "width"});
}

/// Integers with many negative values measure something, as do pictures with many shades.
bool looksMeasured(const LabelSet& labels, const ValidRange& range) {
    constexpr std::int64_t mostNegativeMarkers = 3;
    const auto negatives = std::ranges::count_if(
        labels.counts.labels, [&](const LabelCount& entry) { return range.rejects(entry.label); });
    constexpr std::size_t manyShades = 200;
    const bool picture =
        labels.layout == Layout::Mask && labels.choice != Choice::Format &&
        labels.counts.labels.size() > manyShades &&
        (labels.counts.countOf(0) + labels.counts.countOf(255)) * 2 < labels.counts.whole();
    return !range.classes && (negatives > mostNegativeMarkers || picture);
}

/// A `Subset` is the usual way to leave out bad records, or to train on some classes only.
void excuseUnpicked(const LabelSet& labels, const ValidRange& range, std::vector<Fault>& faults) {
    const auto isPicked = [&](std::int64_t label) { return labels.picked->countOf(label) > 0; };
    for (Fault& fault : faults) {
        if (labels.picked && !fault.usual && fault.mapping.empty() && range.classes &&
            std::ranges::none_of(fault.values, isPicked)) {
            fault.kind = "unpicked";
            fault.usual = true;
        }
    }
}

Counts countsOfRole(const LabelSet& labels, SplitRole role) {
    Counts counts;
    for (const auto& split : labels.splits) {
        if (split.role == role)
            counts.merge(split.counts);
    }
    return counts;
}

void findUnseenClasses(const LabelSet& labels, const ValidRange& range,
                       std::vector<Fault>& faults) {
    const Counts train = countsOfRole(labels, SplitRole::Train);
    if (train.labels.empty())
        return;
    const auto rarest = std::ranges::min(train.labels, {}, &LabelCount::count).count;
    for (const auto& split : labels.splits) {
        if (split.role != SplitRole::Validation && split.role != SplitRole::Test)
            continue;
        Fault fault{.kind = "unseen", .split = split.name};
        for (const auto& entry : split.counts.labels) {
            if (train.countOf(entry.label) == 0 && !range.rejects(entry.label) &&
                !range.ignores(entry.label))
                fault.include(entry);
        }
        if (fault.values.empty())
            continue;
        // A random split of a small set loses a class now and then, and retrieval or few-shot
        // benchmarks keep their classes apart on purpose.
        constexpr std::int64_t wellFilled = 4;
        constexpr double unlikely = 1e-3;
        const double share =
            1 - static_cast<double>(train.whole()) / static_cast<double>(labels.counts.whole());
        const double chance = std::pow(share, fault.where.count / std::ssize(fault.values)) *
                              static_cast<double>(train.labels.size());
        const bool disjoint = fault.values.size() == split.counts.labels.size();
        fault.usual = disjoint || (rarest < wellFilled && chance > unlikely);
        faults.push_back(std::move(fault));
        return;
    }
}

void findImbalance(const LabelSet& labels, const ValidRange& range, std::vector<Fault>& faults) {
    constexpr std::int64_t lopsided = 20;
    std::vector<const LabelCount*> classes;
    for (const auto& entry : labels.counts.labels) {
        if (!range.ignores(entry.label))
            classes.push_back(&entry);
    }
    if (classes.empty())
        return;
    const auto [rarest, commonest] =
        std::ranges::minmax(classes, {}, [](const auto* entry) { return entry->count; });
    if (labels.layout == Layout::Single && commonest->count >= lopsided * rarest->count)
        faults.push_back(
            {.kind = "imbalance", .usual = true, .values = {rarest->label}, .where = *rarest});

    if (range.classes && std::cmp_less_equal(*range.classes, mostBalancedClasses)) {
        Fault unused{.kind = "unused", .usual = true};
        for (std::int64_t label = 0; label < *range.classes; ++label) {
            if (labels.counts.countOf(label) == 0 && !range.ignores(label))
                unused.values.push_back(label);
        }
        if (!unused.values.empty())
            faults.push_back(std::move(unused));
    }
}

} // namespace

ValidRange validRangeOf(const Survey& survey, const LabelSet& labels, const Options& options) {
    ValidRange range{.ignoreIndex = options.ignoreIndex};
    const auto given = options.classCount ? options.classCount : options.modelClassCount;
    const auto suits = [&](std::int64_t classes) {
        const LabelSet& best = *std::ranges::min_element(
            survey.labels, {}, [&](const LabelSet& set) { return distanceFrom(classes, set); });
        return &labels == &best || haveSameClasses(labels, best);
    };
    if (given && suits(*given)) {
        range.classes = given;
        range.source = options.classCount ? "user" : "model";
    } else if (labels.declared && suits(labels.declared->count)) {
        range.classes = labels.declared->count;
        range.source = "file";
    }
    return range;
}

std::vector<Fault> faultsOf(const LabelSet& labels, const ValidRange& range) {
    const bool classIds = labels.holdsClassIds() && !looksMeasured(labels, range);
    std::vector<Fault> faults = classIds ? rangeFaults(labels, range) : std::vector<Fault>();
    const bool inRange = faults.empty();
    excuseUnpicked(labels, range, faults);
    if (classIds)
        findIgnoreFaults(labels, range, faults);
    findWrongTypes(labels, range, faults);
    findWrongWidth(labels, range, faults);
    for (const auto& split : labels.splits) {
        if (split.empty)
            faults.push_back({.kind = "empty", .split = split.name});
    }
    if (classIds && labels.counts.labels.size() <= mostBalancedClasses) {
        if (std::ranges::none_of(faults,
                                 [](const Fault& fault) { return fault.kind == "shifted-split"; }))
            findUnseenClasses(labels, range, faults);
        if (inRange)
            findImbalance(labels, range, faults);
    }
    std::ranges::stable_partition(faults, [](const Fault& fault) { return !fault.usual; });
    return faults;
}

} // namespace triage::dataset
