#include "core/rules/ranking.h"

#include "core/rules/values.h"

#include <algorithm>

namespace triage::rules {
namespace {

constexpr std::size_t mostBorrowedEvidence = 2;

Role roleOf(const Worded& item) {
    return item.candidate->rule->role;
}
const Incident* incidentOf(const Worded& item) {
    return item.candidate->incident;
}
bool survived(const Worded& item) {
    return incidentOf(item) && incidentOf(item)->survived;
}
bool isStray(const Worded& item) {
    return incidentOf(item) && incidentOf(item)->stray;
}

/// Smaller comes first. An unknown error and a symptom are level, so that the earlier one leads.
/// Where a log names a failure, a fault in some file leads only by explaining it.
auto urgencyOf(const Worded& item, bool logNamesFailure) {
    const Role role = logNamesFailure && !incidentOf(item) ? Role::Symptom : roleOf(item);
    return std::tuple(item.finding.severity, survived(item), std::min(role, Role::Symptom));
}

bool namesFailure(const Worded& item) {
    return incidentOf(item) && !survived(item) && item.finding.severity == Severity::Error &&
           roleOf(item) < Role::Fallback;
}

bool inOneLog(const Worded& one, const Worded& other) {
    return incidentOf(one) && incidentOf(other) && one.finding.input == other.finding.input;
}

/// That one rank lost another is no news beside whatever that other rank died of.
bool blamesAnotherRank(const Worded& item, const std::vector<Worded>& all) {
    const auto rankOf = [](const Worded& each) {
        return fieldOf(incidentOf(each)->error.fields, "rank");
    };
    const auto isDistributed = [](const Worded& each) {
        return each.finding.family == "distributed";
    };
    return roleOf(item) == Role::Symptom && isDistributed(item) &&
           std::ranges::any_of(all, [&](const Worded& other) {
               return inOneLog(item, other) && !isDistributed(other) && !isStray(other) &&
                      !survived(other) && isKnown(rankOf(other)) && rankOf(other) != rankOf(item);
           });
}

bool inOneChain(const Worded& one, const Worded& other) {
    return inOneLog(one, other) && incidentOf(one)->chain == incidentOf(other)->chain;
}

bool repeats(const Worded& item, const Worded& earlier) {
    if (item.finding.rule != earlier.finding.rule)
        return false;
    if (incidentOf(item))
        return inOneLog(item, earlier) &&
               (!item.finding.generic || item.finding.title == earlier.finding.title);
    return item.finding.title == earlier.finding.title &&
           item.finding.input == earlier.finding.input &&
           item.finding.evidence == earlier.finding.evidence;
}

/// An unknown error says nothing beside a known one of its chain, nor a stray line beside any.
bool addsNothing(const Worded& item, const Worded& other) {
    if (!item.finding.generic || other.finding.severity == Severity::Note)
        return false;
    if (isStray(item))
        return !other.finding.generic || !isStray(other);
    return inOneChain(item, other) && !other.finding.generic && roleOf(other) != Role::Symptom;
}

std::vector<Worded> withoutRepeats(const std::vector<Worded>& worded) {
    std::vector<Worded> kept;
    for (const Worded& item : worded) {
        if (std::ranges::any_of(worded,
                                [&](const Worded& other) { return addsNothing(item, other); }))
            continue;
        const auto earlier =
            std::ranges::find_if(kept, [&](const Worded& other) { return repeats(item, other); });
        if (earlier == kept.end()) {
            kept.push_back(item);
        } else if (!earlier->finding.blame && !item.finding.frames.empty()) {
            // A logger often prints the message first and its traceback afterwards.
            earlier->finding.frames = item.finding.frames;
            earlier->finding.blame = item.finding.blame;
            earlier->candidate = item.candidate;
        }
    }
    return kept;
}

bool explains(const Worded& cause, const Worded& effect) {
    const Rule& first = *cause.candidate->rule;
    const Rule& second = *effect.candidate->rule;
    // Wildcards can make two rules explain each other; then the file's proof is the cause.
    return &first != &second && isNamedIn(first.explains, second) &&
           (!isNamedIn(second.explains, first) || !incidentOf(cause));
}

/// Any fatal error in a log accounts for what is only ever a symptom.
bool leadsTo(const Worded& cause, const Worded& effect, bool moreUrgent) {
    return moreUrgent && roleOf(effect) == Role::Symptom && incidentOf(cause) &&
           cause.finding.severity == Severity::Error && survived(cause) <= survived(effect);
}

/// Findings in order of urgency, each under its cause if it has one.
class CauseTree {
public:
    explicit CauseTree(std::vector<Worded> items)
        : m_items(std::move(items)), m_causes(m_items.size()) {
        // A symptom whose cause stands in its own log is not left for a file to explain.
        link([](const Worded& cause, const Worded& effect, bool) {
            return explains(cause, effect) &&
                   (incidentOf(cause) || roleOf(effect) != Role::Symptom);
        });
        link([](const Worded& cause, const Worded& effect, bool moreUrgent) {
            return moreUrgent && inOneChain(cause, effect);
        });
        link([](const Worded& cause, const Worded& effect, bool moreUrgent) {
            return roleOf(cause) < Role::Symptom && inOneLog(cause, effect) &&
                   leadsTo(cause, effect, moreUrgent);
        });
        link([](const Worded& cause, const Worded& effect, bool) {
            return explains(cause, effect);
        });
        link(leadsTo);
    }

