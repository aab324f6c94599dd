#include "core/log/survival.h"

namespace triage::logs {
namespace {

/// Other processes print a little more before they notice a failure.
constexpr int progressThatShowsSurvival = 8;

/// The function of the user's in which a whole traceback starts, if it does.
std::string_view ownStartOf(const Block& block, const Lines& lines) {
    const bool whole = !block.frames.empty() && lines[block.begin].text.starts_with("Traceback (");
    return whole && block.frames.front().origin == Origin::User
               ? std::string_view(block.frames.front().function)
               : std::string_view();
}

} // namespace

Survival::Survival(const Lines& lines, const Structure& structure)
    : m_lines(lines), m_laterProgress(lines.size() + 1) {
    for (std::size_t index = lines.size(); index-- > 0;) {
        const bool lastOfStream =
            index + 1 == lines.size() || lines[index + 1].stream != lines[index].stream;
        const bool redrawn = index > 0 && lines[index - 1].number == lines[index].number;
        const int own = lines[index].afterGap
                            ? progressThatShowsSurvival
                            : structure.uses[index] == LineUse::Progress && !redrawn;
        m_laterProgress[index] = own + (lastOfStream ? 0 : m_laterProgress[index + 1]);
    }
    std::size_t chainBegin = 0;
    for (const Block& block : structure.blocks) {
        chainBegin = block.chained ? chainBegin : block.begin;
        if (ownStartOf(block, lines) == "<module>")
            m_lastUncaught[lines[block.begin].stream] = chainBegin;
    }
}

/// Python starts a traceback at the function that caught the exception.
bool Survival::wasCaught(const Block& block) const {
    const std::string_view start = ownStartOf(block, m_lines);
    const auto uncaught = m_lastUncaught.find(m_lines[block.begin].stream);
    return !start.empty() && start != "<module>" && uncaught != m_lastUncaught.end() &&
           block.begin < uncaught->second;
}

bool Survival::followed(const Block& block) const {
    const bool streamGoesOn =
        block.end < m_lines.size() && m_lines[block.end].stream == m_lines[block.begin].stream;
    return block.kind == Block::Kind::Warning || block.ignored || wasCaught(block) ||
           (streamGoesOn && m_laterProgress[block.end] >= progressThatShowsSurvival);
}

} // namespace triage::logs
