<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>QObject</name>
    <message>
        <source>To be sure, run this where it failed, and paste the output here.</source>
        <translation>在出错的机器上运行这条命令，把输出粘贴到这里，即可确认。</translation>
    </message>
    <message>
        <source>It ran on this machine</source>
        <translation>出错的就是本机</translation>
    </message>
    <message>
        <source>Add the environment that this ran in, to be sure.</source>
        <translation>加入出错时所用的环境，即可确认。</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Paste the program&apos;s whole output, or drop its log here, to be sure.</source>
        <translation>粘贴程序的完整输出，或把日志拖到这里，即可确认。</translation>
    </message>
    <message>
        <source>Drop your model or checkpoint here to be sure.</source>
        <translation>把模型或检查点文件拖到这里，即可确认。</translation>
    </message>
    <message>
        <source>Drop your dataset or label file here to be sure.</source>
        <translation>把数据集或标签文件拖到这里，即可确认。</translation>
    </message>
    <message>
        <source>Library frames (%1)</source>
        <translation>库内的栈帧（%1）</translation>
    </message>
    <message>
        <source>Open %1 in your editor</source>
        <translation>在编辑器中打开 %1</translation>
    </message>
    <message>
        <source>Your code</source>
        <translation>你的代码</translation>
    </message>
    <message>
        <source>The innermost %1:</source>
        <translation>最内层的 %1 个：</translation>
    </message>
    <message>
        <source>%1, line %2</source>
        <translation>%1，第 %2 行</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Dataset</source>
        <translation>数据集</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Not recognised</source>
        <translation>无法识别</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Proven</source>
        <translation>已证实</translation>
    </message>
    <message>
        <source>Likely</source>
        <translation>很可能</translation>
    </message>
    <message>
        <source>Possible</source>
        <translation>有可能</translation>
    </message>
    <message>
        <source>Working</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>Broken</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>Doubtful</source>
        <translation>存疑</translation>
    </message>
    <message>
        <source>Not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Editor</source>
        <translation>编辑器</translation>
    </message>
    <message>
        <source>The command that opens a file at a line, such as:
%1</source>
        <translation>用于打开文件并跳到指定行的命令，例如：
%1</translation>
    </message>
    <message>
        <source>`%1` is not on this machine.</source>
        <translation>本机上没有 `%1`。</translation>
    </message>
    <message>
        <source>Copy the location</source>
        <translation>复制位置</translation>
    </message>
    <message>
        <source>No editor could be started.</source>
        <translation>无法启动编辑器。</translation>
    </message>
    <message>
        <source>Choose an editor…</source>
        <translation>选择编辑器…</translation>
    </message>
    <message>
        <source>Breaks here</source>
        <translation>问题在此</translation>
    </message>
    <message>
        <source>On another machine?</source>
        <translation>在另一台机器上？</translation>
    </message>
    <message>
        <source>Run this there, and paste its output into this window.</source>
        <translation>在那台机器上运行下面的命令，再把输出粘贴到本窗口。</translation>
    </message>
    <message>
        <source>Finds why a PyTorch or libtorch program failed.</source>
        <translation>找出 PyTorch 或 libtorch 程序出错的原因。</translation>
    </message>
    <message>
        <source>Logs, datasets, models, folders or a saved case.</source>
        <translation>日志、数据集、模型、文件夹或已保存的案例。</translation>
    </message>
    <message>
        <source>Follow the logs as they grow.</source>
        <translation>持续跟踪日志的更新。</translation>
    </message>
    <message>
        <source>A file changed on disk, so the case was read again.</source>
        <translation>磁盘上的文件有变化，已重新诊断。</translation>
    </message>
    <message>
        <source>The diagnosis could not be finished: %1</source>
        <translation>诊断未能完成：%1</translation>
    </message>
    <message>
        <source>Look in:</source>
        <translation>位置：</translation>
    </message>
    <message>
        <source>Files of type:</source>
        <translation>文件类型：</translation>
    </message>
