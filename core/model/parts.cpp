#include "core/model/parts.h"

#include "core/model/names.h"
#include "core/report/text.h"

#include <algorithm>

namespace triage::model {
namespace {

using formats::Kind;
using formats::Node;

constexpr std::size_t keysSampled = 256;
constexpr std::size_t mostOuterKeys = 256;
constexpr std::size_t mostOuterItems = 8;
constexpr std::size_t longestOuterKey = 4096;
constexpr int deepestWrapper = 5;

/// `torch.save(model.state_dict)`, without the call, pickles the method and the module behind it.
Node moduleBehind(Node method) {
    const auto arguments = method.arguments();
    const bool uncalled =
        method.typeName() == "builtins.getattr" && arguments.at(1).text() == "state_dict";
    return uncalled && isPickledModule(arguments.at(0)) ? arguments.at(0) : Node();
}

/// Such as `list(model.parameters())`.
bool isParameterList(Node node) {
    return (node.is(Kind::List) || node.is(Kind::Tuple)) && node.size() > 0 &&
           std::ranges::all_of(node.values(), [](Node item) { return item.array().parameter; });
}

bool isOptimizer(Node node) {
    return node.is(Kind::Dict) && node.size() <= mostOuterItems &&
           node.find("state").is(Kind::Dict) && node.find("param_groups").is(Kind::List);
}

/// Data is saved as dicts of tensors too, so the names decide: `{"x", "y", "weight"}` is data.
bool isStateDict(Node node) {
    if (!node.is(Kind::Dict))
        return false;
    const auto sampled = std::min(node.size(), keysSampled);
    std::size_t arrays = 0;
    std::size_t named = 0;
    std::size_t dotted = 0;
    for (std::size_t index = 0; index < sampled; ++index) {
        const auto key = node.keys()[index].text();
        if (!node.at(index).is(Kind::Array) && !isUninitialised(node.at(index)))
            continue;
        ++arrays;
        const bool weight = isWeightName(key) ||
                            (isFloating(node.at(index).dtype()) && isParameterName(key)) ||
                            node.at(index).array().parameter;
        named += weight ? 1 : 0;
        dotted += weight && key.contains(".") ? 1 : 0;
    }
    if (arrays * 3 < sampled)
        return false;
    if (node.state().find("_metadata"))
        return true;
    return (named == sampled && named > 0) ||
           (dotted > 0 && named * 4 >= arrays && arrays * 2 > sampled);
}

std::optional<Part::Kind> kindOf(Node node) {
    if (isPickledModule(node))
        return Part::Kind::Module;
    if (isOptimizer(node))
        return Part::Kind::Optimizer;
    if (isStateDict(node))
        return Part::Kind::StateDict;
    return isParameterList(node) ? std::optional(Part::Kind::Parameters) : std::nullopt;
}

void search(Part place, int depth, std::size_t& budget, std::vector<Part>& found) {
    if (const auto module = moduleBehind(place.node)) {
        place.node = module;
        place.uncalled = true;
    }
    const auto node = place.node;
    if (const auto kind = kindOf(node)) {
        place.kind = *kind;
        found.push_back(std::move(place));
        return;
    }
    const bool keyed = node.is(Kind::Dict);
    const bool sequence = node.is(Kind::List) || node.is(Kind::Tuple);
    if (depth == deepestWrapper || !(keyed || sequence) ||
        node.size() > (keyed ? mostOuterKeys : mostOuterItems))
        return;
    for (std::size_t index = 0; index < node.size() && budget > 0; ++index) {
        if (node.at(index).size() == 0)
            continue;
        --budget;
        const auto key = keyed ? node.keys()[index] : Node();
        const bool text = key.is(Kind::String);
        const auto name = text ? printable(key.text(), longestOuterKey)
                               : std::to_string(key.integer().value_or(index));
        search({.node = node.at(index),
                .path = childName(place.path, name),
                .subscripts = place.subscripts + "[" + (text ? stringLiteral(name) : name) + "]"},
               depth + 1, budget, found);
    }
}

/// Lower is likelier to be the model itself.
int rankOf(const Part& part) {
    if (part.kind == Part::Kind::Optimizer || part.kind == Part::Kind::Parameters)
        return 3;
    if (isAnyOf(lowered(part.path),
                {"state_dict", "model", "model_state_dict", "model_state", "net", "module"}))
        return 0;
    return part.isCompanion() ? 2 : 1;
}

} // namespace

bool Part::isCompanion() const {
    return containsAny(lowered(path), {"ema", "swa", "teacher", "loss", "criterion"});
}

bool isPickledModule(Node node) {
    return node.is(Kind::Object) && node.find("_modules").is(Kind::Dict) &&
           node.find("_parameters").is(Kind::Dict);
}

bool isUninitialised(Node node) {
    return node.typeName().starts_with("torch.nn.parameter.Uninitialized");
}

std::vector<Part> findParts(Node root) {
    std::vector<Part> parts;
    std::size_t budget = 4096;
    search({.node = root}, 0, budget, parts);
    if (const auto main = std::ranges::min_element(parts, {}, rankOf); main != parts.end())
        std::rotate(parts.begin(), main, main + 1);
    return parts;
}

} // namespace triage::model
