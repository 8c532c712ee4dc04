Score t: 得分 t
Precision-recall: PR 曲线
"Try {}, or {}.": 试试 {} 或 {}。
The threshold that validation chooses, and its test cost.: 验证集选出的阈值，以及它在测试集上的代价。
Threshold τ: 阈值 τ
False positive rate: 假正例率
Random scores: 随机打分
The whole curve: 整条曲线
Its left edge, stretched: 左侧横向放大
As tested: 原测试集
Other digits × {}: 其他数字 × {}
Cheapest: 代价最低
Cost formula: 代价公式
Default threshold: 默认阈值
Validated: 交叉验证
Validation cost: 验证数据上的代价
Mean of the splits: 各次划分的平均值
τ from the same half: τ 由同一半选出
τ from the other half: τ 由另一半选出
Cost of the errors: 错误的总代价
A tie is half a win, and you have counted it as a loss.: 打平应算赢一半，你把它算成输了。
A tie is half a win, and you have counted it as a whole one.: 打平应算赢一半，你把它算成全赢了。
All {} pixels: 全部 {} 个像素
One row of pixels: 只看一行像素
Ready to plot.: 可以直接拿去画图。
The threshold with the least cost.: 代价最小的阈值。
