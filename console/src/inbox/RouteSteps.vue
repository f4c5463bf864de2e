<!-- The steps ahead, as items of a `.timeline`. -->
<script setup lang="ts">
import { Check, CircleHelp, Clock, TriangleAlert, UserRound } from 'lucide-vue-next'
import type { Schemas } from '@/api'
import { t, wordFor } from '@/shared/i18n'
import { personName } from '@/shared/names'
import PersonTag from '@/shared/PersonTag.vue'

type Step = Schemas['RouteStep']

const ICONS = {
  open: Clock,
  ahead: UserRound,
  skipped: Check,
  choice: UserRound,
  nobody: TriangleAlert,
  undetermined: CircleHelp,
}
const TONES: Record<string, string> = { open: 'info', nobody: 'bad', choice: 'warn' }

const { history } = defineProps<{ steps: Step[]; history?: Schemas['History'] }>()

const holdOf = ({ node }: Step, person: string) =>
  history?.tasks.find((task) => !task.ended && task.node === node && task.assignee === person)?.hold

/** The cause comes only to those who see every field. */
function failureOf(step: Step) {
  const found = step.prospect === 'undetermined' && /^it would fail with `(.+?)`(?:: (.*))?$/s.exec(step.reason)
  return found ? { code: found[1]!, cause: found[2] } : undefined
}

function tallyOf({ node, mode }: Step) {
  const acts = history?.timeline.filter((entry) => entry.node === node && !entry.superseded) ?? []
  const counts = ['approved', 'rejected'].map((what) => acts.filter((entry) => entry.what === what).length)
  return mode && counts.some(Boolean) && t('inbox.route.tally', counts)
}
</script>

<template>
  <li v-for="(step, at) in steps" :key="at" class="step">
    <span class="marker" :class="TONES[step.prospect]"><component :is="ICONS[step.prospect]" /></span>
    <div class="about">
      <div class="row">
        <strong>{{
          step.prospect === 'undetermined' && !step.name ? t('inbox.route.later') : step.name || step.node
        }}</strong>
        <span v-if="step.prospect === 'open'" class="badge info">{{ t('inbox.route.open') }}</span>
        <span v-if="step.mode && step.people.length > 1" class="badge">{{ t(`inbox.mode.${step.mode}`) }}</span>
      </div>
      <p v-if="step.prospect === 'open' && tallyOf(step)" class="small muted">{{ tallyOf(step) }}</p>
      <div v-if="step.people.length || step.groups.length" class="row small people">
        <span v-for="id in step.people" :key="id">
          <PersonTag :id />
          <span v-if="holdOf(step, id)" class="muted">({{ t(`inbox.hold.${holdOf(step, id)}`) }})</span>
        </span>
        <span v-for="group in step.groups" :key="group" class="muted">{{ t('inbox.route.group', [group]) }}</span>
      </div>
      <p v-for="{ user, rule } in step.skips" :key="`${user} ${rule}`" class="small muted">
        {{ t('inbox.route.skips', [user ? personName(user) : step.name || step.node, wordFor('shared.rule', rule)]) }}
      </p>
      <div v-if="failureOf(step)" class="small muted">
        <p>{{ t('inbox.route.fails', [wordFor('operations.cause', failureOf(step)!.code)]) }}</p>
        <p class="prose" lang="en">{{ failureOf(step)!.cause }}</p>
      </div>
      <p v-else-if="'reason' in step" class="small muted" :title="step.reason">
        {{ t(`inbox.route.${step.prospect}`) }}
      </p>
      <p v-if="step.prospect === 'choice'" class="small muted">{{ t('inbox.route.choice') }}</p>
    </div>
  </li>
</template>

<style scoped>
.about {
  display: grid;
  gap: 4px;
  padding-top: 3px;
}
.people {
  gap: 6px 12px;
}
</style>
