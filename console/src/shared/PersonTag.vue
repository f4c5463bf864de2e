<script setup lang="ts">
import { personName } from './names'
import PersonAvatar from './PersonAvatar.vue'

defineProps<{ id: string }>()
</script>

<template>
  <span class="person" :title="id"><PersonAvatar :id :size="20" />{{ personName(id) }}</span>
</template>

<style scoped>
.person {
  display: inline-flex;
  align-items: center;
  gap: 6px;
  vertical-align: top;
}
</style>
