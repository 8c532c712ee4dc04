Female: 雌性
Male: 雄性
Sex unknown: 性别未知
Body mass (g): 体重（g）
Bill depth (mm): 喙厚（mm）
Adelie: 阿德利
Chinstrap: 帽带
Gentoo: 巴布亚
Accuracy: 准确率
Cut for Adelie and Chinstrap: 阿德利企鹅和帽带企鹅的分界线
Cut for Gentoo: 巴布亚企鹅的分界线
Filled by sex: 按性别填
Filled all alike: 统一填
Random rows: 随机划分
By time: 按时间
By group: 按组
A name never seen in training becomes all zeros.: 训练时没见过的名字会变成全零。
Columns that are not listed are dropped.: 没有列出的列会被丢弃。
This sees every label.: 这一步看到了所有标签。
Four rows for each bird.: 每只鸟占四行。
The test column, with its holes filled in.: 填好空缺的测试列。
The best k for birds never seen, and its count of right answers.: 对没见过的鸟最好的 k，以及它答对的行数。
That is the test column's median. Learn it from the training column.: 这是测试列的中位数，应当从训练列中求。
That is the mean. Use the median.: 这是均值，请用中位数。
