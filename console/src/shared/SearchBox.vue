<!-- Its model changes once typing pauses. -->
<script setup lang="ts">
import { Search } from 'lucide-vue-next'
import { ref, watch } from 'vue'
import { useSettled } from './async'

defineProps<{ label: string }>()
const model = defineModel<string>({ required: true })
const typed = ref(model.value)
watch(useSettled(typed), (text) => (model.value = text.trim()))
watch(model, (text) => text !== typed.value.trim() && (typed.value = text))
</script>

<template>
  <div class="search">
    <Search />
    <input v-model="typed" type="search" class="input" :placeholder="label" :aria-label="label" />
  </div>
</template>

<style scoped>
.search {
  position: relative;
  flex: 1 1 180px;
  max-width: 340px;
}
svg {
  position: absolute;
  top: 50%;
  left: 11px;
  translate: 0 -50%;
  color: var(--faint);
}
input {
  padding-left: 34px;
}
@media (width < 700px) {
  .search {
    max-width: none;
  }
}
</style>
