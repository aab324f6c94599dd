#include "core/log/blocks.h"

#include "core/log/frames.h"
#include "core/log/markers.h"
#include "core/report/text.h"

#include <utility>

namespace triage::logs {
namespace {

// How many unrelated lines may come between a stack and its exception, or make up a message.
constexpr int mostInterruptions = 40;
constexpr int mostMessageLines = 200;
constexpr std::size_t mostFrames = 400;

class Parser {
public:
    explicit Parser(const Lines& lines) : m_lines(lines) { m_structure.uses.resize(lines.size()); }

    Structure parse() {
        for (m_at = 0; m_at < m_lines.size(); ++m_at) {
            if (m_at > 0 && (line().stream != previous().stream || line().afterGap))
                close();
            read();
            if (m_state != State::Outside)
                block().end = m_at + 1;
        }
        close();
        return std::move(m_structure);
    }

private:
    enum class State { Outside, Stack, Message };

    const Line& line() const { return m_lines[m_at]; }
    const Line& previous() const { return m_lines[m_at - 1]; }
    Block& block() { return m_structure.blocks.back(); }
    void useAs(LineUse use) { m_structure.uses[m_at] = use; }

    void read() {
        const Marker marker = markerOf(line().text);
        auto frame = readNativeFrame(line().text);
        if (!frame && marker != Marker::Warning && marker != Marker::Exception)
            frame = readPythonFrame(line().text);
        if (frame)
            addFrame(*frame);
        else if (!readSource(marker))
            readMarker(marker);
    }

    void readMarker(Marker marker) {
        switch (marker) {
        case Marker::InnerTraceback:
            adoptPrintedMessage();
            [[fallthrough]];
        case Marker::Traceback:
            return startStack(marker == Marker::InnerTraceback);
        case Marker::OtherThread:
            m_skipFrames = true;
            return;
        case Marker::Chain:
            close();
            m_chained = true;
            return;
        case Marker::Ignored:
            open(Block::Kind::Exception, State::Stack);
            block().ignored = true;
            return;
        case Marker::Abort:
            open(Block::Kind::Abort, State::Message);
            return setHeadline();
        case Marker::Warning:
            // One process's warning often lands in the middle of another's traceback.
            if (m_state == State::Stack && !block().headline)
                return;
            open(Block::Kind::Warning, State::Message);
            return setHeadline();
        case Marker::What:
            if (m_state == State::Outside || block().kind != Block::Kind::Abort)
                open(Block::Kind::Abort, State::Message);
            return setHeadline();
        case Marker::Exception:
            return readException();
        case Marker::QuotedException:
            return m_state == State::Message ? readOther() : readException();
        case Marker::Here:
            return readPointer();
        case Marker::Filler:
            return useAs(LineUse::Stack);
        case Marker::Progress:
            useAs(LineUse::Progress);
            [[fallthrough]];
        case Marker::Record:
            if (m_state == State::Message || (m_state == State::Stack && block().headline))
                close();
            return readOther();
        case Marker::None:
            return readOther();
        }
    }

    void open(Block::Kind kind, State state) {
        close();
        m_structure.blocks.push_back(
            {.kind = kind, .begin = m_at, .chained = std::exchange(m_chained, false)});
        m_state = state;
    }

    void close() {
        if (m_state == State::Stack && !block().headline && m_sourceLine) {
            // The paste stops short of the exception, so its `raise` is all there is to go by.
            m_structure.uses[*m_sourceLine] = LineUse::Message;
        }
        m_state = State::Outside;
        m_source = FrameLine::Source::None;
        m_frame = m_sourceLine = m_reversedFrom = std::nullopt;
        m_plainLines = 0;
        m_skipFrames = m_compiling = false;
    }

    /// A message that ends in a colon goes on with whatever is printed next.
    bool messageGoesOn() const {
        return m_state == State::Message && previous().text.ends_with(':');
    }

    /// A caught `c10::Error` is printed with no name in front; only the line after it tells.
    void adoptPrintedMessage() {
        if (m_state != State::Outside || !line().text.starts_with("Exception raised from") ||
            m_at == 0 || previous().stream != line().stream ||
            (!m_structure.blocks.empty() && block().end == m_at))
            return;
        open(Block::Kind::Exception, State::Message);
        block().begin = m_at - 1;
        block().headline = m_at - 1;
    }

    void startStack(bool inner) {
        const bool sameError = m_state == State::Stack
                                   ? !block().headline || inner
                                   : m_state == State::Message && (inner || messageGoesOn());
        if (!sameError)
            open(Block::Kind::Exception, State::Stack);
        m_state = State::Stack;
        m_source = FrameLine::Source::None;
        m_reversedFrom = std::nullopt;
        m_skipFrames = m_compiling = false;
    }

    void addFrame(const FrameLine& found) {
        const bool scriptError =
            found.frame.function.empty() && found.source == FrameLine::Source::Indented;
        const bool follows = found.innermostFirst || scriptError || messageGoesOn();
        if (m_state == State::Outside || (m_state == State::Message && !follows))
            open(Block::Kind::Exception, State::Stack);
        m_compiling |= scriptError && block().headline.has_value();
        m_state = State::Stack;
        m_source = found.source;
        m_frameIndent = line().indent;
        m_frame = m_sourceLine = std::nullopt;
        m_plainLines = 0;
        useAs(LineUse::Stack);

        auto& frames = block().frames;
        if (m_skipFrames)
            return;
        // The TorchScript compiler lists the faulty line first, and then its callers.
        if (!found.innermostFirst && !m_compiling)
            m_reversedFrom = std::nullopt;
        else if (!m_reversedFrom)
            m_reversedFrom = frames.size();
        m_frame = m_reversedFrom.value_or(frames.size());
        if (frames.size() < mostFrames)
            frames.insert(frames.begin() + static_cast<std::ptrdiff_t>(*m_frame), found.frame);
        else
            frames[*(m_frame = std::min(*m_frame, frames.size() - 1))] = found.frame;
    }

