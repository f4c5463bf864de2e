<!-- A sentence of the server's, in the reader's language. -->
<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api'
import OriginalWords from './OriginalWords.vue'
import { word } from './wording'

const { english, phrase, code } = defineProps<{
  english: string
  phrase?: Schemas['Phrase'] | null
  code?: string | null
}>()
const worded = computed(() => word(english, { phrase, code }))
</script>

<template>
  <div>
    <p>{{ worded.text }}</p>
    <OriginalWords :text="worded.original" />
  </div>
</template>
