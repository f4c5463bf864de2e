<script setup lang="ts">
defineProps<{ label: string; value: boolean }>()
defineEmits<{ set: [value: boolean] }>()
</script>

<template>
  <label class="check small">
    <input type="checkbox" :checked="value" @change="$emit('set', ($event.target as HTMLInputElement).checked)" />
    {{ label }}
  </label>
</template>
