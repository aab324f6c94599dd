#include "app/gui/environment/environment_panel.h"

#include "app/gui/base/dialogs.h"
#include "app/gui/base/parts.h"
#include "app/gui/base/text_block.h"
#include "app/gui/base/words.h"
#include "app/gui/environment/chain_view.h"
#include "app/gui/environment/gpu_view.h"
#include "app/gui/environment/monitor.h"
#include "app/gui/environment/remote_help.h"
#include "app/gui/requests.h"
#include "app/gui/session.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QScrollArea>

#include <ranges>

namespace triage::gui {
namespace {

constexpr int installationsOffered = 3;

QString captionOf(const Installation& found) {
    const std::string build = found.torch.ends_with(found.build) ? "" : ' ' + found.build;
    return toQt(found.name + " · " + found.torch + build);
}

} // namespace

EnvironmentPanel::EnvironmentPanel(Monitor& monitor, Session& session, Requests& requests)
    : m_monitor(monitor), m_session(session), m_requests(requests),
      m_choice(choiceBox(tr("Environment"))), m_inCase(new QCheckBox(tr("Part of this case"))),
      m_gpuColumn(column(nullptr, 0, 6)) {
    m_inCase->setObjectName("inCase");
    m_inCase->setToolTip(tr("Tick this if the failure happened in this environment"));
    m_inCase->setChecked(session.given().environment.has_value());

    QVBoxLayout* controls = column(nullptr, {12, 0, 8, 0}, 6);
    controls->addLayout(row(
        {m_choice, iconButton("refresh", tr("Check again"), [this] { m_monitor.refresh(); })}, 4));
    controls->addWidget(m_inCase);

    auto* content = new QWidget;
    m_page = column(content, {12, 8, 8, 8}, 8);
    m_page->addLayout(m_gpuColumn);
    m_page->addWidget(remoteHelp());
    m_page->addStretch();
    QScrollArea* area = scrolling(tr("Environment"), content);
    QVBoxLayout* whole = column(this, 0, 4);
    whole->addLayout(controls);
    whole->addWidget(area, 1);
    setMinimumWidth(220);

    connect(m_choice, &QComboBox::activated, this, &EnvironmentPanel::chooseEntry);
    connect(m_inCase, &QCheckBox::clicked, this, [this](bool joined) {
        m_session.setEnvironment(joined ? std::optional(m_monitor.chosen()) : std::nullopt);
    });
    connect(&session, &Session::caseChanged, this,
            [this] { m_inCase->setChecked(m_session.given().environment.has_value()); });
    connect(&monitor, &Monitor::installationsChanged, this, &EnvironmentPanel::listInstallations);
    connect(&monitor, &Monitor::installationsChanged, this, &EnvironmentPanel::present);
    connect(&monitor, &Monitor::changed, this, &EnvironmentPanel::present);
    connect(&monitor, &Monitor::sampled, this, &EnvironmentPanel::presentGpus);
    listInstallations();
    present();
    presentGpus();
}

void EnvironmentPanel::showEvent(QShowEvent* /*event*/) {
    m_monitor.setWatched(true);
}

void EnvironmentPanel::hideEvent(QHideEvent* /*event*/) {
    m_monitor.setWatched(false);
}

void EnvironmentPanel::listInstallations() {
    m_choice->clear();
    const auto& all = m_monitor.installations();
    const auto active = std::ranges::find(all, true, &Installation::active);
    m_choice->addItem(active == all.end() ? tr("The active environment")
                                          : tr("%1 (active)").arg(toQt(active->name)),
                      QString(""));
    for (const Installation& found : all) {
        m_choice->addItem(captionOf(found), toQt(found.prefix));
        m_choice->setItemData(m_choice->count() - 1,
                              literalTip(toQt(found.manager + ": " + found.prefix)),
                              Qt::ToolTipRole);
    }
    const QString chosen = toQt(m_monitor.chosen());
    if (!chosen.isEmpty() && m_choice->findData(chosen) < 0)
        m_choice->addItem(fileName(m_monitor.chosen()), chosen);
    m_choice->addItem(tr("Another folder…"));
    m_choice->setCurrentIndex(chosen.isEmpty() ? 0 : m_choice->findData(chosen));
    m_choice->setToolTip(chosen.isEmpty() ? QString() : literalTip(chosen));
    m_choice->view()->setMinimumWidth(std::min(500, m_choice->view()->sizeHintForColumn(0) + 24));
}

void EnvironmentPanel::chooseEntry(int index) {
    if (index + 1 < m_choice->count()) {
        choose(m_choice->itemData(index).toString());
        return;
    }
    listInstallations();
    askForFolder(this, tr("Choose a Python environment or a libtorch folder"),
                 [this](const QString& folder) { choose(folder); });
}

void EnvironmentPanel::choose(const QString& prefix) {
    m_monitor.choose(prefix.toStdString());
    if (m_session.given().environment)
        m_session.setEnvironment(m_monitor.chosen());
}

void EnvironmentPanel::present() {
    for (QWidget* old : {m_verdict, m_chain}) {
        if (old)
            m_page->removeWidget(old);
        discard(old);
    }
    const auto& chain = m_monitor.overview().chain;
    m_verdict = makeVerdict();
    m_chain = chainView(chain);
    m_page->insertWidget(0, m_verdict);
    // The GPUs' readings come before the chain, unless that has a fault to show.
    const bool broken = std::ranges::contains(chain, LinkState::Broken, &ChainLink::state);
    m_page->insertWidget(broken ? 1 : 2, m_chain);
}

QWidget* EnvironmentPanel::makeVerdict() {
    QFrame* card = panel("card");
    card->setObjectName("verdict");
    QVBoxLayout* inside = column(card, 8, 4);
    const auto say = [inside](const QIcon& drawing, const QString& words) {
        inside->addLayout(
            hanging(picture(drawing, 15), new TextBlock(words, TextBlock::Tone::Strong), 6));
    };
    const auto offer = [inside](const QString& words, const Callback& act) {
        QHBoxLayout* line = row({button(words, act, "link"), nullptr});
        line->setContentsMargins(21, 0, 0, 0);
        inside->addLayout(line);
    };
    const auto& report = m_monitor.report();
    if (!report) {
        say(iconFor(LinkState::NotKnown), tr("Checking…"));
    } else if (report->findings.empty()) {
        say(iconFor(LinkState::Good), tr("No fault found"));
    } else {
        const Finding& first = report->findings.front();
        say(iconFor(first.severity), toQt(first.title));
        offer(tr("What to do"), [this] { showSteps(); });
    }
    // Started from a desktop's menu, the window has no active environment.
    if (report && !m_monitor.overview().torch && m_monitor.chosen().empty()) {
        for (const Installation& found :
             m_monitor.installations() | std::views::take(installationsOffered))
            offer(tr("Check %1").arg(captionOf(found)),
                  [this, prefix = toQt(found.prefix)] { choose(prefix); });
    }
    return card;
}

/// Asking about this machine does not say that the case's failure happened on it.
void EnvironmentPanel::showSteps() {
    if (m_session.given().inputs.empty())
        m_session.setEnvironment(m_monitor.chosen());
    else
        Q_EMIT m_requests.openAside({.environment = m_monitor.chosen()},
                                    tr("This is the environment, apart from the case."));
}

void EnvironmentPanel::presentGpus() {
    const auto& gpus = m_monitor.gpus();
    while (m_gpus.size() > std::ssize(gpus))
        delete m_gpus.takeLast();
    for (int index = 0; index < std::ssize(gpus); ++index) {
        if (index == m_gpus.size())
            m_gpuColumn->addWidget(m_gpus.emplaceBack(new GpuView));
        m_gpus[index]->present(gpus[index].device, gpus[index].samples);
    }
}

} // namespace triage::gui
