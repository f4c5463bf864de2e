<!-- A run of the drawing as it stands. The server keeps nothing, so each call carries all choices so far. -->
<script setup lang="ts">
import { RotateCcw, Undo2 } from 'lucide-vue-next'
import { computed, ref, shallowRef, watch, watchEffect } from 'vue'
import { api, type Schemas } from '@/api'
import { useAction } from '@/shared/async'
import ErrorNote from '@/shared/ErrorNote.vue'
import { formatList } from '@/shared/format'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import { personName } from '@/shared/names'
import { myId } from '@/shared/session'
import UserPicker from '@/shared/UserPicker.vue'
import type { Board } from './canvas/board'
import TrialStep from './TrialStep.vue'

type Choice = Schemas['In.Chosen']

const { board, files, dialect } = defineProps<{ board: Board; files: File[]; dialect?: Schemas['Dialect'] }>()
const [starter, choices, trial] = [ref([myId.value]), shallowRef<Choice[]>([]), shallowRef<Schemas['Trial']>()]
const [picked, round] = [ref(0), ref(0)]

/** A choice that is refused leaves the trial where it was. */
const replay = useAction(async (made: Choice[]) => {
  const read = files.filter((file, at) => !at || /\.policy\.ya?ml$/.test(file.name))
  const texts = Object.fromEntries(await Promise.all(read.map(async (file) => [file.name, await file.text()])))
  trial.value = await api.post('/trials', { body: { files: texts, dialect, starter: starter.value[0], choices: made } })
  choices.value = made
  picked.value = 0
  round.value++
})
watch(
  () => files,
  () => ((trial.value = undefined), (choices.value = []), replay.run([])),
  { immediate: true },
)

board.select('')

const opening = computed(() => trial.value?.openings[picked.value])
const nameOf = (node: string) => board.find(node)?.businessObject.name || node
function caption({ action, node, name, subject }: Schemas['Opening']) {
  return t(`modeller.trial.action.${action}`, [name || node, action === 'return' ? nameOf(subject!) : subject])
}

watchEffect((onCleanup) => {
  const { path = [], flows = [] } = trial.value ?? {}
  onCleanup(board.mark([...path.map((visit) => visit.node), ...flows], 'passed'))
  onCleanup(
    board.mark(
      path.filter((visit) => visit.live).map((visit) => visit.node),
      'live',
    ),
  )
})
</script>

<template>
  <div class="stack">
    <p v-if="!choices.length" class="small muted">{{ t('modeller.trial.about') }}</p>
    <div v-else class="row">
      <button type="button" class="button small" @click="replay.run(choices.slice(0, -1))">
        <Undo2 />{{ t('modeller.trial.back') }}
      </button>
      <button type="button" class="button small" @click="replay.run([])">
        <RotateCcw />{{ t('modeller.trial.restart') }}
      </button>
    </div>
    <FormField v-if="trial && !choices.length" v-slot="control" :label="t('modeller.trial.starter')">
      <UserPicker v-bind="control" v-model="starter" single />
    </FormField>
    <p v-if="trial?.outcome" class="note" :class="trial.outcome === 'rejected' ? 'warn' : 'good'" role="status">
      {{ t('modeller.trial.ended', [t(`shared.state.${trial.outcome}`)]) }}
    </p>
    <p v-else-if="trial && !opening" class="note bad" role="status">{{ t('modeller.trial.stuck') }}</p>
    <fieldset v-if="opening && choices.length" class="stack tight">
      <legend>{{ t('modeller.trial.next') }}</legend>
      <label v-for="(one, at) in trial!.openings" :key="at" class="check">
        <input v-model="picked" type="radio" name="opening" :value="at" />
        <span
          >{{ caption(one)
          }}<small v-if="one.holder || one.error">{{
            one.error?.split('\n')[0] ?? personName(one.holder!)
          }}</small></span
        >
      </label>
    </fieldset>
    <TrialStep
      v-if="opening"
      :key="`${round}/${picked}`"
      :opening
      :busy="replay.busy"
      @take="replay.run([...choices, { opening: picked, ...$event }])"
    />
    <ErrorNote :error="replay.error" />

    <section v-if="trial?.path.length" class="stack tight">
      <h3 class="small">{{ t('modeller.trial.path') }}</h3>
      <ol class="row path" :aria-label="t('modeller.trial.path')">
        <li
          v-for="(visit, at) in trial.path.filter((visit) => visit.name)"
          :key="at"
          class="badge"
          :class="visit.live ? 'info' : 'good'"
        >
          {{ visit.name }}
        </li>
      </ol>
      <dl class="facts mono">
        <template v-for="(value, name) in trial.variables" :key="name">
          <dt>{{ name }}</dt>
          <dd>{{ JSON.stringify(value) }}</dd>
        </template>
      </dl>
      <p v-if="trial.stubbed.length" class="small muted">
        {{ t('modeller.trial.stubbed', [formatList(trial.stubbed)]) }}
      </p>
    </section>
  </div>
</template>

<style scoped>
.path,
.facts {
  gap: 4px 8px;
}
.badge {
  white-space: normal;
}
</style>
