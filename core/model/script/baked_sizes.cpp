#include "core/model/script/suspicion.h"

#include "core/formats/escapes.h"
#include "core/model/names.h"
#include "core/report/text.h"
#include "core/system/regex.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace triage::model::script {
namespace {

using Sizes = std::vector<std::optional<std::int64_t>>;

Sizes sizesIn(const Known& list) {
    return {std::from_range, list.items | std::views::transform(&Known::integer)};
}

/// The sizes that an operation gives its result, when it takes them as an argument. A trace records
/// `x.size(0)` as an operation, but `len(x)` and `int(...)` as their result.
Sizes sizesOf(const Operation& operation) {
    if (operation.name == "lift_fresh") { // A NumPy array or a list of numbers.
        const auto shape = operation.argument(0).saved.shape();
        return {shape.begin(), shape.end()};
    }
    if (operation.name == "arange" && operation.arguments.size() == 1)
        return {operation.argument(0).integer()};
    const bool makes = operation.isAnyOf({"zeros", "ones", "empty", "full", "rand", "randn"});
    if (!makes && !operation.isAnyOf({"view", "reshape", "expand", "repeat", "new_zeros",
                                      "new_ones", "new_empty", "new_full"}))
        return {};
    return sizesIn(operation.argument(makes ? 0 : 1));
}

Suspicion bakedSize(const Operation& operation, const Sizes& sizes,
                    std::optional<std::int64_t> batch) {
    TextList texts;
    for (const auto size : sizes)
        texts.push_back(size ? std::to_string(*size) : "…");
    Fact fact{"model.baked_size",
              {{"operator", operation.name == "lift_fresh" ? "from_numpy" : operation.name},
               {"sizes", "[" + joined(firstFew(texts, 12), ", ") + "]"}}};
    if (batch)
        fact.fields["batch"] = *batch;
    return {std::move(fact), operation.frame, nullptr, "size"};
}

/// An operation, and the position in its sizes that must equal the batch size.
struct BatchSlot {
    const Operation* operation;
    std::size_t axis = 0;
};

std::vector<BatchSlot> batchSlotsOf(const Operation& operation, const Subject& subject) {
    const auto& first = operation.argument(0);
    const auto& second = operation.argument(1);
    std::vector<BatchSlot> slots;
    if (operation.isAnyOf({"view", "reshape"}) && first.batched)
        slots.push_back({&operation});
    if (operation.isRecurrent() && first.inputs != 0 && second.inputs == 0)
        slots.push_back({(second.items.empty() ? &second : second.items.front())->producer, 1});
    if (operation.name == "cat" && second.number > 0 &&
        std::ranges::any_of(first.items, &Known::batched)) {
        for (const auto* item : first.items)
            slots.push_back({item->producer});
    }
    // Broadcasting may line the first size up with any axis, so only the example can tell.
    if (operation.isAnyOf({"add", "add_", "sub", "mul"}) && subject.tracedBatch() > 1 &&
        first.batched != second.batched) {
        const auto* maker = (first.batched ? second : first).producer;
        const auto sizes = maker ? sizesOf(*maker) : Sizes();
        const bool perChannel = !sizes.empty() && sizes.back() == 1 &&
                                sizes.size() < subject.example->front().shape.size();
        if (sizes.size() > 1 && !perChannel)
            slots.push_back({maker});
    }
    if (operation.name == "index" && first.batched && second.items.size() > 1) {
        const auto* rows = second.items.front()->producer; // `x[torch.arange(len(x)), best]`
        rows = rows && rows->name == "to" ? rows->argument(0).producer : rows;
        if (rows && rows->name == "arange")
            slots.push_back({rows});
    }
    return slots;
}

/// The width to which features are flattened for a linear layer is the design's, not the trace's.
bool flattensForLinear(const Operation& operation, const Sizes& sizes, const Flow& flow) {
    return sizes.size() == 2 && sizes.front().value_or(-1) < 0 &&
           std::ranges::any_of(
               flow.operations(),
               [&](const Operation& next) {
                   return next.name == "linear" && next.argument(0).producer == &operation;
               });
}

/// The operation, then those that made its tensors, nearest first.
std::vector<const Operation*> leadingTo(const Operation& last) {
    constexpr std::size_t mostLookedAt = 12;
    std::vector<const Operation*> found{&last};
    for (std::size_t next = 0; next < found.size() && found.size() < mostLookedAt; ++next) {
        for (const auto* argument : found[next]->arguments) {
            found.push_back(argument->producer);
            for (const auto* item : argument->items)
                found.push_back(item->producer);
        }
        std::erase(found, nullptr);
    }
    return found;
}

/// The value before the activations, arithmetic and reshapes that led to this one.
const Known& beforeTouchUps(const Known& last) {
    const auto* value = &last;
    while (value->producer &&
           (containsAny(value->producer->name, {"elu", "silu", "hard", "dropout"}) ||
            value->producer->isAnyOf({"flatten", "view", "reshape", "squeeze", "contiguous", "to",
                                      "add", "add_", "sub", "mul", "div", "sigmoid", "tanh"})))
        value = &value->producer->argument(0);
    return *value;
}

/// Told from the weights of the layer that made the feature map, or else from the first input.
std::optional<std::int64_t> channelsOf(const Known& map, const Inputs& inputs) {
    const auto& source = beforeTouchUps(map);
    const auto* layer = source.producer;
    if (!layer && source.inputs == 1 && !inputs.empty() && inputs.front().shape.size() > 2)
        return inputs.front().shape[1];
    if (!layer || (!layer->isConvolution() && layer->name != "batch_norm"))
        return std::nullopt;
    const auto shape = layer->argument(1).saved.shape();
    return shape.empty() ? std::nullopt : std::optional(shape.front());
}

/// The pools of a constant window that feed a linear layer, if it takes one value for each of their
/// channels.
std::vector<const Operation*> globalPoolsBefore(const Operation& linear, const Inputs& inputs) {
    const auto& features = beforeTouchUps(linear.argument(0));
    const bool several = features.producer && features.producer->name == "cat";
    const auto parts = several ? features.producer->argument(0).items : std::vector{&features};
    const auto weight = linear.argument(1).saved.shape();
    if (weight.size() != 2)
        return {};
    auto unfed = weight.back();
    std::vector<const Operation*> pools;
    for (const auto* part : parts) {
        const auto* pool = beforeTouchUps(*part).producer;
        if (!pool || (!pool->name.starts_with("avg_pool") && !pool->name.starts_with("max_pool")))
            return {};
        const auto window = sizesIn(pool->argument(1));
        const auto channels = channelsOf(pool->argument(0), inputs);
        if (!channels || *channels > unfed || window.empty() || !window.front())
            return {};
        unfed -= *channels;
        pools.push_back(pool);
    }
    return unfed == 0 ? pools : std::vector<const Operation*>();
}

} // namespace

