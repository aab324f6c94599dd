#include "app/gui/drop_overlay.h"

#include "app/gui/base/parts.h"
#include "app/gui/base/theme.h"

#include <QDropEvent>
#include <QMimeData>
#include <QWindow>

namespace triage::gui {

DropOverlay::DropOverlay(QWidget* owner) : QFrame(owner), m_words(label({}, "paste")) {
    setProperty("role", "overlay");
    m_words->setContentsMargins(90, 60, 90, 60);
    column(this, 0, 0)->addWidget(m_words, 0, Qt::AlignCenter);
    hide();
    owner->setAcceptDrops(true);
    owner->createWinId();
    owner->windowHandle()->installEventFilter(this);
}

bool DropOverlay::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::DragLeave)
        hide();
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop)
        return false;
    auto* drag = static_cast<QDropEvent*>(event);
    const QMimeData* held = drag->mimeData();
    if (drag->source() || !(held->hasUrls() || held->hasText()))
        return false;
    // Never a move, after which a file manager would delete the original.
    drag->setDropAction(Qt::CopyAction);
    drag->accept();
    if (type == QEvent::Drop) {
        hide();
        Q_EMIT dropped(held);
    } else if (isHidden()) {
        cover();
    }
    return true;
}

void DropOverlay::cover() {
    m_words->setText(tr("Drop to add to the case"));
    m_words->setFont(scaled(font(), 1.7));
    setGeometry(parentWidget()->rect());
    raise();
    show();
}

} // namespace triage::gui
