<script setup lang="ts">
import { CircleAlert, Info, TriangleAlert } from 'lucide-vue-next'
import { computed } from 'vue'
import OriginalWords from '@/server/OriginalWords.vue'
import { t } from '@/shared/i18n'
import { TONES, worded, type Finding } from './canvas/findings'

const ICONS = { error: CircleAlert, warning: TriangleAlert, info: Info }

const { findings } = defineProps<{ findings: Finding[]; show?: (element: string) => void }>()
const shown = computed(() => findings.map((finding) => ({ ...finding, ...worded(finding) })))
</script>

<template>
  <ul class="stack tight">
    <li
      v-for="({ severity, code, text, original, advice, elements }, at) in shown"
      :key="at"
      class="note small"
      :class="TONES[severity]"
    >
      <component :is="ICONS[severity]" />
      <div class="grow">
        <strong class="sentence">{{ text }}</strong>
        <p class="sentence advice">{{ advice }}</p>
        <OriginalWords :text="original" open />
        <p v-if="show" class="row between">
          <code class="muted">{{ code }}</code>
          <button v-if="elements?.length" type="button" class="link" @click="show(elements[0]!)">
            {{ t('modeller.findings.show') }}
          </button>
        </p>
      </div>
    </li>
  </ul>
</template>

<style scoped>
.note {
  padding: 8px 10px;
}
.sentence {
  display: block;
}
.sentence:lang(en)::first-letter {
  text-transform: uppercase;
}
.advice {
  color: var(--text);
}
</style>
