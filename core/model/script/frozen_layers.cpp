#include "core/model/script/frozen_layers.h"

#include "core/model/names.h"

#include <algorithm>
#include <ranges>

namespace triage::model::script {
namespace {

/// Whether class scores stay class scores through it.
bool keepsScores(const Operation& operation) {
    return containsAny(operation.name, {"softmax", "pool", "upsample", "interpolate"}) ||
           operation.isAnyOf({"sigmoid", "flatten", "squeeze", "view", "reshape", "mean", "argmax",
                              "to", "contiguous", "permute", "transpose", "index"});
}

/// How the value that the model returns, or returns first, comes about.
struct Ending {
    const Operation* last = nullptr; ///< Apart from those that keep scores.
    bool rectified = false;          ///< A ReLU and then an average follow it, as in SqueezeNet.
};

Ending endingOf(const Flow& flow) {
    const auto* value = &flow.result();
    if (!value->items.empty())
        value = value->items.front();
    const auto* last = (value->element ? value->element : value)->producer;
    bool averaged = false;
    for (; last && keepsScores(*last); last = last->argument(0).producer)
        averaged |= last->name.contains("avg_pool") || last->name == "mean";
    if (last && averaged && last->isAnyOf({"relu", "relu_"}))
        return {last->argument(0).producer, true};
    return {last};
}

struct Use {
    Layer layer;
    const Operation* operation;

    const Known& indices() const { return operation->argument(1); }
};

std::vector<Use> usesOf(const Flow& flow, const Inventory& inventory) {
    std::map<std::string_view, const Weight*> matrices;
    for (const auto& constant : inventory.others) {
        if (constant.view.shape.size() >= 2)
            matrices[constant.name] = &constant;
    }
    std::vector<Use> uses;
    for (const auto& operation : flow.operations()) {
        const bool embedding = operation.name == "embedding";
        if (!embedding && operation.name != "linear" && !operation.isConvolution())
            continue;
        const auto found = matrices.find(operation.argument(embedding ? 0 : 1).text.value_or(""));
        if (found != matrices.end())
            uses.push_back({{found->second, found->second->name, embedding}, &operation});
    }
    return uses;
}

bool givesScores(const Layer& layer, const Ending& ending) {
    // Once its batch norm is folded away, a backbone ends like SqueezeNet, but in a round width.
    constexpr std::int64_t roundWidth = 16;
    return !layer.embedding && layer.isPointwise() &&
           (!ending.rectified || (!layer.isMatrix() && layer.rows() % roundWidth != 0));
}

/// The first table that an input indexes holds the tokens. A later one of the same width, indexed
/// by something that the model works out itself, holds the positions.
void markEmbeddings(std::vector<Use>& uses) {
    constexpr std::int64_t fewestPositions = 8; // Fewer are token types or the like.
    const auto tokens = std::ranges::find_if(
        uses, [](const Use& use) { return use.layer.embedding && use.indices().inputs != 0; });
    if (tokens == uses.end())
        return;
    tokens->layer.role = Layer::Role::Tokens;
    const auto positions = std::find_if(tokens + 1, uses.end(), [&](const Use& use) {
        return use.layer.embedding && use.layer.columns() == tokens->layer.columns() &&
               use.layer.rows() >= fewestPositions && use.indices().inputs == 0;
    });
    if (positions != uses.end()) {
        positions->layer.role = Layer::Role::Positions;
        positions->layer.guessed = true;
    }
}

} // namespace

std::vector<Layer> frozenLayers(const Flow& flow, const Inventory& inventory) {
    auto uses = usesOf(flow, inventory);
    markEmbeddings(uses);
    const auto ending = endingOf(flow);
    const auto head = std::ranges::find(uses, ending.last, &Use::operation);
    if (head != uses.end() && givesScores(head->layer, ending)) {
        head->layer.role = Layer::Role::Head;
        head->layer.guessed = true;
    }
    return {std::from_range, uses | std::views::transform(&Use::layer)};
}

} // namespace triage::model::script
