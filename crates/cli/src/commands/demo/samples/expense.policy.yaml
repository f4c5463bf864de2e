process: expense
serial: "EX{yyyyMMdd}-{000}"
material: [amount]
steps:
  manager:
    approvers:
      - manager: 1
    fields:
      account: hidden
  finance:
    approvers:
      - role: finance
    mode: vote
    threshold: 2/3
  compliance:
    approvers:
      - role: compliance
    needsComment: [reject, return]
  director:
    approvers:
      - post: director
    reject: {return: starter}
  cashier:
    approvers:
      - post: cashier
    disabled: [addSign, delegate]
    fields:
      voucher: {access: required, type: string, label: «Voucher number¦凭证号»}
