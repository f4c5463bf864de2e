# Oldest first.
- hours_ago: 210
  by: mei
  process: leave
  name: «A week with my family¦回家探亲»
  form: {kind: annual, from: "2027-02-01", days: "5", reason: «Spring Festival at home¦春节回老家»}
  answers: [[chen, approve, «Enjoy it¦同意，注意交接»], [wang, approve, ~]]
- hours_ago: 170
  by: li
  process: expense
  name: «Dinner with a customer¦客户招待费»
  form: {category: meals, amount: "4800", purpose: «Dinner after the signing¦签约后宴请», account: "0000 1111 2222"}
  answers: [[chen, reject, «This is above our limit for meals¦超出招待标准»]]
- hours_ago: 120
  by: yang
  process: leave
  name: «Dentist¦看牙医»
  form: {kind: sick, from: "2027-01-08", days: "1"}
  answers: [[chen, approve, ~]]
- hours_ago: 96
  by: li
  process: purchase
  name: «Monitors for the sales floor¦销售部显示器采购»
  form: {item: «6 monitors¦显示器 6 台», supplier: Globex, price: "8940"}
  answers: [[chen, approve, ~]]
- hours_ago: 75
  by: yang
  process: expense
  name: «Trade fair in Guangzhou¦广交会差旅费»
  form: {category: travel, amount: "6350", purpose: «Flights and hotel¦机票及住宿», account: "0000 3333 4444"}
  answers: [[chen, approve, ~], [zhao, approve, ~], [qian, approve, ~], [zhou, approve, ~]]
- hours_ago: 52
  by: mei
  process: expense
  name: «Customer visits in Shenzhen¦深圳客户拜访差旅费»
  form: {category: travel, amount: "12600", purpose: «Four customers in five days¦五天拜访四家客户», account: "0000 5555 6666"}
  answers:
    - [chen, approve, «Agreed before the trip¦出差前已确认»]
    - [zhou, return, «The hotel's receipt is missing¦请补充酒店发票»]
    - [mei, resubmit, «Here it is¦已补充»]
    - [chen, approve, ~]
    - [zhao, approve, «The sums are right¦金额核对无误»]
- hours_ago: 30
  by: mei
  process: expense
  name: «Headset for calls¦会议耳机»
  form: {category: equipment, amount: "420", purpose: «The old one broke¦原耳机损坏», account: "0000 5555 6666"}
  answers: [[chen, return, «Please attach the receipt¦请附上发票»]]
- hours_ago: 26
  by: li
  process: leave
  name: «Moving house¦搬家»
  form: {kind: personal, from: "2027-01-18", days: "4", reason: «The lease ends that week¦租约到期»}
  answers: [[chen, approve, ~]]
- hours_ago: 21
  by: yang
  process: seal
  name: «Contract with Initech¦年度框架合同用印»
  variables: {document: «Framework agreement¦年度框架合同», sets: 2}
  answers: [[zhou, approve, «Our standard terms¦标准条款，无异议»]]
- hours_ago: 7
  by: yang
  process: purchase
  name: «Banners for the spring fair¦春季展会物料»
  form: {item: «4 banners¦易拉宝 4 个», supplier: «Bright Print¦明彩印务», price: "1280"}
- hours_ago: 3
  by: li
  process: expense
  name: «Train to Hangzhou¦杭州往返高铁票»
  form: {category: travel, amount: "586", purpose: «Renewal meeting¦续约洽谈», account: "0000 1111 2222"}
- hours_ago: 1
  by: mei
  process: leave
  name: «Long weekend¦周末连休»
  form: {kind: annual, from: "2027-01-22", days: "2"}
