<script setup lang="ts">
import { computed, ref } from 'vue'
import { t } from '@/shared/i18n'
import { changed, type Node } from '../file/moddle'
import ChoiceEntry from './ChoiceEntry.vue'
import ItemList from './ItemList.vue'
import PanelSection from './PanelSection.vue'
import type { Part } from './part'
import TextEntry from './TextEntry.vue'
import VendorEntry from './VendorEntry.vue'

const CODE: Record<string, string> = {
  class: 'com.example.Reserve',
  delegateExpression: '${reserve}',
  expression: '${price * count}',
}

const { part } = defineProps<{ part: Part }>()
/** Shows while the file says nothing. */
const chosen = ref('class')
const kind = computed(() => {
  const type = part.attribute('type')
  return type.startsWith('external')
    ? 'worker'
    : type || (Object.keys(CODE).find((name) => part.attribute(name)) ?? chosen.value)
})

function setKind(to: string) {
  const type = to === 'worker' ? (part.isCamunda ? 'external' : 'external-worker') : to in CODE ? '' : to
  chosen.value = to in CODE ? to : 'class'
  part.setAttributes({
    class: '',
    delegateExpression: '',
    expression: '',
    topic: '',
    resultVariable: '',
    resultVariableName: '',
    type,
  })
}

const valueOf = (field: Node) => field.stringValue ?? field.expression ?? field.$children?.[0]?.$body

/** In an element, since only that can hold several lines. */
function setValue(field: Node, $body: string) {
  const $children = [part.extension(/[$#]{/.test($body) ? 'expression' : 'string', { $body })]
  part.swap(field, changed(field, { stringValue: undefined, expression: undefined, $children }))
}
</script>

<template>
  <PanelSection :title="t('modeller.handler.title')">
    <ChoiceEntry
      :label="t('modeller.handler.runs')"
      :value="kind"
      :options="[...Object.keys(CODE), 'worker', 'http', 'mail']"
      words="modeller.handler.kind"
      @set="setKind"
    />
    <VendorEntry v-if="kind in CODE" :key="kind" :part :name="kind" :example="CODE[kind]" />
    <VendorEntry
      v-if="kind === 'expression'"
      :part
      :name="part.attribute('resultVariableName') ? 'resultVariableName' : 'resultVariable'"
    />
    <VendorEntry v-if="kind === 'worker'" :part name="topic" example="reserve-budget" />
    <ItemList
      v-if="kind !== 'expression'"
      v-slot="{ item }"
      :items="part.extensions('field')"
      :label="t('modeller.handler.setting')"
      :add="t('modeller.handler.addSetting')"
      @add="part.swap(undefined, part.extension('field', { name: '' }))"
      @remove="part.swap($event)"
    >
      <TextEntry
        class="whole"
        :label="t('modeller.general.name')"
        :value="item.name"
        :example="{ http: 'requestUrl', mail: 'to' }[kind]"
        code
        @set="part.swap(item, changed(item, { name: $event }))"
      />
      <TextEntry
        class="whole"
        :label="t('modeller.handler.value')"
        :value="valueOf(item)"
        :rows="1"
        code
        @set="setValue(item, $event)"
      />
    </ItemList>
  </PanelSection>
</template>
