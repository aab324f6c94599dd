#include "app/gui/evidence/table.h"

#include "app/gui/base/strings.h"

#include <QAbstractTableModel>
#include <QHeaderView>
#include <QTableView>

namespace triage::gui {
namespace {

class CellModel : public QAbstractTableModel {
public:
    CellModel(QStringList headings, int rows, CellText cell, QObject* owner)
        : QAbstractTableModel(owner), m_headings(std::move(headings)), m_rows(rows),
          m_cell(std::move(cell)) {}

    int rowCount(const QModelIndex& above) const override { return above.isValid() ? 0 : m_rows; }

    int columnCount(const QModelIndex& above) const override {
        return above.isValid() ? 0 : static_cast<int>(m_headings.size());
    }

    QVariant data(const QModelIndex& at, int role) const override {
        if (!at.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
            return {};
        const QString text = m_cell(at.row(), at.column());
        return role == Qt::ToolTipRole ? literalTip(text) : text;
    }

    QVariant headerData(int section, Qt::Orientation side, int role) const override {
        return side == Qt::Horizontal && role == Qt::DisplayRole ? m_headings.value(section)
                                                                 : QVariant();
    }

private:
    QStringList m_headings;
    int m_rows;
    CellText m_cell;
};

} // namespace

QTableView* table(const QString& name, const QStringList& headings, int rows, CellText cell) {
    auto* view = new QTableView;
    view->setObjectName("table");
    view->setAccessibleName(name);
    view->setModel(new CellModel(headings, rows, std::move(cell), view));
    view->setFrameShape(QFrame::NoFrame);
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->setTabKeyNavigation(false);
    view->setAlternatingRowColors(true);
    view->setTextElideMode(Qt::ElideMiddle);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->verticalHeader()->hide();
    view->verticalHeader()->setDefaultSectionSize(view->fontMetrics().height() + 8);
    QHeaderView* header = view->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft);
    header->setHighlightSections(false);
    header->setResizeContentsPrecision(100);
    header->setMaximumSectionSize(600);
    view->resizeColumnsToContents();
    header->setSectionResizeMode(0, QHeaderView::Stretch);
    return view;
}

} // namespace triage::gui
