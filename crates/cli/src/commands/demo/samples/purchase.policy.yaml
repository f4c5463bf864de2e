process: purchase
serial: "PO{yyyyMMdd}-{000}"
steps:
  manager:
    approvers:
      - manager: 1
    timeouts:
      - {after: P1D, working: true, action: remind}
  order:
    irreversible: true
  receipt:
    approvers: [starter]
