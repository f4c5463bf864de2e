<script setup lang="ts">
import { CircleAlert, Info, TriangleAlert } from 'lucide-vue-next'
import { t } from '@/shared/i18n'
import { TONES, type Finding } from './canvas/findings'

const ICONS = { error: CircleAlert, warning: TriangleAlert, info: Info }

defineProps<{ findings: Finding[]; show?: (element: string) => void }>()
</script>

<template>
  <ul class="stack tight">
    <li
      v-for="({ severity, code, message, advice, elements }, at) in findings"
      :key="at"
      class="note small"
      :class="TONES[severity]"
    >
      <component :is="ICONS[severity]" />
      <div class="grow">
        <strong class="sentence">{{ message }}</strong>
        <p class="sentence advice">{{ advice }}</p>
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
.sentence::first-letter {
  text-transform: uppercase;
}
.advice {
  color: var(--text);
}
</style>
