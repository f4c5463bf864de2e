import ModdleCopy from 'bpmn-js/lib/features/copy-paste/ModdleCopy'
import { changed, type Node } from '../file/moddle'

/** Pasting an element, or changing its type, keeps its extensions. bpmn-js keeps only those whose schema it has. */
export class FaithfulCopy extends ModdleCopy {
  override copyElement(source: Node, target: Node, names?: string[], clone?: boolean) {
    const isKept = ([name]: [string, unknown]) => !name.startsWith('xsi:')
    for (const [name, value] of Object.entries(source.$attrs ?? {}).filter(isKept)) target.$attrs[name] = value
    if (source.loopDataInputRef) target.loopDataInputRef = source.loopDataInputRef
    return super.copyElement(source, target, names, clone)
  }

  override copyProperty(property: Node, parent: Node, name: string, clone?: boolean) {
    return property?.$descriptor?.isGeneric ? changed(property) : super.copyProperty(property, parent, name, clone)
  }
}
