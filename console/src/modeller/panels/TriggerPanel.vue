<!-- The message, signal, error, escalation, condition or link of an event, or the message of a receive task. -->
<script setup lang="ts">
import { computed } from 'vue'
import { t } from '@/shared/i18n'
import type { Node } from '../file/moddle'
import PanelSection from './PanelSection.vue'
import type { Part } from './part'
import TextEntry from './TextEntry.vue'

const DECLARED = [
  { type: 'Message', reference: 'messageRef', key: 'name' },
  { type: 'Signal', reference: 'signalRef', key: 'name' },
  { type: 'Error', reference: 'errorRef', key: 'errorCode' },
  { type: 'Escalation', reference: 'escalationRef', key: 'escalationCode' },
]

const { part } = defineProps<{ part: Part }>()
const kind = computed(() => DECLARED.find(({ reference }) => part.node.$descriptor.propertiesByName[reference]))

/** Points at the declaration with this name, which is added if the file has none. Others may share the old one. */
function refer(name: string) {
  const [{ type, reference, key }, root] = [kind.value!, part.inner(part.definitions)]
  let found = root.node.rootElements.find((it: Node) => it.$type === `bpmn:${type}` && it[key] === name)
  if (name && !found) {
    found = root.make(type, { id: part.moddle.ids.nextPrefixed(`${type}_`), name, [key]: name })
    root.update({ rootElements: [...root.node.rootElements, found] })
  }
  // An undeclared reference was kept as plain text.
  Reflect.deleteProperty(part.node.$attrs, reference)
  part.update({ [reference]: found })
}
</script>

<template>
  <PanelSection
    v-if="kind || part.is('ConditionalEventDefinition', 'LinkEventDefinition')"
    :title="t('modeller.trigger.title')"
  >
    <TextEntry
      v-if="kind"
      :label="t(`modeller.trigger.${kind.type}`)"
      :value="part.node[kind.reference]?.[kind.key] ?? part.node.$attrs[kind.reference]"
      code
      @set="refer"
    />
    <TextEntry
      v-else-if="part.is('LinkEventDefinition')"
      :label="t('modeller.trigger.Link')"
      :value="part.node.name"
      @set="part.update({ name: $event })"
    />
    <TextEntry
      v-else
      :label="t('modeller.condition.title')"
      :value="part.node.condition?.body"
      example="${paid}"
      code
      @set="part.setExpression('condition', $event)"
    />
  </PanelSection>
</template>
