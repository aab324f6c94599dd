#include "app/gui/input_list.h"

#include "app/gui/base/strings.h"
#include "app/gui/base/theme.h"
#include "app/gui/base/words.h"
#include "app/gui/requests.h"
#include "app/gui/session.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace triage::gui {
namespace {

enum Column { Name, Kind, Remove };

} // namespace

InputList::InputList(Session& session, Requests& requests) : m_session(session) {
    setAccessibleName(tr("Inputs"));
    setColumnCount(3);
    setHeaderHidden(true);
    setIndentation(10);
    setAllColumnsShowFocus(true);
    setTextElideMode(Qt::ElideMiddle);
    setFrameShape(QFrame::NoFrame);
    viewport()->setAutoFillBackground(false);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(0);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(Name, QHeaderView::Stretch);

    connect(&session, &Session::caseChanged, this, &InputList::refill);
    connect(&session, &Session::answerChanged, this, &InputList::refill);
    connect(&requests, &Requests::showInput, this, &InputList::select);
    connect(this, &QTreeWidget::currentItemChanged, this, [this, &requests](QTreeWidgetItem* item) {
        if (item)
            Q_EMIT requests.showInput(indexOfTopLevelItem(item));
    });
    connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item, int clicked) {
        if (clicked == Remove)
            m_session.remove(indexOfTopLevelItem(item));
    });
    refill();
}

void InputList::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Delete) && currentItem())
        m_session.remove(currentIndex().row());
    else
        QTreeWidget::keyPressEvent(event);
}

void InputList::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(colours().muted);
    painter.drawText(viewport()->rect().adjusted(12, 2, -8, 0), Qt::TextWordWrap,
                     tr("Nothing yet. Logs, datasets and models that you add are read together, "
                        "as one case."));
}

void InputList::refill() {
    const QSignalBlocker quiet(this);
    clear();
    for (const CaseInput& input : m_session.given().inputs)
        addRow(fileName(input.path), input.path);
    if (const auto& prefix = m_session.given().environment)
        addRow(prefix->empty() ? tr("This machine") : fileName(*prefix), *prefix);
    select(m_selected);
}

void InputList::addRow(const QString& name, const std::string& path) {
    const int index = topLevelItemCount();
    auto* item = new QTreeWidgetItem(this, {name});
    item->setIcon(Name, icon("unknown"));
    item->setToolTip(Name, literalTip(toQt(path)));
    item->setForeground(Kind, colours().muted);
    item->setIcon(Remove, icon("close"));
    item->setToolTip(Remove, tr("Remove from the case (Delete)"));
    item->setData(Remove, Qt::AccessibleTextRole, item->toolTip(Remove));

    const auto answer = m_session.answer();
    if (!answer)
        return;
    const auto& inputs = answer->report.inputs;
    const bool isEnvironment = index == std::ssize(m_session.given().inputs);
    const auto known = isEnvironment && answer->given.environment
                           ? inputs.end() - 1
                           : std::ranges::find(inputs, path, &InputReport::path);
    if (known == inputs.end())
        return;
    const Examination& seen = known->examination;
    item->setIcon(Name, iconFor(seen.kind));
    item->setText(Kind, wordFor(seen.kind));
    if (seen.status != ReadStatus::Complete) {
        const bool partial = seen.status == ReadStatus::Partial;
        item->setIcon(Name, iconFor(partial ? Severity::Warning : Severity::Error));
        item->setText(Kind, partial ? tr("Read in part") : tr("Unreadable"));
    }
}

void InputList::select(int input) {
    m_selected = input;
    const QSignalBlocker quiet(this);
    setCurrentItem(topLevelItem(input));
}

} // namespace triage::gui
