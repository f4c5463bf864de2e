process: timeoff
serial: "LV{yyyyMMdd}-{000}"
urgeEvery: PT4H
copyAtEnd:
  - role: hr
steps:
  apply:
    starter: true
  manager:
    approvers:
      - manager: 1
  director:
    approvers:
      - post: director
    duplicates: adjacent
