#pragma once

#include "core/model/script/known.h"

namespace triage::model::script {

/// The operators that a saved model can reach, in order. It is found by following the code from
/// the root's methods, with the types that the code declares and the attributes that were saved;
/// branches that those rule out are left out.
class Flow {
public:
    Flow(const formats::Document& document, const Program& program, const Job& job);

    const std::deque<Operation>& operations() const { return m_operations; }
    /// The root's methods that no other code calls, `forward` first.
    const std::vector<Function>& entries() const { return m_entries; }
    const Known& result() const { return *m_result; } ///< Of the first of those.
    /// The place with its whole chain of calls, where a call can reach it.
    CallFrame frameAt(const Site& site) const;
    /// False when the code was too long or too deep to follow to its end.
    bool complete() const { return m_complete; }

private:
    KnownPool m_pool;
    const Known* m_result;
    std::deque<CallFrame> m_frames;
    std::deque<Operation> m_operations;
    std::vector<Function> m_entries;
    bool m_complete = true;
};

} // namespace triage::model::script