    void setSource(const std::string& code) {
        if (m_frame)
            block().frames[*m_frame].source = code;
    }

    bool readSource(Marker marker) {
        if (marker == Marker::Here || !(readListing() || readIndentedCode(marker) || isLoneRaise()))
            return false;
        useAs(LineUse::Stack);
        return true;
    }

    bool readListing() {
        const auto listed = readListedLine(line().text);
        if (!listed ||
            (m_source != FrameLine::Source::Numbered && !listed->current && !line().boxed))
            return line().boxed && m_source == FrameLine::Source::Numbered;
        if (listed->current) {
            if (m_source != FrameLine::Source::Numbered || m_sourceLine)
                addFrame({.source = FrameLine::Source::Numbered});
            if (m_frame)
                block().frames[*m_frame].line = listed->number;
            setSource(listed->code);
            m_sourceLine = m_at;
        }
        return true;
    }

    bool readIndentedCode(Marker marker) {
        if (m_source != FrameLine::Source::Indented || m_state != State::Stack)
            return false;
        const bool deeper = line().indent > m_frameIndent || line().boxed;
        const bool canBeCode = marker == Marker::None || marker == Marker::QuotedException ||
                               marker == Marker::Progress;
        // Pastes often lose their indentation; then only the first line can be told for code.
        const bool first = !m_sourceLine && m_structure.uses[m_at - 1] == LineUse::Stack &&
                           marker == Marker::None && line().indent == m_frameIndent &&
                           !canEndTraceback(line().text);
        if (!(deeper && canBeCode) && !first)
            return false;
        if (!m_sourceLine) {
            setSource(line().text);
            m_sourceLine = m_at;
        }
        return true;
    }

    /// The `raise` just above its exception, in a paste that begins there.
    bool isLoneRaise() const {
        return line().text.starts_with("raise ") && m_at + 1 < m_lines.size() &&
               markerOf(m_lines[m_at + 1].text) == Marker::Exception;
    }

    void readPointer() {
        if (m_state != State::Outside) {
            setSource(previous().text);
            block().pointedAt = block().pointedAt.value_or(m_at - 1);
            m_state = State::Stack;
        }
    }

    void readException() {
        const bool wrapped =
            messageGoesOn() || (m_state == State::Message && line().text.starts_with("Caused by"));
        // After a finished error's own C++ or Java stack comes another error, not its cause.
        const bool finished =
            m_state == State::Stack && block().headline && !block().frames.empty() && m_frame &&
            block().frames[*m_frame].native && !line().text.starts_with("Caused by");
        if (m_state == State::Outside || finished || (m_state == State::Message && !wrapped) ||
            block().kind == Block::Kind::Warning)
            open(Block::Kind::Exception, State::Message);
        setHeadline();
    }

    void setHeadline() {
        block().headline = m_at;
        if (!line().text.starts_with("what()"))
            block().type = exceptionTypeIn(line().text);
        m_state = State::Message;
        m_source = FrameLine::Source::None;
        m_reversedFrom = std::nullopt;
        m_plainLines = 0;
    }

    void readOther() {
        if (m_state == State::Outside)
            return;
        ++m_plainLines;
        if (m_state == State::Stack && !block().headline) {
            if (!block().frames.empty() && canEndTraceback(line().text))
                setHeadline();
            else if (m_plainLines > mostInterruptions)
                close();
        } else if (endsMessage()) {
            close();
        } else {
            m_state = State::Message;
        }
    }

    bool endsMessage() {
        const Line& headline = m_lines[*block().headline];
        // A warning is followed by its source line, and then by the program's own output.
        if (block().kind == Block::Kind::Warning)
            return m_plainLines > 1 && line().indent <= headline.indent &&
                   !previous().text.ends_with(':');
        return m_plainLines > mostMessageLines || (line().stamped && !headline.stamped);
    }

    const Lines& m_lines;
    Structure m_structure;
    std::size_t m_at = 0;
    State m_state = State::Outside;
    FrameLine::Source m_source = FrameLine::Source::None;
    std::optional<std::size_t> m_frame;        ///< The frame that quoted code belongs to.
    std::optional<std::size_t> m_sourceLine;   ///< Where that code was found.
    std::optional<std::size_t> m_reversedFrom; ///< Where a stack listed innermost first goes.
    int m_frameIndent = 0;
    int m_plainLines = 0;
    bool m_chained = false;
    bool m_skipFrames = false;
    bool m_compiling = false;
};

/// Dialogs and Databricks print the message first, and then frames that lead to no exception.
std::vector<Block> withLaterStacksJoined(std::vector<Block> blocks, const Lines& lines) {
    std::vector<Block> result;
    for (Block& stack : blocks) {
        Block* error = result.empty() ? nullptr : &result.back();
        if (error && error->kind == Block::Kind::Exception && error->headline &&
            error->frames.empty() && !stack.headline && error->end == stack.begin &&
            lines[error->begin].stream == lines[stack.begin].stream) {
            error->frames = std::move(stack.frames);
            error->end = stack.end;
        } else {
            result.push_back(std::move(stack));
        }
    }
    return result;
}

} // namespace

Structure structureOf(const Lines& lines) {
    Structure structure = Parser(lines).parse();
    structure.blocks = withLaterStacksJoined(std::move(structure.blocks), lines);
    return structure;
}

} // namespace triage::logs
