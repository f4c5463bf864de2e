// bpmn-js has no place for a file's comments, so they are noted on opening and put back on saving.

import type { Node } from './moddle'

/** One element on the way down from the root: by its id if it has one, else by its name and rank. */
interface Stop {
  owner?: Node
  name: string
  rank: number
}

export interface Remark {
  text: string
  /** To the element that it is in. It is empty outside the root. */
  path: Stop[]
  before?: Stop
}

const namesakes = (parent: ParentNode, name: string) => [...parent.children].filter((it) => it.localName === name)

/** `byId` has the model's elements, whose ids may change. */
export function remarksIn(document: Document, byId: Record<string, Node>) {
  const stopAt = (element: Element): Stop => ({
    owner: Object.hasOwn(byId, element.id) ? byId[element.id] : undefined,
    name: element.localName,
    rank: namesakes(element.parentNode!, element.localName).indexOf(element),
  })
  const pathTo = (element: Element | null): Stop[] =>
    element ? [...pathTo(element.parentElement), stopAt(element)] : []
  const [remarks, walker] = [[] as Remark[], document.createTreeWalker(document, NodeFilter.SHOW_COMMENT)]
  while (walker.nextNode()) {
    const { data, parentElement, nextElementSibling } = walker.currentNode as Comment
    const before = nextElementSibling ? stopAt(nextElementSibling) : undefined
    remarks.push({ text: data, path: pathTo(parentElement), before })
  }
  return remarks
}

/** A comment whose element is gone goes to the end of the nearest one around it. */
export function withRemarks(xml: string, remarks: Remark[]) {
  const document = new DOMParser().parseFromString(xml, 'application/xml')
  const find = (parent: ParentNode, { owner, name, rank }: Stop) =>
    owner ? document.getElementById(owner.id) : namesakes(parent, name)[rank]
  const [above, below] = [[] as string[], [] as string[]]
  for (const { text, path, before } of remarks) {
    if (!path.length) {
      void (before ? above : below).push(`<!--${text}-->`)
      continue
    }
    const parent = path.slice(1).reduce<Element>((at, stop) => find(at, stop) ?? at, document.documentElement)
    const [comment, next] = [document.createComment(text), before && find(parent, before)]
    if (next) next.before(comment, indentOf(next))
    else if (parent.lastElementChild) parent.lastChild!.before(indentOf(parent.lastElementChild), comment)
    else parent.append(comment)
  }
  const root = new XMLSerializer().serializeToString(document.documentElement)
  return ['<?xml version="1.0" encoding="UTF-8"?>', ...above, root, ...below, ''].join('\n')
}

const indentOf = ({ previousSibling }: Element) => previousSibling?.nodeValue?.match(/\n *$/)?.[0] ?? ''
