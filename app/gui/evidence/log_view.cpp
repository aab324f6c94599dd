#include "app/gui/evidence/log_view.h"

#include "app/gui/base/strings.h"
#include "app/gui/base/syntax.h"
#include "app/gui/base/theme.h"
#include "app/gui/evidence/marked_scroll_bar.h"
#include "core/report/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QtMath>

namespace triage::gui {
namespace {

constexpr int rowsCopied = 5000;
constexpr std::size_t bytesCopied = 4 << 20;
constexpr int textInset = 6;

} // namespace

LogView::LogView() : m_bar(new MarkedScrollBar) {
    setAccessibleName(tr("Log"));
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollBar(m_bar);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(&Syntax::instance(), &Syntax::ready, this, &LogView::forgetLayouts);
}

void LogView::setText(std::shared_ptr<const LogText> text) {
    const bool wasAtTail = isAtTail();
    // Unmapping gigabytes takes long enough to be felt.
    if (auto old = std::exchange(m_text, std::move(text)))
        inBackground([unwanted = std::move(old)] {});
    if (rowCount() == 0 || m_current >= m_text->lineCount())
        m_current = m_anchor = m_pendingLine = std::nullopt;
    const QString widest = QString::number(m_text ? m_text->lineCount() : 0);
    m_gutterWidth = QFontMetrics(codeFont()).horizontalAdvance(widest) + 16;
    forgetLayouts();
    if (wasAtTail)
        goToEnd();
}

void LogView::setFilter(std::shared_ptr<const Lines> lines) {
    const std::int64_t top = rowCount() > 0 ? lineOf(std::min(m_bar->value(), rowCount() - 1)) : 0;
    const bool wasAtTail = isAtTail();
    m_filter = std::move(lines);
    updateScrollBar();
    m_bar->setValue(wasAtTail ? m_bar->maximum() : rowOf(top));
}

void LogView::setMarks(std::map<std::int64_t, Mark> marks) {
    m_marks = std::move(marks);
    updateScrollBar();
}

void LogView::setMatches(std::shared_ptr<const Lines> lines, const QString& searched) {
    m_matches = std::move(lines);
    m_layouts.setSearched(searched);
    updateScrollBar();
}

void LogView::setUserFrames(std::vector<Frame> frames) {
    m_userFrames = std::move(frames);
    viewport()->update();
}

int LogView::rowCount() const {
    if (!m_text)
        return 0;
    const std::int64_t count = m_filter ? std::ssize(*m_filter) : m_text->lineCount();
    return static_cast<int>(std::min<std::int64_t>(count, std::numeric_limits<int>::max()));
}

bool LogView::shows(std::int64_t line) const {
    return !m_filter || std::ranges::binary_search(*m_filter, line);
}

void LogView::goTo(std::int64_t line) {
    if (rowCount() == 0)
        return;
    if (!isVisible()) {
        m_current = m_anchor = m_pendingLine = line;
        return;
    }
    select(rowOf(line), false);
    // Low in the view, because the frames that led to an error lie above it.
    m_bar->setValue(firstRowOf(rowOf(line), viewport()->height() * 2 / 3));
}

void LogView::setTailing(bool tailing) {
    m_tailing = tailing;
    if (tailing)
        goToEnd();
}

bool LogView::isAtTail() const {
    return m_tailing && m_bar->value() == m_bar->maximum();
}

void LogView::goToEnd() {
    m_bar->setValue(m_bar->maximum());
}

std::int64_t LogView::lineOf(int row) const {
    return m_filter ? (*m_filter)[row] : row;
}

int LogView::rowOf(std::int64_t line) const {
    const std::int64_t row =
        m_filter ? std::ranges::lower_bound(*m_filter, line) - m_filter->begin() : line;
    return static_cast<int>(std::clamp<std::int64_t>(row, 0, std::max(rowCount() - 1, 0)));
}

const QTextLayout& LogView::layoutOf(int row) const {
    const int room = std::max(100, viewport()->width() - m_gutterWidth - 2 * textInset);
    return m_layouts.of(*m_text, lineOf(row), room);
}

void LogView::forgetLayouts() {
    m_layouts.clear();
    updateScrollBar();
}

int LogView::heightOf(int row) const {
    return qCeil(layoutOf(row).boundingRect().bottom()) + 2;
}

int LogView::firstRowOf(int lastRow, int room) const {
    int first = lastRow;
    room -= heightOf(first);
    while (first > 0 && (room -= heightOf(first - 1)) >= 0)
        --first;
    return first;
}

int LogView::rowAt(int y) const {
    int row = m_bar->value();
    if (y < 0)
        return std::max(row - 1, 0);
    while (row + 1 < rowCount() && (y -= heightOf(row)) >= 0)
        ++row;
    return row;
}

QColor LogView::backgroundOf(std::int64_t line, const QString& text) const {
    const bool selected = m_current && line >= std::min(*m_current, *m_anchor) &&
                          line <= std::max(*m_current, *m_anchor);
    if (selected && m_current != m_anchor)
        return colours().accentTint;
    if (const auto mark = m_marks.find(line); mark != m_marks.end())
        return mark->second == Mark::Cause ? colours().errorTint : colours().code;
    if (userFrameIn(text))
        return colours().markTint;
    return selected ? colours().accentTint : colours().surface;
}

int LogView::paintRow(QPainter& painter, int row, int top) const {
    const std::int64_t line = lineOf(row);
    const int height = heightOf(row);
    const QTextLayout& layout = layoutOf(row);

    painter.fillRect(0, top, viewport()->width(), height, backgroundOf(line, layout.text()));
    if (m_current == line)
        painter.fillRect(0, top, 3, height, colours().accent);
    const auto mark = m_marks.find(line);
    painter.setPen(mark != m_marks.end() && mark->second == Mark::Cause ? colours().error
                                                                        : colours().muted);
    painter.drawText(QRect(0, top + 1, m_gutterWidth - 6, height), Qt::AlignRight,
                     QString::number(line + 1));
    painter.setPen(colours().text);
    layout.draw(&painter, QPointF(m_gutterWidth + textInset, top));
    return height;
}

void LogView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.setFont(codeFont());
    for (int row = m_bar->value(), top = 0; row < rowCount() && top < viewport()->height(); ++row)
        top += paintRow(painter, row, top);
}

