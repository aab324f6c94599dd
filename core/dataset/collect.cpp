#include "core/dataset/collect.h"

#include "core/dataset/array_scan.h"
#include "core/dataset/parallel.h"
#include "core/dataset/record_splits.h"
#include "core/dataset/route.h"
#include "core/report/text.h"

#include <unordered_set>

namespace triage::dataset {
namespace {

using formats::Kind;
using formats::Node;

constexpr std::int64_t labelsPerThread = 1 << 20;
constexpr std::int64_t recordsPerThread = 1 << 14;
constexpr int mostListLevels = 8;

struct OverBudget : std::exception {};

/// What one thread found in its share of the records.
struct Findings {
    std::array<Counts, splitRoleCount> counts;
    std::int64_t values = 0; ///< Numbers, arrays and lists met at the leaf.
    std::int64_t narrowest = std::numeric_limits<std::int64_t>::max();
    std::int64_t widest = 0;
    RecordId widestRecord = 0;
    bool cutShort = false;

    void addWidth(std::int64_t width, RecordId record) {
        narrowest = std::min(narrowest, width);
        if (width > widest) {
            widest = width;
            widestRecord = record;
        }
    }

    void merge(const Findings& other) {
        for (std::size_t role = 0; role < counts.size(); ++role)
            counts[role].merge(other.counts[role]);
        values += other.values;
        narrowest = std::min(narrowest, other.narrowest);
        if (other.widest > widest)
            addWidth(other.widest, other.widestRecord);
        cutShort |= other.cutShort;
    }
};

/// Walks from some of the records down to one leaf, and counts what is there.
class Walker {
public:
    Walker(const formats::Document& document, const Branch& leaf, std::int64_t number,
           RecordSplits splits, const Job& job)
        : m_leaf(leaf), m_splits(std::move(splits)), m_job(job), m_place{.leaf = number},
          m_stepCost(document.shape().isTree() ? 0 : 1) {
        constexpr std::int64_t repeatsAllowed = 16;
        constexpr std::int64_t baseBudget = 20'000'000;
        m_budget = baseBudget + repeatsAllowed * std::ssize(document.source().bytes());
        for (const Branch* step : leaf.route()) {
            if (step->parent->inRecords && !step->isNumberColumn())
                m_steps.push_back({step->access == Access::Each, FieldFinder(*step)});
        }
        m_rowInRecord =
            leaf.inRecords && leaf.shape.size() == 1 && std::ranges::none_of(m_steps, &Step::each);
    }

    void walk(Node rows, std::int64_t first, std::int64_t last) {
        try {
            if (rows.is(Kind::Array) && !isSequence(rows))
                walkArray(rows.array(), first, last);
            else
                walkItems(rows, first, last);
        } catch (const OverBudget&) {
            m_findings.cutShort = true;
        }
    }

    Findings finish() {
        for (std::size_t role = 0; role < m_tallies.size(); ++role)
            m_findings.counts[role] = m_tallies[role].counts();
        return std::move(m_findings);
    }

private:
    struct Step {
        bool each;
        FieldFinder finder;
    };

    void spend(std::int64_t cost) {
        if (cost > m_budget)
            throw OverBudget();
        m_budget -= cost;
    }

    void moveTo(std::int64_t row, Node record) {
        m_place = {.leaf = m_place.leaf, .outer = row};
        m_tally = &m_tallies[static_cast<std::size_t>(m_splits.roleOf(row, record))];
    }

    void walkItems(Node rows, std::int64_t first, std::int64_t last) {
        constexpr std::int64_t recordsPerReport = 256;
        const bool lone = !m_leaf.inRecords && !isSequence(rows);
        const Items items(rows);
        for (auto row = first; row < last; ++row) {
            if (row % recordsPerReport == 0)
                reportProgress(m_job, first, row, last);
            const Node record = lone ? rows : items[row];
            moveTo(row, record);
            descend(record, 0, true);
        }
    }

    void walkArray(const formats::ArrayView& array, std::int64_t first, std::int64_t last) {
        if (array.shape.empty()) {
            addValue(array);
            return;
        }
        const auto perRow = array.size() / std::max<std::int64_t>(array.shape.front(), 1);
        if (array.withoutRepeats().size() < array.size() ||
            array.size() > std::ssize(array.storage))
            spend(perRow * (last - first));
        m_findings.values += last - first;
        if (array.shape.size() > 1)
            m_findings.addWidth(array.shape.back(), RecordPlace{m_place.leaf, first}.id());
        const auto rowsAtOnce =
            m_splits.exist() ? 1 : labelsPerThread / std::max<std::int64_t>(perRow, 1) + 1;
        for (auto row = first; row < last && perRow > 0; row += rowsAtOnce) {
            reportProgress(m_job, first, row, last);
            moveTo(row, {});
            addArray(*m_tally, array.narrow(0, row, std::min(rowsAtOnce, last - row)), perRow,
                     m_place.id(), RecordPlace{.outer = 1}.id());
        }
    }

