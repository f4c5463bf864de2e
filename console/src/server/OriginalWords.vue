<!-- The server's English, under a wording that says less. It is folded away unless `open`. -->
<script setup lang="ts">
import { t } from '@/shared/i18n'

defineProps<{ text?: string | null; open?: boolean }>()
</script>

<template>
  <details v-if="text" class="small muted" :open>
    <summary>{{ t('server.original') }}</summary>
    <p class="prose" lang="en">{{ text }}</p>
  </details>
</template>

<style scoped>
details {
  margin-top: 2px;
}
summary {
  width: fit-content;
  cursor: pointer;
}
</style>
