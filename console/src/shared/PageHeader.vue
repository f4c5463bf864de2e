<!-- A page's title, which is also the window's. The slot holds its buttons. -->
<script setup lang="ts">
import { ChevronLeft } from 'lucide-vue-next'
import { watchEffect } from 'vue'
import type { RouteLocationRaw } from 'vue-router'

const { title } = defineProps<{ title: string; subtitle?: string; back?: { to: RouteLocationRaw; label: string } }>()
watchEffect(() => (document.title = `${title} · Agendum`))
</script>

<template>
  <header class="page-header">
    <div class="titles">
      <RouterLink v-if="back" :to="back.to" class="back"><ChevronLeft />{{ back.label }}</RouterLink>
      <div class="row">
        <h1>{{ title }}</h1>
        <slot name="badges" />
      </div>
      <p v-if="subtitle || $slots.subtitle" class="muted">
        <slot name="subtitle">{{ subtitle }}</slot>
      </p>
    </div>
    <div v-if="$slots.default" class="row"><slot /></div>
  </header>
</template>

<style scoped>
.page-header {
  display: flex;
  flex-wrap: wrap;
  align-items: flex-end;
  gap: 12px 16px;
}
.titles {
  flex: 1 1 200px;
  display: grid;
  justify-items: start;
  gap: 4px;
  min-width: 0;
}
.back {
  display: inline-flex;
  align-items: center;
  gap: 2px;
  margin-left: -4px;
  color: var(--muted);
  font-size: 13px;
}
</style>
