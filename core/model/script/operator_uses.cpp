#include "core/model/script/operator_uses.h"

#include "core/model/script/operators.h"

namespace triage::model::script {

ByName<Site> operatorUses(const Program& program) {
    ByName<Site> uses;
    forEachExpression(program, [&](const Expression& expression, const Site& site) {
        if (expression.kind != Expression::Kind::Call)
            return;
        if (auto name = operatorName(dottedName(expression.parts.front())); !name.empty())
            uses.emplace(std::move(name), site);
    });
    return uses;
}

} // namespace triage::model::script