    void descend(Node node, std::size_t depth, bool outermost) {
        spend(m_stepCost);
        Node holder;
        for (; depth < m_steps.size() && !m_steps[depth].each; ++depth)
            node = m_steps[depth].finder.in(holder = node);
        // An image may have no list of objects, but a sample must have its one label.
        if (!node && (holder.size() == 0 || depth < m_steps.size() || !m_leaf.shape.empty()))
            return;
        if (depth == m_steps.size()) {
            ++m_findings.values;
            if (!m_columnInRecords)
                addValue(node, 0);
            else if (const auto column = columnOf(node, m_leaf.index))
                addValue(*column);
            return;
        }
        const Items items(node);
        for (std::int64_t index = 0; index < items.size(); ++index) {
            if (outermost)
                m_place.inner = std::min(index, RecordPlace::lastInner);
            descend(items[index], depth + 1, false);
        }
    }

    void addValue(Node node, int level) {
        if (const auto whole = node.integer())
            m_tally->add(*whole, m_place.id());
        else if (const auto number = node.number())
            m_tally->addNumber(*number, m_place.id());
        else if (node.is(Kind::String) || node.is(Kind::Bytes))
            m_tally->addText(node.text(), m_place.id());
        else if (isSequence(node))
            addList(Items(node), level);
        else if (node.is(Kind::Array))
            addValue(node.array());
        else
            m_tally->addMissing(m_place.id());
    }

    void addList(const Items& items, int level) {
        if (level == mostListLevels)
            throw OverBudget();
        spend(m_stepCost * items.size());
        if (items.size() == 0 || (!isSequence(items[0]) && items[0].shape().empty()))
            m_findings.addWidth(items.size(), m_place.id());
        const bool numbered = level == 0 && numbersItems(items.size());
        for (std::int64_t index = 0; index < items.size(); ++index) {
            m_place.inner += numbered;
            addValue(items[index], level + 1);
        }
    }

    void addValue(const formats::ArrayView& array) {
        constexpr std::int64_t large = 1024;
        const auto size = array.size();
        if (size >= large &&
            (size > std::ssize(array.storage) || !m_arraysSeen.insert(array.data).second))
            spend(size / large * (large / 16));
        if (!array.shape.empty())
            m_findings.addWidth(array.shape.back(), m_place.id());
        if (array.shape.size() == 1 && m_place.inner == 0 && numbersItems(size))
            addArray(*m_tally, array, 1, m_place.id() + 1, 1);
        else
            addArray(*m_tally, array, size, m_place.id(), 0);
    }

    bool numbersItems(std::int64_t count) const {
        return m_rowInRecord && count > 1 && count <= RecordPlace::lastInner;
    }

