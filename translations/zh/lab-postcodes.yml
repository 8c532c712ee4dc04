By lead: 按领先量挑选
At random: 随机挑选
Digits passed to a person (%): 转人工的数字（%）
Errors that remain: 剩余错误数
Validation errors (%): 验证错误率（%）
Draw digits, each a row of 64 numbers, six to a line.: 画出这些数字，每个数字是一行 64 个数，每排六个。
