#include "core/model/weight_checks.h"

#include "core/model/names.h"
#include "core/model/scan.h"
#include "core/report/text.h"

#include <algorithm>
#include <format>
#include <set>

namespace triage::model {
namespace {

constexpr std::size_t mostQuotedTensors = 12;

/// Attention masks hold -inf, running minima and maxima start out infinite, and a single NaN can
/// stand for "none".
bool isDeliberate(const Weight& weight, const NonFinite& counts) {
    // In traced and frozen code, a lone constant is a literal from the source.
    if (weight.name.starts_with("CONSTANTS.") && (weight.view.size() == 1 || counts.nan == 0))
        return true;
    const auto leaf = lowered(leafOf(weight.name));
    if (counts.nan > 0)
        return weight.view.size() == 1 && !weight.view.requiresGrad &&
               containsAny(leaf, {"nan", "fill", "pad", "missing", "best"});
    const bool biasMatrix = leaf == "bias" && weight.view.shape.size() >= 2;
    if (((isWeightName(leaf) || isParameterName(leaf)) && !biasMatrix) ||
        leaf.starts_with("exp_avg") || leaf == "momentum_buffer")
        return false;
    return counts.positiveInfinity == 0 ||
           containsAny(leaf, {"mask", "min", "max", "best", "bound", "limit", "inf", "loss",
                              "thresh", "low", "high", "upper", "clip"});
}

Evidence quotation(const Weight& weight, const NonFinite& counts) {
    return {.text =
                std::format("{} {}{}: {} NaN, {} Inf", printable(weight.name), weight.view.typeName,
                            shapeText(weight.view.shape), counts.nan, counts.total() - counts.nan)};
}

void checkValues(Inventory& inventory, std::vector<Fact>& facts, const Job& job) {
    std::vector<const Weight*> weights;
    std::vector<const formats::ArrayView*> views;
    for (const auto* list : {&inventory.weights, &inventory.others}) {
        for (const auto& weight : *list) {
            weights.push_back(&weight);
            views.push_back(&weight.view);
        }
    }
    const auto counts = countNonFinite(views, job);
    Fact fact{"model.non_finite"};
    TextList names;
    std::int64_t nan = 0;
    std::int64_t total = 0;
    bool half = false;
    bool statisticsOnly = true;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        const auto& weight = *weights[index];
        inventory.complete &= counts[index].scanned;
        if (counts[index].total() == 0 || isDeliberate(weight, counts[index]))
            continue;
        names.push_back(weight.name);
        nan += counts[index].nan;
        total += counts[index].total();
        half |= weight.view.dtype == formats::DType::Float16;
        statisticsOnly &= leafOf(weight.name).starts_with("running_");
        if (fact.evidence.size() < mostQuotedTensors)
            fact.evidence.push_back(quotation(weight, counts[index]));
    }
    if (names.empty())
        return;
    fact.fields = {{"tensors", std::ssize(names)},
                   {"names", firstFew(names)},
                   {"nan", nan},
                   {"infinite", total - nan},
                   {"half", half},
                   {"statistics_only", statisticsOnly}};
    facts.push_back(std::move(fact));
}

void checkDevices(const Inventory& inventory, std::vector<Fact>& facts) {
    std::set<std::string> devices;
    Fact fact{"model.accelerated"};
    for (const auto* list : {&inventory.weights, &inventory.others}) {
        for (const auto& weight : *list) {
            const auto device = weight.view.device;
            if (!isAnyOf(device, {"", "cpu", "meta"}) && devices.emplace(device).second &&
                fact.evidence.size() < mostQuotedTensors)
                fact.evidence.push_back(
                    {.text = printable(weight.name + ": " + std::string(device))});
        }
    }
    if (devices.empty())
        return;
    fact.fields = {{"devices", firstFew({devices.begin(), devices.end()})},
                   {"cuda", devices.begin()->starts_with("cuda")}};
    facts.push_back(std::move(fact));
}

/// Lazy layers, models built on the meta device and shards saved under ZeRO-3 have keys but no
/// values.
void checkHollow(const Inventory& inventory, std::vector<Fact>& facts) {
    const auto report = [&](std::string cause, const TextList& names) {
        facts.push_back({"model.hollow",
                         {{"cause", std::move(cause)},
                          {"tensors", std::ssize(names)},
                          {"names", firstFew(names)}},
                         {{.text = printable(names.front())}}});
    };
    TextList meta;
    TextList empty;
    for (const auto& weight : inventory.weights) {
        if (weight.view.device == "meta")
            meta.push_back(weight.name);
        else if (weight.view.size() == 0 && leafOf(weight.name) == "weight")
            empty.push_back(weight.name);
    }
    if (!inventory.uninitialised.empty())
        report("lazy", inventory.uninitialised);
    else if (!meta.empty())
        report("meta", meta);
    else if (empty.size() * 4 > inventory.weights.size())
        report("sharded", empty);
    else if (isAnyOf(inventory.format, {"state_dict", "checkpoint"}) &&
             inventory.mainPart().node.size() == 0)
        facts.push_back({"model.empty"});
}

} // namespace

void checkWeights(Inventory& inventory, std::vector<Fact>& facts, const Job& job) {
    checkValues(inventory, facts, job);
    checkHollow(inventory, facts);
    checkDevices(inventory, facts);
}

} // namespace triage::model