    const Branch& m_leaf;
    RecordSplits m_splits;
    const Job& m_job;
    RecordPlace m_place;
    std::int64_t m_stepCost;
    std::int64_t m_budget = 0;
    bool m_rowInRecord = false;
    bool m_columnInRecords = m_leaf.inRecords && m_leaf.isNumberColumn();
    std::vector<Step> m_steps;
    std::unordered_set<const char*> m_arraysSeen;
    std::array<Tally, splitRoleCount> m_tallies;
    Tally* m_tally = m_tallies.data();
    Findings m_findings;
};

/// The list or array whose items are the records of a leaf.
Node rowsOf(const Branch& leaf) {
    const Branch* records = recordsAbove(leaf);
    return (records ? records->parent : &leaf)->first();
}

Findings walk(const formats::Document& document, const Branch& leaf, std::int64_t number,
              const RecordSplits& splits, const Job& job) {
    const Node rows = rowsOf(leaf);
    const auto perRow = leaf.element.is(Kind::Array) ? leaf.element.array().size() : 1;
    const auto count = rowCountOf(leaf);
    const auto rowSize = rows == leaf.element ? perRow / std::max<std::int64_t>(count, 1) : perRow;
    const auto least =
        std::min(recordsPerThread, labelsPerThread / std::max<std::int64_t>(rowSize, 1));
    auto shares =
        inParallel(count, least, job, [&](std::int64_t first, std::int64_t last, const Job& own) {
            Walker walker(document, leaf, number, splits, own);
            walker.walk(rows, first, last);
            return walker.finish();
        });
    for (std::size_t share = 1; share < shares.size(); ++share)
        shares.front().merge(shares[share]);
    return std::move(shares.front());
}

/// A record that is a batch or a client has one label for each row of its features.
bool isBatch(const Branch& leaf) {
    return leaf.inRecords && leaf.content == Content::Whole && leaf.shape.size() == 1 &&
           std::ranges::any_of(leaf.parent->children, [&](const Branch* other) {
               return other->content == Content::Real && other->shape.size() > 1 &&
                      other->shape.front() == leaf.shape.front();
           });
}

Layout layoutOf(const Branch& leaf, bool oneForEachRecord) {
    constexpr std::int64_t smallestImage = 8;
    const bool maskNamed = labelNameOf(leaf.key) == LabelName::Mask || leaf.dtype() == "uint8";
    auto axes = maskNamed ? leaf.shape : leaf.recordShape();
    std::erase(axes, 1);
    const auto wide =
        std::ranges::count_if(axes, [](std::int64_t axis) { return axis >= smallestImage; });
    if (wide >= 2 && axes.back() >= smallestImage)
        return Layout::Mask;
    if (leaf.sibling(namesBoxes) || (leaf.inRecords && leaf.isNumberColumn()))
        return Layout::Boxes;
    return oneForEachRecord || isBatch(leaf) ? Layout::Single : Layout::Sequence;
}

void addSplits(LabelSet& labels, const Branch& leaf, const RecordSplits& splits,
               Findings& findings) {
    for (std::size_t index = 0; index < splitRoleCount; ++index) {
        const auto role = static_cast<SplitRole>(index);
        auto& counts = findings.counts[index];
        if (role == SplitRole::None && (counts.total() > 0 || !splits.exist()))
            labels.splits.push_back(
                {leaf.path, splitRoleOf(leaf.path), std::move(counts), rowCountOf(leaf) == 0});
        else if (counts.total() > 0 || splits.isListedEmpty(role))
            labels.splits.push_back(
                {splits.nameOf(role), role, std::move(counts), splits.isListedEmpty(role)});
    }
}

} // namespace

Collected collect(const formats::Document& document, const Leaves& leaves, const Job& job) {
    Collected collected{.leaves = leaves};
    LabelSet& labels = collected.labels;
    Findings all;
    TextList paths;
    for (std::int64_t number = 0; number < std::min(std::ssize(leaves), RecordPlace::mostLeaves);
         ++number) {
        const Branch& leaf = *leaves[number];
        // Subsets of one dataset each lead to all of its labels.
        const auto isAlias = [&](const Branch* other) {
            return !leaf.shape.empty() && other->samples == leaf.samples;
        };
        if (std::any_of(leaves.begin(), leaves.begin() + number, isAlias))
            continue;
        const RecordSplits splits(leaf);
        Findings findings = walk(document, leaf, number, splits, job);
        addSplits(labels, leaf, splits, findings);
        findings.counts = {};
        all.merge(findings);
        paths.push_back(leaf.path);
    }
    collected.cutShort = all.cutShort || std::ssize(leaves) > RecordPlace::mostLeaves;

    std::int64_t total = 0;
    for (const auto& split : labels.splits)
        total += split.counts.total();
    const Branch& model = **std::ranges::max_element(
        leaves, {}, [](const Branch* leaf) { return bool(leaf->element); });
    labels.path = joined(paths, ",");
    // Python's floats are collated into tensors of this type.
    labels.dtype = model.element.is(Kind::Float) ? "float64" : model.dtype();
    labels.layout = layoutOf(model, total == all.values && all.widest <= 1);
    labels.longestRow = all.widest;
    labels.longestRecord = all.widestRecord;
    // Beside token ids, a row is as long as the text and says nothing about the classes.
    if (all.narrowest == all.widest && labels.layout == Layout::Sequence &&
        !model.sibling(namesTokens))
        labels.width = all.widest;
    labels.describe = [leaves](RecordId record) {
        const auto place = RecordPlace::of(record);
        return Evidence{.text = describeRecord(*leaves[place.leaf], place)};
    };
    labels.settle();
    return collected;
}

Counts countRows(const formats::Document& document, const Branch& leaf,
                 std::span<const std::int64_t> rows, const Job& job) {
    const Job quiet{.stop = job.stop};
    const Node all = rowsOf(leaf);
    Walker walker(document, leaf, 0, RecordSplits(leaf), quiet);
    for (const auto row : rows)
        walker.walk(all, row, row + 1);
    Counts counts;
    for (const Counts& split : walker.finish().counts)
        counts.merge(split);
    return counts;
}

} // namespace triage::dataset
