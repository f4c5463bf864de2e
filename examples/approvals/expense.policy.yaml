process: expense
material: [amount]
steps:
  manager:
    approvers: [starterHead]
    fields:
      amount: {access: read, type: double, label: 金额}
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
