# The docstrings and comments of the code that lessons show.
"the strength of its L2 penalty": L2 惩罚的强度
"it stops sooner, once the loss has settled": 损失稳定后会提前停止
"Class 1 where the score is >= 0, and class 0 elsewhere.": 得分 >= 0 时判为类别 1，否则判为类别 0。
"Mean cost of (n,) raw scores against (n,) labels of 0 or 1.": (n,) 个原始得分相对于 (n,) 个 0/1 标签的平均损失。
"From scores, not probabilities: log(sigmoid(t)) is -inf once the sigmoid rounds to 0.": |
  用得分而不用概率来算：sigmoid 一旦舍入成 0，
  log(sigmoid(t)) 就是 -inf。
"The (d + 1,) slopes of the log-loss, one for each entry of theta.": 对数损失的 (d + 1,) 个斜率，theta 的每个分量各有一个。
"Fit every model to all (n, d) rows, with its own class as 1.": 每个模型都用全部 (n, d) 数据训练，自己的类别记为 1。
"Fit each step to what the one before it puts out.": 每一步都用上一步的输出来拟合。
"The (n, d) rows of X as the last step sees them.": X 的 (n, d) 数据到达最后一步时的样子。
"No fitting here: new rows get just what the training rows got.": 这里不再拟合：新样本所做的变换与训练样本完全相同。
"The L2 cost of large weights. The intercept, theta[0], goes free.": 对大权重的 L2 惩罚。截距 theta[0] 不受惩罚。
"1 / (1 + e^-t), for a number or each entry of an array.": 对一个数或数组的每个元素计算 1 / (1 + e^-t)。
"e^-t overflows when t is very negative. There we use the same fraction multiplied through by e^t, which is e^t / (1 + e^t).": |
  t 是绝对值很大的负数时，e^-t 会溢出。这时把分子分母
  同乘 e^t，改用 e^t / (1 + e^t)。
"TP, FP and threshold, flagging scores >= each score, highest first. With only one class no curve is defined, and that is an error.": |
  从高到低以每个得分为阈值（>= 即判为正类），给出 TP、FP 和阈值。

  只有一个类别时曲线没有定义，会报错。
"No threshold can part equal scores, so count at the last of each run.": 任何阈值都分不开相等的得分，所以只在每段的最后一个计数。
