#include "app/gui/evidence/histogram.h"

#include "app/gui/base/strings.h"
#include "app/gui/base/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>
#include <QtMath>

namespace triage::gui {
namespace {

constexpr double flagRoom = 12;
constexpr int labelGap = 6;

QString rangeOf(const HistogramBar& bar) {
    return bar.low == bar.high ? QString::number(bar.low)
                               : QString("%1–%2").arg(bar.low).arg(bar.high);
}

} // namespace

QString describe(const HistogramBar& bar) {
    QString words = Histogram::tr("Records with label %1: %2");
    if (bar.offending)
        words = Histogram::tr("Out of range: %2 with label %1");
    else if (bar.ignored)
        words = Histogram::tr("Ignored: %2 with label %1");
    return words.arg(rangeOf(bar), grouped(bar.count));
}

Histogram::Histogram() {
    setAccessibleName(tr("Histogram of the labels"));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
    setFixedHeight(150);
}

void Histogram::setField(const LabelField& field) {
    m_field = field;
    m_picked = -1;
    const auto offender = std::ranges::find(m_field.histogram, true, &HistogramBar::offending);
    pick(static_cast<int>(offender - m_field.histogram.begin()));
    update();
}

void Histogram::pick(int bar) {
    if (bar < 0 || bar >= std::ssize(m_field.histogram))
        return;
    m_picked = bar;
    setAccessibleDescription(describe(m_field.histogram[bar]));
    update();
    Q_EMIT picked(m_field.histogram[bar]);
}

QRectF Histogram::plot() const {
    const int line = fontMetrics().height();
    return QRectF(rect()).adjusted(0, line + 4, 0, -line - 4);
}

QRectF Histogram::slotOf(int bar) const {
    const QRectF area = plot();
    const double each = area.width() / static_cast<double>(m_field.histogram.size());
    return {area.left() + bar * each, area.top(), each, area.height()};
}

int Histogram::barAt(double x) const {
    const int count = static_cast<int>(m_field.histogram.size());
    return std::min(count - 1, static_cast<int>(x / width() * count));
}

void Histogram::paintValidRange(QPainter& painter) const {
    if (!m_field.classCount)
        return;
    QRectF valid;
    for (int index = 0; index < std::ssize(m_field.histogram); ++index) {
        const HistogramBar& bar = m_field.histogram[index];
        if (bar.low >= 0 && bar.high < *m_field.classCount)
            valid |= slotOf(index);
    }
    painter.fillRect(valid, colours().goodTint);
    painter.setPen(colours().good);
    painter.drawText(rect(), Qt::AlignLeft, tr("Valid: 0 to %1").arg(*m_field.classCount - 1));
}

void Histogram::paintBar(QPainter& painter, int index, std::int64_t tallest) const {
    const HistogramBar& bar = m_field.histogram[index];
    const QRectF slot = slotOf(index);
    if (index == m_picked) {
        painter.setPen(hasFocus() ? colours().accent : colours().muted);
        painter.drawRect(slot.adjusted(0.5, 0.5, -0.5, 0));
    }
    if (bar.count == 0)
        return;
    const double share = static_cast<double>(bar.count) / static_cast<double>(tallest);
    const double tall = std::max(2.0, share * (slot.height() - flagRoom));
    const double wide = std::min(slot.width() * 0.72, 48.0);
    const QRectF shape(slot.center().x() - wide / 2, slot.bottom() - tall, wide, tall);
    if (!bar.offending) {
        painter.fillRect(shape, bar.ignored ? colours().muted : colours().accent);
        return;
    }
    painter.fillRect(shape, colours().error);
    painter.fillRect(shape, QBrush(colours().surface, Qt::BDiagPattern));
    const QPointF tip(shape.center().x(), shape.top() - 2);
    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().error);
    painter.drawPolygon(QPolygonF({tip, tip + QPointF(-4, -7), tip + QPointF(4, -7)}));
    painter.restore();
}

void Histogram::paintAxis(QPainter& painter) const {
    const int count = static_cast<int>(m_field.histogram.size());
    const auto widthOf = [this](int index) {
        return fontMetrics().horizontalAdvance(QString::number(m_field.histogram[index].low));
    };
    const double needed = std::max(widthOf(0), widthOf(count - 1)) + 2 * labelGap;
    const int stride = qCeil(needed / slotOf(0).width());
    std::vector<int> order = {m_picked, 0, count - 1};
    for (int index = stride; index < count - 1; index += stride)
        order.push_back(index);
    // Each label is drawn unless one that matters more has its room.
    QRegion taken;
    for (const int index : order) {
        if (index < 0)
            continue;
        const HistogramBar& bar = m_field.histogram[index];
        const QString text = QString::number(bar.low);
        const int wide = widthOf(index);
        const int left = qBound(0, qRound(slotOf(index).center().x()) - wide / 2, width() - wide);
        const QRect box(left, qRound(plot().bottom()) + 3, wide, fontMetrics().height());
        if (taken.intersects(box))
            continue;
        taken += box.adjusted(-labelGap, 0, labelGap, 0);
        painter.setPen(bar.offending ? colours().error : colours().muted);
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
    }
}

void Histogram::paintEvent(QPaintEvent* /*event*/) {
    if (m_field.histogram.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::int64_t tallest =
        std::ranges::max(m_field.histogram, {}, &HistogramBar::count).count;
    paintValidRange(painter);
    painter.setPen(colours().muted);
    painter.drawText(rect(), Qt::AlignRight, tr("Tallest bar: %1").arg(grouped(tallest)));
    for (int index = 0; index < std::ssize(m_field.histogram); ++index)
        paintBar(painter, index, tallest);
    painter.fillRect(QRectF(0, plot().bottom(), width(), 1), colours().border);
    paintAxis(painter);
}

void Histogram::mousePressEvent(QMouseEvent* event) {
    pick(barAt(event->position().x()));
}

void Histogram::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        pick(m_picked + (event->key() == Qt::Key_Left ? -1 : 1));
    else
        QWidget::keyPressEvent(event);
}

bool Histogram::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || m_field.histogram.empty())
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), describe(m_field.histogram.at(barAt(help->x()))), this);
    return true;
}

} // namespace triage::gui
