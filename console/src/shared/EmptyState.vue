<script setup lang="ts">
import { Inbox } from 'lucide-vue-next'
import type { Component } from 'vue'

defineProps<{ title: string; hint?: string; icon?: Component }>()
</script>

<template>
  <div class="empty">
    <span class="emblem"><component :is="icon ?? Inbox" /></span>
    <strong>{{ title }}</strong>
    <p v-if="hint" class="muted">{{ hint }}</p>
    <slot />
  </div>
</template>

<style scoped>
.empty {
  display: grid;
  justify-items: center;
  gap: 6px;
  padding: 48px 24px;
  text-align: center;
}
.emblem {
  display: grid;
  place-items: center;
  width: 48px;
  height: 48px;
  margin-bottom: 6px;
  border-radius: 50%;
  background: var(--sunken);
  color: var(--muted);
  font-size: 19px;
}
p {
  max-width: 46ch;
  margin-bottom: 8px;
}
</style>
