// Loading and saving. Left to itself, bpmn-js would change a file in five ways, and each is undone here.

import type Modeler from 'bpmn-js/lib/Modeler'
import { remarksIn, withRemarks, type Remark } from './comments'
import type { Node } from './moddle'

interface Warning {
  message: string
  element?: Node
  property?: string
  value?: string
}

interface Parsed {
  definitions?: Node
  elementsById?: Record<string, Node>
  warnings?: Warning[]
}

const remarksOf = new WeakMap<Modeler, Remark[]>()

const ASCII_ID = /^([a-z][\w.-]*:)?[a-z_][\w.-]*$/i

/** Shows a file. Gives what could not be read, which saving would lose. */
export async function load(modeler: Modeler, xml: string) {
  // Its parser keeps the line breaks in an attribute, which XML reads as spaces.
  const document = new DOMParser().parseFromString(xml, 'application/xml')
  const realIds = disguiseIds(document)
  let lost: string[] = []
  modeler.on('import.parse.complete', 2000, ({ definitions, elementsById = {}, warnings = [] }: Parsed) => {
    remarksOf.set(modeler, remarksIn(document, elementsById))
    lost = warnings.filter((warning) => !keepReference(warning)).map((warning) => warning.message)
    if (definitions && realIds.size) restoreIds(definitions, realIds)
  })
  await modeler.importXML(new XMLSerializer().serializeToString(document))
  return lost
}

/** The file, as UTF-8. */
export async function save(modeler: Modeler) {
  const { xml } = await modeler.saveXML({ format: true })
  // Its writer leaves these bare, and so they would be read as line feeds and spaces.
  const text = xml!.replaceAll('\r', '&#13;').replace(/<[^>]*\t[^>]*>/g, (tag) => tag.replaceAll('\t', '&#9;'))
  const remarks = remarksOf.get(modeler)
  return remarks?.length ? withRemarks(text, remarks).replaceAll('\r', '&#13;') : text
}

/** It drops elements whose ids are not ASCII, so those go by other names while it parses. */
function disguiseIds(document: Document) {
  const ids = [...document.querySelectorAll('[id]')]
    .map((element) => element.id)
    .filter((id) => id && !ASCII_ID.test(id))
  const stamp = Date.now()
  const aliases = new Map(ids.map((id, at) => [id, `alias_${stamp}_${at}`]))
  for (const element of aliases.size ? document.querySelectorAll('*') : []) {
    for (const part of [...element.attributes, ...element.childNodes]) {
      if (aliases.has(part.nodeValue!)) part.nodeValue = aliases.get(part.nodeValue!)!
    }
  }
  return new Map([...aliases].map(([id, alias]) => [alias, id]))
}

/** References and parents are not enumerable, so this walks a tree. */
function restoreIds(part: Record<string, unknown>, realIds: Map<string, string>) {
  for (const [key, value] of Object.entries(part)) {
    if (typeof value === 'string' && realIds.has(value)) part[key] = realIds.get(value)
    else if (value && typeof value === 'object') restoreIds(value as Node, realIds)
  }
  if (part.$attrs) restoreIds(part.$attrs as Node, realIds)
}

/** It drops references to nothing, but an undeclared `errorRef` is an error's code, and a `loopDataInputRef` a variable. */
function keepReference({ message, element, property, value }: Warning) {
  if (message.startsWith('unknown attribute')) return true
  if (!message.startsWith('unresolved reference')) return false
  const { isAttr, isMany, name } = element!.$descriptor.propertiesByName[property!]
  if (isAttr) element!.$attrs[name] = value
  // The writer takes the id of what is referred to, and does not escape it.
  else if (!isMany)
    element!.set(name, { id: value!.replaceAll('&', '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;') })
  // What a node says of its flows only repeats what they say.
  return isAttr || !isMany || ['incoming', 'outgoing', 'flowNodeRef'].includes(name)
}
