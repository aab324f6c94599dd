#pragma once

#include "core/dataset/examine.h"
#include "core/dataset/survey.h"

namespace triage::dataset {

/// The labels that a loss accepts.
struct ValidRange {
    static constexpr std::int64_t defaultIgnoreIndex = -100;

    std::optional<std::int64_t> classes;
    std::string source; ///< Of the class count: user, model or file.
    std::optional<std::int64_t> ignoreIndex;

    bool ignores(std::int64_t label) const {
        return label == defaultIgnoreIndex || label == ignoreIndex;
    }
    bool rejects(std::int64_t label) const {
        return !ignores(label) && (label < 0 || (classes && label >= *classes));
    }
};

/// From old label to new. Labels that are not in it stay.
using Mapping = std::map<std::int64_t, std::int64_t>;

/// Something wrong with a field of labels, or worth a note.
struct Fault {
    std::string kind;                 ///< As `dataset.fault` lists them.
    bool usual = false;               ///< Healthy datasets look like this too.
    std::vector<std::int64_t> values; ///< The labels concerned, ascending.
    Occurrences where;
    std::string split;
    Mapping mapping; ///< The repair, when it needs no judgement.

    void include(const LabelCount& entry) {
        values.push_back(entry.label);
        where.merge(entry);
    }
};

/// The class count of the user or model is for the field that it suits best, and for those like it.
ValidRange validRangeOf(const Survey& survey, const LabelSet& labels, const Options& options);

/// Whole numbers that are no valid class.
std::vector<Fault> rangeFaults(const LabelSet& labels, const ValidRange& range);
/// All faults, the gravest first.
std::vector<Fault> faultsOf(const LabelSet& labels, const ValidRange& range);

} // namespace triage::dataset
