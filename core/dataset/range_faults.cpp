#include "core/dataset/faults.h"

#include <algorithm>

namespace triage::dataset {
namespace {

/// Explains labels by the simplest story that covers them. Each step takes the values that it has
/// explained out of `m_values`.
class RangeJudge {
public:
    RangeJudge(const LabelSet& labels, const ValidRange& range) : m_labels(labels), m_range(range) {
        for (const auto& entry : labels.counts.labels) {
            if (!range.ignores(entry.label))
                m_values.push_back(&entry);
        }
    }

    std::vector<Fault> run() {
        if (m_values.empty() || findMaskScale() || findCentred() || findDeclaredIds())
            return m_faults;
        findIgnoreValues();
        findStrays([](std::int64_t label) { return label < 0; }, "negative");
        if (!m_values.empty()) {
            if (m_range.classes)
                judgeAgainst(*m_range.classes);
            else if (!m_labels.excerpt)
                judgeAlone();
        }
        // What concerns every label comes before what concerns a few.
        std::ranges::reverse(m_faults);
        return m_faults;
    }

private:
    using Test = std::function<bool(std::int64_t)>;

    std::int64_t low() const { return m_values.front()->label; }
    std::int64_t high() const { return m_values.back()->label; }
    std::int64_t distinct() const { return std::ssize(m_values); }
    bool has(std::int64_t label) const { return m_labels.counts.countOf(label) > 0; }
    bool isMask() const { return m_labels.layout == Layout::Mask; }

    Fault faultOf(std::string kind, const Test& concerns) const {
        Fault fault{.kind = std::move(kind)};
        for (const auto* entry : m_values) {
            if (concerns(entry->label))
                fault.include(*entry);
        }
        return fault;
    }

    Fault& add(std::string kind, const Test& concerns) {
        return m_faults.emplace_back(faultOf(std::move(kind), concerns));
    }

    Fault& addRejected(std::string kind) {
        return add(std::move(kind), [&](std::int64_t label) { return m_range.rejects(label); });
    }

    std::int64_t medianCount(const Test& among) const {
        std::vector<std::int64_t> counts;
        for (const auto* entry : m_values) {
            if (among(entry->label))
                counts.push_back(entry->count);
        }
        if (counts.empty())
            return 0;
        const auto middle = counts.begin() + std::ssize(counts) / 2;
        std::ranges::nth_element(counts, middle);
        return *middle;
    }

    /// Whether these labels are too few to be classes like the others.
    bool areRare(const Test& concerns) const {
        return medianCount(concerns) * 2 < medianCount(std::not_fn(concerns));
    }

    /// Numbers `labels` from 0, unless a new label would be ignored by the loss.
    Mapping renumbering(const std::vector<std::int64_t>& labels) const {
        Mapping mapping;
        for (const auto label : labels) {
            if (m_labels.counts.lumped || m_range.ignores(std::ssize(mapping)))
                return {};
            mapping.emplace(label, std::ssize(mapping));
        }
        return mapping;
    }

    Mapping renumbering() const {
        std::vector<std::int64_t> labels(m_values.size());
        std::ranges::transform(m_values, labels.begin(), &LabelCount::label);
        return renumbering(labels);
    }

    bool findMaskScale() {
        constexpr std::int64_t white = 255;
        constexpr std::int64_t blendedShades = 8;
        if (high() != white || low() != 0 || m_range.classes.value_or(2) > 2)
            return false;
        if (distinct() == 2) {
            add("binary-mask", [](std::int64_t label) { return label == white; }).mapping = {
                {white, 1}};
            return true;
        }
        const auto ends = m_values.front()->count + m_values.back()->count;
        const bool greyEdges = m_values[m_values.size() - 2]->label > white * 3 / 4;
        if (!isMask() || distinct() < blendedShades || !greyEdges ||
            ends * 2 < m_labels.counts.whole())
            return false;
        add("interpolated", [](std::int64_t label) { return label != 0 && label != white; });
        return true;
    }

