# The playground's words. {} takes the next value, and {2} the second.
The playground needs JavaScript. This picture shows where it starts.: 实验场需要启用 JavaScript。下图是它的初始画面。
Data set: 数据集
Two moons: 双月牙
Two circles: 同心圆
Two blobs: 两团点
Four blobs: 四团点
Noisy parabola: 带噪声的抛物线
Imbalanced, 9 to 1: 类别不平衡（9∶1）
Iris, two species: 鸢尾花（两个品种）
Iris, three species: 鸢尾花（三个品种）
Wine, unequal scales: 葡萄酒（尺度悬殊）
"Blank: draw your own": 空白（自己画点）
Number of points: 样本数
Noise level: 噪声大小
Test share: 测试集比例
Random seed: 随机种子
Open your CSV…: 打开 CSV 文件…
Horizontal feature: 横轴特征
Vertical feature: 纵轴特征
Label column: 标签列
"Header line (0: none)": 表头行号（0 为无表头）
Text encoding: 文件编码
Simplified Chinese (GBK): 简体中文（GBK）
Traditional Chinese (Big5): 繁体中文（Big5）
Western European: 西欧语言
Western European (Mac): 西欧语言（Mac）
Central European: 中欧语言
Cyrillic: 西里尔字母
Japanese: 日文
Korean: 韩文
Decimal mark: 小数点符号
From the file: 自动识别
"Point: 1.5": 圆点：1.5
"Comma: 1,5": 逗号：1,5
The first rows of the file: 文件的前几行
What a click does: 点击时的操作
Move: 移动
Add: 添加
Delete: 删除
Probe: 探针
Undo: 撤销
Redo: 重做
Undo brings back the points that you edited.: 点“撤销”可以找回你改过的样本点。
Close this message: 关闭提示
Erase from this browser: 从浏览器中清除
Reset points: 还原样本
Class of new points: 新样本的类别
New class: 新增类别
Add as test points: 加入测试集
Compare two models: 对比两个模型
First model: 第一个模型
Second model: 第二个模型
Points and decision regions: 样本点与决策区域
Starting Python in your browser…: 正在浏览器中启动 Python…
Python could not be loaded. Check your connection.: Python 加载失败，请检查网络连接。
Try again: 重试
Still working…: 仍在计算…
Stop: 停止
training point: 训练点
test point: 测试点
edges of the margin: 间隔的边缘
Support vector machine: 支持向量机
k-nearest neighbours: k 近邻
Kernel: 核函数
Gaussian (RBF): 径向基核（RBF）
Linear kernel: 线性核
Polynomial kernel: 多项式核
Degree of features: 多项式特征的次数
Degree of the kernel: 核函数的次数
Kernel coefficient γ: 核系数 γ
Cost of errors C: 惩罚系数 C
Neighbours k: 邻居数 k
Multiclass strategy: 多分类策略
One-vs-rest (OvR): 一对其余（OvR）
One-vs-one (OvO): 一对一（OvO）
Standardise the features: 特征标准化
Confusion matrix: 混淆矩阵
Test set: 测试集
Training set: 训练集
Rows are true classes, and columns are predictions: 行是真实类别，列是预测类别
With Move or Probe, click an empty spot to see what the model makes of it.: 选“移动”或“探针”，点一下图中的空白处，看看模型怎样判断这个位置。
Reasons for the prediction: 预测的依据
"Keyboard, in the plot: arrows move the probe (faster with Shift), N and P visit the points, Enter uses the tool or drops a point, A adds, Delete deletes, Esc cancels. Ctrl+Z undoes, and Ctrl+Shift+Z redoes.": 在图中使用键盘：方向键移动探针（按住 Shift 加速），N 和 P 逐个选点，Enter 执行当前操作或放下样本点，A 添加，Delete 删除，Esc 取消。Ctrl+Z 撤销，Ctrl+Shift+Z 重做。
Copy a link to this set-up: 复制当前设置的链接
Show the code: 查看代码
Copy the code: 复制代码
The same set-up in scikit-learn: 对应的 scikit-learn 代码
Alcohol (% by volume): 酒精度（%）
Proline: 脯氨酸
Class: 类别
"{} of {} right": "{2} 个中分对 {1} 个"
"support vectors: {}": 支持向量：{} 个
True ↓ predicted →: 真实 ↓ 预测 →
"At ({}, {}) it predicts: {}": 在 ({}, {}) 处预测为：{}
The score is {}. Above zero means {}.: 得分为 {}，大于零则判为“{}”。
This spot is inside the margin.: 这个位置在间隔之内。
This spot is outside the margin.: 这个位置在间隔之外。
Score: 得分
Probability: 概率
Votes: 票数
Pair of classes: 两两对决
Score for the first: 前者的得分
Training point, {}, at {}, {}: 训练点，{}，位于 {}，{}
Test point, {}, at {}, {}: 测试点，{}，位于 {}，{}
Picked up. Move it with the arrows, and drop it with Enter.: 已拿起样本点。用方向键移动，按 Enter 放下。
Point dropped.: 已放下样本点。
Point added.: 已添加样本点。
Point deleted.: 已删除样本点。
There is no point here.: 这里没有样本点。
A model needs training points of at least two classes. Choose a class above, and click in the plot to add some.: 至少要有两个类别的训练点才能训练模型。请在上方选一个类别，再到图中点击添加。
There are {} training rows. To stay quick, this model learns from a sample of {}, which also gives its training accuracy.: 训练样本共 {} 个。为了及时响应，这个模型只抽取其中 {} 个来学习，训练准确率也按这部分计算。
There are only {} training points, so k is cut to that.: 训练点只有 {} 个，k 已相应调小。
The fit had not converged when its steps ran out. Standardise the features, or lower C or the degree.: 迭代次数已用完，训练仍未收敛。可以开启特征标准化，或者调小 C 或次数。
The numbers grew too large or too small to compute with. Standardise the features, or lower the degree.: 计算中的数值过大或过小，无法继续。可以开启特征标准化，或者降低次数。
Stopped. Change a setting to fit again.: 已停止。改动任意设置即可重新训练。
Python could not finish this. Change a setting to try again.: Python 没能完成这次计算。改动任意设置即可重试。
Part of this link could not be used. The rest is shown.: 链接中有一部分无法使用，其余设置已照常恢复。
There is no setting called “{}”.: 没有名为“{}”的设置。
“{}” is not one of the choices.: “{}”不在可选范围内。
“{}” needs a whole number from {} to {}.: “{}”应取 {} 到 {} 之间的整数。
“{}” needs a number from {} to {}.: “{}”应取 {} 到 {} 之间的数。
“{}” does not describe a point of this data set.: “{}”无法对应到这个数据集中的点。
The link is for a table that is not in this browser, so these are the two moons.: 链接所用的表格不在这个浏览器里，现在显示的是双月牙数据。
Nothing was copied.: 没有复制任何内容。
The fit did not finish. The code for it is written when you copy it.: 训练没有完成。点“复制代码”仍可生成对应的代码。
Copied to the clipboard.: 已复制到剪贴板。
Copied, with the models only. Your table stays on this device.: 已复制。链接只含模型设置，你的表格仍留在本机。
Copying was blocked. The same link is in the address bar.: 浏览器不允许自动复制，请直接复制地址栏中的链接。
Copying was blocked. Select the code and copy it yourself.: 浏览器不允许自动复制，请选中代码后手动复制。
The points, and which of them are kept for testing: 准备数据，划出测试集
Fit to the training rows; print the accuracies and the confusion matrix: 用训练集拟合模型，输出准确率和混淆矩阵
Predict a grid to draw the decision regions: 对网格上的点逐一预测，画出决策区域
"in the playground:": 实验场的结果：
"The scores may differ from the playground's: some neighbours are equally far away. The playground takes the earlier row, and scikit-learn may take another.": 结果可能与实验场不同：有几个邻居距离相等。实验场取靠前的那一行，scikit-learn 则不一定。
"The scores may differ from the playground's: a point lies almost on the boundary, where the last digits of a fit decide its class.": 结果可能与实验场不同：有样本几乎落在边界上，极小的数值误差就能改变它的类别。
"The scores may differ from the playground's: with features, C or gamma this large, rounding misleads a solver or its steps run out. Standardise the features, or lower C, gamma or the degree.": 结果可能与实验场不同：特征值、C 或 gamma 过大时，求解会受舍入误差干扰，或者用完迭代次数。可以开启特征标准化，或者调小 C、gamma 或次数。
SVC keeps the kernel's values in single precision. These may not fit, and then it stops with an error.: SVC 用单精度保存核函数值。这里的值可能超出范围，那时程序会报错。
"The scores may differ from the playground's: its fit had not converged, and two solvers stop in different places.": 结果可能与实验场不同：实验场的训练尚未收敛，两种求解方法会停在不同的位置。
The playground did not finish this fit, so it has no scores to compare. scikit-learn may run out of steps too, or find the numbers too large.: 实验场没有完成这次训练，因此没有结果可供比较。scikit-learn 也可能用完迭代次数，或者因数值过大而报错。
The plot still shows “{}”, as it was last read.: 图中仍是上一次成功读入的“{}”。
The plot still shows the data set that is chosen above.: 图中仍是上方所选的数据集。
This browser would not store the table, so you will have to open it again after a reload.: 浏览器未能保存这张表格，刷新页面后需要重新打开。
Keep “{}” as a class: 把“{}”保留为一个类别
The label “{}” was taken for a missing value. If it is a class, tick its box below.: 标签“{}”被当成了缺失值。如果它是一个类别，请勾选下方对应的选项。
"Totals, footnotes or repeated headers skipped: {} (line {}).": 已跳过 {} 行合计、脚注或重复的表头（第 {} 行）。
Read {} rows in {} classes. The file stays in your browser.: 已读入 {} 行，共 {} 个类别。文件不会上传。
"The text encoding is a guess: line {} reads “{}”. If that is garbled, choose another encoding.": 文件编码是自动推测的，第 {} 行的内容显示为“{}”。如果是乱码，请换一种编码。
"Rows left out because a value is missing: {} (line {}).": 有 {} 行含缺失值，未参与计算（第 {} 行）。
"Lines skipped above the table: {} (line {}).": 已跳过表格上方的 {} 行（第 {} 行）。
Only line {} has the class “{}”. Is it a slip?: 只有第 {} 行的类别是“{}”，会不会是写错了？
“{}” and “{}” count as two classes. If they are one, spell them alike in the file.: “{}”和“{}”被当成了两个类别。如果本是同一类，请在文件里统一写法。
This file is larger than the limit of {} MB.: 文件超过了 {} MB 的上限。
This table has more than the limit of {} rows.: 表格超过了 {} 行的上限。
This table has more than the limit of {} columns.: 表格超过了 {} 列的上限。
The column “{}” has {} different values, and the limit is {} classes. Choose another label column.: “{}”列有 {} 种不同的取值，而类别最多只能有 {} 个。请另选一列作为标签。
The browser could not read this file.: 浏览器无法读取这个文件。
This is a workbook or an archive. Save the sheet as CSV, and open that.: 这是工作簿或压缩包。请先把表格另存为 CSV 文件再打开。
This file cannot be read as text. If it is a CSV file, choose its encoding.: 无法按文本读取这个文件。如果它确实是 CSV 文件，请手动选择编码。
This file has no rows of data.: 文件里没有数据行。
No row starts on line {}, so it cannot be the header.: 第 {} 行不是表格中一行的开头，不能作为表头。
Line {} opens a quotation mark that is never closed.: 第 {} 行的引号没有配对。
Line {} has {} cells, but the table has {} columns. Check the header line, and put quotes around cells that hold a comma.: 第 {} 行有 {} 个单元格，而表格只有 {} 列。请检查表头行号，并给含逗号的单元格加上引号。
"A table needs at least three columns: two features and a label.": 表格至少要有三列：两个特征和一个标签。
Choose three different columns.: 请选择三个不同的列。
No row has a value in all three of the chosen columns.: 没有哪一行在所选的三列中都有值。
The column “{}” holds only one class, and a classifier needs two.: “{}”列只有一个类别，而分类至少需要两个。
"Line {}, column “{}”: “{}” is not a number. Mend it in the file, or choose another column.": 第 {} 行“{}”列的“{}”不是数值。请修改文件，或另选一列。
"Line {}, column “{}”: “{}” is too large to compute with.": 第 {} 行“{}”列的“{}”过大，无法计算。
"Line {}, column “{}”: “{}” can be read in two ways. Choose the decimal mark.": 第 {} 行“{}”列的“{}”有两种读法，请指定小数点符号。
'XOR: four corners': 异或（四个象限）
Two spirals: 双螺旋
'faint: less than 80% sure': 颜色较淡：把握不到 80%
Play: 播放
Pause: 暂停
One step: 单步
Rewind: 回到开头
Number of trees: 树的棵数
Rounds of boosting: 提升的轮数
Epochs of training: 训练轮数
Gaussian naive Bayes: 高斯朴素贝叶斯
LDA (linear): 线性判别分析 LDA
QDA (quadratic): 二次判别分析 QDA
Gradient boosting: 梯度提升
Error rate: 错误率
training: 训练
test: 测试
The tree's questions: 树提出的问题
Single trees: 森林里的单棵树
The latest trees: 最近加入的树
Inside the network: 网络内部
Tree in the plot: 图中显示哪棵树
all: 全部
Each tree pushes the score towards the class of its colour.: 每棵树把得分推向色块所代表的类别。
Grey lowers that class's score.: 灰色表示压低该类的得分。
Violet is positive, green negative. A dot is a bias. Choose a unit to see it in the plot, or a line to change it.: 紫色为正，绿色为负，圆点是偏置项。点选单元可以在大图中查看，点选连线可以修改权重。
Prior: 先验
Density: 密度
In this leaf: 叶节点内样本数
All training points: 全部训练点
'Leaves: {}. Depth: {}.': 共 {} 个叶节点，深度为 {}。
Tree {}: 第 {} 棵
Round {}: 第 {} 轮
'Out-of-bag accuracy: {}.': 袋外准确率：{}。
The plot shows tree {} alone. The scores and the probe are the whole forest's.: 图中只画了第 {} 棵树；准确率和探针给出的仍是整个森林的结果。
This tree gets {} of {} test points right.: '{2} 个测试点中，这棵树分对了 {1} 个。'
Layer {}, unit {}: 第 {} 层，单元 {}
'Output: {}': 输出：{}
1 (the bias): 常数 1（偏置项）
Set a weight by hand: 手动修改权重
Into: 终点
From: 起点
Weight: 权重
Clear my changes: 清除手动修改
'{} of {} weights are exactly zero.': '{2} 个权重中有 {1} 个恰好为零。'
Weights set by hand at epoch {}.: 第 {} 轮的权重经过手动修改。
This network has no place for {} of the weights that were set by hand, so it leaves them out.: 手动修改的权重中，有 {} 个在当前网络里不存在，没有生效。
“{}” needs an epoch, a layer, the numbers of two units and a value, each within its limits.: “{}”应依次写出轮次、层号、两个单元的编号和权重值，且都不能超出范围。
? MLPClassifier has no L1 penalty, so here is a network that has. A step stops a weight at zero, and it stays there unless the loss pulls harder than the penalty.
: MLPClassifier 不支持 L1 惩罚，所以这里自己实现一个网络。权重走到零就停下，除非损失的拉力大过惩罚，否则不再离开。
The weights that were set by hand. Each further fit goes on from them.: 手动修改的权重。之后每次 fit 都从修改后的权重接着训练。
The training points of a class lie on one line, so no Gaussian fits them. Add points, or use QDA with some shrinkage.: 某个类别的训练点全在一条直线上，无法拟合高斯分布。请再添加一些点，或者使用 QDA 并调大收缩系数。
The loss blew up in epoch {}. Lower the learning rate or the penalty, or standardise the features.: 损失在第 {} 轮发散了。请调小学习率或惩罚强度，或者对特征做标准化。
“{}” needs up to {} whole numbers from 1 to {}, with commas between.: “{}”最多可写 {} 个整数，取值从 1 到 {}，用逗号隔开。
? 'The scores may differ from the playground''s: where two splits are equally good, the playground takes the first, and scikit-learn may take another.'
: 结果可能与实验场不同：几种划分同样好时，实验场取第一种，scikit-learn 可能取另一种。
? 'The scores will usually differ a little from the playground''s: scikit-learn draws other random samples and features, so it grows another forest.'
: 结果通常会与实验场略有出入：scikit-learn 随机抽到的样本和特征不同，得到的是另一片森林。
? 'The scores may differ from the playground''s: scikit-learn starts from the same weights, but shuffles the batches in another order.'
: 结果可能与实验场不同：scikit-learn 的初始权重相同，但打乱样本、划分批量的顺序不同。
? 'The scores may differ from the playground''s: the loss went up as well as down, and such training can magnify differences in the last digits.'
: 结果可能与实验场不同：损失时升时降，这样的训练会放大末几位数字的差别。
? 'The scores may differ from the playground''s: a class lies almost on a line, and scikit-learn may treat it as flat or refuse to fit it.'
: 结果可能与实验场不同：某个类别的点几乎排成一条直线，scikit-learn 可能把它当作直线处理，或者拒绝拟合。
Every epoch runs, as in the playground, so scikit-learn warns that it reached max_iter.: 与实验场一样跑满所有轮数，因此 scikit-learn 会警告已达到 max_iter。
Priors: 先验概率
As in the data: 按样本比例
All equal: 各类相等
Shrinkage: 收缩系数
Greatest depth: 最大深度
Smallest leaf: 叶节点最少样本数
Impurity: 不纯度
Gini: 基尼不纯度
Entropy: 熵
Pruning α: 剪枝系数 α
Features for a split: 每次划分的候选特征数
Learning rate η: 学习率 η
Inputs: 输入特征
Units in each hidden layer: 各隐藏层的单元数
Hidden layer: 隐藏层
Activation: 激活函数
None (linear): 无（线性）
Optimiser: 优化方法
Plain descent: 普通梯度下降
Kind of penalty: 惩罚方式
'L2: shrinks': L2：缩小权重
'L1: cuts to zero': L1：压到零
Penalty α: 惩罚强度 α
Batch size: 批量大小
Random start: 模型的随机种子
Decision tree: 决策树
Random forest: 随机森林
Neural network: 神经网络
