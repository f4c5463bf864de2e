<script setup lang="ts">
import type { Schemas } from '@/api'
import type { Async } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import { t } from '@/shared/i18n'
import PersonTag from '@/shared/PersonTag.vue'

defineProps<{ past: Async<Schemas['InstanceAt'] | undefined> }>()
</script>

<template>
  <section class="card" :aria-label="t('operations.history.tasks')">
    <header class="card-head">
      <h2>{{ t('operations.history.tasks') }}</h2>
    </header>
    <AsyncView v-slot="{ data }" :state="past">
      <ul class="card-body stack tight">
        <li v-for="task in data!.tasks" :key="task.id" class="row between">
          {{ task.name || task.node }}<PersonTag v-if="task.assignee" :id="task.assignee" />
        </li>
        <li v-if="!data!.tasks.length" class="muted">{{ t('operations.history.noTasks') }}</li>
      </ul>
    </AsyncView>
  </section>
</template>
