#include "app/gui/evidence/environment_page.h"

#include "app/gui/answer/answer.h"
#include "app/gui/base/parts.h"
#include "app/gui/environment/chain_view.h"
#include "app/gui/environment/gpu_view.h"
#include "app/gui/evidence/log_page.h"

#include <QScrollArea>
#include <QTabWidget>

namespace triage::gui {
namespace {

QList<QWidget*> viewsOf(const EnvironmentOverview& environment) {
    QList<QWidget*> views = {chainView(environment.chain)};
    for (const GpuDevice& device : environment.devices) {
        if (!device.memoryTotalBytes)
            continue; // The chain has its name already.
        auto* view = new GpuView;
        view->present(device, {});
        views << view;
    }
    if (const QString build = toQt(environment.buildConfiguration); !build.isEmpty())
        views << fold(EnvironmentPage::tr("Build configuration"),
                      [build] { return snippet(build, {}); });
    return views;
}

bool isReport(const Answer& answer, int input) {
    return input < std::ssize(answer.given.inputs) &&
           factField(answer.report.inputs[input], "environment.system", "source") !=
               Value("extension");
}

} // namespace

EnvironmentPage::EnvironmentPage(Follower& follower, Requests& requests)
    : m_tabs(tabWidget(tr("Views of the environment"))), m_text(new LogPage(follower, requests)) {
    m_text->setContentsMargins(0, 8, 0, 0);
    m_text->setParent(m_tabs);
    m_tabs->setTabBarAutoHide(true);
    column(this, 0, 0)->addWidget(m_tabs);
}

void EnvironmentPage::present(const std::shared_ptr<const Answer>& answer, int input) {
    m_tabs->clear();
    discard(std::exchange(m_overview, nullptr));
    if (const auto& environment = answer->report.inputs.at(input).examination.environment) {
        m_overview = scrollingPane(tr("Overview"), viewsOf(*environment));
        m_tabs->addTab(m_overview, tr("Overview"));
    }
    if (isReport(*answer, input)) {
        m_tabs->addTab(m_text, tr("Text"));
        m_text->present(answer, input);
    } else {
        m_text->hide();
    }
}

void EnvironmentPage::reveal(const Evidence& evidence) {
    if (!evidence.line || m_tabs->indexOf(m_text) < 0)
        return;
    m_tabs->setCurrentWidget(m_text);
    m_text->reveal(evidence);
}

} // namespace triage::gui
