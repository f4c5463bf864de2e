<script setup lang="ts">
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import DiagramViewer from '@/shared/DiagramViewer.vue'
import { t } from '@/shared/i18n'

const { draw } = defineProps<{ draw: () => Promise<string> }>()
const svg = useAsync(() => draw())
</script>

<template>
  <section class="card">
    <header class="card-head">
      <h2>{{ t('shared.diagram') }}</h2>
    </header>
    <AsyncView v-slot="{ data }" :state="svg"><DiagramViewer :svg="data" /></AsyncView>
  </section>
</template>

<style scoped>
section {
  --diagram-height: min(270px, 56vw);
}
</style>
