#include "core/model/examine.h"
#include "core/model/names.h"
#include "core/model/scan.h"
#include "core/report/text.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace triage::model {
namespace {

bool isFloatingTensor(formats::Node node) {
    const auto& view = node.array();
    return view.origin == formats::ArrayOrigin::Tensor && view.hasData() && isFloating(view.dtype);
}

/// Whole numbers with gaps, which are the dataset reader's to judge.
bool mayBeLabels(const formats::ArrayView& view, const NonFinite& counts) {
    constexpr std::int64_t sampled = 64;
    return counts.nan < view.size() &&
           std::ranges::none_of(
               std::views::iota(0, std::min(view.size(), sampled)),
               [&](auto at) { return view.number(at) > std::floor(view.number(at)); });
}

std::string subscriptOf(formats::Node root, std::size_t index) {
    if (root.is(formats::Kind::Array))
        return {};
    return "[" +
           (root.keys().empty() ? std::to_string(index) : formats::describe(root.keys()[index])) +
           "]";
}

} // namespace

std::optional<Fact> checkLooseTensors(const formats::Document& document, const Job& job) {
    constexpr std::size_t mostTensors = 4096;
    const auto root = document.root();
    const auto tensors = root.is(formats::Kind::Array) ? std::span(&root, 1) : root.values();
    if (tensors.size() > mostTensors || !std::ranges::all_of(tensors, isFloatingTensor))
        return std::nullopt;
    std::vector<const formats::ArrayView*> views;
    for (const auto tensor : tensors)
        views.push_back(&tensor.array());
    const auto counts = countNonFinite(views, job);
    for (std::size_t index = 0; index < views.size(); ++index) {
        const auto& view = *views[index];
        const bool loneMatrix =
            views.size() == 1 && view.shape.size() > 1 && view.shape[0] < view.size();
        if (counts[index].nan == 0 || (!loneMatrix && mayBeLabels(view, counts[index])))
            continue;
        const auto subscript = printable(subscriptOf(root, index));
        return Fact{"model.loose_nan",
                    {{"subscript", subscript}, {"nan", counts[index].nan}, {"values", view.size()}},
                    {{.text = subscript + (subscript.empty() ? "" : ": ") +
                              std::string(view.typeName) + shapeText(view.shape)}}};
    }
    return std::nullopt;
}

} // namespace triage::model
