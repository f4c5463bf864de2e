// Form fields, which Camunda writes as `formField` inside `formData`, and the others as `formProperty`.

import { changed, childrenOf, swapped, type Node } from '../file/moddle'
import type { Part } from './part'

export class Field {
  constructor(
    private readonly part: Part,
    readonly node: Node,
    /** The `formData` that it is in. */
    private readonly form?: Node,
  ) {}

  get label(): string {
    return this.node[this.form ? 'label' : 'name']
  }

  get isRequired() {
    return this.form ? Boolean(this.requirement()) : this.node.required === 'true'
  }

  /** One a line: its id, and perhaps `=` and its name. */
  get choices() {
    return childrenOf(this.node, 'value')
      .map(({ id, name }) => (name ? `${id} = ${name}` : id))
      .join('\n')
  }

  set = (attribute: string, value: string) => this.replace(changed(this.node, { [attribute]: value || undefined }))

  setLabel = (label: string) => this.set(this.form ? 'label' : 'name', label)

  setRequired(is: boolean) {
    if (!this.form) return this.set('required', is ? 'true' : '')
    const validation = childrenOf(this.node, 'validation')[0]
    const others = swapped<Node>(validation?.$children ?? [], this.requirement()!)
    const $children = is ? [...others, this.part.extension('constraint', { name: 'required' })] : others
    this.setChildren('validation', $children.length ? [this.part.extension('validation', { $children })] : [])
  }

  setChoices(text: string) {
    const lines = text.split('\n').filter((line) => line.trim())
    const choice = ([id, ...name]: string[]) =>
      this.part.extension('value', { id: id!.trim(), name: name.join('=').trim() || id!.trim() })
    this.setChildren(
      'value',
      lines.map((line) => choice(line.split('='))),
    )
  }

  replace(fresh?: Node) {
    if (!this.form) return this.part.swap(this.node, fresh)
    this.part.swap(this.form, changed(this.form, { $children: swapped(this.form.$children, this.node, fresh) }))
  }

  private requirement() {
    return childrenOf(childrenOf(this.node, 'validation')[0], 'constraint').find(({ name }) => name === 'required')
  }

  private setChildren(name: string, fresh: Node[]) {
    const old = childrenOf(this.node, name)
    const others: Node[] = this.node.$children?.filter((child: Node) => !old.includes(child)) ?? []
    // Camunda's schema has the choices last.
    const at = name === 'value' ? others.length : others.length - childrenOf(this.node, 'value').length
    this.replace(changed(this.node, { $children: others.toSpliced(at, 0, ...fresh) }))
  }
}

export const fieldsOf = (part: Part) => [
  ...part.extensions('formProperty').map((node) => new Field(part, node)),
  ...part
    .extensions('formData')
    .flatMap((form) => childrenOf(form, 'formField').map((node) => new Field(part, node, form))),
]

export function addField(part: Part) {
  const taken = fieldsOf(part).map((field) => field.node.id)
  let number = taken.length + 1
  while (taken.includes(`field${number}`)) number++
  const [form, attributes] = [part.extensions('formData')[0], { id: `field${number}`, type: 'string' }]
  if (!form && (taken.length || !part.isCamunda))
    return part.swap(undefined, part.extension('formProperty', attributes))
  const $children = [...(form?.$children ?? []), part.extension('formField', attributes)]
  part.swap(form, changed(form ?? part.extension('formData'), { $children }))
}
