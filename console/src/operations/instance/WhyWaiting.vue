<!-- What each token waits for, with the repair that fits. -->
<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api'
import ServerWords from '@/server/ServerWords.vue'
import type { Async } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import { formatTime } from '@/shared/format'
import { language, t, wordFor } from '@/shared/i18n'
import PersonTag from '@/shared/PersonTag.vue'
import { headline, instancePage } from '../calls'
import type { Asked } from './InstancePage.vue'

type Reason = Schemas['Reason']

const TONES = { 'can-come': 'info', 'needs-operator': 'bad', never: 'bad' }
const FORECASTS = { finishes: 'good', 'not-proven': '', 'may-stick': 'warn', stuck: 'bad', operator: 'bad' }

const { why, instance } = defineProps<{ why: Async<Schemas['Why']>; instance: Schemas['Instance'] }>()
defineEmits<{ point: [elements?: string[]]; ask: [asked: Asked] }>()

const forecast = computed(() => {
  const needsOperator = why.data?.reasons.some((reason) => reason.chance === 'needs-operator')
  return needsOperator && why.data?.forecast !== 'stuck' ? 'operator' : why.data?.forecast
})

function remedy({ kind, id, token, readings }: Reason): (Asked & { label: string }) | undefined {
  const unset = readings.flatMap((reading) => reading.unset.map((name) => [name, undefined]))
  const values = Object.fromEntries([...readings.flatMap((reading) => Object.entries(reading.values)), ...unset])
  if (kind === 'incident') return { action: 'retry', on: id!, values, label: readings.length ? 'correct' : 'retry' }
  if (kind === 'no-approver') return { action: 'reassign', on: id ?? token, label: 'assign' }
  if (kind === 'task') return { action: 'reassign', on: id!, label: 'reassign' }
  if (kind === 'condition') return { action: 'set-variables', on: token, values, label: 'set-variables' }
}
const asked = (reason: Reason) => (({ action, on, values }) => ({ action, on, values }))(remedy(reason)!)
</script>

<template>
  <section class="card" :aria-label="t('operations.why.title')">
    <header class="card-head">
      <h2 class="nowrap">{{ t('operations.why.title') }}</h2>
      <span v-if="forecast" class="badge dot" :class="FORECASTS[forecast]">
        {{ t(`operations.why.forecast.${forecast}`) }}
      </span>
    </header>
    <AsyncView v-slot="{ data }" :state="why">
      <ul>
        <li
          v-for="(reason, at) in data.reasons"
          :key="at"
          class="reason"
          @mouseenter="reason.instance === instance.id && $emit('point', reason.elements)"
          @mouseleave="$emit('point')"
        >
          <div class="stack tight grow">
            <div class="row">
              <strong>{{ reason.name || reason.node }}</strong>
              <span class="badge" :class="TONES[reason.chance]">{{ wordFor('operations.why.kind', reason.kind) }}</span>
              <code v-if="reason.subject">{{ reason.subject }}</code>
              <RouterLink v-if="reason.instance !== instance.id" class="small" :to="instancePage(reason.instance)">
                {{ t('operations.why.inside', [reason.instance]) }}
              </RouterLink>
            </div>
            <ServerWords
              v-if="reason.kind !== 'task' || !reason.people.length"
              class="muted"
              :english="reason.text"
              :phrase="reason.phrase"
            />
            <div v-if="reason.people.length || reason.due" class="row small">
              <PersonTag v-for="person in reason.people" :id="person" :key="person" />
              <span v-if="reason.due" class="muted">{{ t('operations.why.due', [formatTime(reason.due)]) }}</span>
            </div>
            <div v-for="{ element, expression, values, unset } in reason.readings" :key="element" class="reading mono">
              <span class="grow">{{ expression }}</span>
              <span v-for="(value, name) in values" :key="name" class="muted">
                {{ name }} = {{ JSON.stringify(value) }}
              </span>
              <span v-for="name in unset" :key="name" class="muted">{{ t('operations.why.unset', [name]) }}</span>
            </div>
            <details
              v-if="reason.error && (language !== 'en' || reason.error !== headline(reason.error))"
              class="small"
            >
              <summary class="muted">{{ t('operations.details') }}</summary>
              <pre class="prose">{{ reason.error }}</pre>
            </details>
          </div>
          <button
            v-if="remedy(reason)"
            type="button"
            class="button small"
            :class="{ primary: reason.chance !== 'can-come' }"
            @click="$emit('ask', asked(reason))"
          >
            {{ t(`operations.action.${remedy(reason)!.label}`) }}
          </button>
          <RouterLink v-else-if="reason.kind === 'called'" class="button small" :to="instancePage(reason.id!)">
            {{ t('operations.open') }}
          </RouterLink>
          <RouterLink
            v-else-if="['timer', 'job', 'worker'].includes(reason.kind)"
            class="button small"
            :to="{ path: '/operations/jobs', query: { instance: reason.instance } }"
          >
            {{ t('operations.open') }}
          </RouterLink>
        </li>
      </ul>
    </AsyncView>
  </section>
</template>

<style scoped>
.reason {
  display: flex;
  flex-wrap: wrap;
  align-items: flex-start;
  gap: 8px 16px;
  padding: 14px 18px;
}
.reason > .grow {
  flex-basis: 240px;
  gap: 6px;
}
.reason + .reason {
  border-top: 1px solid var(--line);
}
.reading {
  display: flex;
  flex-wrap: wrap;
  gap: 2px 16px;
  padding: 6px 10px;
  border-radius: 6px;
  background: var(--sunken);
}
.reading > .grow {
  flex-basis: auto;
}
summary {
  cursor: pointer;
}
</style>
