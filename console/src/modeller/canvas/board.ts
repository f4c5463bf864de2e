// The drawing board: bpmn-js, and its state as Vue sees it.

import type Modeling from 'bpmn-js/lib/features/modeling/Modeling'
import type { Element } from 'bpmn-js/lib/model/Types'
import Modeler from 'bpmn-js/lib/Modeler'
import type CommandStack from 'diagram-js/lib/command/CommandStack'
import type Canvas from 'diagram-js/lib/core/Canvas'
import type ElementRegistry from 'diagram-js/lib/core/ElementRegistry'
import type Selection from 'diagram-js/lib/features/selection/Selection'
import { markRaw, ref, shallowRef } from 'vue'
import { FaithfulCopy } from './copying'
import { translate } from './vocabulary'

const LABELS = { fontFamily: 'Arial, "PingFang SC", "Microsoft YaHei", sans-serif' }
/** The room that the palette takes, and the margin on the other sides. */
const [PALETTE, MARGIN] = [130, 24]

export class Board {
  readonly modeler = new Modeler({
    additionalModules: [{ translate: ['value', translate], moddleCopy: ['type', FaithfulCopy] }],
    bpmnRenderer: { defaultStrokeColor: '#39425a', defaultLabelColor: '#1a2032' },
    textRenderer: { defaultStyle: LABELS, externalStyle: LABELS },
  })
  readonly canvas = this.modeler.get<Canvas>('canvas')
  readonly commands = this.modeler.get<CommandStack>('commandStack')
  readonly modeling = this.modeler.get<Modeling>('modeling')
  private readonly registry = this.modeler.get<ElementRegistry>('elementRegistry')
  /** Counts changes to the model, undoing included. */
  readonly edits = ref(0)
  /** With nothing or much selected, the process. */
  readonly selected = shallowRef<Element>()

  constructor() {
    markRaw(this)
    this.modeler.on('commandStack.changed', () => void this.edits.value++)
    let root: Element | undefined
    this.modeler.on('root.set', ({ element }: { element: Element }) => void (this.selected.value = root = element))
    this.modeler.on('selection.changed', ({ newSelection: [one, another] }: { newSelection: Element[] }) => {
      this.selected.value = one && !another ? (one.labelTarget ?? one) : root
    })
  }

  find = (id: string) => this.registry.get(id) as Element | undefined

  elements = () => this.registry.filter((element) => element.parent && !element.labelTarget) as Element[]

  select(id: string) {
    const element = this.find(id)
    if (element?.parent) this.canvas.scrollToElement(element, { left: PALETTE, right: 120, top: 60, bottom: 60 })
    this.modeler.get<Selection>('selection').select(element?.parent ? [element] : [])
  }

  fit() {
    const { inner, outer } = this.canvas.viewbox()
    const [width, height] = [outer.width - PALETTE - MARGIN, outer.height - 2 * MARGIN]
    const scale = Math.max(0.1, Math.min(1, width / inner.width, height / inner.height))
    const [x, y] = [inner.x - PALETTE / scale, inner.y - (outer.height / scale - inner.height) / 2]
    this.canvas.viewbox({ x, y, width: outer.width / scale, height: outer.height / scale })
  }

  /** Gives elements a class, and gives the function that takes it away again. */
  mark(ids: string[], marker: string) {
    const found = () => ids.filter(this.find)
    found().forEach((id) => this.canvas.addMarker(id, marker))
    return () => found().forEach((id) => this.canvas.removeMarker(id, marker))
  }
}
