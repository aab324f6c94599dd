#include "core/model/script/frozen_layers.h"

#include "core/model/names.h"

#include <algorithm>
#include <ranges>

namespace triage::model::script {
namespace {

/// Whether class scores stay class scores through it.
bool keepsScores(const Operation& operation) {
    return containsAny(operation.name, {"softmax", "pool", "upsample", "interpolate", "::"}) ||
           operation.isAnyOf({"sigmoid", "flatten",   "squeeze", "view",   "reshape",  "mean",
                              "size",    "argmax",    "max",     "topk",   "to",       "contiguous",
                              "permute", "transpose", "dim",     "len",    "slice",    "gt",
                              "eq",      "ne",        "format",  "append", "_set_item"});
}

/// Of several tables that are indexed in the same way, the largest has the role.
void giveToLargest(const std::vector<Layer*>& tables, Layer::Role role) {
    constexpr std::int64_t fewestRows = 8; // Fewer are token types or the like.
    const auto largest = std::ranges::max_element(tables, {}, &Layer::rows);
    if (largest != tables.end() && (*largest)->rows() >= fewestRows)
        (*largest)->role = role;
}

} // namespace

std::vector<Layer> frozenLayers(const Flow& flow, const Inventory& inventory) {
    std::map<std::string_view, const Weight*> constants;
    for (const auto& constant : inventory.others) {
        if (constant.view.shape.size() >= 2)
            constants[constant.name] = &constant;
    }
    std::vector<Layer> layers;
    std::vector<const Operation*> uses;
    bool endsInScores = false;
    for (const auto& operation : flow.operations()) {
        const bool embedding = operation.name == "embedding";
        const bool weighted = embedding || operation.name == "linear" || operation.isConvolution();
        const auto found = constants.find(operation.argument(embedding ? 0 : 1).text.value_or(""));
        if (!weighted || found == constants.end()) {
            endsInScores &= keepsScores(operation);
            continue;
        }
        layers.push_back({found->second, found->second->name, embedding});
        uses.push_back(&operation);
        endsInScores = !embedding && layers.back().isPointwise();
    }

    std::vector<Layer*> byInput;
    std::vector<Layer*> byPlace;
    for (auto [layer, use] : std::views::zip(layers, uses)) {
        if (!layer.embedding)
            continue;
        layer.guessed = use->argument(1).inputs == 0;
        (layer.guessed ? byPlace : byInput).push_back(&layer);
    }
    giveToLargest(byInput, Layer::Role::Tokens);
    if (!byInput.empty())
        giveToLargest(byPlace, Layer::Role::Positions);
    if (endsInScores) {
        layers.back().role = Layer::Role::Head;
        layers.back().guessed = true;
    }
    return layers;
}

} // namespace triage::model::script
