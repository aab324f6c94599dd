#include "core/rules/validator.h"

#include "core/report/text.h"
#include "core/rules/functions.h"
#include "core/rules/rule_parser.h"
#include "core/rules/values.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace triage::rules {
namespace {

void require(bool sound, const std::string& problem) {
    if (!sound)
        throw std::invalid_argument(problem);
}

/// Each field's type, by name.
std::map<std::string, std::string> fieldsOf(const RuleSet& rules, const std::string& factType) {
    require(rules.find(Section::Facts, factType), "unknown fact type " + factType);
    std::map<std::string, std::string> types{{"input", "number"}, {"file", "text"}};
    const auto declared = nlohmann::json::parse(rules.body(Section::Facts, factType));
    for (const auto& [name, description] : declared.items())
        types[name] = split(description.get_ref<const std::string&>(), ':').front();
    return types;
}

/// The names in scope at some point of a rule, and which of them carry text from a log.
class Scope {
public:
    explicit Scope(const RuleSet& rules) : m_rules(&rules) {}

    void bind(const std::string& name, const std::string& factType) {
        m_known.insert(name);
        for (const auto& [field, type] : fieldsOf(*m_rules, factType)) {
            m_known.insert(name + '.' + field);
            if (factType == "log.error" && type == "text")
                m_fromLog.insert(name + '.' + field);
        }
    }

    void capture(const std::vector<Pattern>& patterns) {
        for (const auto& pattern : patterns) {
            for (const auto& name : pattern.captureNames()) {
                m_known.insert(name);
                m_fromLog.insert(name);
            }
        }
    }

    void define(const Definitions& definitions) {
        for (const auto& [name, expression] : definitions) {
            if (quotesLog(use(expression), expression))
                m_fromLog.insert(name);
            m_known.insert(name);
        }
    }

    void assume(const Premises& premises) {
        for (const auto& binding : premises.bindings)
            bind(binding.name, binding.factType);
        define(premises.definitions);
        for (const auto& condition : premises.conditions)
            use(condition);
    }

    template <typename User>
    Names use(const User& user) const {
        Names names;
        user.addNamesTo(names);
        for (const auto& name : names)
            require(m_known.contains(name), "unknown name " + name);
        return names;
    }

    void say(const Text& text) const {
        use(text.condition);
        for (const auto& wording : text.wordings) {
            use(wording);
            require(!wording.source().empty(), "a translation is empty");
            require(std::ranges::count(wording.source(), '`') % 2 == 0,
                    "a backtick is not closed in \"" + wording.source() + '"');
        }
    }

    void useInCommand(const Template& argument) const {
        for (const auto& name : use(argument))
            require(!m_fromLog.contains(name),
                    "a command uses " + name + ", which comes from the log");
    }

private:
    /// A choice between constants says nothing in the log's words, whatever it depends on.
    bool quotesLog(const Names& names, const Expression& expression) const {
        if (expression.function && expression.function->name == "if") {
            const auto& choices = expression.arguments;
            return quotesLog(use(choices[1]), choices[1]) || quotesLog(use(choices[2]), choices[2]);
        }
        return std::ranges::any_of(names,
                                   [&](const auto& name) { return m_fromLog.contains(name); });
    }

