Other species: 其他品种
Sepal width: 花萼宽度
Petal length: 花瓣长度
Petal width: 花瓣宽度
One run: 一次训练
Equal sizes: 绝对值相等
"|θ₁|, sepal width": "|θ₁|（花萼宽度）"
"|θ₂|, petal length": "|θ₂|（花瓣长度）"
Between two runs: 两次训练之间
Share of the way: 走过的比例
θ multiplied by: θ 的倍数
Length of θ: θ 的长度
Constant rate: 恒定学习率
Decaying rate: 衰减学习率
Petals in cm: 花瓣以厘米计
Petals in mm: 花瓣以毫米计
cm: 厘米
mm: 毫米
Size of weight: 权重的绝对值
Two features: 两个特征
Three features: 三个特征
Accuracy lost (%): 准确率的降幅（百分点）
Sepals shuffled: 打乱的花萼数
Petals shuffled: 打乱的花瓣数
The weights are right. Subtracting the means also changes the intercept.: 权重对了。减去均值这一步还会改变截距。
The theta for raw features that scores as this one does z-scores.: 作用于原始特征的 theta，得分与这个 theta 作用于 z 得分时相同。
Validation errors with and without these columns, and if they can go.: 保留和去掉这几列时的验证错误数，以及它们能否去掉。
Sepal width and petal length.: 花萼宽度和花瓣长度。
Try other seeds.: 换几个种子试试。
