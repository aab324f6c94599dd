#include "core/model/parts.h"

#include "core/model/names.h"
#include "core/report/text.h"
#include "core/system/regex.h"

#include <algorithm>
#include <ranges>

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

bool hasParameters(Node module, int depth = 0) {
    const auto isSet = [](Node parameter) { return !parameter.is(Kind::None); };
    const auto children = module.find("_modules").values();
    return std::ranges::any_of(module.find("_parameters").values(), isSet) ||
           depth == deepestWrapper ||
           std::ranges::any_of(children | std::views::take(mostOuterItems),
                               [&](Node child) { return hasParameters(child, depth + 1); });
}

std::optional<Part::Kind> kindOf(const Part& place) {
    const auto node = place.node;
    // A transform that was saved with its data is a module too.
    const bool mayBeTransform = place.inObject || place.path.contains("transform");
    if (isPickledModule(node) && (!mayBeTransform || hasParameters(node)))
        return Part::Kind::Module;
    if (isOptimizer(node))
        return Part::Kind::Optimizer;
    if (isStateDict(node))
        return Part::Kind::StateDict;
    const bool average =
        node.is(Kind::List) && isAnyOf(leafOf(place.path), {"shadow_params", "ema_params"});
    return average || isParameterList(node) ? std::optional(Part::Kind::Parameters) : std::nullopt;
}

/// Whether it is small enough to be a wrapper around a model, and no collection of samples.
bool mayWrap(Node node) {
    if (node.is(Kind::List) || node.is(Kind::Tuple))
        return node.size() <= (isStateDict(node.at(0)) ? mostOuterKeys : mostOuterItems);
    return (node.is(Kind::Dict) || (node.is(Kind::Object) && !isPickledModule(node))) &&
           node.size() <= mostOuterKeys;
}

Part childOf(const Part& place, std::size_t index) {
    static const Regex identifier(R"(\A[A-Za-z_]\w*\z)");
    const auto node = place.node;
    const auto key = node.keys().empty() ? Node() : node.keys()[index];
    const bool text = key.is(Kind::String);
    const auto name = text ? printable(key.text(), longestOuterKey)
                           : std::to_string(key.integer().value_or(index));
    const bool attribute = node.is(Kind::Object) && identifier.occursIn(name);
    const auto step = attribute ? "." + name : "[" + (text ? stringLiteral(name) : name) + "]";
    return {.node = node.at(index),
            .path = childName(place.path, name),
            .subscripts = place.subscripts + step,
            .inObject = place.inObject || node.is(Kind::Object)};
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

void search(Part place, int depth, std::size_t& budget, std::vector<Part>& found) {
    if (const auto module = moduleBehind(place.node)) {
        place.node = module;
        place.uncalled = true;
    }
    if (const auto kind = kindOf(place)) {
        place.kind = *kind;
        found.push_back(std::move(place));
        return;
    }
    if (depth == deepestWrapper || !mayWrap(place.node))
        return;
    for (std::size_t index = 0; index < place.node.size() && budget > 0; ++index) {
        const auto item = place.node.at(index);
        if (item.size() == 0 && !isStateDict(item))
            continue;
        --budget;
        // A loss has an empty state_dict as a matter of course; the model should not.
        if (auto child = childOf(place, index); item.size() > 0 || rankOf(child) == 0)
            search(std::move(child), depth + 1, budget, found);
    }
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
