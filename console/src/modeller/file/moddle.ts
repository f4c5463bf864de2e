// bpmn-js's tree of a file. No vendor's schema is loaded, so each extension stays in it as it was written.

/* eslint-disable @typescript-eslint/no-explicit-any -- its properties depend on the element's type */
export type Node = { $type: string } & Record<string, any>
export type Moddle = Record<'create' | 'createAny', (...parts: any[]) => Node> & { ids: any }

/** In the order in which they decide a file's dialect. */
export const VENDORS = [
  'http://camunda.org/schema/1.0/bpmn',
  'http://operaton.org/schema/1.0/bpmn',
  'http://flowable.org/bpmn',
  'http://activiti.org/bpmn',
]
export const POLICY = 'urn:agendum'

export const localName = (name: string) => name.slice(name.indexOf(':') + 1)

export const attributesOf = (extension: Node): Record<string, string> =>
  Object.fromEntries(Object.entries(extension).filter(([key]) => !key.startsWith('$')))

export const childrenOf = (extension: Node | undefined, name: string): Node[] =>
  extension?.$children?.filter((child: Node) => localName(child.$type) === name) ?? []

/** A copy of an extension element with some attributes, or its `$body` or `$children`, changed. */
export function changed(extension: Node, changes: Record<string, unknown> = {}): Node {
  const { $body, $children, $type, $model, $descriptor } = extension
  const entries = Object.entries({ ...attributesOf(extension), $body, $children, ...changes })
  const copy = ($model as Moddle).createAny($type, $descriptor.ns.uri)
  return Object.assign(copy, Object.fromEntries(entries.filter(([, value]) => value !== undefined)))
}

/** The namespace that a prefixed name has at an element. */
export function namespaceOf(name: string, at: Node | undefined): string | undefined {
  return at && (at.$attrs?.[`xmlns:${name.split(':')[0]}`] ?? namespaceOf(name, at.$parent))
}

/** A list with one item replaced, or dropped. */
export const swapped = <T>(list: T[], old: T, fresh?: T) =>
  list.flatMap((item) => (item !== old ? [item] : fresh ? [fresh] : []))