std::optional<Suspicion> findBakedBatch(const Subject& subject) {
    if (!subject.traced)
        return std::nullopt;
    for (const auto& operation : subject.flow.operations()) {
        for (const auto& [maker, axis] : batchSlotsOf(operation, subject)) {
            const auto sizes = maker ? sizesOf(*maker) : Sizes();
            const auto size = axis < sizes.size() ? sizes[axis] : std::nullopt;
            if (sizes.size() == 2 && sizes[0] == sizes[1]) // The side of a square matrix.
                continue;
            // A recurrent layer that is not `batch_first` has its batch on the second axis.
            if (size > 0 && (axis == 1 || subject.mayBeTracedBatch(*size)) &&
                (maker->name != "repeat" || !maker->argument(0).batched) &&
                subject.wasTraced(*maker))
                return bakedSize(*maker, sizes, size);
        }
    }
    return std::nullopt;
}

std::optional<Suspicion> findBakedSizeBehind(const Operation& failed, std::string_view error,
                                             const Subject& subject) {
    static const Regex unpacked(R"(Expected (\d{1,9}) elements in a list)");
    if (!subject.wasTraced(failed))
        return std::nullopt;
    if (const auto count = unpacked.find(error)) // A loop over a tensor.
        return bakedSize(failed, {formats::parseNumber<std::int64_t>(count->back())}, std::nullopt);
    if (failed.name == "select" && error.contains("select(): index"))
        return findLoopAround(failed, subject);
    if (!containsAny(error, {"size", "shape"}) ||
        containsAny(error, {"cannot be multiplied", "channels", "stride"}))
        return std::nullopt;
    for (const auto* operation : leadingTo(failed)) {
        const auto sizes = sizesOf(*operation);
        const auto isNamed = [&](std::optional<std::int64_t> size) {
            return size > 0 && Regex(std::format(R"([ (\[]{}\b)", *size))
                                   .occursIn(replaced(error, "dimension ", "axis"));
        };
        if (std::ranges::none_of(sizes, isNamed) ||
            flattensForLinear(*operation, sizes, subject.flow))
            continue;
        const bool batch = sizes.front() == subject.tracedBatch() && isNamed(sizes.front());
        return bakedSize(*operation, sizes, batch ? sizes.front() : std::nullopt);
    }
    return std::nullopt;
}

std::optional<Suspicion> findBakedWindowBehind(const Operation& failed, std::string_view error,
                                               const Inputs& inputs, const Subject& subject) {
    const bool tooLarge = error.contains("cannot be multiplied");
    if (!tooLarge && !containsAny(error, {"too small", "computed output size", "than kernel size"}))
        return std::nullopt;
    for (const auto& linear : subject.flow.operations()) {
        if (linear.name != "linear" || (tooLarge && &linear != &failed))
            continue;
        for (const auto* pool : globalPoolsBefore(linear, inputs)) {
            if ((tooLarge || pool == &failed) && subject.wasTraced(*pool))
                return bakedSize(*pool, sizesIn(pool->argument(1)), std::nullopt);
        }
    }
    return std::nullopt;
}

} // namespace triage::model::script
