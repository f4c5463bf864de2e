departments:
  - {id: hq, name: «Head office¦总部», head: wang}
  - {id: sales, name: «Sales¦销售部», head: chen, parent: hq}
  - {id: accounts, name: «Finance¦财务部», head: zhao, parent: hq}
  - {id: office, name: «People and compliance¦综合管理部», head: he, parent: hq}
groups:
  - {id: finance, name: «Accountants¦会计»}
  - {id: compliance, name: «Compliance¦合规»}
  - {id: hr, name: «Human resources¦人事»}
users:
  - {id: wang, name: «Victor Wang¦王建国», departments: [hq], posts: [director]}
  - {id: chen, name: «Clara Chen¦陈静», departments: [sales]}
  - {id: mei, name: «Mei Lin¦林小梅», departments: [sales]}
  - {id: li, name: «Leo Li¦李明», departments: [sales]}
  - {id: yang, name: «Nora Yang¦杨帆», departments: [sales]}
  - {id: zhao, name: «Anna Zhao¦赵敏», departments: [accounts], groups: [finance]}
  - {id: sun, name: «Sam Sun¦孙浩», departments: [accounts], groups: [finance]}
  - {id: qian, name: «Iris Qian¦钱芳», departments: [accounts], groups: [finance]}
  - {id: wu, name: «Ben Wu¦吴斌», departments: [accounts], posts: [cashier]}
  - {id: zhou, name: «Julia Zhou¦周洁», departments: [office], groups: [compliance]}
  - {id: he, name: «Helen He¦何丽», departments: [office], groups: [hr]}
  - {id: admin, name: «Administrator¦管理员», departments: [hq], administrator: true}
calendar:
  zone: Asia/Shanghai
  week:
    mon-fri: ["09:00-12:00", "13:00-18:00"]
  holidays: [2027-01-01..2027-01-03, 2027-05-01..2027-05-05]
