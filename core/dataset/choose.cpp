#include "core/dataset/choose.h"

#include "core/dataset/fields.h"
#include "core/dataset/metadata.h"
#include "core/dataset/plausible.h"
#include "core/dataset/positions.h"
#include "core/dataset/views.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace triage::dataset {
namespace {

constexpr std::size_t mostChosen = 8;

std::string stemOf(const formats::Document& document) {
    return std::filesystem::path(document.source().name()).stem().string();
}

/// Alone in "patient_id.npy", numbers from 1 are rather not classes.
LabelName fileRankOf(const formats::Document& document) {
    const auto rank = labelNameOf(stemOf(document));
    const bool ids = rank == LabelName::Unknown && identifierRank(stemOf(document)) == 1;
    return ids ? LabelName::Never : rank;
}

/// Beside `label_idx`, a `label` with the same classes under other numbers is not what the loss
/// gets.
void dropRenumbered(std::vector<Collected>& fields) {
    const auto encoded = std::ranges::find_if(
        fields, [](const Collected& field) { return isNumberedFromZero(field.labels); });
    if (encoded == fields.end() || fields.size() == 1)
        return;
    const auto sizesOf = [](const Collected& field) {
        return field.labels.counts.labels | std::views::transform(&LabelCount::count) |
               std::ranges::to<std::multiset>();
    };
    std::erase_if(fields, [&, sizes = sizesOf(*encoded)](const Collected& field) {
        return !isNumberedFromZero(field.labels) && sizesOf(field) == sizes;
    });
}

/// The branches of each part of a `ConcatDataset`, after those that belong to none.
std::vector<Branches> partsOf(const Structure& structure) {
    std::vector<Branches> parts(1);
    std::map<const Branch*, std::size_t> partOf;
    for (const auto& branch : structure.branches()) {
        const bool startsPart = branch.access == Access::Index && branch.parent->key == "datasets";
        const auto part = partOf[&branch] = startsPart ? parts.size() : partOf[branch.parent];
        (startsPart ? parts.emplace_back() : parts[part]).push_back(&branch);
    }
    return parts;
}

Leaves askedFor(const Structure& structure, const std::string& path) {
    const std::string asked = ',' + path + ',';
    Leaves exact;
    Leaves byName;
    for (const auto& branch : structure.branches()) {
        if (branch.isLeaf() && asked.contains(',' + branch.path + ','))
            exact.push_back(&branch);
        else if (branch.isLeaf() && branch.key == path)
            byName.push_back(&branch);
    }
    return exact.empty() ? byName : exact;
}

/// Finds the labels among some branches.
class Chooser {
public:
    Chooser(const formats::Document& document, const Branches& branches, const Options& options,
            const Job& job)
        : m_document(document), m_branches(branches), m_options(options), m_job(job) {
        for (const Branch* branch : branches) {
            if (branch->isLeaf() && !branch->isNumberColumn())
                m_ranked[rankOf(*branch)].push_back(branch);
        }
    }

    std::vector<Collected> choose() {
        auto chosen = bestNamed(false);
        if (chosen.empty() || chosen.front().labels.layout == Layout::Regression) {
            if (auto column = chooseInBoxes(m_document, m_branches, m_options, m_job))
                return {std::move(*column)};
        }
        if (chosen.empty())
            chosen = inLines();
        if (chosen.empty())
            chosen = bestNamed(true);
        if (chosen.empty())
            chosen = chooseByPosition(m_document, m_branches, m_options, m_job);
        return chosen.empty() ? byValues() : chosen;
    }

private:
    std::vector<Collected> bestNamed(bool text) {
        std::vector<Collected> chosen;
        for (auto& [rank, leaves] : m_ranked) {
            if (!chosen.empty() ||
                rank <= (text && !m_options.classCount ? LabelName::Mask : LabelName::Unknown))
                break;
            for (const auto& field : groupedByField(leaves)) {
                if ((field.front()->content == Content::Text) != text ||
                    chosen.size() == mostChosen)
                    continue;
                auto found =
                    collectLabels(m_document, field,
                                  rank > LabelName::Derived ? Choice::Name : Choice::Values, m_job);
                found.labels.namesAreUsual =
                    rank < LabelName::Kind || !labelsSamples(*field.front());
                if (suitsName(found.labels, rank, m_options))
                    chosen.push_back(std::move(found));
            }
        }
        dropRenumbered(chosen);
        return chosen;
    }

    /// Strings such as "a.jpg 3" hold labels under any name.
    std::vector<Collected> inLines() const {
        Leaves lists = m_branches;
        std::erase_if(lists, [](const Branch* branch) { return !linesOf(*branch); });
        for (const auto& field : groupedByField(lists)) {
            auto found = collectLabels(m_document, field, Choice::Position, m_job);
            if (suitsPosition(found.labels, false, m_options))
                return {std::move(found)};
        }
        return {};
    }

