#include "core/model/names.h"
#include "core/model/script/operator_uses.h"
#include "core/model/script/suspicion.h"
#include "core/report/text.h"

namespace triage::model::script {
namespace {

constexpr std::size_t mostLibraries = 20;

bool isPartOfLibtorch(std::string_view space) {
    return space.starts_with("_c10d_functional") ||
           isAnyOf(
               space,
               {"prim",           "quantized", "_quantized",   "quantization", "sparse",
                "prepacked",      "xnnpack",   "mkl",          "mkldnn",       "mkldnn_prepacked",
                "onednn",         "profiler",  "c10d",         "dist_c10d",    "dist_rpc",
                "static_runtime", "rnn",       "cuda",         "_nnapi",       "vulkan",
                "vulkan_prepack", "metal",     "metal_prepack"});
}

} // namespace

std::vector<Suspicion> findForeignOperators(const Subject& subject) {
    std::vector<Suspicion> found;
    auto uses = operatorUses(subject.program);
    forEachExpression(subject.program, [&](const Expression& expression, const Site& site) {
        if (expression.kind != Expression::Kind::Attribute || expression.height != 5)
            return;
        constexpr std::string_view classes = "__torch__.torch.classes.";
        if (const auto name = dottedName(expression); name.starts_with(classes))
            uses.emplace(replaced(name.substr(classes.size()), ".", "::"), site);
    });
    // `optimize_for_inference` keeps its weights in a way that saving drops.
    if (const auto lost = uses.find("prim::ConstantMKLDNNTensor"); lost != uses.end())
        found.push_back(
            {{"model.optimized"}, {lost->second}, nullptr, "required keyword attribute"});
    ByName<TextList> libraries;
    for (const auto& [name, site] : uses) {
        const auto space = name.substr(0, name.find("::"));
        if (space != name && !isPartOfLibtorch(space) && libraries.size() < mostLibraries)
            libraries[space].push_back(name);
    }
    for (const auto& [library, names] : libraries) {
        found.push_back({{"model.custom_operator",
                          {{"library", printable(library, 100)}, {"names", firstFew(names)}}},
                         subject.flow.frameAt(uses.at(names.front())),
                         nullptr,
                         library});
    }
    return found;
}

} // namespace triage::model::script