</context>
<context>
    <name>triage::gui::AnswerView</name>
    <message>
        <source>This is `%1`, as a case of its own.</source>
        <translation>当前只显示 `%1` 的诊断。</translation>
    </message>
    <message>
        <source>Show it alone</source>
        <translation>单独查看</translation>
    </message>
    <message>
        <source>You can go on adding files. Esc cancels.</source>
        <translation>可以继续添加文件。按 Esc 取消。</translation>
    </message>
    <message>
        <source>The diagnosis was stopped</source>
        <translation>诊断已停止</translation>
    </message>
    <message>
        <source>No error or warning was found in `%1`. The answer below is about `%2`.</source>
        <translation>`%1` 中未发现错误或警告。下面的诊断针对的是 `%2`。</translation>
    </message>
    <message>
        <source>`%1` shows another failure. The first one is above it.</source>
        <translation>`%1` 里是另一个故障，前一个故障在它的上方。</translation>
    </message>
    <message>
        <source>Diagnosis</source>
        <translation>诊断结果</translation>
    </message>
    <message>
        <source>Some of your own rules were left out</source>
        <translation>部分自定义规则未能加载</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Diagnose again</source>
        <translation>重新诊断</translation>
    </message>
    <message>
        <source>No error or warning found</source>
        <translation>未发现错误或警告</translation>
    </message>
    <message>
        <source>Not everything could be read</source>
        <translation>有部分内容未能读取</translation>
    </message>
    <message>
        <source>Also found</source>
        <translation>其他发现</translation>
    </message>
    <message>
        <source>Show more</source>
        <translation>显示更多</translation>
    </message>
</context>
<context>
    <name>triage::gui::CaseCommands</name>
    <message>
        <source>`%1` is not a file on this machine. Copy it here first, or paste its text.</source>
        <translation>`%1` 不是本机上的文件。请先把它复制到本机，或直接粘贴其中的文字。</translation>
    </message>
    <message>
        <source>Back to the case</source>
        <translation>返回原案例</translation>
    </message>
    <message>
        <source>Pasted text</source>
        <translation>粘贴的文本</translation>
    </message>
    <message>
        <source>Pasted text %1</source>
        <translation>粘贴的文本 %1</translation>
    </message>
    <message>
        <source>Add logs, datasets or models, or open a saved case</source>
        <translation>添加日志、数据集或模型，或打开已保存的案例</translation>
    </message>
    <message>
        <source>Add a folder of logs, labels or masks</source>
        <translation>添加存放日志、标签或掩码的文件夹</translation>
    </message>
    <message>
        <source>A picture cannot be read. Paste the error as text.</source>
        <translation>无法读取图片，请以文本形式粘贴报错。</translation>
    </message>
    <message>
        <source>There is no text to diagnose.</source>
        <translation>没有可诊断的文本。</translation>
    </message>
    <message>
        <source>Save the case</source>
        <translation>保存案例</translation>
    </message>
    <message>
        <source>Not saved: a case file&apos;s name must end in `%1`.</source>
        <translation>未保存：案例文件名必须以 `%1` 结尾。</translation>
    </message>
    <message>
        <source>Saved `%1`.</source>
        <translation>已保存 `%1`。</translation>
    </message>
    <message>
        <source>`%1` cannot be read: %2</source>
        <translation>无法读取 `%1`：%2</translation>
    </message>
    <message>
        <source>`%1`: a case file may hold %2 MiB at most.</source>
        <translation>`%1`：案例文件最大为 %2 MiB。</translation>
    </message>
    <message>
        <source>`%1` is damaged, or is not a case file.</source>
        <translation>`%1` 已损坏，或者不是案例文件。</translation>
    </message>
    <message>
        <source>`%1` was saved by a newer Torch Triage. Update to open it.</source>
        <translation>`%1` 由更新版本的 Torch Triage 保存，请升级后再打开。</translation>
    </message>
    <message>
        <source>`%1` cannot be written: %2</source>
        <translation>无法写入 `%1`：%2</translation>
    </message>