    /// Whether a field without a telling name is worth counting.
    bool mayBeClasses(const Branch& leaf, bool bare) const {
        const bool single = leaf.recordShape().empty();
        if (bare)
            return leaf.content == Content::Whole || single ||
                   leaf.shape.back() == m_options.classCount;
        return (leaf.isNamed() || leaf.isKeyedValue()) && single &&
               (leaf.content == Content::Whole || m_options.classCount);
    }

    std::vector<Collected> byValues() {
        constexpr std::size_t mostTried = 64;
        std::vector<Collected> best;
        std::size_t tried = 0;
        for (const auto& field : groupedByField(m_ranked[LabelName::Unknown])) {
            const Branch& leaf = *field.front();
            const bool bare =
                fieldNameOf(leaf).empty() && leaf.access != Access::Index && !isTupleMember(leaf);
            const auto fileRank = bare ? fileRankOf(m_document) : LabelName::Unknown;
            const bool named = fileRank >= LabelName::Derived;
            const bool output = m_options.classCount && namesOutputs(fieldNameOf(leaf));
            if (linesOf(leaf) || (!named && !mayBeClasses(leaf, bare || output)))
                continue;
            if (++tried > mostTried)
                break;
            auto found =
                collectLabels(m_document, field,
                              fileRank > LabelName::Derived ? Choice::Name : Choice::Values, m_job);
            const bool suits = named            ? suitsName(found.labels, fileRank, m_options)
                               : bare || output ? suitsBareArray(found.labels, fileRank, m_options)
                                                : suitsUnknownName(found.labels, m_options);
            if (suits && (best.empty() || isLikelier(found.labels, best.front().labels, m_options)))
                best = {std::move(found)};
        }
        return best;
    }

    const formats::Document& m_document;
    const Branches& m_branches;
    const Options& m_options;
    const Job& m_job;
    std::map<LabelName, Leaves, std::greater<>> m_ranked;
};

bool mayBeTokens(const Branch& leaf) {
    if (leaf.content != Content::Whole || !leaf.element)
        return false;
    const auto dtype = leaf.dtype();
    const bool firstInput = leaf.access == Access::Index
                                ? leaf.index == 0
                                : fieldNameOf(leaf).empty() || namesSamples(leaf.key);
    return namesTokens(fieldNameOf(leaf)) ||
           (firstInput && leaf.recordShape().size() == 1 &&
            (dtype.empty() || dtype == "int64" || dtype == "int32"));
}

} // namespace

std::vector<Collected> chooseLabels(const formats::Document& document, const Structure& structure,
                                    const Options& options, const Job& job) {
    if (!options.labelPath.empty()) {
        const Leaves asked = askedFor(structure, options.labelPath);
        if (asked.empty())
            return {};
        return {collectLabels(document, asked, Choice::User, job)};
    }
    std::vector<std::vector<Collected>> parts;
    for (const Branches& part : partsOf(structure)) {
        if (auto fields = Chooser(document, part, options, job).choose(); !fields.empty())
            parts.push_back(std::move(fields));
    }
    const auto isWeak = [](const auto& part) {
        return part.front().labels.choice == Choice::Values;
    };
    if (!std::ranges::all_of(parts, isWeak))
        std::erase_if(parts, isWeak);
    if (parts.size() <= 1)
        return parts.empty() ? std::vector<Collected>() : std::move(parts.front());

    // The parts feed one loss, wherever each keeps its labels.
    std::vector<Collected> fields;
    const auto shared = std::ranges::min(parts | std::views::transform(std::ranges::size));
    for (std::size_t field = 0; field < shared; ++field) {
        Leaves leaves;
        Choice weakest = Choice::Name;
        for (const auto& part : parts) {
            leaves.append_range(part[field].leaves);
            weakest = std::max(weakest, part[field].labels.choice);
        }
        fields.push_back(collectLabels(document, leaves, weakest, job));
    }
    return fields;
}

std::vector<Collected> chooseTokens(const formats::Document& document, const Structure& structure,
                                    const std::vector<Collected>& labels, const Job& job) {
    Leaves leaves;
    for (const auto& branch : structure.branches()) {
        const bool taken = std::ranges::any_of(labels, [&](const Collected& field) {
            return std::ranges::contains(field.leaves, &branch);
        });
        const bool namedByFile =
            branch.content == Content::Whole && !branch.parent && namesTokens(stemOf(document));
        if (!taken && (namedByFile || mayBeTokens(branch)))
            leaves.push_back(&branch);
    }
    std::vector<Collected> tokens;
    for (const auto& field : groupedByField(leaves)) {
        if (tokens.size() == mostChosen)
            break;
        const bool named = namesTokens(fieldNameOf(*field.front()));
        tokens.push_back(collect(document, field, job));
        tokens.back().labels.choice = named ? Choice::Name : Choice::Values;
    }
    return tokens;
}

} // namespace triage::dataset
