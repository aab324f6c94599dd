#include "app/gui/evidence/environment_page.h"

#include "app/gui/answer/answer.h"
#include "app/gui/base/parts.h"
#include "app/gui/environment/chain_view.h"
#include "app/gui/environment/gpu_view.h"

#include <QScrollArea>

namespace triage::gui {

EnvironmentPage::EnvironmentPage() : m_area(scrolling()) {
    column(this, 0, 0)->addWidget(m_area);
}

void EnvironmentPage::present(const std::shared_ptr<const Answer>& answer, int input) {
    QFrame* content = panel("pane");
    QVBoxLayout* page = column(content, 12, 10);
    if (const auto& environment = answer->report.inputs.at(input).examination.environment) {
        page->addWidget(chainView(environment->chain));
        for (const GpuDevice& device : environment->devices) {
            auto* view = new GpuView;
            view->present(device, {});
            page->addWidget(view);
        }
        if (const QString build = toQt(environment->buildConfiguration); !build.isEmpty())
            page->addWidget(
                fold(tr("Build configuration"), [build] { return snippet(build, {}); }));
    }
    page->addStretch();
    replaceContent(m_area, content);
}

} // namespace triage::gui
