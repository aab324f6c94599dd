#include "app/gui/base/layouts.h"

#include <QScrollArea>

namespace triage::gui {

QVBoxLayout* column(QWidget* owner, const QMargins& margins, int spacing) {
    auto* layout = new QVBoxLayout(owner);
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    return layout;
}

QVBoxLayout* column(QWidget* owner, int margin, int spacing) {
    return column(owner, QMargins() + margin, spacing);
}

QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int spacing) {
    auto* layout = new QHBoxLayout;
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(spacing);
    for (QWidget* widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch(1);
    }
    return layout;
}

QHBoxLayout* hanging(QWidget* lead, QWidget* body, int spacing) {
    QHBoxLayout* layout = row({}, spacing);
    layout->addWidget(lead, 0, Qt::AlignTop);
    layout->addWidget(body, 1);
    return layout;
}

QScrollArea* scrolling(const QString& name, QWidget* content) {
    auto* area = new QScrollArea;
    area->setAccessibleName(name);
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidget(content);
    return area;
}

void replaceContent(QScrollArea* area, QWidget* content) {
    if (QWidget* old = area->takeWidget())
        old->deleteLater();
    content->resize(area->viewport()->size()); // Or it is first laid out at a default size.
    area->setWidget(content);
}

void discard(QWidget* widget) {
    if (!widget)
        return;
    widget->hide();
    widget->deleteLater();
}

} // namespace triage::gui
