#include "core/dataset/positions.h"

#include "core/dataset/containers.h"
#include "core/dataset/fields.h"
#include "core/dataset/lengths.h"
#include "core/dataset/plausible.h"
#include "core/dataset/route.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace triage::dataset {
namespace {

/// Such as `(user, item, rating)` or `(head, relation, tail)`.
bool isTableOfIds(const Branch& tuple) {
    return tuple.children.size() > 1 && tuple.children.front()->content == Content::Whole &&
           std::ranges::all_of(tuple.children, [](const Branch* member) {
               return member->isLeaf() && member->content != Content::Text &&
                      member->recordShape().empty();
           });
}

/// Such as `[5.1, 3.5, 1.4, 2]`.
bool isRowOfMeasures(const Branch& tuple) {
    return std::ranges::all_of(tuple.children, [](const Branch* member) {
        return member->isLeaf() && member->content != Content::Text && member->shape.empty();
    });
}

bool isFeatures(const Branch& branch) {
    return !branch.recordShape().empty() &&
           (branch.content == Content::Real || branch.dtype() == "uint8");
}

/// Among its siblings, how many may have labels of this length: two in `(x, y, x_test, y_test)`.
std::ptrdiff_t featureSetsBeside(const Branch& labels) {
    return std::ranges::count_if(labels.parent->children, [&](const Branch* other) {
        return !labels.inRecords && isFeatures(*other) &&
               other->shape.front() == labels.shape.front();
    });
}

/// Among more than two members, a length far from all others belongs to something else.
bool fitsNoSamples(const Branch& member) {
    const Branch* samples = samplesOfOtherLength(member);
    return samples && std::abs(samples->length() - member.length()) * 10 > samples->length();
}

/// Going by its first row. A mask or one-hot rows may be stored as floats too.
bool holdsFractions(const Branch& table) {
    const formats::Node node = table.first();
    const auto& array = node.array();
    return array.size() > 0 &&
           std::ranges::any_of(std::views::iota(std::int64_t{0}, array.shape.back()),
                               [&](auto column) {
                                   return array.number(column) != std::trunc(array.number(column));
                               });
}

/// The last columns of all tables of numbers, then the first.
std::vector<Leaves> endColumnsIn(const Branches& branches, bool inRecords) {
    std::vector<Leaves> ends(2);
    for (const Branch* column : branches) {
        if (!column->isNumberColumn() || column->inRecords != inRecords)
            continue;
        if (column == column->parent->children.back())
            ends.front().push_back(column);
        else if (column->index == 0)
            ends.back().push_back(column);
    }
    std::erase(ends, Leaves());
    return ends;
}

class PositionChooser {
public:
    PositionChooser(const formats::Document& document, const Branches& branches,
                    const Options& options, const Job& job)
        : m_document(document), m_branches(branches), m_options(options), m_job(job) {}

    std::vector<Collected> inTuples() const {
        std::vector<Collected> parts;
        for (const Branch* branch : m_branches) {
            const Branch& tuple = *branch;
            const bool other = tuple.isLeaf() || tuple.isInternal() ||
                               (tuple.isNamed() && labelNameOf(tuple.key) == LabelName::Never &&
                                !namesSamples(tuple.key));
            if (!other && std::ssize(parts) <= RecordPlace::mostLeaves)
                std::ranges::move(labelsIn(tuple), std::back_inserter(parts));
        }
        if (parts.size() <= 1)
            return parts;
        Leaves leaves;
        for (const auto& part : parts) {
            if (part.labels.layout == parts.front().labels.layout)
                leaves.push_back(part.leaves.front());
        }
        return {collectLabels(m_document, leaves, Choice::Position, m_job)};
    }

