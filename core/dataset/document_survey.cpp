#include "core/dataset/document_survey.h"

#include "core/dataset/choose.h"
#include "core/dataset/fields.h"
#include "core/dataset/intervals.h"
#include "core/dataset/keyed_labels.h"
#include "core/dataset/lengths.h"
#include "core/dataset/metadata.h"
#include "core/dataset/route.h"
#include "core/dataset/script.h"
#include "core/dataset/subsets.h"
#include "core/report/text.h"

namespace triage::dataset {
namespace {

std::string nameOf(formats::Format format) {
    switch (format) {
    case formats::Format::Pickle:
        return "pickle";
    case formats::Format::Joblib:
        return "joblib";
    case formats::Format::Npy:
        return "npy";
    case formats::Format::Npz:
        return "npz";
    case formats::Format::Matlab:
        return "matlab";
    case formats::Format::Safetensors:
        return "safetensors";
    default:
        return "torch";
    }
}

OutlineNode outlineOf(const Branch& branch) {
    OutlineNode node{.name = branch.isNamed() ? printable(branch.key, 80) : stepText(branch),
                     .path = branch.path,
                     .description = formats::describe(branch.first()),
                     .canBeLabels = branch.isLeaf() && !branch.isLone()};
    if (node.name.empty())
        node.name = branch.path;
    for (const Branch* child : branch.children)
        node.children.push_back(outlineOf(*child));
    return node;
}

std::vector<OutlineNode> outlineOf(const Structure& structure) {
    OutlineNode root = outlineOf(structure.root());
    while (root.path.empty() && root.children.size() == 1 && root.children.front().path.empty())
        root = OutlineNode(root.children.front());
    return root.path.empty() ? std::move(root.children) : std::vector{std::move(root)};
}

std::optional<std::int64_t> recordCountOf(const Leaves& leaves) {
    std::int64_t count = 0;
    for (const Branch* leaf : leaves) {
        if (*std::ranges::find(leaves, leaf->samples, &Branch::samples) == leaf)
            count += leaf->isLone() ? 0 : rowCountOf(*leaf);
    }
    return count > 0 ? std::optional(count) : std::nullopt;
}

/// Some Pythons pickle a member of an enum as `getattr(Class, "NAME")`, without its value.
std::optional<Fact> enumFact(const Structure& structure) {
    for (const Branch& branch : structure.branches()) {
        const formats::Node call = branch.first();
        if (call.typeName() == "builtins.getattr" && branch.inRecords &&
            (labelNameOf(fieldNameOf(branch)) >= LabelName::Class || isTupleMember(branch)))
            return Fact{
                "dataset.enum_names",
                {{"path", branch.path}, {"enum", formats::describe(call.arguments().at(0))}},
                {{.text = branch.path}}};
    }
    return std::nullopt;
}

/// An enum is pickled as its class and value, and the class would refuse another value.
bool isBuiltFrom(const Branch* leaf) {
    return leaf->isUnnamedPart() && leaf->key == "args";
}

} // namespace

DocumentSurvey::DocumentSurvey(const formats::Document& document, const Options& options,
                               const Job& job)
    : structure(document.root()), survey{.format = nameOf(document.format()),
                                         .status = document.status(),
                                         .outline = outlineOf(structure)} {
    auto fields = chooseLabels(document, structure, options, job);
    bool cutShort = false;
    for (auto& tokens : chooseTokens(document, structure, fields, job)) {
        cutShort |= tokens.cutShort;
        survey.tokens.push_back(std::move(tokens.labels));
    }
    for (auto& field : fields) {
        cutShort |= field.cutShort;
        addField(document, field, job);
    }
    if (!fields.empty())
        survey.records = recordCountOf(fields.front().leaves);
    else if (auto keys = labelsInKeys(structure, options))
        survey.labels.push_back(std::move(*keys));
    else if (auto fact = enumFact(structure))
        survey.facts.push_back(std::move(*fact));
    if (options.labelPath.empty() && (fields.empty() || survey.labels.front().guessed())) {
        if (auto fact = intervalsFact(structure))
            survey.facts.push_back(std::move(*fact));
    }
    if (survey.status == ReadStatus::Complete)
        survey.facts.append_range(
            indexFacts(structure, fields.empty() ? nullptr : fields.front().leaves.front()));

    const bool shared = document.shape().heavilyShared;
    if (structure.tooDeep())
        survey.stopAt("deep", Structure::mostLevels);
    else if (cutShort || (shared && structure.tooWide()))
        survey.stopAt("shared");
    else if (structure.tooWide())
        survey.stopAt("wide", Structure::mostBranches);
}

void DocumentSurvey::addField(const formats::Document& document, Collected& field, const Job& job) {
    if (survey.status == ReadStatus::Complete)
        survey.facts.append_range(lengthFacts(field));
    addSubsets(document, field, job);
    LabelSet& labels = field.labels;
    labels.declared = declaredClassesIn(structure, field);
    if (const auto declared = declaredVoidIn(structure))
        labels.usualVoid = declared;

    Leaves& places = leaves.emplace_back(field.leaves);
    for (const Branch* leaf : field.leaves)
        places.append_range(copiesOf(*leaf));
    if (std::ranges::none_of(field.leaves, isBuiltFrom)) {
        labels.writable = formats::canRelabel(document) &&
                          !std::ranges::contains(field.leaves, View::Computed, &Branch::view);
        labels.script = relabellingScript(document, places);
    }
    survey.labels.push_back(std::move(labels));
}

} // namespace triage::dataset
