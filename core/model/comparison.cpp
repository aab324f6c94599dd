#include "core/model/comparison.h"

#include "core/model/key_checks.h"
#include "core/model/names.h"
#include "core/model/renaming.h"
#include "core/report/text.h"

#include <algorithm>
#include <set>
#include <utility>

namespace triage::model {
namespace {

constexpr std::size_t mostQuotedKeys = 8;

struct Differences {
    std::int64_t matched = 0;
    TextList reshaped;
    TextList extra;
    TextList missing;
    std::vector<Evidence> evidence;

    void quote(std::string text) {
        if (evidence.size() < mostQuotedKeys)
            evidence.push_back({.text = std::move(text)});
    }
};

Differences differencesOf(const ModelOverview& source, const ModelOverview& target,
                          const Renames& renames) {
    Differences found;
    auto remaining = byName(target);
    bool renameQuoted = false;
    for (const auto& tensor : source.tensors) {
        const auto name = renamed(tensor.name, renames);
        const auto partner = remaining.extract(name);
        if (!partner) {
            if (!tensor.optional)
                found.extra.push_back(tensor.name);
            continue;
        }
        const auto& shape = partner.mapped()->shape;
        if (name != tensor.name && !std::exchange(renameQuoted, true))
            found.quote(tensor.name + " → " + name);
        found.matched += shape == tensor.shape ? 1 : 0;
        if (shape != tensor.shape) {
            found.reshaped.push_back(name);
            found.quote(name + ": " + shapeText(tensor.shape) + " ≠ " + shapeText(shape));
        }
    }
    for (const auto& tensor : target.tensors) {
        if (remaining.contains(tensor.name) && !tensor.optional)
            found.missing.push_back(tensor.name);
    }
    return found;
}

void addLeftovers(Fact& fact, const Differences& found) {
    fact.fields.insert({{"extra", std::ssize(found.extra)},
                        {"extra_names", firstFew(found.extra)},
                        {"missing", std::ssize(found.missing)},
                        {"missing_names", firstFew(found.missing)}});
}

} // namespace

std::optional<Fact> reconcile(const ModelOverview& file, const KeyError& error) {
    const std::set<std::string_view> unexpected(error.unexpected.begin(), error.unexpected.end());
    // The error gives no shapes, so the names alone are compared.
    ModelOverview source;
    ModelOverview target;
    std::size_t listed = 0;
    for (const auto& tensor : file.tensors) {
        const bool refused = unexpected.contains(tensor.name);
        listed += refused ? 1 : 0;
        if (refused || error.whole)
            source.tensors.push_back(
                {.name = tensor.name, .optional = tensor.name.ends_with("num_batches_tracked")});
        if (!refused && error.whole)
            target.tensors.push_back({tensor.name});
    }
    // The prefixes of wrappers have a finding of their own.
    const auto onlyWrapped = [&](const std::string& key) {
        return std::ranges::count(error.missing, unwrappedKey(key)) > 0;
    };
    if (listed == 0 || listed < unexpected.size() || onlyWrapped(error.unexpected.front()))
        return std::nullopt;
    for (const auto& key : error.missing)
        target.tensors.push_back({key});
    const auto renames = findRenames(source, target);
    auto found = differencesOf(source, target, renames);
    const auto resolved = std::ssize(error.missing) - std::ssize(found.missing);
    // Any two models have layers that end in `.weight`; one renaming must account for several.
    const bool complete = found.missing.empty() && found.extra.empty();
    const bool telling =
        resolved > 2 * std::ssize(renames) &&
        resolved * 2 >= std::min(std::ssize(error.missing), std::ssize(unexpected));
    if (renames.empty() || !(complete || telling))
        return std::nullopt;
    Fact fact{
        "model.key_error",
        {{"first", error.unexpected.front()}, {"renames", dictOf(renames)}, {"resolved", resolved}},
        std::move(found.evidence)};
    if (renames.size() == 1) {
        fact.fields["old"] = renames.front().first;
        fact.fields["new"] = renames.front().second;
    }
    if (error.whole)
        addLeftovers(fact, found);
    return fact;
}

std::optional<Fact> reconcile(const ModelOverview& file, const SizeError& error) {
    // The loader may have stripped or added a prefix.
    const TensorEntry* found = nullptr;
    for (const auto& tensor : file.tensors) {
        const auto shorter = std::min(tensor.name.size(), error.key.size());
        if (tensor.name == error.key || (!found && tensor.shape == error.saved &&
                                         commonEnding(tensor.name, error.key) == shorter))
            found = &tensor;
    }
    if (!found || found->shape != error.saved)
        return std::nullopt;
    Fact fact{"model.size_error",
              {{"key", error.key},
               {"own_key", found->name},
               {"layer", std::string(parentOf(found->name))},
               {"saved", shapeText(error.saved)},
               {"built", shapeText(error.built)}},
              {{.text = found->name + ": " + found->dtype + shapeText(found->shape)}}};
    const auto [saved, built] = std::ranges::mismatch(error.saved, error.built);
    if (error.saved.size() == error.built.size() && saved != error.saved.end() &&
        std::equal(saved + 1, error.saved.end(), built + 1)) {
        const auto first = std::ranges::find_if(file.tensors, [](const TensorEntry& tensor) {
            return tensor.shape.size() >= 2 && leafOf(tensor.name) == "weight";
        });
        fact.fields.insert({{"axis", std::int64_t{saved - error.saved.begin()}},
                            {"old", *saved},
                            {"new", *built},
                            {"first_layer", first != file.tensors.end() && &*first == found}});
    }
    return fact;
}

std::optional<Fact> compare(const ModelOverview& source, const ModelOverview& target) {
    const auto renames = findRenames(source, target);
    auto found = differencesOf(source, target, renames);
    const auto smaller = std::min(std::ssize(source.tensors), std::ssize(target.tensors));
    if (found.matched == 0 || found.matched * 2 < smaller)
        return std::nullopt;
    Fact fact{"model.comparison",
              {{"matched", found.matched},
               {"reshaped", std::ssize(found.reshaped)},
               {"reshaped_names", firstFew(found.reshaped)}},
              std::move(found.evidence)};
    addLeftovers(fact, found);
    if (!renames.empty())
        fact.fields["renames"] = dictOf(renames);
    return fact;
}

} // namespace triage::model
