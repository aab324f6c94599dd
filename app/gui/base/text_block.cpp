#include "app/gui/base/text_block.h"

#include "app/gui/base/syntax.h"
#include "app/gui/base/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

#include <utility>

namespace triage::gui {
namespace {

constexpr int lineGap = 3;

QFont inTone(QFont face, TextBlock::Tone tone) {
    using enum TextBlock::Tone;
    if (tone == Title)
        face = scaled(face, 1.3);
    if (tone == Title || tone == Strong)
        face.setWeight(QFont::DemiBold);
    return face;
}

/// Unicode allows a break inside "--index-url" or "C++". This moves it back to a space nearby.
void keepWordWhole(QTextLine& line, const QString& text) {
    constexpr int longestWord = 30;
    const auto inWord = [&](int at) { return text[at] > u' ' && text[at] < QChar(0x7F); };
    const int end = line.textStart() + line.textLength();
    if (end >= text.size() || !inWord(end))
        return;
    int start = end;
    while (start > line.textStart() && end - start < longestWord && inWord(start - 1))
        --start;
    if (start < end && start > line.textStart() && text[start - 1] == u' ')
        line.setLineWidth(line.cursorToX(start));
}

} // namespace

TextBlock::TextBlock(const QString& prose, Tone tone) {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setCursor(Qt::IBeamCursor);
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    m_layout.setTextOption(wrapping);
    m_layout.setCacheEnabled(true);
    m_ink = colours().text;
    if (!prose.isEmpty())
        setProse(prose, tone);
}

void TextBlock::setProse(const QString& prose, Tone tone) {
    m_ink = tone == Tone::Muted ? colours().muted : colours().text;
    QTextCharFormat code;
    code.setFont(inTone(codeFont(), tone));
    QColor shade = colours().text; // Translucent, to suit whatever it lies on.
    shade.setAlpha(22);
    if (tone == Tone::Body)
        code.setBackground(shade);

    QString words;
    QList<QTextLayout::FormatRange> formats;
    const QStringList parts = prose.split('`');
    for (qsizetype index = 0; index < parts.size(); ++index) {
        if (index % 2 == 1 && index + 1 == parts.size())
            words += '`';
        else if (index % 2 == 1)
            formats.append(
                {static_cast<int>(words.size()), static_cast<int>(parts[index].size()), code});
        words += parts[index];
    }
    present(words, inTone(QApplication::font(), tone), formats);
}

void TextBlock::setCode(const QString& code, const QString& language) {
    m_language = language;
    m_indent = QFontMetrics(codeFont()).horizontalAdvance("  ");
    setText(code);
    highlight();
    connect(&Syntax::instance(), &Syntax::ready, this, &TextBlock::highlight, Qt::UniqueConnection);
}

void TextBlock::highlight() {
    present(text(), codeFont(), Syntax::instance().formats(text(), m_language));
}

void TextBlock::present(const QString& words, const QFont& face,
                        const QList<QTextLayout::FormatRange>& formats) {
    m_layout.setText(QString(words).replace('\n', QChar::LineSeparator));
    m_layout.setFont(face);
    m_layout.setFormats(formats);
    m_brokenAt = -1;
    m_heights.clear();
    setText(words);
    select(0, 0);
    updateGeometry();
}

int TextBlock::heightForWidth(int width) const {
    if (!m_heights.contains(width))
        breakLines(width);
    return m_heights.value(width);
}

void TextBlock::breakLines(int width) const {
    if (std::exchange(m_brokenAt, width) == width)
        return;
    // Lines are spaced by our own font, since the one that supplies Chinese is much taller.
    const QFontMetrics metrics(m_layout.font());
    int top = 0;
    m_layout.beginLayout();
    for (QTextLine line = m_layout.createLine(); line.isValid(); line = m_layout.createLine()) {
        const int start = line.textStart();
        const int left =
            start > 0 && m_layout.text().at(start - 1) != QChar::LineSeparator ? m_indent : 0;
        line.setLineWidth(width - left);
        keepWordWhole(line, m_layout.text());
        line.setPosition(QPointF(left, top + metrics.ascent() - line.ascent()));
        top += metrics.height() + lineGap;
    }
    m_layout.endLayout();
    m_heights[width] = std::max(top - lineGap + 1, 0);
}

QSize TextBlock::sizeHint() const {
    return minimumSizeHint();
}

QSize TextBlock::minimumSizeHint() const {
    return {40, fontMetrics().height()};
}

/// In the middle of any spare height, as beside a button.
QPointF TextBlock::origin() const {
    breakLines(width());
    return QPoint(0, std::max(0, height() - heightForWidth(width())) / 2);
}

void TextBlock::paintEvent(QPaintEvent* event) {
    QTextCharFormat selected;
    selected.setBackground(colours().selection);
    QList<QTextLayout::FormatRange> selections;
    if (m_anchor != m_cursor)
        selections.append({std::min(m_anchor, m_cursor), std::abs(m_anchor - m_cursor), selected});
    QPainter painter(this);
    painter.setPen(m_ink);
    m_layout.draw(&painter, origin(), selections, event->rect());
}

int TextBlock::positionAt(QPointF point) const {
    point -= origin();
    for (int index = 0; index < m_layout.lineCount(); ++index) {
        const QTextLine line = m_layout.lineAt(index);
        if (point.y() < line.y() + line.ascent() + 2 * lineGap)
            return line.xToCursor(point.x());
    }
    return static_cast<int>(text().size());
}

void TextBlock::select(int anchor, int cursor) {
    m_anchor = anchor;
    m_cursor = cursor;
    update();
}

void TextBlock::copy() const {
    QApplication::clipboard()->setText(
        m_anchor == m_cursor
            ? text()
            : text().mid(std::min(m_anchor, m_cursor), std::abs(m_anchor - m_cursor)));
}

void TextBlock::mousePressEvent(QMouseEvent* event) {
    // Not by a focus policy, for which a label would make itself a whole text editor.
    setFocus(Qt::MouseFocusReason);
    if (event->button() == Qt::LeftButton)
        select(positionAt(event->position()), positionAt(event->position()));
}

void TextBlock::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton))
        select(m_anchor, positionAt(event->position()));
}

void TextBlock::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && m_anchor == m_cursor)
        Q_EMIT clicked();
}

/// Takes everything between spaces, since what people want is a whole path or name.
void TextBlock::mouseDoubleClickEvent(QMouseEvent* event) {
    const QString words = text();
    int start = positionAt(event->position());
    int end = start;
    while (start > 0 && !words[start - 1].isSpace())
        --start;
    while (end < words.size() && !words[end].isSpace())
        ++end;
    select(start, end);
}

void TextBlock::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy))
        copy();
    else if (event->matches(QKeySequence::SelectAll))
        select(0, static_cast<int>(text().size()));
    else
        event->ignore();
}

void TextBlock::focusOutEvent(QFocusEvent* event) {
    if (event->reason() != Qt::PopupFocusReason)
        select(0, 0);
}

void TextBlock::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(QObject::tr("Copy"), this, &TextBlock::copy);
    menu->popup(event->globalPos());
}

} // namespace triage::gui
