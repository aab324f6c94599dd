#include "core/model/script/suspicion.h"

#include "core/report/text.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace triage::model::script {
namespace {

/// The device that an operation puts its result on, when that is a constant.
std::optional<std::string> constantDevice(const Operation& operation) {
    if (operation.name == "cuda")
        return "cuda";
    if (const auto found = operation.keywords.find("device"); found != operation.keywords.end())
        return found->second->text;
    if (operation.name == "to" && operation.argument(1).is(Known::Kind::Device))
        return operation.argument(1).text;
    return std::nullopt;
}

/// A branch in one of these may well be for that device only, as under `if x.is_cuda`.
std::set<const CallFrame*> callsThatTestDevices(const Flow& flow) {
    std::set<const CallFrame*> calls;
    for (const auto& operation : flow.operations()) {
        // Such tests of a name are not worked out, and the name may be a device's.
        const bool readsName = operation.isAnyOf({"__contains__", "startswith", "find"});
        const bool compares =
            operation.isAnyOf({"eq", "ne"}) && operation.argument(1).is(Known::Kind::Device);
        if (readsName || compares ||
            operation.isAnyOf({"prim::is_cuda", "prim::is_cpu", "prim::type", "get_device"}) ||
            operation.name.starts_with("cuda::"))
            calls.insert(operation.frame.caller);
    }
    return calls;
}

/// Then a branch may be the caller's choice of device. Flags with a default are followed exactly.
bool takesOptions(const Statement& method) {
    return std::ranges::any_of(method.parameters | std::views::drop(1), [](const Parameter& one) {
        return one.type && !one.type->isName("Tensor") && !one.type->isName("float") &&
               !(one.type->isName("bool") && one.fallback);
    });
}

} // namespace

std::optional<Suspicion> findBakedDevice(const Subject& subject) {
    struct Uses {
        const Operation* first = nullptr;
        std::set<std::pair<const File*, std::size_t>> sites;
    };
    const auto deviceAware = callsThatTestDevices(subject.flow);
    const bool optional = subject.method && takesOptions(*subject.method);
    ByName<Uses> devices;
    for (const auto& operation : subject.flow.operations()) {
        const auto device = constantDevice(operation);
        // Scripted code that names the CPU means it.
        if (!device || operation.reach == Reach::Never || (!subject.traced && device == "cpu"))
            continue;
        if (!operation.isCertain() && (optional || deviceAware.contains(operation.frame.caller)))
            continue;
        auto& uses = devices[printable(*device, 40)];
        uses.first = uses.first ? uses.first : &operation;
        uses.sites.emplace(operation.frame.site.file, operation.frame.site.offset);
    }
    if (devices.size() > 1)
        devices.erase("cpu");
    if (devices.empty())
        return std::nullopt;
    const auto& [device, uses] = *devices.begin();
    return Suspicion{
        {"model.baked_device", {{"device", device}, {"places", std::ssize(uses.sites)}}},
        uses.first->frame,
        nullptr,
        device == "cpu" ? "same device" : ""};
}

} // namespace triage::model::script
