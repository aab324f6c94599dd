#include "core/model/script/suspicion.h"

#include "core/model/script/operators.h"
#include "core/model/script/rewrites.h"
#include "core/report/text.h"

#include <algorithm>
#include <set>

namespace triage::model::script {
namespace {

constexpr std::size_t mostReported = 20;

/// The indexing that takes what `conversion` made, and the write that shares its index.
struct Indexing {
    const Operation* first = nullptr;
    bool write = false;
};

Indexing indexingBy(const Operation& conversion, const Flow& flow) {
    Indexing found;
    for (const auto& operation : flow.operations()) {
        const auto& indices = operation.argument(1).items;
        if (std::ranges::count(indices, &conversion, &Known::producer) == 0 ||
            !operation.isAnyOf({"index", "index_put_", "index_put"}))
            continue;
        found.first = found.first ? found.first : &operation;
        found.write |= operation.name != "index";
    }
    return found;
}

/// `torch.LongTensor(list)` keeps no source, so the line that fills the list stands in for it.
const Operation* appendBefore(const Operation& conversion, const Flow& flow) {
    const Operation* last = nullptr;
    for (const auto& operation : flow.operations()) {
        if (&operation == &conversion)
            break;
        if (operation.name == "append" && operation.argument(1).is(Known::Kind::Tensor) &&
            operation.frame.caller == conversion.frame.caller)
            last = &operation;
    }
    return last;
}

Suspicion suspicionOf(const Operation& conversion, const Subject& subject) {
    Suspicion suspicion{{"model.tensor_list"}, conversion.frame, nullptr, "Input must be of ints"};
    auto& fact = suspicion.fact;
    const auto* maker = conversion.argument(0).producer;
    while (maker && maker->isAnyOf({"list", "copy", "wait"}))
        maker = maker->argument(0).producer;
    const bool where = maker && maker->isAnyOf({"where", "nonzero_numpy"});
    fact.fields = {{"call", "torch." + conversion.name}, {"where", where}};
    if (maker && returnsTensorList(*maker))
        fact.fields["maker"] = "torch." + printable(maker->name);

    const auto own = subject.sources.find(conversion.frame.site);
    const auto indexing = indexingBy(conversion, subject.flow);
    // The compiler's own conversion has no source, or that of the whole subscript.
    if (!indexing.first || (own && own->line.substr(own->start, 16).contains("tensor("))) {
        fact.fields["use"] = std::string(own && isCallOnEmptyList(*own) ? "empty" : "call");
        if (own)
            suggestCall(fact, *own);
        else if (const auto* append = appendBefore(conversion, subject.flow))
            suspicion.shown = &append->frame;
        return suspicion;
    }
    fact.fields["use"] = std::string(indexing.write ? "write" : "read");
    suspicion.shown = &indexing.first->frame;
    const auto use = subject.sources.find(indexing.first->frame.site);
    if (use)
        suggestIndex(fact, *use, where, indexing.write);
    if (!where)
        return suspicion;
    if (const auto condition = subject.sources.find(maker->frame.site))
        suggestMask(fact, *condition);
    return suspicion;
}

/// Lists that `torch.stack` would not take either: "items" or "mixed".
Suspicion suspicionOfNumbers(const Operation& conversion, const std::string& use,
                             const Subject& subject) {
    const auto* indexing = indexingBy(conversion, subject.flow).first;
    return {{"model.tensor_list", {{"call", "torch." + conversion.name}, {"use", use}}},
            conversion.frame,
            indexing ? &indexing->frame : nullptr,
            use == "items" ? "Add new condition" : "Input must be of ints"};
}

std::optional<Suspicion> suspicionOfList(const Operation& conversion, const Subject& subject) {
    const auto& list = conversion.argument(0);
    if (list.isListOf(Known::Kind::Scalar))
        return suspicionOfNumbers(conversion, "items", subject);
    if (list.isListOf(Known::Kind::Tensor))
        return suspicionOf(conversion, subject);
    if (list.is(Known::Kind::List) &&
        std::ranges::contains(list.items, Known::Kind::Tensor, &Known::kind))
        return suspicionOfNumbers(conversion, "mixed", subject);
    return std::nullopt;
}

} // namespace

std::vector<Suspicion> findTensorLists(const Subject& subject) {
    std::vector<Suspicion> found;
    std::set<std::pair<const File*, std::size_t>> seen;
    for (const auto& operation : subject.flow.operations()) {
        const auto& site = operation.frame.site;
        if (!operation.isAnyOf({"tensor", "as_tensor"}) || found.size() == mostReported ||
            seen.contains({site.file, site.offset}))
            continue;
        if (auto suspicion = suspicionOfList(operation, subject)) {
            seen.emplace(site.file, site.offset);
            found.push_back(std::move(*suspicion));
        }
    }
    return found;
}

} // namespace triage::model::script
