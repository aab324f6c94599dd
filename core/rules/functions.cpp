#include "core/rules/functions.h"

#include "core/report/text.h"
#include "core/rules/pattern.h"
#include "core/rules/values.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace triage::rules {
namespace {

using Arguments = std::span<const Value>;

/// Applies `operation` to the first and last argument, if both are numbers.
template <auto operation>
Value numeric(Arguments arguments) {
    const auto left = asNumber(arguments.front());
    const auto right = asNumber(arguments.back());
    if (!left || !right)
        return {};
    const auto result = operation(*left, *right);
    if constexpr (std::is_same_v<decltype(result), const bool>)
        return result;
    else
        return std::isfinite(result) ? fromNumber(result) : Value();
}

bool equal(Arguments arguments) {
    if (isNumber(arguments[0]) || isNumber(arguments[1]))
        return asNumber(arguments[0]) == asNumber(arguments[1]);
    return arguments[0] == arguments[1];
}

/// `and` and `or`, in which one decisive side settles the matter even if the other is unknown.
template <bool decisive>
Value logical(Arguments arguments) {
    if (arguments[0] == Value(decisive) || arguments[1] == Value(decisive))
        return decisive;
    return isKnown(arguments[0]) && isKnown(arguments[1]) ? Value(!decisive) : Value();
}

Value choose(Arguments arguments) {
    return isKnown(arguments[0]) ? arguments[isTrue(arguments[0]) ? 1 : 2] : Value();
}

Value holds(Arguments arguments) {
    const std::string part = asText(arguments[1]);
    if (const auto* list = std::get_if<TextList>(&arguments.front()))
        return std::ranges::contains(*list, part);
    return asText(arguments[0]).contains(part);
}

Value matches(Arguments arguments) {
    try {
        return sharedRegex(asText(arguments[1])).occursIn(asText(arguments[0]));
    } catch (const std::invalid_argument&) {
        return {};
    }
}

Value concatenated(Arguments arguments) {
    std::string text;
    for (const auto& argument : arguments)
        text += asText(argument);
    return text;
}

Value count(Arguments arguments) {
    const auto* list = std::get_if<TextList>(&arguments.front());
    return list ? Value(static_cast<std::int64_t>(list->size())) : Value();
}

Value bytes(Arguments arguments) {
    static const Regex sized(R"((?i)^([\d.]+)\s*(?:([kmgtp])(i?))?(?:b|bytes?)?$)");
    const std::string text = lowered(asText(arguments[0]));
    const auto parts = sized.find(text);
    const auto amount = parts ? asNumber(std::string((*parts)[1])) : std::nullopt;
    if (!amount)
        return {};
    const std::string_view unit = (*parts)[2];
    const auto power = unit.empty() ? 0 : std::string_view("kmgtp").find(unit) + 1;
    return fromNumber(
        std::round(*amount * std::pow((*parts)[3].empty() ? 1000.0L : 1024.0L, power)));
}

Value size(Arguments arguments) {
    constexpr std::array units{" B", " KiB", " MiB", " GiB", " TiB", " PiB"};
    auto amount = asNumber(arguments[0]);
    if (!amount)
        return {};
    std::size_t unit = 0;
    for (; std::abs(*amount) >= 1024 && unit + 1 < units.size(); ++unit)
        *amount /= 1024;
    return asText(fromNumber(std::round(*amount * 10) / 10)) + units[unit];
}

Value version(Arguments arguments) {
    static const Regex dotted(R"((\d{1,5})(?:\.(\d{1,3}))?(?:\.(\d{1,3}))?)");
    const std::string text = asText(arguments[0]);
    const auto parts = dotted.find(text);
    if (!parts)
        return {};
    Number number = 0;
    for (const auto part : std::span(*parts).subspan(1))
        number = number * 1000 + asNumber(std::string(part)).value_or(0);
    return fromNumber(number);
}

Value quote(Arguments arguments) {
    const auto* list = std::get_if<TextList>(&arguments.front());
    TextList literals = list ? *list : TextList{asText(arguments[0])};
    for (auto& literal : literals)
        literal = stringLiteral(literal);
    return Code{joined(literals, ", ")};
}

// clang-format off
const auto functions = std::to_array<Function>({
    {"or", 2, logical<true>, true},
    {"and", 2, logical<false>, true},
    {"not", 1, [](Arguments a) -> Value { return !isTrue(a[0]); }},
    {"==", 2, [](Arguments a) -> Value { return equal(a); }},
    {"!=", 2, [](Arguments a) -> Value { return !equal(a); }},
    {"<", 2, numeric<std::less{}>},
    {"<=", 2, numeric<std::less_equal{}>},
    {">", 2, numeric<std::greater{}>},
    {">=", 2, numeric<std::greater_equal{}>},
    {"+", 2, numeric<std::plus{}>},
    {"-", 2, numeric<std::minus{}>},
    {"*", 2, numeric<std::multiplies{}>},
    {"/", 2, numeric<std::divides{}>},
    {"//", 2, numeric<[](Number x, Number y) { return std::floor(x / y); }>},
    {"%", 2, numeric<[](Number x, Number y) { return std::fmod(x, y); }>},
    {"min", 2, numeric<[](Number x, Number y) { return std::min(x, y); }>},
    {"max", 2, numeric<[](Number x, Number y) { return std::max(x, y); }>},
    {"abs", 1, numeric<[](Number x, Number) { return std::abs(x); }>},
    {"round", 1, numeric<[](Number x, Number) { return std::round(x); }>},
    {"known", 1, [](Arguments a) -> Value { return isKnown(a[0]); }, true},
    {"default", 2, [](Arguments a) { return isKnown(a[0]) ? a[0] : a[1]; }, true},
    {"if", 3, choose, true},
    {"contains", 2, holds},
    {"starts_with", 2, [](Arguments a) -> Value { return asText(a[0]).starts_with(asText(a[1])); }},
    {"ends_with", 2, [](Arguments a) -> Value { return asText(a[0]).ends_with(asText(a[1])); }},
    {"matches", 2, matches},
    {"concat", -1, concatenated},
    {"replace", 3, [](Arguments a) -> Value { return replaced(asText(a[0]), asText(a[1]), asText(a[2])); }},
    {"lower", 1, [](Arguments a) -> Value { return lowered(asText(a[0])); }},
    {"basename", 1, [](Arguments a) -> Value { return std::string(baseName(asText(a[0]))); }},
    {"demangle", 1, [](Arguments a) -> Value { return demangled(asText(a[0])); }},
    {"count", 1, count},
    {"bytes", 1, bytes},
    {"size", 1, size},
    {"version", 1, version},
    {"quote", 1, quote},
});
// clang-format on

} // namespace

const Function* findFunction(std::string_view name) {
    const auto* found = std::ranges::find(functions, name, &Function::name);
    return found == functions.end() ? nullptr : found;
}

} // namespace triage::rules
