#include "core/model/layers.h"

#include "core/formats/escapes.h"
#include "core/model/names.h"
#include "core/report/text.h"

#include <algorithm>
#include <set>

namespace triage::model {
namespace {

bool isNamedLikeEmbedding(std::string_view name) {
    const auto leaf = leafOf(name);
    return (leaf.contains("emb") && !containsAny(leaf, {"patch", "proj", "_out", "unemb"})) ||
           isAnyOf(leaf, {"wte", "wpe", "shared", "tok", "lut"});
}

Layer::Role roleOfEmbedding(std::string_view leaf) {
    if (containsAny(leaf, {"type", "seg", "rel", "time", "class", "label"}))
        return Layer::Role::Other;
    return containsAny(leaf, {"pos", "wpe"}) ? Layer::Role::Positions : Layer::Role::Tokens;
}

std::vector<Layer> layersOf(const Inventory& inventory) {
    std::map<std::string_view, std::string_view> types;
    for (const auto& module : inventory.modules)
        types[module.name] = module.type;
    std::set<std::string_view> biased;
    for (const auto& weight : inventory.weights) {
        if (leafOf(weight.name) == "bias")
            biased.insert(parentOf(weight.name));
    }
    std::vector<Layer> layers;
    for (const auto& weight : inventory.weights) {
        if (leafOf(weight.name) != "weight" || weight.view.shape.size() < 2)
            continue;
        const auto name = parentOf(weight.name);
        Layer layer{&weight, printable(name.empty() ? weight.name : name)};
        const auto type = types.find(name);
        layer.embedding =
            layer.isMatrix() &&
            (type != types.end() ? type->second.starts_with("Embedding")
                                 : isNamedLikeEmbedding(lowered(name)) && !biased.contains(name));
        // A first layer with many rows and no bias, such as a language model's "encoder".
        layer.guessed = !layer.embedding && layers.empty() && type == types.end() &&
                        !biased.empty() && !biased.contains(name) && layer.isMatrix() &&
                        layer.rows() > 2 * layer.columns();
        layer.embedding |= layer.guessed;
        if (layer.embedding)
            layer.role = roleOfEmbedding(lowered(leafOf(name)));
        layers.push_back(std::move(layer));
    }
    return layers;
}

bool isNumber(std::string_view text) {
    return formats::parseNumber<int>(text).has_value();
}

/// How surely a layer's name says that it gives the class scores; 0 rules it out.
int headRank(const Layer& layer) {
    const auto name = lowered(layer.name);
    if (layer.embedding ||
        containsAny(name, {"aux", "bbox", "box_head", "reg", "rpn", "mask", "attn", "attention",
                           "pooler", "transform.", "lora_"}))
        return 0;
    // A dense detector's head has one output for each class and anchor.
    if (!layer.isMatrix() && name.contains("classification_head"))
        return 0;
    const auto parts = split(name, '.');
    const auto has = [&](std::initializer_list<std::string_view> choices) {
        return std::ranges::any_of(parts, [&](auto part) { return isAnyOf(part, choices); });
    };
    if (isAnyOf(leafOf(name), {"fc_cls", "cls_score", "lm_head", "conv_seg"}))
        return 4;
    if (has({"classifier", "cls_head", "classification_head", "logits", "last_linear"}) ||
        (layer.isMatrix() && has({"head", "heads", "score"})))
        return 3;
    if (isAnyOf(leafOf(name), {"low_classifier", "high_classifier"}))
        return 3;
    // Anything else counts only at the very end of a model, and outside its repeated blocks.
    const bool inBlock = parts.size() > 2 && std::any_of(parts.begin(), parts.end() - 1, isNumber);
    if (inBlock || containsAny(name, {"proj", "emb"}))
        return 0;
    if (!layer.isMatrix()) // A U-Net ends in a convolution that looks at one pixel.
        return layer.isPointwise() && containsAny(name, {"out", "final", "last", "seg", "head"});
    const auto leaf = leafOf(name);
    return leaf.starts_with("fc") || containsAny(leaf, {"out", "final", "cls", "pred"}) ? 2 : 1;
}

void markHead(std::vector<Layer>& layers, bool inOrder) {
    Layer* head = nullptr;
    int best = 1;
    for (auto& layer : layers) {
        const int rank = headRank(layer);
        const bool placed = rank >= 3 || (inOrder ? &layer == &layers.back() : rank == 2);
        if (placed && rank >= best) {
            head = &layer;
            best = rank;
        }
    }
    if (head) {
        head->role = Layer::Role::Head;
        head->guessed = best < 2;
    }
}

Evidence evidenceOf(const Layer& layer) {
    const auto& [name, view, optional] = *layer.weight;
    return {.text = printable(name) + ": " + std::string(view.typeName) + shapeText(view.shape)};
}

void addLinearFacts(const std::vector<Layer>& layers, std::vector<Fact>& facts) {
    constexpr std::size_t mostShapes = 200;
    std::map<std::pair<std::int64_t, std::int64_t>, std::vector<const Layer*>> byShape;
    for (const auto& layer : layers) {
        if (layer.isMatrix() && !layer.embedding && byShape.size() < mostShapes)
            byShape[{layer.columns(), layer.rows()}].push_back(&layer);
    }
    for (const auto& [shape, alike] : byShape) {
        TextList names;
        for (const auto* layer : alike)
            names.push_back(layer->name);
        facts.push_back(
            {"model.linear",
             {{"takes", shape.first}, {"gives", shape.second}, {"layers", firstFew(names)}},
             {evidenceOf(*alike.front())}});
    }
}

} // namespace

bool Layer::isPointwise() const {
    return std::ranges::all_of(std::span(weight->view.shape).subspan(2),
                               [](auto size) { return size == 1; });
}

std::vector<Layer> namedLayers(const Inventory& inventory) {
    auto layers = layersOf(inventory);
    // A safetensors file sorts its keys.
    markHead(layers, inventory.format != "safetensors");
    return layers;
}

std::vector<Fact> layerFacts(const std::vector<Layer>& layers) {
    constexpr std::size_t mostEmbeddings = 32;
    std::vector<Fact> facts;
    for (const auto& layer : layers) {
        Fields fields{{"layer", layer.name}, {"guessed", layer.guessed}};
        // One output is a regression or a binary score, which takes other labels.
        if (layer.role == Layer::Role::Head && layer.rows() > 1) {
            fields["count"] = layer.rows();
            facts.push_back({"model.classes", std::move(fields), {evidenceOf(layer)}});
        } else if (layer.embedding && layer.role != Layer::Role::Other &&
                   facts.size() < mostEmbeddings) {
            fields["rows"] = layer.rows();
            fields["role"] = std::string(layer.role == Layer::Role::Tokens ? "token" : "position");
            facts.push_back({"model.embedding", std::move(fields), {evidenceOf(layer)}});
        }
    }
    addLinearFacts(layers, facts);
    return facts;
}

} // namespace triage::model
