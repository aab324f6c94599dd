#include "core/dataset/lengths.h"

#include "core/dataset/alignment.h"
#include "core/dataset/route.h"
#include "core/dataset/views.h"

#include <algorithm>
#include <ranges>

namespace triage::dataset {
namespace {

using formats::Node;

Fact unequalFact(const Branch& labels, const Branch& samples, bool guessed) {
    return {"dataset.lengths",
            {{"path", labels.path},
             {"labels", labels.length()},
             {"samples_path", samples.path},
             {"samples", samples.length()},
             {"guessed", guessed}},
            {{.text = labels.path + ": " + formats::describe(labels.first())},
             {.text = samples.path + ": " + formats::describe(samples.first())}}};
}

std::optional<std::int64_t> rowLengthOf(Node row) {
    if (isSequence(row))
        return Items(row).size();
    return row.shape().size() == 1 ? std::optional(row.shape().front()) : std::nullopt;
}

/// Both are fields of the same records, or lists with a row for each record.
Alignment alignmentOf(const Branch& tags, const Branch& tokens, std::int64_t leafNumber) {
    const Items tagRows((tags.inRecords ? tags.parent->parent : &tags)->first());
    const Items tokenRows((tags.inRecords ? tags.parent->parent : &tokens)->first());
    FieldFinder tagField(tags);
    FieldFinder tokenField(tokens);
    Alignment alignment;
    // The rows of a matrix are all alike.
    if (!tags.inRecords && tags.shape.size() == 2 && tokens.shape.size() == 2 &&
        tagRows.size() == 0 && tokenRows.size() == 0 && tags.shape[0] == tokens.shape[0])
        alignment.add(tokens.shape[1], tags.shape[1], RecordPlace{leafNumber}.id());
    for (std::int64_t row = 0; row < std::min(tagRows.size(), tokenRows.size()); ++row) {
        const auto lengthIn = [&](const Items& rows, FieldFinder& field) {
            return rowLengthOf(tags.inRecords ? field.in(rows[row]) : rows[row]);
        };
        const auto tagCount = lengthIn(tagRows, tagField);
        const auto tokenCount = lengthIn(tokenRows, tokenField);
        if (tagCount && tokenCount)
            alignment.add(*tokenCount, *tagCount, RecordPlace{leafNumber, row}.id());
    }
    return alignment;
}

/// Tags may go with the words or with the ids of their pieces, and need fit only one of them.
std::optional<Fact> unalignedFactAt(const Branch& tags, std::int64_t leafNumber,
                                    const LabelSet& labels) {
    if (!tags.parent || (tags.inRecords && recordsAbove(tags) != tags.parent))
        return std::nullopt;
    std::optional<Fact> found;
    for (const Branch* tokens : tags.parent->children) {
        const bool mayBeTokens =
            tags.isNamed() ? namesWords(tokens->key) : tokens->content == Content::Text;
        if (tokens == &tags || !mayBeTokens)
            continue;
        const Alignment alignment = alignmentOf(tags, *tokens, leafNumber);
        if (alignment.isPerfect())
            return std::nullopt;
        if (!found)
            found = alignment.fact(labels, tokens->path);
    }
    return found;
}

} // namespace

const Branch* samplesOfOtherLength(const Branch& labels) {
    // A graph has one label for each node or one in all, and its `x` has a row for each node.
    const bool graph =
        labels.sibling([](auto key) { return key.starts_with("edge_") || key == "pos"; });
    if (labels.inRecords || labels.shape.empty() || !labels.parent || graph || labels.isColumn() ||
        linesOf(labels))
        return nullptr;
    const auto length = labels.shape.front();
    const Branch* samples = nullptr;
    for (const Branch* other : labels.parent->children) {
        // Under any name, arrays of features that are nearly as many are the samples.
        const bool features = other->content == Content::Real && other->shape.size() > 1 &&
                              std::abs(other->shape.front() - length) * 10 <= length;
        const bool holdsSamples = !labels.isNamed() || labels.key.starts_with("arr_") ||
                                  ((features || namesSamples(other->key)) &&
                                   splitRoleOf(other->key) == splitRoleOf(labels.key));
        if (other == &labels || !holdsSamples || other->length() == 0)
            continue;
        // Features may be stored transposed, or one sample may have a label for each of its pixels.
        if (other->length() == length || std::ranges::contains(other->shape, length))
            return nullptr;
        samples = samples ? samples : other;
    }
    return length > 1 ? samples : nullptr;
}

std::vector<Fact> lengthFacts(const Collected& field) {
    std::vector<Fact> facts;
    const bool tagged = Alignment::appliesTo(field.labels);
    for (const auto [number, leaf] :
         field.leaves | std::views::take(RecordPlace::mostLeaves) | std::views::enumerate) {
        if (const Branch* samples = samplesOfOtherLength(*leaf))
            facts.push_back(unequalFact(*leaf, *samples, field.labels.guessed()));
        else if (auto fact = tagged ? unalignedFactAt(*leaf, number, field.labels) : std::nullopt)
            facts.push_back(std::move(*fact));
    }
    return facts;
}

} // namespace triage::dataset
