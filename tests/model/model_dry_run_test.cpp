#include "core/system/locations.h"
#include "tests/model/cases.h"

using namespace triage;
using namespace triage::test;

namespace {

Case dryRunOf(const QString& file, const QString& inputs = {}) {
    auto made = caseOf("model_scripts", file);
    made.dryRun = true;
    for (const auto& input : inputs.split(' ', Qt::SkipEmptyParts))
        made.dryRunInputs.push_back(input.toStdString());
    return made;
}

} // namespace

class DryRunTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void runs_data() {
        Rows rows;
        rows.add("net.pt", "float32[1,3,8,8]", "",
                 {"no failure on `float32[1,3,8,8]` in 5 trials", "float32[1,10]"});
        rows.add("lookalikes.pt", "", {"no failure"});
        rows.add("encoder.pt", "", {"no failure on `int64[1,16], int64[1,16]`"});
        rows.add("structured.pt", "", {"no failure"});
        rows.add("flattens.pt", "", {"no failure on `float32[1,3,32,32]`"});
        rows.add("samples.pt", "float32[6,4] int64[6]", "", {"no failure"});
        rows.add("factorises.pt", "float32[3,3]", "", {"cannot make up"});
        rows.add("keyed.pt", "", {"no failure on `{\"image\": "});
        rows.add("picky.pt", "", {"guessed do not fit"});
        rows.add("newer.pt", "", {"says nothing against the model"});
        rows.add("format_99.pt", "", {"says nothing against the model"});
        rows.add("on_gpu.pt", "float32[1,3,8,8]", "torchscript/model-saved-on-gpu", {"no failure"});

