<script setup lang="ts">
import { formatRelative, formatTime } from './format'

defineProps<{ time: string }>()
</script>

<template>
  <time :datetime="time" :title="formatTime(time)" class="nowrap">{{ formatRelative(time) }}</time>
</template>
