#pragma once

#include "core/log/blocks.h"

#include <map>

namespace triage::logs {

/// Tells whether a run went on after an error.
class Survival {
public:
    Survival(const Lines& lines, const Structure& structure);

    bool followed(const Block& block) const;

private:
    bool wasCaught(const Block& block) const;

    const Lines& m_lines;
    std::vector<int> m_laterProgress; ///< From each line to the end of its stream.
    /// For each stream, where the last traceback that ended a user's script begins.
    std::map<std::string, std::size_t> m_lastUncaught;
};

} // namespace triage::logs
