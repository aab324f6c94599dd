#include "app/gui/base/task.h"
#include "app/gui/evidence/log_text.h"
#include "core/report/text.h"

#include <QSemaphore>
#include <QSignalSpy>
#include <QTest>

#include <random>

using namespace triage;
using namespace triage::gui;

/// What works under the window and needs no widget.
class TestWindowParts : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSupersededTaskIsStoppedAndItsResultDropped() {
        Task task;
        QSemaphore gate;
        bool stopped = false;
        QList<int> results;
        const auto keep = [&](int result) { results << result; };
        task.start(
            [&](const Job& job) {
                gate.acquire();
                stopped = job.stop.stop_requested();
                return 1;
            },
            keep);
        task.start([](const Job&) { return 2; }, keep);
        gate.release();
        Task::waitForWorkers();
        QCoreApplication::processEvents();
        QVERIFY(stopped);
        QCOMPARE(results, QList<int>{2});
        QVERIFY(!task.isRunning());
    }

    void aTaskReportsProgressAndFailure() {
        Task task;
        const QSignalSpy progress(&task, &Task::progressed);
        QSignalSpy failure(&task, &Task::failed);
        task.start(
            [](const Job& job) -> int {
                job.progress(0.5);
                throw std::runtime_error("no luck");
            },
            [](int) {});
        QVERIFY(failure.wait(60'000));
        QCOMPARE(progress.at(0).at(0), 50);
        QCOMPARE(failure.at(0).at(0), "no luck");
    }

    void linesAreFoundWhereverBlocksEnd_data() {
        QTest::addColumn<int>("longest");
        QTest::addColumn<QByteArray>("ending");
        QTest::newRow("short lines") << 3 << QByteArray("\n");
        QTest::newRow("CRLF") << 200 << QByteArray("\r\n");
        QTest::newRow("lines longer than a block") << 100'000 << QByteArray("\n");
    }

    void linesAreFoundWhereverBlocksEnd() {
        QFETCH(int, longest);
        QFETCH(QByteArray, ending);
        std::mt19937 random(longest);
        std::vector<std::string> lines;
        for (std::size_t size = 0; size < 200'000; size += lines.back().size() + 20) {
            lines.emplace_back(random() % (longest + 1), ' ');
            std::ranges::generate(lines.back(), [&] { return "aAbB"[random() % 4]; });
        }
        lines.emplace_back("the last has no break");
        const LogText text(Source::fromBytes("log", joined(lines, ending.toStdString())), {});

        QCOMPARE(text.lineCount(), std::ssize(lines));
        Lines holding;
        for (std::int64_t index = 0; index < std::ssize(lines); ++index) {
            QVERIFY(text.line(index) == lines[index]);
            if (lowered(lines[index]).contains("abb"))
                holding.push_back(index);
        }
        QCOMPARE(text.find("aBb", {}), holding);
    }

    void aRanksLinesAreFoundAllThroughALongLog() {
        std::string bytes;
        Lines ofRankOne;
        for (int index = 0; index < 60'000; ++index) {
            const int rank = index == 31'400 ? 21 : index % 12;
            bytes += "[rank" + std::to_string(rank) + "]: step 1\n";
            if (rank == 1)
                ofRankOne.push_back(index);
        }
        const LogText text(Source::fromBytes("log", bytes), {});
        QCOMPARE(text.linesOfRank(1, {}), ofRankOne);
        QCOMPARE(text.ranks({31'400}, {}).size(), 13U);
    }
};

QTEST_GUILESS_MAIN(TestWindowParts)
#include "test_window_parts.moc"
