<script setup lang="ts">
import { CircleAlert } from 'lucide-vue-next'
import { computed } from 'vue'
import OriginalWords from '@/server/OriginalWords.vue'
import { explain } from './errors'

const { error } = defineProps<{ error: unknown }>()
const explained = computed(() => explain(error))
</script>

<template>
  <div v-if="error" class="note bad" role="alert">
    <CircleAlert />
    <div class="grow">
      <strong>{{ explained.summary }}</strong>
      <p v-if="explained.detail" class="prose">{{ explained.detail }}</p>
      <OriginalWords :text="explained.original" />
    </div>
    <slot />
  </div>
</template>
