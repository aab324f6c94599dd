#include "core/model/script/flow.h"

#include "core/model/script/operators.h"
#include "core/model/script/saved_state.h"
#include "core/model/script/variables.h"

#include <algorithm>
#include <utility>

namespace triage::model::script {
namespace {

using Syntax = Expression::Kind;

constexpr std::size_t mostSteps = 2'000'000;
constexpr int deepestRecursion = 600;

struct TooLong : std::exception {};

bool raises(const Block& block) {
    return std::ranges::any_of(block, [](const Statement& statement) {
        return statement.value && statement.value->kind == Syntax::Call &&
               dottedName(statement.value->parts.front()) == "ops.prim.RaiseException";
    });
}

class Follower {
public:
    Follower(const Program& program, SavedState& state, KnownPool& pool,
             std::deque<CallFrame>& frames, std::deque<Operation>& operations, const Job& job)
        : m_program(program), m_state(state), m_pool(pool), m_frames(frames),
          m_operations(operations), m_job(job) {}

    /// Only the main method's arguments are traced through the code.
    const Known* enter(const Function& method, bool main) {
        Operation request{.arguments = {m_state.root()}};
        const auto& parameters = method.definition->parameters;
        for (std::size_t index = 1; index < parameters.size(); ++index) {
            const auto& type = parameters[index].type;
            const std::uint32_t bit = main && index <= 32 ? 1U << (index - 1) : 0;
            auto argument = type ? *m_pool.ofType(*type, bit) : Known();
            if (const auto& fallback = parameters[index].fallback;
                fallback && type && type->isName("bool"))
                argument.byDefault = fallback->isName("True");
            request.arguments.push_back(m_pool.add(std::move(argument)));
        }
        m_reach = method.definition->name == "forward" ? Reach::All : Reach::Some;
        return invoke(method, request, {});
    }

private:
    struct Activation {
        Function function;
        const CallFrame* caller = nullptr;
        std::string module;
        Variables variables;
        const Known* result = nullptr;
    };

    /// Counts a step of work and a level of recursion.
    class Step {
    public:
        explicit Step(Follower& follower) : m_depth(++follower.m_depth) {
            if (m_depth > deepestRecursion || ++follower.m_steps > mostSteps)
                throw TooLong();
            if (follower.m_steps % 50'000 == 0)
                follower.m_job.progress(0);
        }
        Step(const Step&) = delete;
        Step& operator=(const Step&) = delete;
        ~Step() { --m_depth; }

    private:
        int& m_depth;
    };

    Variables& variables() { return m_active->variables; }

    const Known* invoke(const Function& function, const Operation& request, std::string module) {
        const auto* caller =
            request.frame.site.file ? &m_frames.emplace_back(request.frame) : nullptr;
        Activation activation{function, caller, std::move(module)};
        auto* const outer = std::exchange(m_active, &activation);
        const auto& definition = *function.definition;
        for (std::size_t index = 0; index < definition.parameters.size(); ++index) {
            const auto& parameter = definition.parameters[index];
            const auto* value =
                index < request.arguments.size() ? request.arguments[index] : m_pool.unknown();
            variables().set(parameter.name, declaredAs(value, parameter.type));
        }
        run(definition.body);
        m_active = outer;
        return declaredAs(activation.result ? activation.result : m_pool.unknown(),
                          definition.type);
    }

    const Known* declaredAs(const Known* value, const std::optional<Expression>& type) {
        return type ? m_pool.narrowed(value, *type) : value;
    }

    void run(const Block& block) {
        for (const auto& statement : block)
            run(statement);
    }

    void run(const Statement& statement) {
        const Step step(*this);
        const auto* value = statement.value ? evaluate(*statement.value) : m_pool.unknown();
        switch (statement.kind) {
        case Statement::Kind::Assign:
            assign(*statement.target, declaredAs(value, statement.type));
            break;
        case Statement::Kind::Return:
            m_active->result = m_active->result ? m_pool.either(m_active->result, value) : value;
            break;
        case Statement::Kind::If:
            branch(statement, *value);
            break;
        case Statement::Kind::Loop:
            loop(statement, *value);
            break;
        case Statement::Kind::With:
            run(statement.body);
            break;
        case Statement::Kind::Function:
            followClosure(statement);
            break;
        default:
            break;
        }
    }

    /// A nested function is what `fork` runs. Its name, like the future, stands for its result.
    void followClosure(const Statement& closure) {
        const auto* outer = std::exchange(m_active->result, nullptr);
        follow(closure.body, Reach::All);
        const auto* result = std::exchange(m_active->result, outer);
        variables().set(closure.name, result ? result : m_pool.unknown());
    }