</context>
<context>
    <name>triage::gui::DatasetPage</name>
    <message>
        <source>Classes</source>
        <translation>类别数</translation>
    </message>
    <message>
        <source>Ignore index</source>
        <translation>忽略值</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Structure</source>
        <translation>结构</translation>
    </message>
    <message>
        <source>How many outputs the model&apos;s last layer has</source>
        <translation>模型最后一层的输出个数</translation>
    </message>
    <message>
        <source>The ignore_index that your loss is given</source>
        <translation>传给损失函数的 ignore_index</translation>
    </message>
    <message>
        <source>Label field</source>
        <translation>标签字段</translation>
    </message>
    <message>
        <source>Views of the dataset</source>
        <translation>数据集视图</translation>
    </message>
    <message>
        <source>Records</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>Save fixed copy…</source>
        <translation>保存修复后的副本…</translation>
    </message>
    <message>
        <source>Field</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>Holds</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Use as the labels</source>
        <translation>用作标签</translation>
    </message>
    <message>
        <source>Choose automatically</source>
        <translation>自动选择</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>%1 (found)</source>
        <translation>%1（自动识别）</translation>
    </message>
    <message>
        <source>These labels are not whole numbers.</source>
        <translation>这些标签不是整数。</translation>
    </message>
    <message>
        <source>Click a bar to list its records.</source>
        <translation>点击柱条可列出对应的记录。</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
</context>
<context>
    <name>triage::gui::DropOverlay</name>
    <message>
        <source>Drop to add to the case</source>
        <translation>松开即可加入案例</translation>
    </message>
</context>
<context>
    <name>triage::gui::EnvironmentPage</name>
    <message>
        <source>Build configuration</source>
        <translation>编译配置</translation>
    </message>
    <message>
        <source>Views of the environment</source>
        <translation>环境视图</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>原文</translation>
    </message>
</context>
<context>
    <name>triage::gui::EnvironmentPanel</name>
    <message>
        <source>Check %1</source>
        <translation>检查 %1</translation>
    </message>
    <message>
        <source>%1 (active)</source>
        <translation>%1（当前）</translation>
    </message>
    <message>
        <source>This is the environment, apart from the case.</source>
        <translation>当前只显示环境的诊断，不含案例中的输入。</translation>
    </message>
    <message>
        <source>Part of this case</source>
        <translation>加入当前案例</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Tick this if the failure happened in this environment</source>
        <translation>如果程序是在这个环境中出错的，请勾选</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>重新检查</translation>
    </message>
    <message>
        <source>The active environment</source>
        <translation>当前激活的环境</translation>
    </message>
    <message>
        <source>Another folder…</source>
        <translation>其他文件夹…</translation>
    </message>
    <message>
        <source>Choose a Python environment or a libtorch folder</source>
        <translation>选择 Python 环境或 libtorch 文件夹</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>No fault found</source>
        <translation>未发现问题</translation>
    </message>
    <message>
        <source>What to do</source>
        <translation>解决步骤</translation>
    </message>
</context>
<context>
    <name>triage::gui::EvidencePane</name>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