    const RuleSet* m_rules;
    Names m_known;
    Names m_fromLog;
};

void validateStep(const StepRecipe& step, Scope scope) {
    static const Names languages{"python",     "cpp",  "cmake", "bash",
                                 "powershell", "yaml", "json",  "text"};
    scope.use(step.condition);
    scope.define(step.parameters);
    scope.say(step.text);
    if (step.risk)
        scope.say(*step.risk);
    scope.use(step.code);
    scope.use(step.before);
    const bool hasCode = !step.code.source().empty();
    require(hasCode == languages.contains(step.language),
            "\"code\" goes with a known \"language\"");
    require(hasCode || step.before.source().empty(), "\"before\" needs \"code\"");
    require(!hasCode || (step.commands.empty() && step.variables.empty()),
            "a step has either \"code\" or commands");
    for (const auto& [name, value] : step.variables)
        scope.useInCommand(value);
    for (const auto& command : step.commands) {
        for (const auto& argument : command)
            scope.useInCommand(argument);
    }
}

void requireNoCycle(const RuleSet& rules, const Rule& start) {
    Names seen;
    for (TextList pending = start.explains; !pending.empty();) {
        const std::string id = pending.back();
        pending.pop_back();
        require(id != start.id, "\"explains\" goes round in a circle");
        if (!id.ends_with('*') && seen.insert(id).second)
            pending.append_range(rules.rule(id).explains);
    }
}

void validateRule(const RuleSet& rules, const Rule& rule) {
    static const Regex id("^(label-range|index-range|shape|dtype|device|autograd|numerics|memory|"
                          "cuda-setup|gpu-runtime|install|extension|checkpoint|torchscript|"
                          "compile-export|dataloader|distributed|accelerator|general)/[a-z0-9-]+$");
    require(id.occursIn(rule.id), "an id is FAMILY/name, with a known family");
    require(rule.readsLog() ||
                std::ranges::any_of(rule.premises.bindings, std::not_fn(&Binding::optional)),
            "a rule needs \"match\", or a fact that it binds without '?'");
    require(!rule.steps.empty() || rule.severity == Severity::Note, "a problem needs steps");
    require(rule.steps.empty() || !rule.steps.front().risk, "a risky step cannot be first");
    for (const auto& other : rule.outranks)
        require(other.ends_with('*') || rules.find(Section::Rules, other), "unknown rule " + other);
    requireNoCycle(rules, rule);

    Scope scope(rules);
    if (rule.readsLog()) {
        scope.bind("log", "log.context");
        scope.bind("error", "log.error");
    }
    for (const auto* patterns : {&rule.log.match, &rule.log.with, &rule.log.elsewhere})
        scope.capture(*patterns);
    // What these capture is out of scope, but they must compile.
    for (const auto* patterns : {&rule.log.without, &rule.log.nowhere})
        Scope(rules).capture(*patterns);
    scope.assume(rule.premises);
    for (const auto* texts : {&rule.title, &rule.explanation}) {
        for (const auto& text : *texts)
            scope.say(text);
    }
    for (const auto& step : rule.steps)
        validateStep(step, scope);
}

void validateSummary(const RuleSet& rules, const Summary& summary) {
    require(!summary.premises.bindings.empty(), "a summary needs \"bind\"");
    Scope scope(rules);
    scope.assume(summary.premises);
    for (const auto& text : summary.text)
        scope.say(text);
}

std::string typeOf(const Value& value) {
    constexpr std::array types{"unknown", "boolean", "number", "number", "text", "list", "code"};
    return types.at(value.index());
}

} // namespace

void validate(const RuleSet& rules, std::size_t entry) {
    const Entry& own = rules.entries()[entry];
    require(rules.find(own.section, own.name) == &own, "defined twice");
    if (own.section == Section::Rules) {
        validateRule(rules, rules.rule(entry));
    } else if (own.section == Section::Summaries) {
        validateSummary(rules, rules.summary(entry));
    } else if (own.section == Section::Phrases) {
        parsePhrase(own.body.view());
    } else if (own.section == Section::Patterns) {
        rules.occurs(own.name, {});
    } else if (own.section == Section::Facts) {
        static const Names types{"number", "text", "boolean", "list", "code"};
        for (const auto& [field, type] : fieldsOf(rules, own.name))
            require(types.contains(type), field + " has the unknown type " + type);
    }
}

TextList factsNeededBy(const RuleSet& rules, std::size_t entry) {
    const Section section = rules.entries()[entry].section;
    if (section != Section::Rules && section != Section::Summaries)
        return {};
    const Premises& premises =
        section == Section::Rules ? rules.rule(entry).premises : rules.summary(entry).premises;
    TextList types;
    for (const auto& binding : premises.bindings) {
        if (!binding.optional)
            types.push_back(binding.factType);
    }
    return types;
}

void addLiteralsOf(const RuleSet& rules, std::size_t entry, Literals& literals) {
    if (rules.entries()[entry].section != Section::Rules)
        return;
    const Rule& rule = rules.rule(entry);
    Lead lead{.fallback = rule.role == Role::Fallback, .entry = static_cast<std::uint32_t>(entry)};
    for (const Pattern& pattern : rule.log.match) {
        const TextList own = pattern.literals();
        require(!own.empty(), "no literal of five characters is certain in " + pattern.source());
        for (const std::string& text : own) {
            std::vector<Lead>& leads = literals[text];
            leads.insert(std::ranges::upper_bound(leads, lead), lead);
        }
        ++lead.pattern;
    }
}

void validate(const RuleSet& rules, const Fact& fact) {
    const auto types = fieldsOf(rules, fact.type);
    for (const auto& [name, value] : fact.fields) {
        require(types.contains(name), fact.type + " has no field " + name);
        require(!isKnown(value) || types.at(name) == typeOf(value),
                fact.type + '.' + name + " is declared as " + types.at(name) + ", not " +
                    typeOf(value));
    }
}

} // namespace triage::rules