    /// A cause takes the place of its most urgent symptom.
    std::vector<Finding> flattened() const {
        std::vector<Finding> findings;
        std::vector<bool> placed(m_items.size());
        for (std::size_t index = 0; index < m_items.size(); ++index) {
            const std::size_t root = rootOf(index);
            if (!placed[root])
                append(root, std::nullopt, findings);
            placed[root] = true;
        }
        return findings;
    }

private:
    template <typename Causes>
    void link(Causes causes) {
        for (std::size_t effect = 0; effect < m_items.size(); ++effect) {
            for (std::size_t cause = 0; cause < m_items.size() && !m_causes[effect]; ++cause) {
                if (rootOf(cause) != effect &&
                    causes(m_items[cause], m_items[effect], cause < effect))
                    m_causes[effect] = cause;
            }
        }
    }

    std::size_t rootOf(std::size_t index) const {
        while (m_causes[index])
            index = *m_causes[index];
        return index;
    }

    void append(std::size_t index, std::optional<int> cause, std::vector<Finding>& findings) const {
        const int id = static_cast<int>(findings.size());
        findings.push_back(m_items[index].finding);
        findings.back().id = id;
        findings.back().causedBy = cause;
        for (std::size_t effect = 0; effect < m_items.size(); ++effect) {
            if (m_causes[effect] == index)
                append(effect, id, findings);
        }
    }

    std::vector<Worded> m_items;
    std::vector<std::optional<std::size_t>> m_causes;
};

/// Gives a cause its symptoms' stack and, from other inputs, their first evidence.
void borrowFromSymptoms(std::vector<Finding>& findings) {
    for (Finding& root : findings) {
        std::size_t borrowed = 0;
        for (auto symptom = findings.begin() + root.id + 1;
             !root.causedBy && symptom != findings.end() && symptom->causedBy; ++symptom) {
            if (!root.blame && symptom->blame) {
                root.frames = symptom->frames;
                root.blame = symptom->blame;
            }
            if (symptom->evidence.empty() || borrowed == mostBorrowedEvidence)
                continue;
            const Evidence& first = symptom->evidence.front();
            if (!std::ranges::contains(root.evidence, first.input, &Evidence::input)) {
                root.evidence.push_back(first);
                ++borrowed;
            }
        }
    }
}

} // namespace

std::vector<Finding> ranked(std::vector<Worded> worded) {
    // Sorted first, so that of several repeats the fatal one stays.
    const bool named = std::ranges::any_of(worded, namesFailure);
    const std::vector<Worded> unsorted = worded;
    std::ranges::stable_sort(worded, {}, [&](const Worded& item) {
        return std::pair(urgencyOf(item, named), blamesAnotherRank(item, unsorted));
    });
    std::vector<Finding> findings = CauseTree(withoutRepeats(worded)).flattened();
    borrowFromSymptoms(findings);
    return findings;
}

} // namespace triage::rules
