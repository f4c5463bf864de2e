<!-- The states of a list from `usePages`, and the button for its next page. The slot gets all items so far. -->
<script setup lang="ts" generic="T">
import { useAction, type Pages } from './async'
import AsyncView from './AsyncView.vue'
import ErrorNote from './ErrorNote.vue'
import { t } from './i18n'

const { pages } = defineProps<{ pages: Pages<T>; empty?: string; hint?: string }>()
defineSlots<{ default(slot: { items: T[] }): unknown; empty?(): unknown }>()
const more = useAction(() => pages.more())
</script>

<template>
  <AsyncView :state="pages" :empty="empty ?? t('shared.nothingFound')" :hint>
    <template v-if="$slots.empty" #empty><slot name="empty" /></template>
    <template #default="{ data }">
      <slot :items="data" />
      <div v-if="pages.hasMore" class="more">
        <ErrorNote :error="more.error" />
        <button type="button" class="button" :aria-busy="more.busy" @click="more.run()">{{ t('shared.more') }}</button>
      </div>
    </template>
  </AsyncView>
</template>

<style scoped>
.more {
  display: grid;
  justify-items: center;
  gap: 12px;
  padding: 14px;
  border-top: 1px solid var(--line);
}
</style>
