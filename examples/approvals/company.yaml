departments:
  - {id: hq, head: director}
  - {id: sales, head: manager, parent: hq}
users:
  - {id: director, departments: [hq], posts: [director]}
  - {id: manager, departments: [sales]}
  - {id: employee, departments: [sales]}
  - {id: deputy, departments: [sales]}
  - {id: lead, departments: [sales]}
  - {id: accountant1, groups: [finance]}
  - {id: accountant2, groups: [finance]}
  - {id: accountant3, groups: [finance]}
  - {id: auditor, groups: [compliance]}
  - {id: cashier, posts: [cashier]}
  - {id: hr, groups: [hr]}
  - {id: admin, administrator: true}
calendar:
  zone: Asia/Shanghai
  week:
    mon-fri: ["09:00-12:00", "13:00-18:00"]
  holidays: [2026-04-04..2026-04-06]
