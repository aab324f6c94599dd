#pragma once

#include "core/report/dataset_overview.h"

#include <QWidget>

namespace triage::gui {

/// How many records have each label. The valid range is shaded, and offenders are hatched and
/// flagged, so that neither colour nor height is needed to see them.
class Histogram : public QWidget {
    Q_OBJECT
public:
    Histogram();

    /// Picks the first offending bar.
    void setField(const LabelField& field);
    void pick(int bar);
    QRectF slotOf(int bar) const;

Q_SIGNALS:
    void picked(const triage::HistogramBar& bar);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    QRectF plot() const;
    int barAt(double x) const;
    void paintValidRange(QPainter& painter) const;
    void paintBar(QPainter& painter, int index, std::int64_t tallest) const;
    void paintAxis(QPainter& painter) const;

    LabelField m_field;
    int m_picked = -1;
};

/// Such as "Out of range: 20 with label 26".
QString describe(const HistogramBar& bar);

} // namespace triage::gui
