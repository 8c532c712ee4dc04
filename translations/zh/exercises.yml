# The docstrings and comments of the exercises.
"1 for perfect predictions, 0 for always guessing the mean of y.": 预测完全正确时为 1，总是猜 y 的平均值时为 0。
The probability for each score in the array t.: 数组 t 中每个得分对应的概率。
The score with the lowest log-loss, if every example gets the same.: 所有样本得分相同时，使对数损失最小的得分。
Theta after one step, when each cost of class 1 counts c times.: 类别 1 的代价乘以 c 时，走一步之后的 theta。
The rows of X_new as z-scores, ready for a trained model.: 把 X_new 的各行换成 z 得分，交给训练好的模型。
The x2 at which the score is zero, for each x1.: 对每个 x1，使得分为零的 x2。
True for each cell of the grid whose four corners do not all agree.: 四个角不全一致的格子为 True。
The commonest label among the k rows of X nearest to point.: X 中离 point 最近的 k 行里，出现最多的标签。
The (n, 6) columns of degree 2 for (n, 2) points.: 由 (n, 2) 的点得到 (n, 6) 的二次特征。
What a soft-margin SVM makes as small as it can.: 软间隔 SVM 要最小化的量。
How far each row of X is from the boundary, with a sign for the side.: X 的每一行到边界的距离，正负号表示在哪一侧。
The winning class, from 0. The scores come in the order ab, ac, ...: 一对一预测的类别（从 0 数起），得分按 ab、ac……排列。
Both arrays hold 0s and 1s, and each has at least one 1.: 两个数组都只含 0 和 1，且各自至少有一个 1。
The share of pairs that the positive wins. A tie is half a win.: 正类获胜的配对所占的比例，打平算赢一半。
One row for each positive, one column for each negative.: 每个正类样本一行，每个负类样本一列。
