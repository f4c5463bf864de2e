<!-- Running in the background, and listeners. -->
<script setup lang="ts">
import { computed } from 'vue'
import { t } from '@/shared/i18n'
import { changed, type Node } from '../file/moddle'
import CheckEntry from './CheckEntry.vue'
import ChoiceEntry from './ChoiceEntry.vue'
import ItemList from './ItemList.vue'
import PanelSection from './PanelSection.vue'
import type { Part } from './part'
import TextEntry from './TextEntry.vue'

const KINDS = ['class', 'delegateExpression', 'expression']

const { part } = defineProps<{ part: Part }>()
const isAsync = computed(() => ['async', 'asyncBefore'].some((name) => part.attribute(name) === 'true'))
const setAsync = (is: boolean) =>
  part.setAttributes({ async: '', asyncBefore: '', [part.isCamunda ? 'asyncBefore' : 'async']: is ? 'true' : '' })

const retries = computed(() => part.extensions('failedJobRetryTimeCycle')[0])
function setRetries($body: string) {
  if ($body || retries.value)
    part.swap(retries.value, $body ? part.extension('failedJobRetryTimeCycle', { $body }) : undefined)
}

const events = computed(() => ({
  executionListener: part.is('SequenceFlow') ? ['take'] : ['start', 'end'],
  ...(part.is('UserTask') && { taskListener: ['create', 'assignment', 'complete', 'delete'] }),
}))
const kindOf = (listener: Node) => KINDS.find((kind) => kind in listener)
const change = (listener: Node, changes: Record<string, unknown>) => part.swap(listener, changed(listener, changes))
</script>

<template>
  <PanelSection :title="t('modeller.execution.title')" closed>
    <template v-if="part.is('FlowNode')">
      <CheckEntry :label="t('modeller.execution.async')" :value="isAsync" @set="setAsync" />
      <TextEntry
        v-if="isAsync || retries"
        :label="t('modeller.execution.retries')"
        :value="retries?.$body"
        example="R3/PT5M"
        code
        @set="setRetries"
      />
    </template>
    <ItemList
      v-for="(options, name) in events"
      :key="name"
      v-slot="{ item }"
      :items="part.extensions(name)"
      :label="t('modeller.execution.listener')"
      :add="t(`modeller.execution.${name}`)"
      @add="part.swap(undefined, part.extension(name, { event: options![0], class: '' }))"
      @remove="part.swap($event)"
    >
      <ChoiceEntry
        :label="t('modeller.execution.event')"
        :value="item.event ?? ''"
        :options="options!"
        @set="change(item, { event: $event })"
      />
      <template v-if="kindOf(item)">
        <ChoiceEntry
          :label="t('modeller.handler.runs')"
          :value="kindOf(item)!"
          :options="KINDS"
          words="modeller.handler.kind"
          @set="change(item, { [kindOf(item)!]: undefined, [$event]: '' })"
        />
        <TextEntry
          class="whole"
          :label="t(`modeller.attribute.${kindOf(item)}`)"
          :value="item[kindOf(item)!]"
          code
          @set="change(item, { [kindOf(item)!]: $event })"
        />
      </template>
    </ItemList>
  </PanelSection>
</template>