    Variables::Layer follow(const Block& block, Reach reach) {
        const auto before = std::exchange(m_reach, std::min(m_reach, reach));
        variables().enterBranch();
        run(block);
        m_reach = before;
        return variables().leaveBranch();
    }

    void branch(const Statement& statement, const Known& condition) {
        if (condition.number) {
            run(*condition.number != 0 ? statement.body : statement.otherwise);
            return;
        }
        const auto reachOf = [&](bool taken, const Block& own, const Block& other) {
            if (condition.byDefault)
                return condition.byDefault == taken ? Reach::All : Reach::Never;
            // What is left after a check of the arguments is the usual path.
            return raises(other) && !raises(own) ? Reach::All : Reach::Some;
        };
        auto first = follow(statement.body, reachOf(true, statement.body, statement.otherwise));
        const auto second =
            follow(statement.otherwise, reachOf(false, statement.otherwise, statement.body));
        variables().join(std::move(first), second, m_pool);
    }

    /// The body is followed once, with nothing assumed of the variables that it changes.
    void loop(const Statement& statement, const Known& control) {
        if (control.number == 0)
            return;
        forEachStatement(statement.body, [&](const Statement& inner) {
            if (!inner.target)
                return;
            forEachExpression(*inner.target, [&](const Expression& target) {
                const Step step(*this);
                const auto* old =
                    target.kind == Syntax::Name ? variables().find(target.text) : nullptr;
                if (old && !old->is(Known::Kind::Object))
                    variables().set(target.text, m_pool.widened(old));
            });
        });
        if (statement.target)
            assign(*statement.target, control.element ? control.element : m_pool.unknown());
        variables().join(follow(statement.body, control.number > 0 ? Reach::All : Reach::Some), {},
                         m_pool);
    }

    void assign(const Expression& target, const Known* value) {
        if (target.kind == Syntax::Name)
            variables().set(target.text, value);
        if (target.kind != Syntax::Tuple)
            return;
        for (std::size_t index = 0; index < target.parts.size(); ++index) {
            // Operators with several results, such as `topk`, are known as one tensor.
            const auto* item = value->is(Known::Kind::Tensor) ? value : itemOf(*value, index);
            assign(target.parts[index], item);
        }
    }

    const Known* itemOf(const Known& container, std::optional<std::size_t> index) {
        if (container.is(Known::Kind::Tuple) && index && *index < container.items.size())
            return container.items[*index];
        return container.element ? container.element : m_pool.unknown();
    }

    std::vector<const Known*> evaluateAll(std::span<const Expression> expressions) {
        std::vector<const Known*> values;
        for (const auto& expression : expressions)
            values.push_back(evaluate(expression));
        return values;
    }

    const Known* evaluate(const Expression& expression) {
        const Step step(*this);
        if (const auto* constant = m_state.literal(expression))
            return constant;
        switch (expression.kind) {
        case Syntax::Name: {
            const auto* variable = variables().find(expression.text);
            return variable ? variable
                            : m_pool.add({.kind = Known::Kind::Path, .text = expression.text});
        }
        case Syntax::Attribute:
            return member(*evaluate(expression.parts.front()), expression.text);
        case Syntax::Call:
            return call(expression);
        case Syntax::Subscript: {
            const auto parts = evaluateAll(expression.parts);
            return parts.front()->saved.is(formats::Kind::Object)
                       ? m_state.anyChild(*parts.front())
                       : itemOf(*parts.front(), parts.back()->integer());
        }
        case Syntax::List:
            return m_pool.sequence(Known::Kind::List, evaluateAll(expression.parts));
        case Syntax::Tuple:
            return m_pool.sequence(Known::Kind::Tuple, evaluateAll(expression.parts));
        case Syntax::Dict: {
            const auto parts = evaluateAll(expression.parts);
            const auto* element = parts.empty() ? nullptr : m_pool.widened(parts.back());
            return m_pool.add({.kind = Known::Kind::Dict, .element = element});
        }
        default:
            evaluateAll(expression.parts);
            return m_pool.unknown();
        }
    }

    const Known* member(const Known& owner, const std::string& name) {
        if (!owner.is(Known::Kind::Path))
            return m_state.attribute(owner, name);
        if (owner.text == "CONSTANTS" && !name.empty())
            return m_state.constant(name);
        return m_pool.add(
            {.kind = Known::Kind::Path, .text = owner.text.value_or("") + "." + name});
    }