void LogView::resizeEvent(QResizeEvent* /*event*/) {
    updateScrollBar();
}

/// Nothing is laid out while the view is hidden, since it does not have its size yet.
void LogView::showEvent(QShowEvent* /*event*/) {
    updateScrollBar();
    if (const auto line = std::exchange(m_pendingLine, std::nullopt))
        goTo(*line);
}

void LogView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && rowCount() > 0)
        select(rowAt(event->pos().y()), event->modifiers().testFlag(Qt::ShiftModifier));
}

void LogView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton) && rowCount() > 0)
        select(rowAt(event->pos().y()), true);
}

void LogView::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    activateFrame();
}

void LogView::keyPressEvent(QKeyEvent* event) {
    const int row = m_current ? rowOf(*m_current) : m_bar->value();
    const std::map<int, int> targets = {{Qt::Key_Up, row - 1},
                                        {Qt::Key_Down, row + 1},
                                        {Qt::Key_Home, 0},
                                        {Qt::Key_End, rowCount() - 1}};
    if (event->matches(QKeySequence::Copy))
        copySelection();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        activateFrame();
    else if (targets.contains(event->key()) && rowCount() > 0)
        select(std::clamp(targets.at(event->key()), 0, rowCount() - 1),
               event->modifiers().testFlag(Qt::ShiftModifier));
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void LogView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Copy the selected lines"), this, &LogView::copySelection)
        ->setEnabled(m_current.has_value());
    menu->popup(event->globalPos());
}

const Frame* LogView::userFrameIn(const QString& text) const {
    const std::string line = text.toStdString();
    const auto found = std::ranges::find_if(m_userFrames, [&](const Frame& frame) {
        return line.contains(frame.file + "\", line " + std::to_string(frame.line.value_or(0)) +
                             ',');
    });
    return found == m_userFrames.end() ? nullptr : &*found;
}

void LogView::activateFrame() {
    if (const Frame* frame =
            m_current && rowCount() > 0 ? userFrameIn(layoutOf(rowOf(*m_current)).text()) : nullptr)
        Q_EMIT frameActivated(*frame);
}

void LogView::select(int row, bool extend) {
    m_current = lineOf(row);
    if (!extend || !m_anchor)
        m_anchor = m_current;
    m_bar->setValue(std::clamp(m_bar->value(), firstRowOf(row, viewport()->height()), row));
    setAccessibleDescription(layoutOf(row).text());
    viewport()->update();
}

void LogView::copySelection() const {
    if (!m_current || rowCount() == 0)
        return;
    const int first = rowOf(std::min(*m_current, *m_anchor));
    const int last = rowOf(std::max(*m_current, *m_anchor));
    std::string text;
    for (int row = first; row <= last && row - first < rowsCopied && text.size() < bytesCopied;
         ++row)
        text.append(m_text->line(lineOf(row)).substr(0, bytesCopied)).push_back('\n');
    QGuiApplication::clipboard()->setText(toQt(printable(text)));
}

void LogView::updateScrollBar() {
    if (!isVisible())
        return;
    const int rows = rowCount();
    const int lastTop = rows > 0 ? firstRowOf(rows - 1, viewport()->height()) : 0;
    m_bar->setRange(0, lastTop);
    m_bar->setPageStep(std::max(1, rows - lastTop - 1));

    std::vector<MarkedScrollBar::Tick> ticks;
    const auto addTick = [&](std::int64_t line, const QColor& colour, bool minor) {
        if (lastTop > 0 && shows(line))
            ticks.push_back({static_cast<double>(rowOf(line)) / rows, colour, minor});
    };
    if (m_matches && rows > 0) {
        // There may be millions, so only the first of those that would share a pixel is drawn.
        const std::int64_t apart = 1 + m_text->lineCount() / 1000;
        for (auto at = m_matches->begin(); at != m_matches->end();
             at = std::lower_bound(at, m_matches->end(), *at + apart))
            addTick(*at, colours().warning, true);
    }
    for (const auto& [line, mark] : m_marks)
        addTick(line, mark == Mark::Cause ? colours().error : colours().muted, false);
    // In a long log a cause shares its pixel with its symptoms, and must be drawn over them.
    std::ranges::stable_partition(ticks,
                                  [](const auto& tick) { return tick.colour != colours().error; });
    m_bar->setTicks(std::move(ticks));
    viewport()->update();
}

} // namespace triage::gui
