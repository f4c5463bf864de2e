<script setup lang="ts">
import type { Schemas } from '@/api'
import { t } from '@/shared/i18n'

const TONES = { choosing: 'info', running: 'info', finished: 'good', cancelled: '' }

defineProps<{ batch: Schemas['Batch'] }>()
</script>

<template>
  <span class="badge dot" :class="batch.status === 'finished' && batch.failed ? 'warn' : TONES[batch.status]">
    {{ t(`operations.batches.status.${batch.status}`) }}
  </span>
</template>
