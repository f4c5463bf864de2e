<!-- The sample people of `agendum demo`. -->
<script setup lang="ts">
import type { Schemas } from '@/api'
import { useAction } from '@/shared/async'
import ErrorNote from '@/shared/ErrorNote.vue'
import { t } from '@/shared/i18n'
import PageHeader from '@/shared/PageHeader.vue'
import PersonAvatar from '@/shared/PersonAvatar.vue'
import { signInAsGuest } from '@/shared/session'

defineProps<{ guests: Schemas['Guest'][] }>()
const entering = useAction(signInAsGuest)
</script>

<template>
  <section class="card stack">
    <PageHeader :title="t('shell.pickGuest')" :subtitle="t('shell.guestHint')" />
    <ul>
      <li v-for="{ account, name, about } in guests" :key="account">
        <button type="button" @click="entering.run(account)">
          <PersonAvatar :id="account" :name :size="36" />
          <span class="grow"
            ><strong>{{ name }}</strong
            ><small class="muted">{{ about }}</small></span
          >
        </button>
      </li>
    </ul>
    <ErrorNote :error="entering.error" />
    <slot />
  </section>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 8px;
}
li:last-child:nth-child(odd) {
  grid-column: 1 / -1;
}
button {
  display: flex;
  align-items: center;
  gap: 10px;
  width: 100%;
  height: 100%;
  padding: 10px;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: none;
  line-height: 1.3;
  text-align: start;
  cursor: pointer;
}
button:hover {
  border-color: var(--accent-line);
  background: var(--accent-soft);
}
small {
  display: block;
}
</style>
