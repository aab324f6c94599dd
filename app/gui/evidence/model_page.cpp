#include "app/gui/evidence/model_page.h"

#include "app/gui/answer/excerpts.h"
#include "app/gui/base/parts.h"
#include "app/gui/base/text_block.h"
#include "app/gui/base/theme.h"
#include "app/gui/base/words.h"
#include "app/gui/evidence/table.h"
#include "app/gui/requests.h"
#include "app/gui/session.h"
#include "core/report/text.h"

#include <QLineEdit>
#include <QScrollArea>
#include <QTabWidget>
#include <QTableView>

namespace triage::gui {
namespace {

constexpr int excerptsShown = 30;

QStringList toQtList(const std::vector<std::string>& texts) {
    QStringList list;
    for (const std::string& text : texts)
        list << toQt(text);
    return list;
}

QString cellOf(const TensorEntry& tensor, int index) {
    QStringList sizes;
    for (const std::int64_t size : tensor.shape)
        sizes << QString::number(size);
    const std::array cells = {toQt(printable(tensor.name, 300)), '[' + sizes.join(", ") + ']',
                              toQt(tensor.dtype), toQt(printable(tensor.device, 30))};
    return cells.at(index);
}

bool quotes(const Evidence& evidence, const Frame& frame) {
    return !frame.source.empty() && evidence.text.ends_with(trimmed(frame.source));
}

QWidget* inset(QWidget* content, const QMargins& margins = {8, 4, 8, 0}) {
    auto* outer = new QWidget;
    column(outer, margins, 0)->addWidget(content);
    return outer;
}

} // namespace

ModelPage::ModelPage(Session& session, Requests& requests)
    : m_session(session), m_requests(requests) {
    column(this, 0, 0);
}

void ModelPage::present(const std::shared_ptr<const Answer>& answer, int input) {
    const InputReport& shown = answer->report.inputs.at(input);
    const bool same = std::exchange(m_path, shown.path) == shown.path;
    // The first tab may be new, such as the source of a fault that has just been found.
    const QString tab =
        same && m_tabs->currentIndex() > 0 ? m_tabs->tabText(m_tabs->currentIndex()) : QString();
    const QStringList typed = same && arguments() != m_proposed ? arguments() : QStringList();
    m_input = input;
    discard(m_content);
    m_arguments.clear();
    m_tensors = nullptr;
    m_content = new QWidget;
    m_tabs = tabWidget(tr("Views of the model"));
    QVBoxLayout* content = column(m_content, 0, 6);
    addSource(*answer, input);
    if (const auto& model = shown.examination.model) {
        if (model->canDryRun)
            content->addWidget(makeDryRun(shown, typed));
        addTables({answer, &*model});
        if (!model->cppSnippet.empty())
            m_tabs->addTab(
                scrollingPane(tr("Load in C++"), {snippet(toQt(model->cppSnippet), "cpp")}),
                tr("Load in C++"));
    }
    for (int index = 0; index < m_tabs->count(); ++index) {
        if (m_tabs->tabText(index) == tab)
            m_tabs->setCurrentIndex(index);
    }
    content->addWidget(m_tabs, 1);
    layout()->addWidget(m_content);
}

void ModelPage::reveal(const Evidence& evidence) {
    m_tabs->setCurrentIndex(0);
    if (!m_tensors)
        return;
    // A quotation of a tensor starts with its name.
    const QAbstractItemModel* rows = m_tensors->model();
    const QString name = toQt(evidence.text).section(' ', 0, 0);
    for (const QModelIndex& found :
         rows->match(rows->index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchExactly)) {
        m_tabs->setCurrentWidget(m_tensors->parentWidget());
        m_tensors->setCurrentIndex(found);
    }
}

QWidget* ModelPage::makeDryRun(const InputReport& shown, const QStringList& typed) {
    m_proposed = toQtList(shown.examination.model->proposedInputs);
    const QStringList inputs = typed.size() == m_proposed.size() ? typed : m_proposed;

    auto* grid = new QGridLayout;
    for (int index = 0; index < inputs.size(); ++index) {
        const QString name = tr("Input %1").arg(index + 1);
        QLineEdit* field = textField(name);
        field->setText(inputs[index]);
        field->setPlaceholderText("float32[1,3,224,224]");
        field->setFont(codeFont());
        connect(field, &QLineEdit::returnPressed, this, &ModelPage::dryRun);
        grid->addWidget(label(name), index, 0);
        grid->addWidget(field, index, 1);
        m_arguments << field;
    }
    QFrame* box = panel("card");
    QVBoxLayout* inside = column(box, 10, 8);
    inside->addLayout(grid);
    inside->addWidget(makeRunLine(shown));
    return inset(box, {12, 0, 12, 0});
}

/// The button, beside what it does or else how it went.
QWidget* ModelPage::makeRunLine(const InputReport& shown) {
    const Value outcome = factField(shown, "model.dry_run", "outcome");
    const bool ran = outcome != Value();
    const bool passed = outcome == Value("passed");
    QString words = tr("Runs the model's code in libtorch, in a confined process.");
    if (ran)
        words = passed ? tr("No failure on these inputs.")
                       : tr("It did not pass. The answer says why.");
    QLabel* mark = picture(iconFor(passed ? LinkState::Good : LinkState::Doubtful));
    auto* status = new TextBlock;
    QPushButton* run = button(tr("Dry run"), [this] { dryRun(); });
    auto* line = new QWidget;
    line->setLayout(row({mark, status, run}));
    const auto follow = [=, this] {
        const bool running = m_session.isDryRunning();
        const bool done = ran && !running;
        mark->setVisible(done);
        status->setProse(running ? tr("Running…") : words,
                         done ? TextBlock::Tone::Strong : TextBlock::Tone::Muted);
    };
    connect(&m_session.diagnosis(), &Task::runningChanged, status, follow);
    follow();
    return line;
}

void ModelPage::addSource(const Answer& answer, int input) {
    QList<QWidget*> excerpts;
    for (const Finding& finding : answer.report.findings) {
        if (finding.input != input || !finding.blame || excerpts.size() >= excerptsShown)
            continue;
        excerpts << new TextBlock(toQt(finding.title), TextBlock::Tone::Muted)
                 << frameExcerpt(*finding.blame, input, m_requests);
        for (const Evidence& evidence : finding.evidence) {
            if (evidence.input == input && !quotes(evidence, *finding.blame))
                excerpts << codeBox(toQt(printable(evidence.text, 600)),
                                    languageOf(evidence, InputKind::Model), "code");
        }
    }
    if (!excerpts.isEmpty())
        m_tabs->addTab(scrollingPane(tr("Source"), excerpts), tr("Source"));
}

void ModelPage::addTables(const std::shared_ptr<const ModelOverview>& model) {
    if (const int count = static_cast<int>(model->tensors.size())) {
        m_tensors = table(tr("Tensors"), {tr("Name"), tr("Shape"), tr("Type"), tr("Device")}, count,
                          [model](int at, int index) { return cellOf(model->tensors[at], index); });
        m_tabs->addTab(inset(m_tensors), tr("Tensors"));
    }
    if (const int count = static_cast<int>(model->modules.size())) {
        const auto cell = [model](int at, int index) {
            const ModuleEntry& entry = model->modules[at];
            const QString text = toQt(printable(index == 0 ? entry.name : entry.type, 300));
            return text.isEmpty() ? tr("(the model)") : text;
        };
        m_tabs->addTab(inset(table(tr("Modules"), {tr("Name"), tr("Type")}, count, cell)),
                       tr("Modules"));
    }
}

QStringList ModelPage::arguments() const {
    QStringList typed;
    for (const QLineEdit* field : m_arguments)
        typed << field->text().trimmed();
    return typed;
}

void ModelPage::dryRun() {
    std::vector<std::string> changed;
    // A proposal left as it was is still a guess, and the model is not blamed for refusing it.
    if (arguments() != m_proposed) {
        for (const QString& argument : arguments())
            changed.push_back(argument.toStdString());
    }
    m_session.dryRun(m_input, changed);
}

} // namespace triage::gui