    /// -1 and 1, or a run such as -1 to 3 with one value for each class.
    bool findCentred() {
        const bool signs = low() == -1 && high() == 1 && distinct() == 2;
        const bool run = low() < 0 && low() > -distinct() && high() == low() + distinct() - 1 &&
                         m_range.classes && !areRare([](auto label) { return label < 0; });
        const bool paddedWithMinusOne = m_labels.layout != Layout::Single && !signs;
        const bool oneOutput = signs && m_range.classes.value_or(1) == 1;
        if ((!signs && !run) || paddedWithMinusOne || (!oneOutput && m_range.classes != distinct()))
            return false;
        auto& fault = add("signed", [](std::int64_t label) { return label < 0; });
        fault.mapping = renumbering();
        // Margin losses and outputs of tanh take such targets as they are.
        fault.usual = oneOutput && m_labels.dtype.contains("float");
        return true;
    }

    /// Formats that list their class ids are renumbered by their usual loaders.
    bool findDeclaredIds() {
        if (!m_labels.declared || m_labels.declared->ids.empty())
            return false;
        const auto& ids = m_labels.declared->ids;
        const Test undeclared = [&](auto label) { return !std::ranges::binary_search(ids, label); };
        findStrays(undeclared, "undeclared");
        const auto classes = m_range.classes.value_or(std::ssize(ids));
        if (std::ssize(ids) > classes && !m_values.empty() && high() >= classes) {
            addRejected("too-many-classes");
        } else if (std::ssize(ids) <= classes && (ids.front() < 0 || ids.back() >= classes)) {
            const bool shifted = ids.front() == 1 && ids.back() == std::ssize(ids);
            auto& fault = add(shifted ? "one-based" : "gaps",
                              [&](std::int64_t label) { return label < 0 || label >= classes; });
            fault.mapping = renumbering(ids);
            fault.usual = m_range.source != "user";
        }
        return true;
    }

    void findIgnoreValues() {
        const Test marksVoid = [&](std::int64_t label) {
            if (label == m_labels.usualVoid && m_range.rejects(label))
                return true;
            if (label == -1)
                return !has(-2);
            const bool allBitsSet = label == 0xff || label == 0xffff;
            const bool standsApart =
                allBitsSet && !has(label - 1) && high() == label &&
                (distinct() == 1 || m_values[distinct() - 2]->label < label * 7 / 8);
            return standsApart && m_range.classes.value_or(0) < label;
        };
        for (const auto value : faultOf({}, marksVoid).values) {
            auto& fault = add("ignore-value", [&](std::int64_t label) { return label == value; });
            // Multi-task rows of 0 and 1 mark a task that was not measured with -1.
            const bool multiTask = m_labels.width > 1 && low() == -1 && high() == 1;
            const bool customary =
                value == m_labels.usualVoid ||
                (value == -1 ? multiTask || fillsUnlabelledSplits(value) : isMask());
            fault.usual = customary && m_range.source != "user";
            std::erase_if(m_values, [&](const auto* entry) { return entry->label == value; });
        }
    }

    bool fillsUnlabelledSplits(std::int64_t label) const {
        return std::ranges::all_of(m_labels.splits, [&](const Split& split) {
            const auto count = split.counts.countOf(label);
            return count == 0 || (split.mayLackLabels() && count == split.counts.total());
        });
    }

    void findStrays(const Test& strays, std::string kind = "strays") {
        if (Fault fault = faultOf(std::move(kind), strays); !fault.values.empty()) {
            m_faults.push_back(std::move(fault));
            std::erase_if(m_values, [&](const auto* entry) { return strays(entry->label); });
        }
    }

    bool ignoresAClass(std::int64_t classes) const {
        return m_range.ignoreIndex >= 0 && m_range.ignoreIndex < classes;
    }

    bool addOneBased(std::int64_t classes) {
        if (ignoresAClass(classes))
            return false;
        auto& fault = add("one-based", [&](std::int64_t label) { return label == classes; });
        for (const auto* entry : m_values) {
            if (entry->label <= classes && !m_labels.counts.lumped)
                fault.mapping.emplace(entry->label, entry->label - 1);
        }
        // Detectors keep 0 for the background.
        fault.usual = m_labels.layout == Layout::Boxes && m_labels.choice != Choice::Format &&
                      m_range.source != "user" && m_range.source != "model";
        return true;
    }

    /// A split that counts from 1 while the others count from 0.
    const Split* shiftedSplit(std::int64_t classes) const {
        const auto found = std::ranges::find_if(m_labels.splits, [&](const Split& split) {
            return split.counts.countOf(classes) == m_labels.counts.countOf(classes) &&
                   split.counts.countOf(0) == 0 && split.counts.countOf(1) > 0;
        });
        const bool fits = found != m_labels.splits.end() && low() == 0 && high() == classes;
        return fits && !areRareIn(*found, classes) ? &*found : nullptr;
    }

