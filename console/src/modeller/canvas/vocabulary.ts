// bpmn-js's labels in Chinese. They are made of few phrases, in the same order in both languages.

import { language } from '@/shared/i18n'

const PHRASES = Object.entries({
  'activate create/remove space tool': '增减间距',
  'activate global connect tool': '连线工具',
  'activate hand tool': '拖动画布',
  'activate lasso tool': '框选',
  'add lane above': '在上方添加泳道',
  'add lane below': '在下方添加泳道',
  'divide into two lanes': '分为两条泳道',
  'divide into three lanes': '分为三条泳道',
  'connect to other element': '连接到其他元素',
  'connect using association': '用关联线连接',
  'connect using data input association': '用数据输入线连接',
  'change element': '更改类型',
  'search in diagram': '在图中搜索',
  'align elements': '对齐元素',
  'distribute elements': '均匀分布',
  horizontally: '（水平）',
  vertically: '（垂直）',
  left: '：左',
  center: '：水平居中',
  right: '：右',
  top: '：上',
  middle: '：垂直居中',
  bottom: '：下',
  add: '添加',
  append: '追加',
  create: '创建',
  delete: '删除',
  open: '打开',
  toggle: '切换',
  'text annotation': '注释',
  'data object reference': '数据对象',
  'data store reference': '数据存储',
  'pool/participant': '泳池',
  'participant multiplicity': '多个参与者',
  'intermediate/boundary': '中间或边界',
  'intermediate catch': '中间捕获',
  'intermediate throw': '中间抛出',
  'event-based': '事件',
  'multi-instance': '多实例',
  'non-interrupting': '非中断',
  'sub-process': '子流程',
  'ad-hoc': '自由',
  'business rule': '业务规则',
  'sequence flow': '顺序流',
  activity: '活动',
  boundary: '边界',
  call: '调用',
  cancel: '取消',
  collapsed: '折叠',
  collection: '集合',
  compensation: '补偿',
  complex: '复杂',
  conditional: '条件',
  default: '默认',
  empty: '空白',
  end: '结束',
  error: '错误',
  escalation: '升级',
  event: '事件',
  exclusive: '排他',
  expanded: '展开',
  flow: '流',
  gateway: '网关',
  group: '分组',
  inclusive: '包容',
  lane: '泳道',
  link: '链接',
  loop: '循环',
  manual: '手工',
  message: '消息',
  parallel: '并行',
  participant: '泳池',
  process: '流程',
  receive: '接收',
  script: '脚本',
  send: '发送',
  sequential: '串行',
  service: '服务',
  signal: '信号',
  start: '开始',
  task: '任务',
  terminate: '终止',
  timer: '定时',
  transaction: '事务',
  user: '用户',
  collaboration: '协作',
  association: '关联',
}).sort(([left], [right]) => right.length - left.length)

const CHINESE = new Map(PHRASES)
const ANY = new RegExp(` ?\\b(${[...CHINESE.keys()].join('|')})\\b ?`, 'gi')

export function translate(label: string, values: Record<string, string> = {}) {
  const worded = language.value === 'zh' ? label.replace(ANY, (_, phrase) => CHINESE.get(phrase.toLowerCase())!) : label
  return worded.replace(/{(\w+)}/g, (whole, name) => values[name] ?? whole)
}

/** `bpmn:UserTask` is "User task". */
export const typeName = (type: string) =>
  translate(
    type
      .replace('bpmn:', '')
      .replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
      .replace(/(sub) (process)|(ad) (hoc)|(event) (based)/gi, (words) => words.replace(' ', '-')),
  )
