a or the rest?: a 还是其余？
b or the rest?: b 还是其余？
c or the rest?: c 还是其余？
d or the rest?: d 还是其余？
a or b?: a 还是 b？
a or c?: a 还是 c？
a or d?: a 还是 d？
b or c?: b 还是 c？
b or d?: b 还是 d？
c or d?: c 还是 d？
Votes so far: 目前的票数
"Tie: first class wins": 平票归靠前的类别
"Tie: scores decide": 平票时比得分
One-vs-rest: 一对其余
Softmax: Softmax
"Flowers right: softmax minus one-vs-rest": Softmax 比一对其余多分对的朵数
Splits: 划分次数
A positive score votes for the first class of the pair, not the second.: 正分投给一对中的前一类，而不是后一类。
A score of exactly {} votes for the first class too.: 得分恰好为 {} 时，也投给前一类。
When the vote is tied, the first class wins in your code. Let the scores decide.: 平票时，你的代码让靠前的类别获胜。应当比较得分。
The totals only break ties. A class with more votes wins, whatever its total.: 得分之和只用来打破平票。票数多的类别获胜，不论得分之和是多少。
Exponential: 取指数
Share of the total: 除以总和
Score of a: a 的得分
Score of b: b 的得分
Score of c: c 的得分
Score of d: d 的得分
The true class is c.: 真实类别是 c。
A one-hot row for each flower.: 每朵花一行独热标签。
A column of weights for each class.: 每个类别一列权重。
"(n, K) scores as probabilities: each row adds up to 1.": 把 (n, K) 的得分变成概率，每行之和为 1。
"Only the differences matter, and e^t cannot overflow when t <= 0.": 起作用的只是差，而 t <= 0 时 e^t 不会溢出。
Both validation accuracies, and whether one-vs-one wins.: 一对其余和一对一的验证准确率，以及后者是否更好。
First feature: 第一个特征
Second feature: 第二个特征