</context>
<context>
    <name>triage::gui::FindingCard</name>
    <message>
        <source>Before</source>
        <translation>修改前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>修改后</translation>
    </message>
    <message>
        <source>Show or hide the details</source>
        <translation>展开或收起详情</translation>
    </message>
    <message>
        <source>What to do</source>
        <translation>解决步骤</translation>
    </message>
    <message>
        <source>Search the web for this error</source>
        <translation>在网上搜索此错误</translation>
    </message>
    <message>
        <source>Not a known error</source>
        <translation>未收录的错误</translation>
    </message>
    <message>
        <source>Root cause</source>
        <translation>根本原因</translation>
    </message>
    <message>
        <source>The rule that found this: %1</source>
        <translation>得出此结论的规则：%1</translation>
    </message>
    <message>
        <source>Also found: %1</source>
        <translation>另有 %1 个问题</translation>
    </message>
    <message>
        <source>Save fixed copy…</source>
        <translation>保存修复后的副本…</translation>
    </message>
    <message>
        <source>Dry run</source>
        <translation>试运行</translation>
    </message>
    <message>
        <source>Step %1 is done</source>
        <translation>第 %1 步已完成</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>Call stack (%1)</source>
        <translation>调用栈（%1）</translation>
    </message>
    <message>
        <source>Symptoms of this (%1)</source>
        <translation>由此引发的症状（%1）</translation>
    </message>
    <message>
        <source>Export the report to see the rest.</source>
        <translation>导出报告可查看其余内容。</translation>
    </message>
</context>
<context>
    <name>triage::gui::GpuView</name>
    <message>
        <source>%1: %2 (PID %3)</source>
        <translation>%1：%2（PID %3）</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>Recent memory and use</source>
        <translation>近期显存与利用率</translation>
    </message>
    <message>
        <source>The area is memory and the line is use, over the last two minutes</source>
        <translation>最近两分钟：色块为显存，折线为利用率</translation>
    </message>
    <message>
        <source>Memory %1 of %2</source>
        <translation>显存 %1 / %2</translation>
    </message>
    <message>
        <source>Use %1%</source>
        <translation>利用率 %1%</translation>
    </message>
</context>
<context>
    <name>triage::gui::Histogram</name>
    <message>
        <source>Records with label %1: %2</source>
        <translation>标签 %1，共 %2 个</translation>
    </message>
    <message>
        <source>Out of range: %2 with label %1</source>
        <translation>越界：标签 %1，共 %2 个</translation>
    </message>
    <message>
        <source>Ignored: %2 with label %1</source>
        <translation>已忽略：标签 %1，共 %2 个</translation>
    </message>
    <message>
        <source>Histogram of the labels</source>
        <translation>标签直方图</translation>
    </message>
    <message>
        <source>Valid: 0 to %1</source>
        <translation>有效范围：0 到 %1</translation>
    </message>
    <message>
        <source>Tallest bar: %1</source>
        <translation>最高：%1</translation>
    </message>
</context>
<context>
    <name>triage::gui::InputList</name>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Nothing yet. Logs, datasets and models that you add are read together, as one case.</source>
        <translation>暂无内容。添加的日志、数据集和模型会作为一个案例一起分析。</translation>
    </message>
    <message>
        <source>This machine</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>Remove from the case (Delete)</source>
        <translation>从案例中移除（Delete）</translation>
    </message>
    <message>
        <source>Read in part</source>
        <translation>仅读取部分</translation>
    </message>
    <message>
        <source>Unreadable</source>
        <translation>无法读取</translation>
    </message>
</context>
<context>
    <name>triage::gui::LogPage</name>
    <message>
        <source>Follow</source>
        <translation>跟踪</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Diagnose again whenever the file changes</source>
        <translation>文件一有变化就重新诊断</translation>
    </message>
</context>
<context>
    <name>triage::gui::LogSearch</name>
    <message>
        <source>Search the log</source>
        <translation>搜索日志</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一处</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一处</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>无匹配</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
</context>
<context>
    <name>triage::gui::LogView</name>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Copy the selected lines</source>
        <translation>复制所选行</translation>
    </message>
</context>
<context>
    <name>triage::gui::MainWindow</name>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
