#pragma once

#include "core/model/script/known.h"
#include "core/report/fact.h"

namespace triage::model::script {

/// What the user wrote for a place in the serialized code.
struct Original {
    bool traced = false;       ///< A trace keeps the Python stack, and no source text.
    std::vector<Frame> frames; ///< Outermost first; one for scripted code.
    std::string line;          ///< Untrimmed.
    std::size_t start = 0;     ///< Of the expression, in `line`.
    std::size_t end = 0;       ///< Past `line` when the expression goes on below.
};

/// Reads the archive's ".debug_pkl" members, each when it is first needed.
class SourceMap {
public:
    explicit SourceMap(const formats::Document& document) : m_document(document) {}

    /// Nothing where the archive names no file, as for code that the compiler made up.
    std::optional<Original> find(const Site& site) const;

    /// Gives the fact the user's stack, their line and the serialized one as evidence, and the
    /// fields `place` and `source`. The user's line is that of `shown` when there is one.
    void locate(Fact& fact, const CallFrame& frame, const CallFrame* shown = nullptr) const;

private:
    std::vector<Frame> stackOf(const CallFrame& innermost) const;

    const formats::Document& m_document;
    mutable std::map<const File*, formats::Node> m_tables;
};

} // namespace triage::model::script
