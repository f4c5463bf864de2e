<!-- Every extension of the element as the file has it, whether or not a panel knows it. -->
<script setup lang="ts">
import { X } from 'lucide-vue-next'
import { computed } from 'vue'
import { t } from '@/shared/i18n'
import { attributesOf, type Node } from '../file/moddle'
import PanelSection from './PanelSection.vue'
import type { Part } from './part'

const { part } = defineProps<{ part: Part }>()
const written = (attributes: object) => Object.entries(attributes).map(([name, value]) => `${name}="${value}"`)
const tagOf = (extension: Node) => `<${[extension.$type, ...written(attributesOf(extension))].join(' ')}>`

const items = computed(() => [
  ...Object.entries(part.node.$attrs)
    .filter(([name]) => !/^(xmlns|xsi)\b/.test(name))
    .map(([name, value]) => ({
      text: written({ [name]: value })[0]!,
      remove: () => part.update({ [name]: undefined }),
    })),
  ...part.allExtensions.map((extension) => ({ text: tagOf(extension), remove: () => part.swap(extension) })),
])
</script>

<template>
  <PanelSection v-if="items.length" :title="t('modeller.extensions', [items.length])" closed>
    <div v-for="({ text, remove }, at) in items" :key="at" class="row">
      <code class="grow">{{ text }}</code>
      <button type="button" class="button quiet icon small" :aria-label="t('shared.removeOne', [text])" @click="remove">
        <X />
      </button>
    </div>
  </PanelSection>
</template>
