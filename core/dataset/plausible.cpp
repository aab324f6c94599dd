#include "core/dataset/plausible.h"

#include "core/dataset/faults.h"

#include <algorithm>

namespace triage::dataset {
namespace {

std::int64_t distinctIn(const LabelSet& labels) {
    return std::ssize(labels.counts.labels);
}

bool repeats(const LabelSet& labels) {
    return distinctIn(labels) > 0 && distinctIn(labels) * 2 <= labels.counts.whole();
}

/// Class names repeat; sentences and the paths of masks do not.
bool holdsClassNames(const LabelSet& labels) {
    constexpr std::int64_t tooFewToRepeat = 20;
    const auto& counts = labels.counts;
    if (counts.texts.size() < Counts::textsKept &&
        std::ssize(counts.texts) * 2 <= counts.text.count)
        return true;
    return labels.choice == Choice::Name && counts.text.count <= tooFewToRepeat &&
           std::ranges::none_of(counts.texts, [](const auto& text) {
               return text.first.find_first_of(" ./\\") != std::string::npos;
           });
}

bool startsLow(const LabelSet& labels) {
    constexpr std::ptrdiff_t mostMarkers = 3;
    const auto& all = labels.counts.labels;
    const auto first = std::ranges::lower_bound(all, 0, {}, &LabelCount::label);
    return first != all.end() && first->label <= 1 && first - all.begin() <= mostMarkers;
}

bool looksLikePixels(const LabelSet& labels) {
    constexpr std::int64_t manyShades = 200;
    return labels.layout != Layout::Single && distinctIn(labels) > manyShades &&
           (labels.layout == Layout::Mask || labels.dtype == "uint8");
}

/// A few words of a language are far commoner than the rest.
bool looksLikeTokens(const LabelSet& labels) {
    constexpr std::int64_t smallVocabulary = 256;
    constexpr std::int64_t skew = 30;
    if (distinctIn(labels) == 0 || labels.counts.labels.back().label <= smallVocabulary)
        return false;
    const auto commonest = std::ranges::max(labels.counts.labels, {}, &LabelCount::count).count;
    return labels.layout == Layout::Sequence ||
           (distinctIn(labels) > smallVocabulary &&
            commonest * distinctIn(labels) > skew * labels.counts.whole());
}

bool hasIgnoredPositions(const LabelSet& labels) {
    return labels.counts.countOf(ValidRange::defaultIgnoreIndex) > 0 &&
           labels.counts.labels.front().label == ValidRange::defaultIgnoreIndex;
}

/// Most values lie in the range that so many classes would have.
bool fitsClassCount(const LabelSet& labels, const Options& options) {
    const auto classes = options.classCount ? options.classCount : options.modelClassCount;
    std::int64_t within = 0;
    for (const auto& entry : labels.counts.labels)
        within += entry.label >= 0 && entry.label <= classes ? entry.count : 0;
    return within * 2 > labels.counts.whole();
}

} // namespace

bool isNumberedFromZero(const LabelSet& labels) {
    const auto& all = labels.counts.labels;
    return !all.empty() && all.front().label == 0 && all.back().label == distinctIn(labels) - 1 &&
           labels.counts.missing.count == 0;
}

bool suitsName(const LabelSet& labels, LabelName name, const Options& options) {
    if (labels.layout == Layout::Text)
        return holdsClassNames(labels);
    // Annotation tools mark a span as `[start, end, "NAME"]`.
    if (const auto names = labels.counts.text.count;
        names > 0 && labels.longestRow > 2 && labels.counts.whole() == 2 * names)
        return false;
    if (name == LabelName::Mask)
        return labels.layout == Layout::Mask ||
               (labels.holdsClassIds() && distinctIn(labels) > 2 &&
                fitsClassCount(labels, options)) ||
               (labels.layout == Layout::Regression && options.classCount);
    if (name == LabelName::Topic || name == LabelName::Derived)
        return labels.holdsClassIds() && (repeats(labels) || startsLow(labels));
    return true;
}

bool suitsPosition(const LabelSet& labels, bool ofPair, const Options& options) {
    constexpr std::int64_t tooFewToRepeat = 20;
    if (labels.layout == Layout::Text)
        return ofPair && holdsClassNames(labels);
    if (!labels.holdsClassIds())
        return ofPair || labels.layout == Layout::OneHot;
    if (labels.layout == Layout::Mask)
        return fitsClassCount(labels, options) || !looksLikePixels(labels);
    const bool permutation =
        distinctIn(labels) == labels.counts.whole() && distinctIn(labels) > tooFewToRepeat;
    if (labels.layout == Layout::Sequence)
        return ofPair || startsLow(labels) || hasIgnoredPositions(labels);
    return (ofPair && (repeats(labels) || options.classCount)) ||
           (!permutation && (startsLow(labels) || fitsClassCount(labels, options)));
}

bool suitsBareArray(const LabelSet& labels, LabelName fileName, const Options& options) {
    if (labels.layout == Layout::Text)
        return holdsClassNames(labels) && options.classCount;
    if (!labels.holdsClassIds())
        return labels.layout == Layout::OneHot;
    if (hasIgnoredPositions(labels) ||
        (options.classCount && (repeats(labels) || fitsClassCount(labels, options)) &&
         !looksLikePixels(labels)))
        return true;
    if (fileName == LabelName::Never)
        return labels.layout == Layout::Single && suitsUnknownName(labels, options);
    return repeats(labels) && startsLow(labels) && !looksLikePixels(labels) &&
           !looksLikeTokens(labels);
}

bool suitsUnknownName(const LabelSet& labels, const Options& options) {
    if (labels.layout == Layout::Text)
        return holdsClassNames(labels) && std::ssize(labels.counts.texts) == options.classCount;
    if (labels.layout != Layout::Single || !repeats(labels) || distinctIn(labels) < 2)
        return false;
    if (const auto classes = options.classCount)
        return distinctIn(labels) * 2 > *classes && distinctIn(labels) <= *classes + 2;
    // Months and ratings start at 1 too, and nothing here says that these are classes.
    return isNumberedFromZero(labels);
}

bool suitsRowEnd(const LabelSet& labels, const Options& options) {
    return labels.counts.whole() == labels.counts.total() && distinctIn(labels) > 1 &&
           repeats(labels) &&
           (options.classCount || options.modelClassCount ? fitsClassCount(labels, options)
                                                          : isNumberedFromZero(labels));
}

bool standsOutOf(const LabelSet& table, const Options& options) {
    return options.classCount && !fitsClassCount(table, options);
}

bool maySplitOneField(const LabelSet& one, const LabelSet& other) {
    return std::max(distinctIn(one), distinctIn(other)) <=
           2 * std::min(distinctIn(one), distinctIn(other));
}

bool isClearlyLikelier(const LabelSet& one, const LabelSet& other, const Options& options) {
    if (one.layout != Layout::Single)
        return false;
    if ((options.classCount || options.modelClassCount) && distinctIn(one) != distinctIn(other))
        return !isLikelier(other, one, options);
    return one.counts.countOf(0) > 0 && other.counts.countOf(0) == 0 && repeats(one);
}

bool isLikelier(const LabelSet& one, const LabelSet& other, const Options& options) {
    if (one.holdsClassIds() != other.holdsClassIds())
        return one.holdsClassIds();
    // Tables end with their labels, so the later field wins a tie.
    const auto classes = options.classCount ? options.classCount : options.modelClassCount;
    return !classes ||
           std::abs(distinctIn(one) - *classes) <= std::abs(distinctIn(other) - *classes);
}

} // namespace triage::dataset
