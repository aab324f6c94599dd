#pragma once

#include "core/model/script/flow.h"
#include "core/model/script/inputs.h"
#include "core/model/script/source_map.h"

namespace triage::model::script {

/// Everything that the checks look at.
struct Subject {
    Subject(const formats::Document& archive, const Program& code, const Job& job);

    const formats::Document& document;
    const Program& program;
    Flow flow;
    SourceMap sources;
    const Statement* method;       ///< `forward`, else the first entry; null without any.
    std::optional<Inputs> example; ///< What it was traced with, where the archive keeps that.
    bool traced;

    /// A scripted function inside a trace keeps its source, and its numbers are meant.
    bool wasTraced(const Operation& operation) const;
    std::optional<std::int64_t> tracedBatch() const;
    bool mayBeTracedBatch(std::int64_t size) const;
};

} // namespace triage::model::script
