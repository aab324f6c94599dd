#include "core/model/script/known.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace triage::model::script {

bool Known::isListOf(Known::Kind wanted) const {
    const Known* inner = this;
    while (inner && inner->is(Known::Kind::List))
        inner = inner->element;
    return is(Known::Kind::List) && inner && inner->is(wanted);
}

std::optional<std::int64_t> Known::integer() const {
    if (number && std::abs(*number) < 1e15)
        return static_cast<std::int64_t>(*number);
    return std::nullopt;
}

const Known& Operation::argument(std::size_t position) const {
    static const Known unknown;
    return position < arguments.size() ? *arguments[position] : unknown;
}

bool Operation::isAnyOf(std::initializer_list<std::string_view> names) const {
    return std::ranges::count(names, name) > 0;
}

const Known* KnownPool::sequence(Known::Kind kind, std::vector<const Known*> items) {
    Known result{.kind = kind};
    const Known* element = nullptr;
    for (const auto* item : items) {
        result.inputs |= item->inputs;
        // A list has one type, so any item of which we know the kind tells it.
        if (!element || element->is(Known::Kind::Unknown) || element->is(Known::Kind::Unset))
            element = item;
        else if (!item->is(Known::Kind::Unknown))
            element = either(element, item);
    }
    if (element && kind != Known::Kind::Tuple)
        result.element = widened(element);
    result.items = std::move(items);
    return add(std::move(result));
}

Known KnownPool::ofGenericType(const Expression& type, std::uint32_t inputs) {
    const auto& name = type.parts.front().text;
    const auto& last = type.parts.back();
    if (name == "Optional" || name == "Final" || name == "Future") {
        auto result = *ofType(last, inputs);
        result.maybeNone |= name == "Optional";
        return result;
    }
    if (name == "List" || name == "Dict") {
        return {.kind = name == "List" ? Known::Kind::List : Known::Kind::Dict,
                .element = ofType(last, inputs),
                .inputs = inputs};
    }
    if (name != "Tuple")
        return {};
    Known tuple{.kind = Known::Kind::Tuple, .inputs = inputs};
    for (const auto& part : std::span(type.parts).subspan(1))
        tuple.items.push_back(ofType(part, inputs));
    return tuple;
}

const Known* KnownPool::ofType(const Expression& type, std::uint32_t inputs) {
    static const ByName<Known::Kind> plain{
        {"int", Known::Kind::Number},    {"float", Known::Kind::Number},
        {"bool", Known::Kind::Number},   {"number", Known::Kind::Scalar},
        {"str", Known::Kind::Text},      {"Device", Known::Kind::Device},
        {"NoneType", Known::Kind::None}, {"None", Known::Kind::None}};
    if (type.kind == Expression::Kind::Subscript)
        return add(ofGenericType(type, inputs));
    const auto name = dottedName(type);
    if (name == "Tensor") {
        return add({.kind = Known::Kind::Tensor,
                    .inputs = inputs,
                    .axesDropped = inputs ? std::optional(0) : std::nullopt,
                    .batched = inputs != 0});
    }
    if (const auto found = plain.find(name); found != plain.end())
        return add({.kind = found->second});
    if (const auto* declared = m_program.findClass(name))
        return add({.kind = Known::Kind::Object, .type = declared, .inputs = inputs});
    return unknown();
}

const Known* KnownPool::narrowed(const Known* value, const Expression& type) {
    const auto* declared = ofType(type);
    if (declared->is(Known::Kind::Unknown) || (value->is(Known::Kind::None) && declared->maybeNone))
        return value;
    if (value->kind != declared->kind) {
        auto typed = *declared;
        typed.producer = value->producer;
        return add(std::move(typed));
    }
    auto result = *value;
    result.maybeNone &= declared->maybeNone;
    if (declared->is(Known::Kind::Tuple) && result.items.size() != declared->items.size())
        result.items = declared->items;
    else if (declared->is(Known::Kind::Tuple) && type.parts.front().isName("Tuple"))
        for (auto [item, part] : std::views::zip(result.items, type.parts | std::views::drop(1)))
            item = narrowed(item, part);
    const auto* element = declared->element;
    if (element && (!result.element || result.element->kind != element->kind ||
                    result.element->maybeNone != element->maybeNone))
        result.element = element;
    return add(std::move(result));
}

const Known* KnownPool::either(const Known* first, const Known* second) {
    if (first == second || second->is(Known::Kind::Unset))
        return first;
    if (first->is(Known::Kind::Unset))
        return second;
    if (first->is(Known::Kind::None))
        std::swap(first, second);
    if (second->is(Known::Kind::None)) {
        auto result = first->is(Known::Kind::None) ? *first : *widened(first);
        result.maybeNone = true;
        return add(std::move(result));
    }
    if (first->kind != second->kind || first->type != second->type)
        return unknown();
    auto result = *widened(first);
    if (first->number == second->number && first->text == second->text &&
        first->saved == second->saved) {
        result.number = first->number;
        result.text = first->text;
        result.saved = first->saved;
    }
    result.maybeNone |= second->maybeNone;
    result.inputs |= second->inputs;
    result.batched &= second->batched;
    if (first->axesDropped != second->axesDropped)
        result.axesDropped.reset();
    return add(std::move(result));
}

const Known* KnownPool::widened(const Known* value) {
    if (value->is(Known::Kind::None) || value->is(Known::Kind::Unset) ||
        value->is(Known::Kind::Path))
        return unknown();
    return add({.kind = value->kind,
                .maybeNone = value->maybeNone,
                .element = value->element,
                .type = value->type,
                .producer = value->producer,
                .inputs = value->inputs,
                .axesDropped = value->axesDropped,
                .batched = value->batched});
}

} // namespace triage::model::script
