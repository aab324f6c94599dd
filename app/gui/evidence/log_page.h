#pragma once

#include "app/gui/base/task.h"
#include "app/gui/evidence/input_page.h"
#include "app/gui/evidence/log_text.h"

#include <optional>

class QCheckBox;
class QComboBox;
class QLabel;

namespace triage::gui {

class Follower;
class LogSearch;
class LogView;
class RankFilter;
class Requests;

/// A log with its search field, rank filter and the switch for following it.
class LogPage : public InputPage {
    Q_OBJECT
public:
    LogPage(Follower& follower, Requests& requests);

    void present(const std::shared_ptr<const Answer>& answer, int input) override;
    void reveal(const Evidence& evidence) override;
    /// Lets go of the log, and is then as good as new.
    void forget();

private:
    void listFiles(const std::vector<std::string>& names);
    void showFile(const std::string& file);
    Lines mark();
    void showText(const std::shared_ptr<const LogText>& text, const Lines& marked);

    LogView* m_view;
    LogSearch* m_search;
    QLabel* m_status;
    QComboBox* m_files;
    RankFilter* m_rank;
    QCheckBox* m_follow;
    Task m_listing;
    Task m_loading;
    std::shared_ptr<const Answer> m_answer;
    int m_input = 0;
    std::string m_path;
    std::string m_file;                       ///< Within a folder of logs.
    std::optional<std::int64_t> m_wantedLine; ///< Where to go once the text is loaded.
};

} // namespace triage::gui
