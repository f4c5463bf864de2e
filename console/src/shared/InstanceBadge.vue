<!-- Where an instance stands: running, suspended, or how it ended. -->
<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api'
import { t } from './i18n'

const TONES = {
  running: 'info',
  suspended: 'warn',
  approved: 'good',
  completed: 'good',
  rejected: 'bad',
  cancelled: '',
  terminated: '',
}

const props = defineProps<{ instance: Schemas['Instance'] }>()
const state = computed(() => stateOf(props.instance))
const stateOf = ({ ended, outcome, suspended }: Schemas['Instance']) =>
  ended ? (outcome ?? 'completed') : suspended ? 'suspended' : 'running'
</script>

<template>
  <span class="badge dot" :class="TONES[state]">{{ t(`shared.state.${state}`) }}</span>
</template>