    std::vector<Collected> inTables() const {
        for (const Leaves& columns : endColumnsIn(m_branches, false)) {
            const Branch& table = *columns.front()->parent;
            Leaves splits = columns;
            std::erase_if(splits, [&](const Branch* column) {
                return fieldNameOf(*column->parent) != fieldNameOf(table);
            });
            auto found = collectLabels(m_document, splits, Choice::Values, m_job);
            if (suitsUnknownName(found.labels, m_options) &&
                (holdsFractions(table) ||
                 standsOutOf(collect(m_document, {&table}, m_job).labels, m_options)))
                return {std::move(found)};
        }
        return {};
    }

private:
    /// The members of a tuple that may be its labels, the likeliest first.
    Leaves candidatesIn(const Branch& tuple) const {
        Leaves members;
        if (tuple.children.size() == 3 && isSpan(tuple.first(), tuple, 0))
            return tuple.children.back()->isLeaf() ? Leaves{tuple.children.back()} : members;
        if (isTableOfIds(tuple) && !m_options.classCount)
            return members;
        // As in `(label, text)` and `(labels, features)`.
        const bool labelMayLead = (isTableOfIds(tuple) && tuple.children.size() > 2) ||
                                  std::ranges::any_of(tuple.children, [&](const Branch* member) {
                                      return member->content == Content::Text ||
                                             (tuple.children.size() == 2 && isFeatures(*member));
                                  });
        for (const Branch* member : tuple.children) {
            const bool single = member->recordShape().empty();
            const bool last = member == tuple.children.back();
            const bool first = member == tuple.children.front();
            if (member->isLeaf() && isTupleMember(*member) && !member->isLone() &&
                (single || last) &&
                (!first || (labelMayLead && single && member->content == Content::Whole)))
                members.push_back(member);
        }
        std::ranges::stable_sort(members, {}, [](const Branch* member) {
            return std::pair(member->content, !member->recordShape().empty());
        });
        return members;
    }

    /// A second list of the same length is something else; of another length, another split.
    std::vector<Collected> labelsIn(const Branch& tuple) const {
        const auto rowsOf = [](const Branch& leaf) {
            return leaf.inRecords ? 0 : leaf.shape.front();
        };
        const bool pair = tuple.children.size() == 2;
        std::vector<Collected> parts;
        for (const Branch* member : candidatesIn(tuple)) {
            const auto isRival = [&](const Collected& part) {
                return rowsOf(*part.leaves.front()) == rowsOf(*member);
            };
            const auto rivals = std::ranges::count_if(parts, isRival);
            bool contested = rivals > 0 && rivals >= featureSetsBeside(*member);
            if ((contested && !member->recordShape().empty()) || (!pair && fitsNoSamples(*member)))
                continue;
            auto found = collectLabels(m_document, {member}, Choice::Position, m_job);
            if (!suitsPosition(found.labels, pair, m_options) ||
                (isRowOfMeasures(tuple) && !m_options.classCount &&
                 !suitsRowEnd(found.labels, m_options)))
                continue;
            contested |= rivals > 0 && !maySplitOneField(parts.back().labels, found.labels);
            if (!contested)
                parts.push_back(std::move(found));
            else if (auto& rival = *std::ranges::find_if(parts, isRival);
                     isClearlyLikelier(found.labels, rival.labels, m_options))
                rival = std::move(found);
        }
        return parts;
    }

    const formats::Document& m_document;
    const Branches& m_branches;
    const Options& m_options;
    const Job& m_job;
};

} // namespace

std::vector<Collected> chooseByPosition(const formats::Document& document, const Branches& branches,
                                        const Options& options, const Job& job) {
    const PositionChooser chooser(document, branches, options, job);
    auto chosen = chooser.inTuples();
    return chosen.empty() ? chooser.inTables() : chosen;
}

std::optional<Collected> chooseInBoxes(const formats::Document& document, const Branches& branches,
                                       const Options& options, const Job& job) {
    for (const Leaves& columns : endColumnsIn(branches, true)) {
        auto found =
            collectLabels(document, groupedByField(columns).front(), Choice::Position, job);
        if (suitsRowEnd(found.labels, options))
            return found;
    }
    return std::nullopt;
}

} // namespace triage::dataset
