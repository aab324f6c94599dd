#include "app/gui/base/focus.h"

#include "app/gui/base/layouts.h"
#include "app/gui/base/look.h"
#include "app/gui/base/theme.h"

#include <QApplication>
#include <QPainter>
#include <QScrollArea>

#include <algorithm>

namespace triage::gui {
namespace {

void addArranged(const QLayout& layout, QList<QWidget*>& parts) {
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        if (item->widget())
            parts << item->widget();
        else if (item->layout())
            addArranged(*item->layout(), parts);
    }
}

QList<QWidget*> partsOf(const QWidget& widget) {
    QList<QWidget*> parts;
    if (widget.layout()) {
        addArranged(*widget.layout(), parts);
    } else {
        parts = widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        std::ranges::stable_sort(
            parts, {}, [](const QWidget* part) { return std::pair(part->y(), part->x()); });
    }
    return parts;
}

void addStops(QWidget* widget, QList<QWidget*>& stops) {
    if (!widget->isVisible() || !widget->isEnabled() || widget->isWindow())
        return;
    const bool takesTab = (widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy();
    // Text that was clicked is no stop, but Tab goes on from there.
    if (takesTab || widget == QApplication::focusWidget())
        stops << widget;
    for (QWidget* part : partsOf(*widget))
        addStops(part, stops);
}

QList<QWidget*> stopsIn(const QList<QWidget*>& panes) {
    QList<QWidget*> stops;
    for (QWidget* pane : panes)
        addStops(pane, stops);
    return stops;
}

/// Outlines a scrolling area, which has no other way to show that it has the focus.
class FocusRing : public QWidget {
public:
    explicit FocusRing(QWidget* area) : QWidget(area) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setGeometry(area->rect());
        area->installEventFilter(this);
        show();
    }

protected:
    bool eventFilter(QObject* /*area*/, QEvent* event) override {
        if (event->type() == QEvent::Resize)
            setGeometry(parentWidget()->rect());
        else if (event->type() == QEvent::FocusOut)
            discard(this);
        return false;
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paintBox(painter, rect(), {.outline = colours().accent, .radius = 3});
    }
};

void focus(QWidget* stop, Qt::FocusReason reason) {
    if (stop->hasFocus())
        return;
    stop->setFocus(reason);
    if (const auto* area = qobject_cast<QAbstractScrollArea*>(stop);
        area && area->frameShape() == QFrame::NoFrame)
        new FocusRing(stop);
    for (QWidget* above = stop->parentWidget(); above; above = above->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(above))
            area->ensureWidgetVisible(stop, 0);
    }
}

} // namespace

bool moveFocus(const QList<QWidget*>& panes, bool forward) {
    QList<QWidget*> stops = stopsIn(panes);
    if (stops.isEmpty())
        return false;
    if (!forward)
        std::ranges::reverse(stops);
    const qsizetype next = (stops.indexOf(QApplication::focusWidget()) + 1) % stops.size();
    focus(stops[next], forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
}

void focusNextPane(QList<QWidget*> panes) {
    const auto current = std::ranges::find_if(
        panes, [](const QWidget* pane) { return pane->isAncestorOf(QApplication::focusWidget()); });
    if (current != panes.end())
        std::ranges::rotate(panes, current + 1);
    if (const QList<QWidget*> stops = stopsIn(panes); !stops.isEmpty())
        focus(stops.first(), Qt::TabFocusReason);
}

} // namespace triage::gui
