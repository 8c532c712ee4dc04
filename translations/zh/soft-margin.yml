Mean radius of the nuclei: 细胞核平均半径
Mean texture: 平均纹理
Error count: 错误个数
Hinge loss: 合页损失
Label × score, y t: 标签 × 得分，y t
Support vector machine: 支持向量机
Add the hinge losses up. Do not average them.: 合页损失要求和，不要取平均。
C multiplies the hinge losses, not the term with w.: C 乘的是合页损失，不是含 w 的那一项。
Measured correctly: 没有量错
Misread: 量错了
Slack ξ: 松弛量 ξ
Margin (mm): 间隔（mm）
The misread bead is last.: 最后一颗是量错的珠子。
"A point beyond its edge has a loss of {}. No loss is negative.": 边缘之外的样本损失是 {}，损失不会是负数。
The C that validation chooses, and its test accuracy.: 验证集选出的 C，以及该模型的测试准确率。
