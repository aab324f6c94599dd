#include "core/rules/rule_parser.h"

#include "core/report/names.h"
#include "core/report/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

template <>
inline constexpr auto triage::enumNames<triage::rules::Role> =
    std::to_array<std::string_view>({"cause", "broad", "symptom", "fallback", "generic"});

namespace triage::rules {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t deepestPattern = 4;
constexpr std::size_t longestPattern = 1 << 16;
constexpr std::size_t deepestRefinement = 8;

void allowOnly(const Json& object, std::initializer_list<std::string_view> keys) {
    if (!object.is_object())
        throw std::invalid_argument("expected an object, not " + object.dump());
    for (const auto& [key, value] : object.items()) {
        if (!std::ranges::contains(keys, key))
            throw std::invalid_argument("unknown key \"" + key + '"');
    }
}

const Json& required(const Json& object, const std::string& key) {
    if (!object.contains(key))
        throw std::invalid_argument("missing \"" + key + '"');
    return object[key];
}

/// The items under `key`, where a single one needs no brackets.
Json listAt(const Json& object, const std::string& key) {
    const Json items = object.value(key, Json::array());
    return items.is_array() ? items : Json::array({items});
}

TextList namesAt(const Json& object, const std::string& key) {
    return listAt(object, key).get<TextList>();
}

template <typename Enum>
std::optional<Enum> enumAt(const Json& object, const std::string& key) {
    if (!object.contains(key))
        return std::nullopt;
    const auto value = fromName<Enum>(object[key].get<std::string>());
    if (!value)
        throw std::invalid_argument("unknown " + key + ' ' + object[key].dump());
    return value;
}

Expression expressionOf(const Json& source) {
    return Expression::parse(source.is_string() ? source.get<std::string>() : source.dump());
}

Expression conditionOf(const Json& object) {
    return object.contains("if") ? expressionOf(object["if"]) : Expression();
}

Definitions definitionsAt(const Json& object, const std::string& key) {
    Definitions definitions;
    const Json sources = object.value(key, Json::object());
    for (const auto& [name, source] : sources.items())
        definitions.emplace_back(name, expressionOf(source));
    return definitions;
}

Text wordingsOf(const Json& object) {
    return {.wordings = {Template(required(object, "en").get<std::string>()),
                         Template(required(object, "zh").get<std::string>())},
            .condition = conditionOf(object)};
}

Text textOf(const Json& object) {
    allowOnly(object, {"en", "zh", "if"});
    return wordingsOf(object);
}

Json sharedItemOf(const Json& use, const Lookup& lookup) {
    return Json::parse(lookup(Section::Steps, use["use"].get<std::string>()));
}

std::vector<Text> textsAt(const Json& object, const std::string& key, const Lookup& lookup) {
    std::vector<Text> texts;
    for (const auto& item : listAt(object, key))
        texts.push_back(
            textOf(item.contains("use") && item.size() == 1 ? sharedItemOf(item, lookup) : item));
    if (texts.empty())
        throw std::invalid_argument("missing \"" + key + '"');
    return texts;
}

StepRecipe ownStepOf(const Json& object) {
    allowOnly(object,
              {"en", "zh", "if", "risk", "code", "before", "language", "env", "run", "action"});
    StepRecipe step{.text = wordingsOf(object),
                    .code = Template(object.value("code", "")),
                    .before = Template(object.value("before", "")),
                    .language = object.value("language", ""),
                    .action = enumAt<Action>(object, "action").value_or(Action::None)};
    if (object.contains("risk"))
        step.risk = textOf(object["risk"]);
    const Json variables = object.value("env", Json::object());
    for (const auto& [name, value] : variables.items())
        step.variables.emplace_back(name, Template(value.get<std::string>()));
    for (const auto& arguments : listAt(object, "run")) {
        auto& command = step.commands.emplace_back();
        for (const auto& argument : arguments.get<TextList>())
            command.emplace_back(argument);
    }
    return step;
}

StepRecipe stepOf(const Json& object, const Lookup& lookup) {
    if (!object.contains("use"))
        return ownStepOf(object);
    allowOnly(object, {"use", "with", "if"});
    StepRecipe step = ownStepOf(sharedItemOf(object, lookup));
    step.parameters = definitionsAt(object, "with");
    step.condition = conditionOf(object);
    return step;
}

Premises premisesOf(const Json& object) {
    Premises premises{.definitions = definitionsAt(object, "let")};
    const Json bindings = object.value("bind", Json::object());
    for (const auto& [name, value] : bindings.items()) {
        auto type = value.get<std::string>();
        const bool optional = type.ends_with('?');
        type.resize(type.size() - optional);
        premises.bindings.push_back({name, type, optional});
    }
    for (const auto& condition : listAt(object, "when"))
        premises.conditions.push_back(expressionOf(condition));
    return premises;
}

/// Puts each shared pattern in place of its `(?&name)`.
std::string expanded(std::string_view source, const Lookup& lookup, std::size_t depth = 0) {
    static const Regex reference(R"(\(\?&([a-z][a-z-]*)\))");
    if (depth > deepestPattern)
        throw std::invalid_argument("shared patterns go round in a circle");
    std::string result;
    std::size_t at = 0;
    while (const auto found = source.contains("(?&") ? reference.find(source, at) : std::nullopt) {
        TextList alternatives;
        const Json shared{{"pattern", Json::parse(lookup(Section::Patterns, (*found)[1]))}};
        for (const std::string& alternative : namesAt(shared, "pattern"))
            alternatives.push_back("(?:" + expanded(alternative, lookup, depth + 1) + ')');
        result.append(source.substr(at, startIn(source, found->front()) - at));
        result += "(?:" + joined(alternatives, "|") + ')';
        at = endIn(source, found->front());
        if (result.size() > longestPattern)
            throw std::invalid_argument("shared patterns make this one too long");
    }
    return result.append(source.substr(at));
}

void addLogConditions(LogConditions& log, const Json& object, const Lookup& lookup) {
    const auto add = [&](std::vector<Pattern>& patterns, const std::string& key) {
        for (const auto& source : namesAt(object, key))
            patterns.emplace_back(expanded(source, lookup));
    };
    add(log.match, "match");
    add(log.with, "with");
    add(log.without, "without");
    add(log.elsewhere, "elsewhere");
    add(log.nowhere, "nowhere");
}

void inherit(Rule& rule, Json object, const Lookup& lookup) {
    while (object.contains("refines")) {
        rule.refines.push_back(object["refines"].get<std::string>());
        if (rule.refines.size() > deepestRefinement)
            throw std::invalid_argument("\"refines\" goes round in a circle");
        object = Json::parse(lookup(Section::Rules, rule.refines.back()));
        if (!rule.readsLog())
            addLogConditions(rule.log, object, lookup);
        rule.explains.append_range(namesAt(object, "explains"));
        rule.outranks.append_range(namesAt(object, "outranks"));
    }
}

} // namespace

