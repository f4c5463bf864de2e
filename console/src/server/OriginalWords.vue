<!-- The server's English, folded away under a wording that says less. -->
<script setup lang="ts">
import { t } from '@/shared/i18n'

defineProps<{ text?: string | null }>()
</script>

<template>
  <details v-if="text" class="small muted">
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