    static bool areRareIn(const Split& split, std::int64_t label) {
        return split.counts.countOf(label) * std::ssize(split.counts.labels) * 2 <
               split.counts.whole();
    }

    void judgeAgainst(std::int64_t classes) {
        if (high() < classes)
            return;
        const Test beyond = [=](std::int64_t label) { return label >= classes; };
        const Test farBeyond = [=](std::int64_t label) { return label > classes; };
        const bool lacksZero = low() == 1 || (low() > 1 && distinct() > 1 && !areRare(beyond));
        if (classes == 1 && low() == 0 && high() == 1 && m_labels.layout != Layout::Boxes) {
            addRejected("single-output").usual = true;
            return;
        }
        if (lacksZero && has(classes) &&
            (high() == classes || (low() == 1 && areRare(farBeyond)))) {
            findStrays(farBeyond);
            if (addOneBased(classes))
                return;
        }

        constexpr std::int64_t blendedShades = 8;
        const auto offenders = std::ranges::count_if(m_values, beyond, &LabelCount::label);
        if (const auto* split = shiftedSplit(classes)) {
            add("shifted-split", beyond).split = split->name;
        } else if (isMask() && offenders >= blendedShades && areRare(beyond)) {
            add("interpolated", beyond);
        } else if (areRare(beyond) && (distinct() != classes || medianCount(beyond) <= 2)) {
            findStrays(beyond);
        } else if (distinct() + ignoresAClass(classes) > classes || distinct() == 1) {
            add(high() < distinct() * 2 ? "too-many-classes" : "strays", beyond);
        } else {
            // With classes missing here, another split would be numbered differently.
            add("gaps", beyond).mapping = distinct() == classes ? renumbering() : Mapping();
        }
    }

    void judgeAlone() {
        // A handful of samples for each class, or the numbers say nothing about the classes.
        constexpr std::int64_t wellFilled = 3;
        const bool filled = medianCount([](auto) { return true; }) >= wellFilled;
        if (filled && m_labels.layout != Layout::Sequence)
            findOutliers();

        const bool nearlyDense = distinct() >= high() - high() / 10;
        if (low() == 1 && distinct() > 1 && nearlyDense) {
            // Counts, ranks and node ids start at 1 too, and a vocabulary keeps 0 for padding.
            constexpr std::int64_t mostTags = 20;
            const bool doubtful =
                (!filled && (distinct() < high() || m_labels.guessed() ||
                             m_labels.dtype.starts_with("float"))) ||
                (m_labels.choice == Choice::Values && m_labels.layout != Layout::Single) ||
                (m_labels.layout == Layout::Sequence && distinct() > mostTags);
            if (addOneBased(high()))
                m_faults.back().usual |= doubtful;
        } else if (const auto* split = shiftedSplit(high()); split && filled && nearlyDense) {
            add("shifted-split", [&](auto label) { return label == high(); }).split = split->name;
        } else if (filled && distinct() > 1 && distinct() <= high() - high() / 3 &&
                   m_labels.layout != Layout::Sequence) {
            // No repair: another split may have other classes, and would be numbered differently.
            add("gaps", [&](std::int64_t label) { return label >= distinct(); }).usual = true;
        }
    }

    /// A few rare values, far above an unbroken run of classes.
    void findOutliers() {
        constexpr std::int64_t mostOutliers = 3;
        std::int64_t run = 1;
        while (run < distinct() && m_values[run]->label == low() + run)
            ++run;
        const auto top = low() + run - 1;
        const Test above = [=](std::int64_t label) { return label > top; };
        if (low() <= 1 && run >= 2 && run < distinct() && distinct() - run <= mostOutliers &&
            m_values[run]->label > 2 * top + 2 && areRare(above))
            findStrays(above);
    }

    const LabelSet& m_labels;
    const ValidRange& m_range;
    std::vector<const LabelCount*> m_values;
    std::vector<Fault> m_faults;
};

} // namespace

std::vector<Fault> rangeFaults(const LabelSet& labels, const ValidRange& range) {
    return RangeJudge(labels, range).run();
}

} // namespace triage::dataset
