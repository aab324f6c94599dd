#include "app/gui/evidence/log_page.h"

#include "app/gui/answer/answer.h"
#include "app/gui/base/parts.h"
#include "app/gui/evidence/log_search.h"
#include "app/gui/evidence/log_view.h"
#include "app/gui/evidence/rank_filter.h"
#include "app/gui/follower.h"
#include "app/gui/requests.h"
#include "core/log/examine.h"
#include "core/log/text.h"

#include <QCheckBox>
#include <QComboBox>

namespace triage::gui {
namespace {

/// A paste of this size is indexed at once, so that it appears together with its answer.
constexpr std::size_t shortPaste = 256 << 10;
constexpr std::size_t framesMarked = 200;

std::shared_ptr<const LogText> load(const Answer& answer, int index, const std::string& file,
                                    const Job& job) {
    const CaseInput& input = answer.given.inputs.at(index);
    const std::filesystem::path path = input.path;
    const Source source = input.text ? Source::fromBytes(input.path, *input.text)
                                     : Source::open(file.empty() ? path : path / file);
    return std::make_shared<const LogText>(logs::textOf(source, answer.given.encoding, job).source,
                                           job);
}

/// In a folder of logs, the file that the first finding about it quotes.
std::string firstQuotedFile(const Report& report, int input) {
    for (const Finding& finding : report.findings) {
        const auto quoted = std::ranges::find(finding.evidence, input, &Evidence::input);
        if (quoted != finding.evidence.end())
            return quoted->file;
    }
    return {};
}

} // namespace

LogPage::LogPage(Follower& follower, Requests& requests)
    : m_view(new LogView), m_search(new LogSearch(*m_view)), m_status(label({}, "muted")),
      m_files(choiceBox(tr("File"))), m_rank(new RankFilter),
      m_follow(new QCheckBox(tr("Follow"))) {
    m_files->hide();
    m_follow->setToolTip(tr("Diagnose again whenever the file changes"));
    setFocusProxy(m_search);

    QVBoxLayout* controls = column(nullptr, {12, 0, 12, 8}, 6);
    controls->addWidget(m_files);
    controls->addLayout(row({m_rank, m_search, m_status, m_follow}, 4));
    QVBoxLayout* layout = column(this, 0, 0);
    layout->addLayout(controls);
    layout->addWidget(m_view, 1);

    connect(m_view, &LogView::frameActivated, this,
            [this, &requests](const Frame& frame) { Q_EMIT requests.openFrame(frame, m_input); });
    connect(m_files, &QComboBox::textActivated, this,
            [this](const QString& file) { showFile(file.toStdString()); });
    connect(m_rank, &RankFilter::filtered, m_view, &LogView::setFilter);
    connect(m_rank, &RankFilter::filtered, m_status, &QLabel::clear);
    for (const Task* slow : {&std::as_const(m_loading), &m_rank->filtering()}) {
        connect(slow, &Task::progressed, this,
                [this](int percent) { m_status->setText(QString("%1%").arg(percent)); });
    }
    connect(&m_loading, &Task::failed, m_status, &QLabel::setText);

    connect(m_follow, &QCheckBox::toggled, m_view, &LogView::setTailing);
    m_follow->setChecked(follower.isFollowing());
    connect(m_follow, &QCheckBox::toggled, &follower, &Follower::setFollowing);
    connect(&follower, &Follower::followingChanged, m_follow, &QCheckBox::setChecked);
}

void LogPage::present(const std::shared_ptr<const Answer>& answer, int input) {
    // Another paste may have taken a removed one's name.
    if (m_answer && m_answer->given.inputs.at(m_input).text != answer->given.inputs.at(input).text)
        m_path.clear();
    m_answer = answer;
    m_input = input;
    const InputReport& log = answer->report.inputs.at(input);
    const bool isFolder = factField(log, "log.context", "files") != Value();
    if (std::exchange(m_path, log.path) != log.path) {
        m_file = firstQuotedFile(answer->report, input);
        m_wantedLine.reset();
        showText({}, {});
    }
    m_follow->setVisible(!answer->given.inputs.at(input).text &&
                         log.examination.kind == InputKind::Log);
    m_files->setVisible(isFolder);
    m_listing.cancel();
    if (isFolder) {
        m_listing.start([path = m_path](const Job&) { return logs::logFilesIn(path); },
                        [this](const std::vector<std::string>& names) { listFiles(names); });
    }
    showFile(m_file);
}

void LogPage::forget() {
    m_answer.reset();
    m_path.clear();
    m_listing.cancel();
    m_loading.cancel();
    m_search->clear();
    showText({}, {});
}

void LogPage::reveal(const Evidence& evidence) {
    if (!evidence.line)
        return;
    if (evidence.file != m_file)
        showFile(evidence.file);
    const std::int64_t line = *evidence.line - 1;
    if (!m_view->shows(line))
        m_rank->setCurrentIndex(0);
    if (m_loading.isRunning())
        m_wantedLine = line;
    else
        m_view->goTo(line);
}

void LogPage::listFiles(const std::vector<std::string>& names) {
    m_files->clear();
    for (const std::string& name : names)
        m_files->addItem(toQt(name));
    m_files->setCurrentText(toQt(m_file));
    if (!names.empty() && std::ranges::count(names, m_file) == 0)
        showFile(names.front());
}

void LogPage::showFile(const std::string& file) {
    if (file != m_file) {
        m_file = file;
        m_files->setCurrentText(toQt(file));
        m_wantedLine.reset();
        showText({}, {});
    }
    const Lines marked = mark();
    if (!m_view->hasText() && !m_wantedLine && !marked.empty())
        m_wantedLine = marked.front();
    const auto& pasted = m_answer->given.inputs.at(m_input).text;
    if (pasted && pasted->size() <= shortPaste) {
        m_loading.cancel();
        showText(load(*m_answer, m_input, {}, {}), marked);
        return;
    }
    m_loading.start(
        [answer = m_answer, input = m_input, file](const Job& job) {
            return load(*answer, input, file, job);
        },
        [this, marked](const std::shared_ptr<const LogText>& text) { showText(text, marked); });
}

/// Returns the lines that the findings quote, the root cause's first.
Lines LogPage::mark() {
    Lines marked;
    std::map<std::int64_t, LogView::Mark> marks;
    std::vector<Frame> userFrames;
    for (const Finding& finding : m_answer->report.findings) {
        const bool cause = finding.severity == Severity::Error && !finding.causedBy;
        for (const Evidence& evidence : finding.evidence) {
            if (evidence.input != m_input || evidence.file != m_file || !evidence.line)
                continue;
            marked.push_back(*evidence.line - 1);
            marks.emplace(marked.back(), cause ? LogView::Mark::Cause : LogView::Mark::Other);
        }
        for (const Frame& frame : finding.frames) {
            if (frame.origin == Origin::User && userFrames.size() < framesMarked &&
                !std::ranges::contains(userFrames, frame))
                userFrames.push_back(frame);
        }
    }
    m_view->setMarks(std::move(marks));
    m_view->setUserFrames(std::move(userFrames));
    return marked;
}

void LogPage::showText(const std::shared_ptr<const LogText>& text, const Lines& marked) {
    m_status->clear();
    m_view->setText(text);
    if (text && m_wantedLine)
        m_view->goTo(*std::exchange(m_wantedLine, std::nullopt));
    m_search->setLog(text);
    m_rank->setLog(text, marked);
}

} // namespace triage::gui
