#include "core/model/renaming.h"

#include "core/report/text.h"

#include <algorithm>
#include <set>

namespace triage::model {
namespace {

constexpr std::size_t mostRenames = 40;
constexpr std::size_t mostCandidates = 2000;

/// Finds the prefixes to exchange, one key without a partner at a time.
class Matcher {
public:
    Matcher(const ModelOverview& source, const ModelOverview& target)
        : m_source(source), m_target(target), m_targets(byName(target)), m_taken(taken({})) {}

    Renames run() && {
        std::size_t attempts = 0;
        for (const auto& tensor : m_source.tensors) {
            if (m_targets.contains(renamed(tensor.name, m_renames)))
                continue;
            if (m_renames.size() == mostRenames || ++attempts > 5 * mostRenames)
                break;
            if (const auto* partner = partnerOf(tensor))
                tryRename(tensor.name, partner->name);
        }
        return std::move(m_renames);
    }

private:
    std::set<std::string_view> taken(const Renames& renames) const {
        std::set<std::string_view> names;
        for (const auto& tensor : m_source.tensors) {
            if (const auto found = m_targets.find(renamed(tensor.name, renames));
                found != m_targets.end())
                names.insert(found->first);
        }
        return names;
    }

    /// The free tensor of this shape whose name ends most alike; of equals, the first.
    const TensorEntry* partnerOf(const TensorEntry& tensor) const {
        const TensorEntry* best = nullptr;
        std::size_t longest = 0;
        std::size_t candidates = 0;
        for (const auto& other : m_target.tensors) {
            if (other.shape != tensor.shape || m_taken.contains(other.name))
                continue;
            if (++candidates > mostCandidates)
                break;
            if (const auto length = commonEnding(tensor.name, other.name); length > longest) {
                best = &other;
                longest = length;
            }
        }
        return best;
    }

    /// Starts from the shortest prefixes, and lengthens them while they would undo other matches.
    void tryRename(const std::string& from, const std::string& to) {
        for (auto kept = commonEnding(from, to);;) {
            auto renames = m_renames;
            renames.emplace_back(from.substr(0, from.size() - kept),
                                 to.substr(0, to.size() - kept));
            std::ranges::stable_sort(renames, std::greater(),
                                     [](auto& pair) { return pair.first.size(); });
            auto names = taken(renames);
            if (names.size() > m_taken.size() && std::ranges::includes(names, m_taken)) {
                m_renames = std::move(renames);
                m_taken = std::move(names);
                return;
            }
            const auto dot = from.find('.', from.size() - kept);
            if (dot == std::string::npos)
                return;
            kept = from.size() - dot - 1;
        }
    }

    const ModelOverview& m_source;
    const ModelOverview& m_target;
    Tensors m_targets;
    Renames m_renames;
    std::set<std::string_view> m_taken;
};

} // namespace

Tensors byName(const ModelOverview& model) {
    Tensors tensors;
    for (const auto& tensor : model.tensors)
        tensors[tensor.name] = &tensor;
    return tensors;
}

std::size_t commonEnding(std::string_view first, std::string_view second) {
    const auto differs =
        std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend());
    std::size_t length = differs.first - first.rbegin();
    const auto startsPart = [&](std::string_view key) {
        return length == key.size() || key[key.size() - length - 1] == '.';
    };
    while (length > 0 && !(startsPart(first) && startsPart(second)))
        --length;
    return length;
}

Renames findRenames(const ModelOverview& source, const ModelOverview& target) {
    return Matcher(source, target).run();
}

std::string renamed(const std::string& key, const Renames& renames) {
    for (const auto& [from, to] : renames) {
        if (key.starts_with(from))
            return to + key.substr(from.size());
    }
    return key;
}

Code dictOf(const Renames& renames) {
    TextList entries;
    for (const auto& [from, to] : renames)
        entries.push_back(stringLiteral(from) + ": " + stringLiteral(to));
    return {entries.size() <= 2 ? "{" + joined(entries, ", ") + "}"
                                : "{\n    " + joined(entries, ",\n    ") + ",\n}"};
}

} // namespace triage::model