</context>
<context>
    <name>triage::gui::Menus</name>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;New Case</source>
        <translation>新建案例(&amp;N)</translation>
    </message>
    <message>
        <source>New case</source>
        <translation>新建案例</translation>
    </message>
    <message>
        <source>&amp;Open or Add Files…</source>
        <translation>打开或添加文件(&amp;O)…</translation>
    </message>
    <message>
        <source>Add files</source>
        <translation>添加文件</translation>
    </message>
    <message>
        <source>Add a &amp;Folder…</source>
        <translation>添加文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Save Case</source>
        <translation>保存案例(&amp;S)</translation>
    </message>
    <message>
        <source>Save Case &amp;As…</source>
        <translation>案例另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Export</source>
        <translation>导出(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Copy as Markdown</source>
        <translation>复制为 Markdown(&amp;C)</translation>
    </message>
    <message>
        <source>Save as &amp;Markdown…</source>
        <translation>保存为 Markdown(&amp;M)…</translation>
    </message>
    <message>
        <source>Save as &amp;HTML…</source>
        <translation>保存为 HTML(&amp;H)…</translation>
    </message>
    <message>
        <source>&amp;Take Out User Names, Hosts and Tokens</source>
        <translation>隐去用户名、主机名和令牌(&amp;T)</translation>
    </message>
    <message>
        <source>Clear the List</source>
        <translation>清空列表</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Undo the Change of Inputs</source>
        <translation>撤销对输入的更改(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Paste into the Case</source>
        <translation>粘贴到当前案例(&amp;P)</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Paste as a &amp;New Case</source>
        <translation>粘贴为新案例(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Find in the Log</source>
        <translation>在日志中查找(&amp;F)</translation>
    </message>
    <message>
        <source>Choose an &amp;Editor…</source>
        <translation>选择编辑器(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Case</source>
        <translation>案例(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Diagnose Again</source>
        <translation>重新诊断(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Cancel</source>
        <translation>取消(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Follow Growing Logs</source>
        <translation>跟踪日志更新(&amp;F)</translation>
    </message>
    <message>
        <source>Text &amp;Encoding</source>
        <translation>文本编码(&amp;E)</translation>
    </message>
    <message>
        <source>UTF-8, or as the file is marked</source>
        <translation>UTF-8，或按文件的 BOM</translation>
    </message>
    <message>
        <source>Simplified Chinese (GBK)</source>
        <translation>简体中文（GBK）</translation>
    </message>
    <message>
        <source>Traditional Chinese (Big5)</source>
        <translation>繁体中文（Big5）</translation>
    </message>
    <message>
        <source>Japanese (Shift_JIS)</source>
        <translation>日文（Shift_JIS）</translation>
    </message>
    <message>
        <source>Korean (EUC-KR)</source>
        <translation>韩文（EUC-KR）</translation>
    </message>
    <message>
        <source>Western European (windows-1252)</source>
        <translation>西欧（windows-1252）</translation>
    </message>
    <message>
        <source>Another…</source>
        <translation>其他…</translation>
    </message>
    <message>
        <source>Text encoding</source>
        <translation>文本编码</translation>
    </message>
    <message>
        <source>Its name:</source>
        <translation>编码名称：</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Next Pane</source>
        <translation>下一个窗格(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>As the Desktop</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>La&amp;rger Text</source>
        <translation>放大文字(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Smaller Text</source>
        <translation>缩小文字(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Usual Text Size</source>
        <translation>默认文字大小(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;About Torch Triage</source>
        <translation>关于 Torch Triage(&amp;A)</translation>
    </message>
    <message>
        <source>About Torch Triage</source>
        <translation>关于 Torch Triage</translation>
    </message>
    <message>
        <source>Torch Triage %1

Finds why a PyTorch or libtorch program failed, from its log, data, model and environment. It works offline.</source>
        <translation>Torch Triage %1

根据日志、数据、模型和环境，找出 PyTorch 或 libtorch 程序出错的原因。完全离线运行。</translation>
    </message>
    <message>
        <source>About &amp;Qt</source>
        <translation>关于 Qt(&amp;Q)</translation>
    </message>
</context>
<context>
    <name>triage::gui::ModelPage</name>
    <message>
        <source>Running…</source>
        <translation>正在运行…</translation>
    </message>
    <message>
        <source>It did not pass. The answer says why.</source>
        <translation>未通过，原因见诊断结果。</translation>
    </message>
    <message>
        <source>No failure on these inputs.</source>
        <translation>这些输入下未出错。</translation>
    </message>
    <message>
        <source>Load in C++</source>
        <translation>在 C++ 中加载</translation>
    </message>
    <message>
        <source>Views of the model</source>
        <translation>模型视图</translation>
    </message>
    <message>
        <source>Input %1</source>
        <translation>输入 %1</translation>
    </message>
    <message>
        <source>Runs the model&apos;s code in libtorch, in a confined process.</source>
        <translation>在受限进程中用 libtorch 运行模型的代码。</translation>
    </message>
    <message>
        <source>Dry run</source>
        <translation>试运行</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源码</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>(the model)</source>
        <translation>（模型本身）</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
</context>
<context>
    <name>triage::gui::NoticeBar</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>triage::gui::OutputCommands</name>
    <message>
        <source>The copy was diagnosed: no error or warning found.</source>
        <translation>已诊断该副本：未发现错误或警告。</translation>
    </message>
    <message>
        <source>The copy was diagnosed, and this remains: %1</source>
        <translation>已诊断该副本，仍有问题：%1</translation>
    </message>
    <message>
        <source>No copy was written: %1</source>
        <translation>未写入副本：%1</translation>
    </message>
    <message>
        <source>User names, hosts and tokens were taken out, but read it before you post it.</source>
        <translation>用户名、主机名和令牌已隐去，发布前请再通读一遍。</translation>
    </message>
    <message>
        <source>Nothing was taken out of it.</source>
        <translation>未隐去任何内容。</translation>
    </message>
    <message>
        <source>Copied the report as Markdown.</source>
        <translation>报告已复制为 Markdown。</translation>
    </message>
    <message>
        <source>Saved `%1`.</source>
        <translation>已保存 `%1`。</translation>
    </message>
    <message>
        <source>`%1` cannot be written: %2</source>
        <translation>无法写入 `%1`：%2</translation>
    </message>
    <message>
        <source>Export the report</source>
        <translation>导出报告</translation>
    </message>
    <message>
        <source>Save a fixed copy</source>
        <translation>保存修复后的副本</translation>
    </message>
    <message>
        <source>Open the copy</source>
        <translation>打开副本</translation>
    </message>
    <message>
        <source>This is the fixed copy, without the log.</source>
        <translation>这是修复后的副本，未包含日志。</translation>
    </message>
</context>
<context>
    <name>triage::gui::ProgressStrip</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>正在处理…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>triage::gui::RankFilter</name>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>All ranks</source>
        <translation>全部 rank</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
</context>
<context>
    <name>triage::gui::UnreadPage</name>
    <message>
        <source>There is nothing to show.</source>
        <translation>没有可显示的内容。</translation>
    </message>
    <message>
        <source>Remove from the case</source>
        <translation>从案例中移除</translation>
    </message>
</context>
<context>
    <name>triage::gui::WelcomePage</name>
    <message>
        <source>What went wrong?</source>
        <translation>哪里出错了？</translation>
    </message>
    <message>
        <source>Paste the error from PyTorch or libtorch, or drop logs, datasets and models anywhere in this window. Nothing leaves this machine, and opening a file runs nothing in it.</source>
        <translation>粘贴 PyTorch 或 libtorch 的报错，或把日志、数据集、模型拖到窗口任意位置。所有内容只留在本机，打开文件也不会执行其中的代码。</translation>
    </message>
    <message>
        <source>Paste area</source>
        <translation>粘贴区</translation>
    </message>
    <message>
        <source>Paste here (Ctrl+V), or type a message and press Enter</source>
        <translation>在此粘贴（Ctrl+V），或输入报错信息后按回车</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Or try a sample</source>
        <translation>或者试试示例</translation>
    </message>
</context>
</TS>
