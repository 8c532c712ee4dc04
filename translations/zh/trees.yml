Died: 枯死
Lived: 成活
Sun (hours a day): 日照（小时/天）
Water (cups a week): 浇水（杯/周）
Sun ≤ {}?: 日照 ≤ {}？
Water ≤ {}?: 浇水 ≤ {}？
"yes": 是
"no": 否
Split: 划分点
Remaining impurity: 剩余不纯度
Depth: 深度
Accuracy (%): 准确率（%）
Seedling: 幼苗
"The impurity that remains, given the labels on each side.": 已知两边的标签，求剩余的不纯度。
"The depth that validation prefers, and its test accuracy.": 验证集选出的深度，以及它的测试准确率。