        rows.add("narrow.pt", "float32[1,3,8,8]", "shape/model-linear-input",
                 {"`fc` takes 100", "libtorch"});
        rows.add("narrow.pt", "shape/model-linear-input", {"given 16"});
        rows.add("net.pt", "float32[1,1,8,8]", "shape/conv-channels", {"`conv`"});
        rows.add("net.pt", "3", "torchscript/argument-type-wrong", {});
        rows.add("rows.pt", "float32[5,3,4]", "torchscript/model-baked-size",
                 {"[2, 12]", "confirmed"});
        rows.add("length.pt", "float32[2,3,7]", "torchscript/model-baked-size",
                 {"`[4]` in `arange`"});
        const QString window = "torchscript/model-baked-window";
        rows.add("window.pt", "float32[1,3,16,16]", window, {"`[8, 8]`", "adaptive_avg_pool2d"});
        rows.add("window.pt", "float32[1,3,4,4]", window, {"`[8, 8]`", "write_scripts.py"});
        rows.add("windows.pt", "float32[2,3,12]", window, {"`[4]`", "adaptive_max_pool1d"});
        const QString misfit = "shape/model-linear-input";
        rows.add("window.pt", "float32[1,6,8,8]", misfit, {"given 6"});
        rows.add("halves.pt", "float32[1,3,16,16]", misfit, {"given 256"});
        rows.add("pools_all.pt", "float32[1,3,16,16]", window, {"adaptive_max_pool2d"});
        const QString loop = "torchscript/model-unrolled-loop";
        rows.add("loop.pt", "float32[5,3,4]", loop, {"confirmed"});
        rows.add("indexed_loop.pt", "float32[1,3,4]", loop, {"confirmed"});
        rows.add("indexed_loop.pt", "float32[5,3,4]", loop, {"returned `float32[2,3,4]`"});
        rows.add("steps.pt", "float32[2,4,4]", loop, {"sequence length at 6"});
        rows.add("skips.pt", "shape/model-broadcast-scripted", {"self.conv(x) + x"});
        rows.add("misfit.pt", "shape/model-linear-input", {"takes 5 features, but was given 6"});
        rows.add("one_image.pt", "float32[3,8,8]", "", {"no failure"});
        if (fixtureText("model_scripts/grid.pt").contains("traced_inputs.pkl")) {
            rows.add("grid.pt", "float32[6,8]", "", {"first dimension changes"});
        }
        rows.add("flat.pt", "float32[1,3,5]", "shape/view-size", {"[-1, 12]"});
        rows.add("forces.pt", "", {"no failure"});
        rows.add("stub.pt", "torchscript/model-always-raises", {"confirmed"});
        rows.add("stub_for_some.pt", "torchscript/model-always-raises", {"confirmed"});
        rows.add("one_row.pt", "float32[1,3,4]", "", {"one sample at a time"});
        rows.add("picky.pt", "float32[1,2]", "torchscript/model-run-failed", {"AssertionError"});
        rows.add("../model_checkpoints/samples.pt", "torchscript/model-absent",
                 {"torch.jit.script"});
        rows.add("warps.pt", "torchscript/model-custom-operator", {"failed to load it"});
        rows.add("best_box.pt", "torchscript/model-run-some-values", {"zeros", "write_scripts.py"});
        rows.add("undefined.pt", "torchscript/model-run-nan", {});
        rows.add("grows.pt", "torchscript/model-run-memory", {});
        rows.add("crashes.pt", "torchscript/model-run-crashed", {"signal 11"});
        rows.add("../model_checkpoints/plain.pth", "torchscript/model-not-torchscript",
                 {"state_dict"});
    }

    void runs() {
        QFETCH(QString, files);
        QFETCH(QString, extra);
        verifyReport(diagnose(dryRunOf(files, extra)));
    }

    void confirmsWhatReadingFound() {
        const auto report = diagnose(dryRunOf("where_read.pt"));
        QCOMPARE(joined(rulesOf(report), " "), "torchscript/model-tensor-list");
        const auto& finding = report.findings.front();
        QCOMPARE(finding.confidence, Confidence::Proven);
        QVERIFY(finding.explanation.contains("confirmed it"));
        QVERIFY(finding.evidence.back().text.contains("Input must be of ints"));
        QCOMPARE(std::ranges::count(finding.steps, Action::DryRun, &Step::action), 0);
    }

    void runsAModelFromMemory() {
        auto made = dryRunOf("lookalikes.pt");
        made.inputs.front().text = fixtureText("model_scripts/lookalikes.pt");
        QVERIFY(allWordsIn(diagnose(made)).contains("no failure"));
    }

    void stopsAnEndlessLoop() {
        const auto report =
            diagnose(dryRunOf("spins.pt"), {}, [](ChildRequest request, const Job& job) {
                request.timeout = std::chrono::seconds(2);
                return runChild(request, job);
            });
        QCOMPARE(causesIn(report), "torchscript/model-run-timeout");
    }

    void saysWhenTheRunnerIsMissing() {
        const auto report =
            diagnose(dryRunOf("net.pt"), {}, [](ChildRequest request, const Job& job) {
                request.program += "-absent";
                return runChild(request, job);
            });
        QCOMPARE(causesIn(report), "torchscript/model-run-unavailable");
        QVERIFY(report.inputs.front().examination.refused);
    }

    void startsNothingUnasked_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("inputs");
        QTest::newRow("dropped") << "writes_on_load.pt" << "";
        QTest::newRow("file operator") << "writes_on_load.pt" << "float32[1]";
        QTest::newRow("through an alias") << "writes_by_alias.pt" << "float32[1]";
        QTest::newRow("unread code") << "garbled.pt" << "float32[1]";
        QTest::newRow("bad input") << "net.pt" << "1x3x8x8";
    }

    void startsNothingUnasked() {
        QFETCH(QString, file);
        QFETCH(QString, inputs);
        auto made = dryRunOf(file, inputs);
        made.dryRun = !inputs.isEmpty();
        int launches = 0;
        const auto report = diagnose(made, {}, [&](const ChildRequest& request, const Job& job) {
            ++launches;
            return runChild(request, job);
        });
        QCOMPARE(launches, 0);
        QCOMPARE(std::ranges::count(rulesOf(report), "torchscript/model-not-run"),
                 made.dryRun ? 1 : 0);
        QVERIFY(!std::filesystem::exists(fixture("model_scripts/written.pt")));
    }

    /// The second wall: had the code check missed it, `__setstate__` still could not write.
    void runnerCannotWriteFiles() {
        const auto result = runChild({.program = childProgram("torchtriage-runner"),
                                      .arguments = {fixture("model_scripts/writes_on_load.pt"),
                                                    "forward", "4000000000", "60", "0 none"},
                                      .timeout = std::chrono::seconds(60)},
                                     {});
        if (result.output.contains("unconfined")) {
            std::filesystem::remove(fixture("model_scripts/written.pt"));
            QSKIP("This kernel has neither Landlock nor seccomp.");
        }
        QVERIFY2(result.output.contains("done"), result.output.c_str());
        QVERIFY(!std::filesystem::exists(fixture("model_scripts/written.pt")));
    }

    /// The snippets share one program, since libtorch's headers take long to compile.
    void snippetsCompileAndRun() {
        std::string program = "#include <torch/script.h>\n#include <iostream>\n";
        std::string calls;
        for (const std::string name :
             {"net", "structured", "no_forward", "frozen", "encoder", "forces"}) {
            const auto report =
                diagnose(caseOf("model_scripts", QString::fromStdString(name + ".pt")));
            program += replaced(report.inputs.front().examination.model->cppSnippet, "int main()",
                                "int " + name + "()") +
                       "\n";
            calls += name + "() + ";
        }
        program += "int main(int, char** argv) { return chdir(argv[1]) + " + calls + "0; }\n";
        const Scratch scratch;
        const auto compiled =
            runChild({.program = SNIPPET_COMPILER,
                      .arguments = {scratch.write("main.cpp", "#include <unistd.h>\n" + program),
                                    "-o", scratch.path("main"), "@" SNIPPET_FLAGS},
                      .timeout = std::chrono::minutes(8)},
                     {});
        QVERIFY2(compiled.end == ChildResult::End::Exited && compiled.status == 0,
                 compiled.errors.c_str());
        const auto ran = runChild({.program = scratch.path("main"),
                                   .arguments = {fixture("model_scripts")},
                                   .timeout = std::chrono::minutes(1)},
                                  {});
        QVERIFY2(ran.status == 0, ran.errors.c_str());
        for (const auto* line : {"output: [1, 10]", "output_0_1: 1", "output_1: [16, 8]",
                                 "output_3: sum", "output: [1, 3]"})
            QVERIFY2(ran.output.contains(line), ran.output.c_str());
    }
};

QTEST_GUILESS_MAIN(DryRunTest)
#include "model_dry_run_test.moc"