Rule parseRule(std::string_view body, const Lookup& lookup) {
    const Json object = Json::parse(body);
    allowOnly(object, {"id",      "severity",  "confidence", "role",    "match", "with",
                       "without", "elsewhere", "nowhere",    "refines", "bind",  "let",
                       "when",    "explains",  "outranks",   "wants",   "title", "explanation",
                       "steps",   "sources",   "examples"});
    Rule rule{.id = required(object, "id").get<std::string>(),
              .severity = enumAt<Severity>(object, "severity").value_or(Severity::Error),
              .confidence = enumAt<Confidence>(object, "confidence").value_or(Confidence::Likely),
              .role = enumAt<Role>(object, "role").value_or(Role::Cause),
              .premises = premisesOf(object),
              .explains = namesAt(object, "explains"),
              .outranks = namesAt(object, "outranks"),
              .wants = enumAt<InputKind>(object, "wants"),
              .title = textsAt(object, "title", lookup),
              .explanation = textsAt(object, "explanation", lookup),
              .sources = namesAt(object, "sources")};
    addLogConditions(rule.log, object, lookup);
    inherit(rule, object, lookup);
    for (const auto& step : listAt(object, "steps"))
        rule.steps.push_back(stepOf(step, lookup));
    return rule;
}

Pattern sharedPattern(std::string_view name, const Lookup& lookup) {
    return Pattern(expanded("(?&" + std::string(name) + ')', lookup));
}

Summary parseSummary(std::string_view body, const Lookup& lookup) {
    const Json object = Json::parse(body);
    allowOnly(object, {"bind", "let", "when", "text"});
    return {premisesOf(object), textsAt(object, "text", lookup)};
}

Text parsePhrase(std::string_view body) {
    return textOf(Json::parse(body));
}

} // namespace triage::rules
