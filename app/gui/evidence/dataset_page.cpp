#include "app/gui/evidence/dataset_page.h"

#include "app/gui/base/parts.h"
#include "app/gui/base/theme.h"
#include "app/gui/base/words.h"
#include "app/gui/evidence/histogram.h"
#include "app/gui/requests.h"
#include "app/gui/session.h"
#include "core/report/text.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpressionValidator>
#include <QTabWidget>
#include <QTreeWidget>

namespace triage::gui {
namespace {

constexpr int labelPathRole = Qt::UserRole;

QLineEdit* numberField(const QString& name, const QString& pattern) {
    QLineEdit* field = textField(name);
    field->setValidator(new QRegularExpressionValidator(QRegularExpression(pattern), field));
    return field;
}

std::optional<std::int64_t> numberIn(const QLineEdit* field) {
    bool valid = false;
    const std::int64_t number = field->text().toLongLong(&valid);
    return valid ? std::optional(number) : std::nullopt;
}

void showNumber(QLineEdit* field, std::optional<std::int64_t> number) {
    if (!field->isModified())
        field->setText(number ? QString::number(*number) : QString());
}

void addNodes(QTreeWidgetItem* parent, const std::vector<OutlineNode>& nodes,
              const std::vector<LabelField>& labels) {
    for (const OutlineNode& node : nodes) {
        auto* item = new QTreeWidgetItem(
            parent, {toQt(printable(node.name, 200)), toQt(printable(node.description, 200))});
        item->setToolTip(0, literalTip(toQt(node.path)));
        item->setForeground(1, colours().muted);
        if (node.canBeLabels)
            item->setData(0, labelPathRole, toQt(node.path));
        if (std::ranges::count(labels, node.path, &LabelField::path) > 0)
            item->setIcon(0, iconFor(LinkState::Good));
        addNodes(item, node.children, labels);
    }
}

bool offersFix(const Report& report, int input) {
    return std::ranges::any_of(report.findings, [input](const Finding& finding) {
        return finding.input == input &&
               std::ranges::count(finding.steps, Action::FixLabels, &Step::action) > 0;
    });
}

} // namespace

DatasetPage::DatasetPage(Session& session, Requests& requests)
    : m_session(session), m_classCount(numberField(tr("Classes"), "([1-9][0-9]{0,11})?")),
      m_ignoreIndex(numberField(tr("Ignore index"), "(-?[0-9]{1,12})?")),
      m_tabs(tabWidget(tr("Views of the dataset"))), m_fields(choiceBox(tr("Label field"))),
      m_histogram(new Histogram), m_caption(label({}, "heading")), m_records(new QListWidget),
      m_outline(new QTreeWidget) {
    m_tabs->addTab(makeLabelsTab(requests), tr("Labels"));
    m_tabs->addTab(makeStructureTab(), tr("Structure"));
    QVBoxLayout* layout = column(this, 0, 6);
    layout->addLayout(makeOptions());
    layout->addWidget(m_tabs, 1);
}

QLayout* DatasetPage::makeOptions() {
    m_classCount->setToolTip(tr("How many outputs the model's last layer has"));
    m_ignoreIndex->setToolTip(tr("The ignore_index that your loss is given"));
    m_ignoreIndex->setPlaceholderText("-100");
    connect(m_classCount, &QLineEdit::editingFinished, this, &DatasetPage::applyNumbers);
    connect(m_ignoreIndex, &QLineEdit::editingFinished, this, &DatasetPage::applyNumbers);
    QHBoxLayout* options =
        row({label(tr("Classes")), m_classCount, label(tr("Ignore index")), m_ignoreIndex});
    options->setContentsMargins(12, 0, 12, 0);
    return options;
}

QWidget* DatasetPage::makeLabelsTab(Requests& requests) {
    m_caption->setWordWrap(true);
    m_records->setAccessibleName(tr("Records"));
    m_records->setFrameShape(QFrame::NoFrame);
    m_records->setFont(codeFont());
    m_fix = button(tr("Save fixed copy…"),
                   [this, &requests] { Q_EMIT requests.saveFixedCopy(m_input); });
    connect(m_fields, &QComboBox::activated, this, &DatasetPage::showField);
    connect(m_histogram, &Histogram::picked, this, &DatasetPage::showRecords);

    auto* tab = new QWidget;
    QVBoxLayout* layout = column(tab, 12, 8);
    layout->addWidget(m_fields);
    layout->addWidget(m_histogram);
    layout->addWidget(m_caption);
    layout->addWidget(m_records, 1);
    layout->addLayout(row({nullptr, m_fix}));
    return tab;
}

QWidget* DatasetPage::makeStructureTab() {
    m_outline->setAccessibleName(tr("Structure"));
    m_outline->setHeaderLabels({tr("Field"), tr("Holds")});
    m_outline->setFrameShape(QFrame::NoFrame);
    m_outline->setAllColumnsShowFocus(true);
    m_outline->setUniformRowHeights(true);
    m_outline->header()->resizeSection(0, 220);
    const auto chosen = [this] {
        return m_outline->currentIndex().siblingAtColumn(0).data(labelPathRole).toString();
    };
    QPushButton* use = button(tr("Use as the labels"), [this, chosen] { useLabels(chosen()); });
    use->setEnabled(false);
    m_automatic = button(tr("Choose automatically"), [this] { useLabels({}); });
    connect(m_outline, &QTreeWidget::currentItemChanged, use,
            [use, chosen] { use->setEnabled(!chosen().isEmpty()); });
    connect(m_outline, &QTreeWidget::itemActivated, use, &QPushButton::click);

    auto* tab = new QWidget;
    QVBoxLayout* layout = column(tab, 12, 8);
    layout->addWidget(m_outline, 1);
    layout->addLayout(row({nullptr, m_automatic, use}));
    return tab;
}

const DatasetOverview& DatasetPage::overview() const {
    static const DatasetOverview none;
    const auto& found = m_answer->report.inputs.at(m_input).examination.dataset;
    return found ? *found : none;
}

void DatasetPage::present(const std::shared_ptr<const Answer>& answer, int input) {
    m_answer = answer;
    m_input = input;
    const dataset::Options& options = answer->given.dataset;
    showNumber(m_classCount, options.classCount);
    showNumber(m_ignoreIndex, options.ignoreIndex);
    m_automatic->setVisible(!options.labelPath.empty());
    m_fix->setVisible(offersFix(answer->report, input));

    m_outline->clear();
    addNodes(m_outline->invisibleRootItem(), overview().outline, overview().labels);
    m_outline->expandToDepth(2);

    m_fields->clear();
    for (const LabelField& field : overview().labels)
        m_fields->addItem(toQt(field.path));
    m_fields->setVisible(m_fields->count() > 1);
    m_tabs->setTabEnabled(0, m_fields->count() > 0);
    m_tabs->setCurrentIndex(m_fields->count() > 0 ? 0 : 1);
    m_classCount->setPlaceholderText(tr("not known"));
    if (m_fields->count() > 0)
        showField(0);
}

void DatasetPage::reveal(const Evidence& evidence) {
    for (int field = 0; field < m_fields->count(); ++field) {
        const auto& bars = overview().labels[field].histogram;
        for (int bar = 0; bar < std::ssize(bars); ++bar) {
            const auto& records = bars[bar].firstRecords;
            const auto quoted = std::ranges::find(records, evidence.text);
            if (quoted == records.end())
                continue;
            showField(field);
            m_histogram->pick(bar);
            m_records->setCurrentRow(static_cast<int>(quoted - records.begin()));
            m_tabs->setCurrentIndex(0);
            return;
        }
    }
}

void DatasetPage::showField(int index) {
    const LabelField& field = overview().labels.at(index);
    m_fields->setCurrentIndex(index);
    if (field.classCount)
        m_classCount->setPlaceholderText(tr("%1 (found)").arg(*field.classCount));
    m_records->clear();
    m_caption->setText(field.histogram.empty() ? tr("These labels are not whole numbers.")
                                               : tr("Click a bar to list its records."));
    m_histogram->setHidden(field.histogram.empty());
    m_histogram->setField(field);
}

void DatasetPage::showRecords(const HistogramBar& bar) {
    m_caption->setText(describe(bar));
    m_records->clear();
    for (const std::string& record : bar.firstRecords)
        m_records->addItem(toQt(printable(record, 300)));
    if (const std::int64_t rest = bar.count - std::ssize(bar.firstRecords); rest > 0) {
        auto* more = new QListWidgetItem(tr("and %1 more").arg(grouped(rest)), m_records);
        more->setFlags(Qt::NoItemFlags);
    }
}

void DatasetPage::applyNumbers() {
    dataset::Options options = m_session.given().dataset;
    const auto typed = std::pair(numberIn(m_classCount), numberIn(m_ignoreIndex));
    m_classCount->setModified(false);
    m_ignoreIndex->setModified(false);
    if (typed == std::pair(options.classCount, options.ignoreIndex) || !isVisible())
        return;
    std::tie(options.classCount, options.ignoreIndex) = typed;
    m_session.setDatasetOptions(options);
}

void DatasetPage::useLabels(const QString& path) {
    dataset::Options options = m_session.given().dataset;
    options.labelPath = path.toStdString();
    m_session.setDatasetOptions(options);
}

} // namespace triage::gui
