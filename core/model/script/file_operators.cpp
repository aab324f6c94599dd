#include "core/model/script/operator_uses.h"
#include "core/model/script/suspicion.h"
#include "core/report/text.h"

#include <algorithm>

namespace triage::model::script {
namespace {

/// The compiler also reaches an operator as a method, through an alias of `torch` or by `getattr`,
/// so any such name counts, unless it is a member of one of the archive's own classes.
bool namesFileOperator(const Expression& expression, const Program& program) {
    const bool byGetattr = expression.kind == Expression::Kind::Call &&
                           expression.parts.size() == 3 && expression.parts[0].isName("getattr");
    if (!byGetattr && expression.kind != Expression::Kind::Attribute)
        return false;
    const auto& name = byGetattr ? expression.parts[2].text : expression.text;
    if (name != "save" && name != "from_file")
        return false;
    const auto owner = dottedName(expression.parts[byGetattr ? 1 : 0]);
    if (owner == "torch" || owner == "ops.aten")
        return true;
    if (owner.starts_with("__torch__"))
        return false;
    return std::ranges::none_of(program.classes(), [&](const auto& entry) {
        return entry.second.members.contains(name) || entry.second.methods.contains(name);
    });
}

} // namespace

std::optional<Suspicion> findFileOperator(const Subject& subject) {
    std::optional<Suspicion> first;
    forEachExpression(subject.program, [&](const Expression& expression, const Site& site) {
        if (!first && namesFileOperator(expression, subject.program))
            first = {{"model.file_operator", {{"name", printable(spelled(expression), 100)}}},
                     subject.flow.frameAt(site)};
    });
    return first;
}

} // namespace triage::model::script
