process: seal
serial: "YY{yyyyMMdd}-{000}"
steps:
  apply:
    starter: true
    fields:
      document: {access: required, type: string, label: «Document¦文件名称»}
      sets: {access: required, type: long, label: «Number of copies¦份数»}
  review:
    approvers:
      - manager: 1
      - role: compliance
    mode: all
  stamp:
    approvers:
      - role: hr
