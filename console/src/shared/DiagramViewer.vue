<!-- The server's SVG, to pan and zoom. With `selectable`, nodes can be picked by mouse or keyboard. -->
<script setup lang="ts">
import Panzoom, { type PanzoomObject } from '@panzoom/panzoom'
import { Minus, Plus, Scan } from 'lucide-vue-next'
import { onBeforeUnmount, onMounted, useTemplateRef, watchPostEffect } from 'vue'
import { t } from './i18n'

const { svg, selectable, selected = [] } = defineProps<{ svg: string; selectable?: boolean; selected?: string[] }>()
const emit = defineEmits<{ select: [id: string] }>()
const sheet = useTemplateRef('sheet')
let view: PanzoomObject
let pressed = { x: 0, y: 0 }

onMounted(() => {
  const handleStartEvent = (event: Event) => (pressed = event as PointerEvent)
  view = Panzoom(sheet.value!, { canvas: true, maxScale: 12, minScale: 0.5, touchAction: 'pan-y', handleStartEvent })
})
onBeforeUnmount(() => view.destroy())

const nodes = () => sheet.value?.querySelectorAll<SVGElement>('.node[data-id]') ?? []

watchPostEffect(() => {
  sheet.value?.replaceChildren(new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement)
  for (const node of selectable ? nodes() : []) {
    node.setAttribute('tabindex', '0')
    node.setAttribute('role', 'button')
    node.setAttribute('aria-label', node.textContent?.trim() || node.dataset.id!)
  }
})
watchPostEffect(() => {
  void svg
  nodes().forEach((node) => node.classList.toggle('selected', selected.includes(node.dataset.id!)))
})

function select({ target }: Event) {
  const id = (target as Element).closest<SVGElement>('.node[data-id]')?.dataset.id
  if (id && selectable) emit('select', id)
}

const onClick = (event: MouseEvent) => Math.hypot(event.x - pressed.x, event.y - pressed.y) < 5 && select(event)

// A plain wheel scrolls the page.
const onWheel = (event: WheelEvent) => (event.ctrlKey || event.metaKey) && view.zoomWithWheel(event)

function onKey(event: KeyboardEvent) {
  const pan = (x: number, y: number) => () => view.pan(x, y, { relative: true })
  const keys: Record<string, () => unknown> = {
    ArrowLeft: pan(40, 0),
    ArrowRight: pan(-40, 0),
    ArrowUp: pan(0, 40),
    ArrowDown: pan(0, -40),
    Enter: () => select(event),
    ' ': () => select(event),
  }
  if (!keys[event.key]) return
  event.preventDefault()
  keys[event.key]!()
}
</script>

<template>
  <div class="diagram" :class="{ selectable }">
    <div
      class="window"
      tabindex="0"
      role="group"
      :aria-label="t('shared.diagram')"
      @click="onClick"
      @wheel="onWheel"
      @keydown="onKey"
    >
      <div ref="sheet" class="drawing" />
    </div>
    <div class="tools">
      <button type="button" class="button quiet icon small" :aria-label="t('shared.zoomOut')" @click="view.zoomOut()">
        <Minus />
      </button>
      <button type="button" class="button quiet icon small" :aria-label="t('shared.zoomFit')" @click="view.reset()">
        <Scan />
      </button>
      <button type="button" class="button quiet icon small" :aria-label="t('shared.zoomIn')" @click="view.zoomIn()">
        <Plus />
      </button>
    </div>
  </div>
</template>

<style scoped>
.diagram {
  position: relative;
  height: var(--diagram-height, 340px);
  border-radius: inherit;
  background: #fff;
}
.window {
  height: 100%;
  border-radius: inherit;
  outline-offset: -2px;
}
.drawing {
  display: flex;
  align-items: center;
  justify-content: center;
  height: 100%;
  padding: 8px;
}
.drawing > :deep(svg) {
  max-width: 100%;
  max-height: 100%;
}
.tools {
  position: absolute;
  right: 10px;
  bottom: 10px;
  display: flex;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--surface);
  box-shadow: var(--shadow);
}
.selectable :deep(.node) {
  outline: 0;
  cursor: pointer;
}
.drawing :deep(.node:is(.selected, :focus-visible) .shape) {
  stroke: var(--accent);
  stroke-width: 3px;
  filter: drop-shadow(0 0 4px var(--accent-line));
}
</style>
