<!-- Picks ids by searching. With `free`, what was typed can be taken as it is. -->
<script setup lang="ts">
import { X } from 'lucide-vue-next'
import { computed, ref, useId, useTemplateRef, watch, watchEffect } from 'vue'
import { useAsync, useSettled } from './async'
import { explain } from './errors'
import { t } from './i18n'

export interface Option {
  id: string
  name?: string | null
}

defineOptions({ inheritAttrs: false })
const { find, nameOf, single, free, required } = defineProps<{
  find: (text: string) => Promise<Option[]>
  nameOf?: (id: string) => string
  single?: boolean
  free?: boolean
  required?: boolean
}>()
const chosen = defineModel<string[]>({ required: true })
const [input, list] = [useTemplateRef('input'), useId()]
const [typed, isOpen, active] = [ref(''), ref(false), ref(0)]
const sought = useSettled(() => typed.value.trim(), 150)
const found = useAsync(async () => {
  const text = sought.value
  return isOpen.value ? { text, options: await find(text) } : undefined
})

const isCurrent = computed(() => found.data?.text === typed.value.trim())
const options = computed(() => {
  const { text, options = [] } = found.data ?? {}
  const own: Option[] = free && text && !options.some(({ id }) => id === text) ? [{ id: text }] : []
  return [...options, ...own].filter(({ id }) => !chosen.value.includes(id))
})

function pick({ id }: Option) {
  chosen.value = single ? [id] : [...chosen.value, id]
  typed.value = ''
  isOpen.value = false
}

function onKey(event: KeyboardEvent) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (event.isComposing) return
  if (event.key === 'Backspace' && !typed.value) chosen.value = chosen.value.slice(0, -1)
  if (step && isOpen.value) active.value = (active.value + step + options.value.length) % options.value.length || 0
  else if (step) isOpen.value = true
  else if (event.key === 'Escape' && isOpen.value) isOpen.value = false
  else if (event.key !== 'Enter' || !isOpen.value) return
  else if (isCurrent.value && options.value[active.value]) pick(options.value[active.value]!)
  event.preventDefault()
}

watch(options, () => (active.value = 0))
watch(active, (at) => document.getElementById(`${list}-${at}`)?.scrollIntoView({ block: 'nearest' }))
watchEffect(() => input.value?.setCustomValidity(required && !chosen.value.length ? t('shared.chooseOne') : ''))

// The list is a popover, so that no dialogue or panel clips it.
const [box, popover] = [useTemplateRef('box'), useTemplateRef('popover')]
watch(popover, (shown) => {
  if (!shown) return
  const { left, top, bottom, width } = box.value!.getBoundingClientRect()
  const edge = innerHeight - bottom > 240 ? { top: `${bottom + 4}px` } : { bottom: `${innerHeight - top + 4}px` }
  Object.assign(shown.style, { left: `${left}px`, width: `${width}px` }, edge)
  shown.showPopover()
})
</script>

<template>
  <div ref="box" class="input picker" @click.self="input?.focus()">
    <span v-for="id in chosen" :key="id" class="badge">
      {{ nameOf?.(id) ?? id }}
      <button
        type="button"
        :aria-label="t('shared.removeOne', [nameOf?.(id) ?? id])"
        @click="chosen = chosen.filter((other) => other !== id)"
      >
        <X />
      </button>
    </span>
    <input
      ref="input"
      v-model="typed"
      role="combobox"
      autocomplete="off"
      :placeholder="chosen.length ? '' : t('shared.typeToSearch')"
      :aria-expanded="isOpen"
      :aria-controls="list"
      :aria-activedescendant="isOpen ? `${list}-${active}` : undefined"
      v-bind="$attrs"
      @click="isOpen = true"
      @input="isOpen = true"
      @blur="isOpen = false"
      @keydown="onKey"
    />
    <ul v-if="isOpen" :id="list" ref="popover" popover="manual" role="listbox" @mousedown.prevent>
      <li
        v-for="(option, at) in options"
        :id="`${list}-${at}`"
        :key="option.id"
        role="option"
        :aria-selected="at === active"
        @click.prevent="pick(option)"
      >
        <slot :option />
        <span class="grow">{{ option.name || option.id }}</span>
        <small v-if="option.name" class="muted">{{ option.id }}</small>
      </li>
      <li v-if="!options.length" class="muted">
        {{ found.error ? explain(found.error).summary : t(found.loading ? 'shared.loading' : 'shared.nothingFound') }}
      </li>
    </ul>
  </div>
</template>

<style scoped>
.picker {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 4px;
  padding-block: 4px;
  cursor: text;
}
input {
  flex: 1 1 60px;
  min-width: 0;
  padding: 0;
  border: 0;
  outline: 0;
  background: none;
}
.badge {
  color: var(--text);
  font-size: 13px;
  white-space: normal;
}
button {
  display: grid;
  padding: 2px;
  border: 0;
  background: none;
  color: var(--muted);
  font-size: 11px;
  cursor: pointer;
}
ul {
  inset: auto;
  max-height: 232px;
  margin: 0;
  padding: 4px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  color: inherit;
  box-shadow: var(--shadow-high);
}
li {
  display: flex;
  align-items: center;
  gap: 8px;
  padding: 7px 8px;
  border-radius: 6px;
  cursor: pointer;
}
li[role]:hover,
[aria-selected='true'] {
  background: var(--accent-soft);
}
</style>