    /// Calls whose first argument is a type.
    const Known* typedCall(const Expression& expression) {
        const auto& parts = expression.parts;
        if (parts[0].isName("uninitialized"))
            return m_pool.add({.kind = Known::Kind::Unset});
        if (parts.size() == 3 && (parts[0].isName("annotate") || parts[0].isName("unchecked_cast")))
            return m_pool.narrowed(evaluate(parts[2]), parts[1]);
        return nullptr;
    }

    const Known* call(const Expression& expression) {
        if (const auto* typed = typedCall(expression))
            return typed;
        const auto& callee = expression.parts.front();
        const bool dotted = callee.kind == Syntax::Attribute;
        const auto* owner = evaluate(dotted ? callee.parts.front() : callee);
        auto request = requestOf(expression);
        if (owner->is(Known::Kind::Path)) {
            const auto path = owner->text.value_or("") + (dotted ? "." + callee.text : "");
            return callPath(path, std::move(request));
        }
        if (!dotted || !owner->is(Known::Kind::Object))
            return m_pool.unknown();
        if (owner->items.empty())
            return callMethod(*owner, callee.text, std::move(request));
        const auto before = std::exchange(m_reach, std::min(m_reach, Reach::Some));
        const auto* result = m_pool.add({.kind = Known::Kind::Unset});
        for (const auto* choice : owner->items)
            result = m_pool.either(result, callMethod(*choice, callee.text, request));
        m_reach = before;
        return result;
    }

    const Known* callMethod(const Known& owner, const std::string& name, Operation request) {
        const Step step(*this);
        if (!owner.type || !owner.type->methods.contains(name))
            return m_pool.unknown();
        request.arguments.insert(request.arguments.begin(), &owner);
        return invoke(owner.type->methods.at(name), request, owner.text.value_or(m_active->module));
    }

    Operation requestOf(const Expression& expression) {
        const auto& function = m_active->function;
        Operation request{.frame = {{function.file, expression.offset, function.definition->name},
                                    m_active->caller},
                          .module = m_active->module,
                          .reach = m_reach};
        for (const auto& argument : std::span(expression.parts).subspan(1)) {
            if (argument.kind == Syntax::Keyword)
                request.keywords[argument.text] = evaluate(argument.parts.front());
            else
                request.arguments.push_back(evaluate(argument));
        }
        return request;
    }

    const Known* callPath(const std::string& path, Operation request) {
        request.name = operatorName(path);
        if (!request.name.empty()) {
            const auto& operation = m_operations.emplace_back(std::move(request));
            auto result = resultOf(operation, m_pool);
            result.producer = &operation;
            return m_pool.add(std::move(result));
        }
        if (const auto* function = m_program.findFunction(path))
            return invoke(*function, request, m_active->module);
        if (const auto* type = m_program.findClass(path.substr(0, path.rfind(".__new__"))))
            return m_pool.add({.kind = Known::Kind::Object, .type = type});
        return builtIn(path, request);
    }

    const Known* builtIn(const std::string& name, const Operation& request) {
        const auto& first = request.argument(0);
        if (name == "getattr" && request.argument(1).text)
            return member(first, *request.argument(1).text);
        if (name == "fork")
            return &first;
        if (name == "range") // Its number is how often a loop over it runs.
            return m_pool.add({.kind = Known::Kind::Number, .number = first.number});
        if (name == "int" || name == "float" || name == "bool")
            return m_pool.add({.kind = Known::Kind::Number});
        return m_pool.unknown();
    }

    const Program& m_program;
    SavedState& m_state;
    KnownPool& m_pool;
    std::deque<CallFrame>& m_frames;
    std::deque<Operation>& m_operations;
    const Job& m_job;
    Activation* m_active = nullptr;
    Reach m_reach = Reach::All;
    int m_depth = 0;
    std::size_t m_steps = 0;
};

} // namespace

Flow::Flow(const formats::Document& document, const Program& program, const Job& job)
    : m_pool(program), m_result(m_pool.unknown()) {
    const auto* root = program.findClass(document.root().typeName());
    if (!root) {
        m_complete = false;
        return;
    }
    m_entries = entriesOf(*root);
    SavedState state(document, program, m_pool);
    Follower follower(program, state, m_pool, m_frames, m_operations, job);
    try {
        for (const auto& entry : m_entries) {
            const bool main = &entry == m_entries.data();
            const auto* result = follower.enter(entry, main);
            m_result = main ? result : m_result;
        }
    } catch (const TooLong&) {
        m_complete = false;
    }
}

CallFrame Flow::frameAt(const Site& site) const {
    for (const auto& operation : m_operations) {
        if (operation.frame.site.file == site.file && operation.frame.site.offset == site.offset)
            return operation.frame;
    }
    return {site};
}

} // namespace triage::model::script
