Radius x₁: 半径 x₁
Texture x₂: 纹理 x₂
Score t: 得分 t
Class: 类别
Calibrated: 校准后
Really malignant: 实际的恶性比例
Share of the group: 在该组中所占比例
Those are the scores. Divide them by the length of w.: 这是得分，还要除以 w 的长度。
"Keep the sign: it tells which side a point is on.": 请保留正负号，它表示点在哪一侧。
w @ w is the length squared. Take its square root.: w @ w 是长度的平方，还要开平方。
Tumour sample: 肿瘤标本
Distance from the boundary: 到边界的距离
"Try {} and {}.": 试试 {} 和 {}。
The lowest safe cut-off, and how many cases it refers.: 使留下的错误足够少的最低界限，以及要复核的样本数。
