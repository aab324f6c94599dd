#include "core/model/examine.h"

#include "core/model/globals.h"
#include "core/model/key_checks.h"
#include "core/model/layers.h"
#include "core/model/loading_code.h"
#include "core/model/names.h"
#include "core/model/script/examine_script.h"
#include "core/model/weight_checks.h"
#include "core/report/text.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace triage::model {
namespace {

std::vector<TensorEntry> entriesOf(const std::vector<Weight>& weights) {
    std::vector<TensorEntry> entries;
    entries.reserve(weights.size());
    for (const auto& [name, view, optional] : weights)
        entries.push_back({printable(name), std::string(view.typeName), view.shape,
                           printable(view.device), optional});
    return entries;
}

ModelOverview overviewOf(const formats::Document& document, const Inventory& inventory) {
    constexpr std::size_t mostOthers = 8;
    // Freezing turns all weights into constants.
    ModelOverview overview{
        inventory.modules,
        entriesOf(inventory.weights.empty() ? inventory.others : inventory.weights)};
    for (const auto& part : inventory.parts | std::views::drop(1) | std::views::take(mostOthers)) {
        if (part.kind == Part::Kind::StateDict)
            overview.otherStateDicts.push_back(
                {loadingCode(document, part).text, entriesOf(weightsOf(part))});
    }
    return overview;
}

Fact fileFact(const formats::Document& document, const Inventory& inventory,
              const ModelOverview& overview, const Options& options) {
    const auto main = inventory.mainPart();
    std::set<std::string> dtypes;
    double values = 0;
    for (const auto& tensor : overview.tensors) {
        dtypes.insert(tensor.dtype);
        double size = 1;
        for (const auto length : tensor.shape)
            size *= static_cast<double>(length);
        values += size;
    }
    Fact fact{"model.file",
              {{"format", inventory.format},
               {"tensors", std::ssize(overview.tensors)},
               {"values", static_cast<std::int64_t>(std::min(values, 1e18))},
               {"uncalled", main.uncalled},
               {"load", loadingCode(document, main)},
               {"dtypes", firstFew({dtypes.begin(), dtypes.end()})},
               {"to_run", options.asksToRun()}}};
    if (const auto reader = otherReaderOf(document); !reader.empty())
        fact.fields["reader"] = std::string(reader);
    if (!inventory.modules.empty())
        fact.fields["class"] = inventory.modules.front().type;
    if (!main.subscripts.empty()) {
        TextList keys;
        for (const auto key : document.root().keys())
            keys.emplace_back(key.text());
        fact.fields["subscripts"] = main.subscripts;
        fact.fields["outer_keys"] = firstFew(keys, 12);
    }
    return fact;
}

Examination examineWeights(Inventory& inventory, const formats::Document& document,
                           const Options& options, const Context& context) {
    Examination examination{.kind = InputKind::Model, .model = overviewOf(document, inventory)};
    if (options.onStructure)
        options.onStructure(*examination.model);
    auto& facts = examination.facts;
    facts = layerFacts(namedLayers(inventory));
    facts.push_back(fileFact(document, inventory, *examination.model, options));
    checkWeights(inventory, facts, context.job);
    checkKeys(document, inventory.parts, facts);
    if (!inventory.complete) {
        examination.status = ReadStatus::Partial;
        facts.push_back({"model.unread"});
    }
    return examination;
}

} // namespace

std::optional<Examination> examine(const formats::Document& document, const Options& options,
                                   const Context& context) {
    if (document.status() == ReadStatus::Unreadable)
        return std::nullopt;
    if (document.format() == formats::Format::TorchScript) {
        const script::Program program(document, context.job);
        auto inventory = takeInventory(document, program);
        auto examination = examineWeights(inventory, document, options, context);
        script::examineScript(document, program, inventory, options, context, examination);
        return examination;
    }
    auto inventory = takeInventory(document);
    auto danger = dangerousGlobals(document, context.vocabulary);
    if (!inventory && !danger)
        return std::nullopt;
    // A file that would run commands is reported whatever else it holds.
    auto examination = inventory ? examineWeights(*inventory, document, options, context)
                                 : Examination{.kind = InputKind::Model};
    if (auto fact = danger ? std::move(danger) : refusedGlobals(document, context.vocabulary))
        examination.facts.insert(examination.facts.begin(), std::move(*fact));
    return examination;
}

} // namespace triage::model
