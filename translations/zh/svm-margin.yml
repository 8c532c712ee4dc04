Glass: 玻璃珠
Wood: 木珠
New bead: 新珠子
Diameter x₁ (mm): 直径 x₁（mm）
Height x₂ (mm): 高度 x₂（mm）
Score t = {}: 得分 t = {}
Sepal length (z-score): 花萼长度（z 得分）
Sepal width (z-score): 花萼宽度（z 得分）
Support vectors only: 只留支持向量
All but one flower: 只删一朵花
Along w, length {}: 沿 w 方向，长度为 {}
Deleted: 已删除
Fitted in cm: 按厘米拟合
Fitted in mm: 按毫米拟合
That is the distance to one edge. The margin has two sides.: 这只是到一侧边缘的距离，间隔有两侧。
"A score is not a distance: divide by the length of w.": 得分不是距离，还要除以 w 的长度。
An absolute value hides a point on the wrong side. Multiply by y instead.: 取绝对值就看不出站错边的点了，应该乘以 y。
That formula holds only once the nearest point has a score of ±{}.: 只有最近的点得分为 ±{} 时，这个公式才成立。
Distance from the line (mm): 到直线的距离（mm）
Left end of the line: 直线的左端
Right end of the line: 直线的右端
Line B: 直线 B
Extra wooden bead: 新添的木珠
The width of the empty band centred on this line.: 以这条直线为中线的空白带的宽度。
The row whose removal helps most, and the new margin.: 去掉哪一行间隔最宽，以及这时的间隔。
