<script setup lang="ts">
import { t } from '@/shared/i18n'
import { changed, type Node } from '../file/moddle'
import ItemList from './ItemList.vue'
import PanelSection from './PanelSection.vue'
import type { Part } from './part'
import TextEntry from './TextEntry.vue'

const { part } = defineProps<{ part: Part }>()

const setSource = (mapping: Node, text: string) =>
  part.swap(
    mapping,
    changed(mapping, {
      source: undefined,
      sourceExpression: undefined,
      [/[$#]{/.test(text) ? 'sourceExpression' : 'source']: text,
    }),
  )
</script>

<template>
  <PanelSection :title="t('modeller.call.title')">
    <TextEntry
      :label="t('modeller.general.key')"
      :value="part.node.calledElement"
      code
      @set="part.update({ calledElement: $event || undefined })"
    />
    <ItemList
      v-for="way in ['in', 'out']"
      :key="way"
      v-slot="{ item }"
      :items="part.extensions(way).filter((mapping) => !mapping.variables && !mapping.businessKey)"
      :label="t(`modeller.call.${way}.title`)"
      :add="t(`modeller.call.${way}.add`)"
      @add="part.swap(undefined, part.extension(way, { source: '', target: '' }))"
      @remove="part.swap($event)"
    >
      <TextEntry
        :label="t(`modeller.call.${way}.title`)"
        :value="item.source ?? item.sourceExpression"
        code
        @set="setSource(item, $event)"
      />
      <TextEntry
        :label="t('modeller.call.as')"
        :value="item.target"
        code
        @set="part.swap(item, changed(item, { target: $event }))"
      />
    </ItemList>
  </PanelSection>
</template>
