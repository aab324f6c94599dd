#pragma once

#include "app/gui/evidence/line_layouts.h"
#include "core/report/evidence.h"

#include <QAbstractScrollArea>

#include <map>
#include <optional>

namespace triage::gui {

class MarkedScrollBar;

/// Draws only the lines that are in sight, wrapped and highlighted. Lines are counted from 0; a
/// row is a line's place among those that pass the filter.
class LogView : public QAbstractScrollArea {
    Q_OBJECT
public:
    enum class Mark { Cause, Other };

    LogView();

    void setText(std::shared_ptr<const LogText> text);
    void setFilter(std::shared_ptr<const Lines> lines); ///< Null shows every line.
    void setMarks(std::map<std::int64_t, Mark> marks);
    void setMatches(std::shared_ptr<const Lines> lines, const QString& searched);
    void setUserFrames(std::vector<Frame> frames);

    bool hasText() const { return m_text != nullptr; }
    int rowCount() const;
    bool shows(std::int64_t line) const;
    std::optional<std::int64_t> currentLine() const { return m_current; }
    void goTo(std::int64_t line);
    /// Goes to the end, and stays there as the log grows unless the user scrolls away.
    void setTailing(bool tailing);

Q_SIGNALS:
    void frameActivated(const triage::Frame& frame);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    std::int64_t lineOf(int row) const;
    int rowOf(std::int64_t line) const;
    bool isAtTail() const;
    void goToEnd();
    const QTextLayout& layoutOf(int row) const;
    void forgetLayouts();
    int heightOf(int row) const;
    int firstRowOf(int lastRow, int room) const;
    int rowAt(int y) const;
    int paintRow(QPainter& painter, int row, int top) const;
    QColor backgroundOf(std::int64_t line, const QString& text) const;
    const Frame* userFrameIn(const QString& text) const;
    void activateFrame();
    void select(int row, bool extend);
    void copySelection() const;
    void updateScrollBar();

    MarkedScrollBar* m_bar;
    std::shared_ptr<const LogText> m_text;
    std::shared_ptr<const Lines> m_filter;
    std::shared_ptr<const Lines> m_matches;
    std::map<std::int64_t, Mark> m_marks;
    std::vector<Frame> m_userFrames;
    mutable LineLayouts m_layouts;
    int m_gutterWidth = 0;
    bool m_tailing = false;
    std::optional<std::int64_t> m_current;
    std::optional<std::int64_t> m_anchor;      ///< The selection's other end.
    std::optional<std::int64_t> m_pendingLine; ///< Where to go on being shown.
};

} // namespace triage::gui
