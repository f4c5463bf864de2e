<script setup lang="ts">
import { Pencil, Plus } from 'lucide-vue-next'
import type { Async } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import { t } from '@/shared/i18n'

defineProps<{ state: Async<Record<string, unknown> | undefined>; editable: boolean }>()
defineEmits<{ edit: [values?: Record<string, unknown>] }>()
</script>

<template>
  <section class="card" :aria-label="t('operations.variables.title')">
    <header class="card-head">
      <h2>{{ t('operations.variables.title') }}</h2>
      <button v-if="editable" type="button" class="button small" @click="$emit('edit')">
        <Plus />{{ t('operations.variables.add') }}
      </button>
    </header>
    <AsyncView v-slot="{ data }" :state>
      <p v-if="!Object.keys(data!).length" class="card-body muted">{{ t('operations.variables.none') }}</p>
      <div v-else class="scroll">
        <table class="table">
          <tbody>
            <tr v-for="(value, name) in data" :key="name">
              <td class="name">{{ name }}</td>
              <td>
                <pre>{{ JSON.stringify(value, null, 2) }}</pre>
              </td>
              <td v-if="editable" class="end">
                <button
                  type="button"
                  class="button quiet icon small"
                  :aria-label="t('operations.variables.edit', [name])"
                  @click="$emit('edit', { [name]: value })"
                >
                  <Pencil />
                </button>
              </td>
            </tr>
          </tbody>
        </table>
      </div>
    </AsyncView>
  </section>
</template>

<style scoped>
.table {
  table-layout: fixed;
}
.table tr:first-child td {
  border-top: 0;
}
.name {
  width: 32%;
  color: var(--muted);
}
.table .end {
  width: 60px;
  padding-block: 0;
}
pre {
  max-height: 160px;
  overflow-y: auto;
  white-space: pre-wrap;
}
</style>
