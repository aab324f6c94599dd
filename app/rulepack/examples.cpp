#include "app/rulepack/examples.h"

#include "core/log/clean.h"
#include "core/log/examine.h"
#include "core/log/pieces.h"
#include "core/report/text.h"
#include "core/rules/conclude.h"
#include "core/rules/validator.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace triage::rulepack {
namespace {

using Json = nlohmann::json;

Value valueOf(const Json& value, bool isCode) {
    if (value.is_boolean())
        return value.get<bool>();
    if (value.is_number_integer())
        return value.get<std::int64_t>();
    if (value.is_number())
        return value.get<double>();
    if (value.is_array())
        return value.get<TextList>();
    if (value.is_null())
        return {};
    return isCode ? Value(Code{value.get<std::string>()}) : Value(value.get<std::string>());
}

Fact factOf(const Json& object, const rules::RuleSet& rules) {
    Fact fact{.type = object.at("type"),
              .fields = {{"input", std::int64_t{1}}, {"file", std::string("example")}}};
    const Json declared = Json::parse(rules.body(rules::Section::Facts, fact.type));
    for (const auto& [name, value] : object.items()) {
        if (name != "type")
            fact.fields[name] = valueOf(value, declared.value(name, "").starts_with("code"));
    }
    rules::validate(rules, fact);
    return fact;
}

std::string logOf(const Json& example) {
    return example.is_string() ? example.get<std::string>() : example.value("log", "");
}

std::vector<Finding> findingsOf(const Json& example, const rules::RuleSet& rules) {
    logs::Reading log;
    if (!logOf(example).empty()) {
        log = logs::examine(Source::fromBytes("example", logOf(example)), rules);
        log.examination.facts.front().fields.insert(
            {{"input", std::int64_t{0}}, {"file", std::string("example")}});
    }
    if (example.contains("facts")) {
        for (const Json& fact : example["facts"])
            log.examination.facts.push_back(factOf(fact, rules));
    }
    return rules::conclude(rules, log.examination.facts, log.incidents, Language::English);
}

void checkHit(const rules::Rule& rule, const Json& example, const rules::RuleSet& rules) {
    const auto findings = findingsOf(example, rules);
    const std::string quoted = printable(example.dump(), 90);
    if (findings.empty() || findings.front().rule != rule.id)
        throw std::runtime_error((findings.empty() ? "no rule" : findings.front().rule) +
                                 " wins the hit " + quoted);
    const Finding& found = findings.front();
    if (found.title == rule.id || found.explanation.empty() ||
        (found.steps.empty() && rule.severity != Severity::Note))
        throw std::runtime_error("no usable title, explanation or step for the hit " + quoted);
}

void checkPatternsAreExercised(const rules::Rule& rule, const Json& hits) {
    std::string text;
    for (const Json& example : hits) {
        for (const logs::Line& line : logs::cleaned(logs::physicalLines(logOf(example))))
            text.append(line.text).push_back('\n');
    }
    for (const rules::Pattern& pattern : rule.log.match) {
        if (!pattern.find(text))
            throw std::runtime_error("no hit exercises the pattern " + pattern.source());
    }
}

void check(const rules::Rule& rule, const Json& written, const rules::RuleSet& rules) {
    const Json examples = written.value("examples", Json::object());
    const Json hits = examples.value("hit", Json::array());
    const Json misses = examples.value("miss", Json::array());
    if (hits.empty() || misses.empty())
        throw std::runtime_error("needs an example that hits and a near miss");
    for (const Json& example : hits)
        checkHit(rule, example, rules);
    if (written.contains("match"))
        checkPatternsAreExercised(rule, hits);
    for (const Json& example : misses) {
        const auto findings = findingsOf(example, rules);
        if (std::ranges::contains(findings, rule.id, &Finding::rule))
            throw std::runtime_error("fires on the miss " + printable(example.dump(), 90));
    }
}

} // namespace

TextList checkLiteralsAreRare(const rules::RuleSet& rules) {
    std::map<std::size_t, std::string> common;
    for (const std::string& line : rules.table("progress-lines").get<TextList>())
        rules.scan(line, [&](std::span<const rules::Lead> leads, std::size_t end) {
            for (const rules::Lead& lead : leads) {
                if (!lead.fallback) // Long logs are not scanned for those.
                    common[lead.entry] = line.substr(0, end);
            }
        });
    TextList problems;
    for (const auto& [index, start] : common) {
        const rules::Entry& entry = rules.entries()[index];
        problems.push_back(entry.place + ": " + entry.name +
                           ": needs a rarer literal than the one that ends \"" + start + '"');
    }
    return problems;
}

TextList checkExamples(const rules::RuleSet& rules) {
    TextList problems;
    for (std::size_t index = 0; index < rules.entries().size(); ++index) {
        const rules::Entry& entry = rules.entries()[index];
        try {
            if (entry.section == rules::Section::Rules)
                check(rules.rule(index), Json::parse(entry.body.view()), rules);
        } catch (const std::exception& error) {
            problems.push_back(entry.place + ": " + entry.name + ": " + error.what());
        }
    }
    return problems;
}

} // namespace triage::rulepack
