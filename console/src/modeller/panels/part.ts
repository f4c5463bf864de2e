// An element as the panels read and change it. Each change is one step to undo.

import type { Element } from 'bpmn-js/lib/model/Types'
import type { Board } from '../canvas/board'
import { localName, namespaceOf, POLICY, swapped, VENDORS, type Moddle, type Node } from '../file/moddle'

const OURS = { vendor: ['flowable', VENDORS[2]!], policy: ['agendum', POLICY] } as const
type Space = keyof typeof OURS

const namespaces = (space: Space) => (space === 'policy' ? [POLICY] : VENDORS)

/** The prefix and the namespace that a file has for a vendor's extensions, or for policies. */
export function declared(definitions: Node, space: Space) {
  const all = Object.entries<string>(definitions.$attrs).filter(([name]) => name.startsWith('xmlns:'))
  const found = namespaces(space).flatMap((uri) => all.filter(([, value]) => value === uri))[0]
  return found && ([localName(found[0]), found[1]] as const)
}

export class Part {
  constructor(
    readonly board: Board,
    readonly element: Element,
    /** The element's own node, or one inside it. */
    readonly node: Node = element.businessObject,
  ) {}

  get moddle() {
    return this.board.modeler.get<Moddle>('moddle')
  }

  get definitions(): Node {
    return this.board.modeler.getDefinitions()
  }

  get isCamunda() {
    return VENDORS.slice(0, 2).includes(declared(this.definitions, 'vendor')?.[1] ?? '')
  }

  is = (...types: string[]) => types.some((type) => this.node.$instanceOf(`bpmn:${type}`))

  inner = (node: Node) => new Part(this.board, this.element, node)

  update(changes: Record<string, unknown>) {
    this.board.modeling.updateModdleProperties(this.element, this.node, changes)
  }

  make(type: string, properties: object) {
    return Object.assign(this.moddle.create(`bpmn:${type}`, properties), { $parent: this.node })
  }

  /** Sets the text of an expression, and keeps whatever else it has. */
  setExpression(property: string, body: string) {
    const present = this.node[property]
    if (present && body) this.inner(present).update({ body })
    else this.update({ [property]: body ? this.make('FormalExpression', { body }) : undefined })
  }

  attribute = (name: string, space: Space = 'vendor'): string => this.node.$attrs[this.keyOf(name, space) ?? ''] ?? ''

  /** An empty value removes an attribute. */
  setAttributes(values: Record<string, string>, space: Space = 'vendor') {
    const changes = Object.entries(values).flatMap(([name, value]) => {
      const key = this.keyOf(name, space) ?? (value && `${this.declare(space)[0]}:${name}`)
      return key ? [[key, value || undefined]] : []
    })
    this.update(Object.fromEntries(changes))
  }

  get allExtensions(): Node[] {
    return this.node.extensionElements?.values ?? []
  }

  extensions = (name: string) =>
    this.allExtensions.filter((it) => localName(it.$type) === name && VENDORS.includes(it.$descriptor.ns.uri))

  /** A new element in the vendor's namespace, which is not yet part of anything. */
  extension(name: string, properties: object = {}) {
    const [prefix, uri] = this.declare('vendor')
    return Object.assign(this.moddle.createAny(`${prefix}:${name}`, uri), properties)
  }

  /** Adds, replaces or removes an extension element. */
  swap(old: Node | undefined, fresh?: Node) {
    const values = old ? swapped(this.allExtensions, old, fresh) : [...this.allExtensions, fresh]
    if (this.node.extensionElements && values.length) this.inner(this.node.extensionElements).update({ values })
    else this.update({ extensionElements: values.length ? this.make('ExtensionElements', { values }) : undefined })
  }

  private keyOf(name: string, space: Space) {
    const isIt = (key: string) => localName(key) === name && namespaces(space).includes(namespaceOf(key, this.node)!)
    return Object.keys(this.node.$attrs).find(isIt)
  }

  private declare(space: Space) {
    const present = declared(this.definitions, space)
    if (present) return present
    const [usual, uri] = OURS[space]
    let prefix: string = usual
    while (this.definitions.$attrs[`xmlns:${prefix}`]) prefix += '_'
    this.definitions.$attrs[`xmlns:${prefix}`] = uri
    return [prefix, uri] as const
  }
}
