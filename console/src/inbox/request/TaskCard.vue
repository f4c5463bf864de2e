<!-- The task that the user may act on, with its form and its operations. -->
<script setup lang="ts">
import { Info } from 'lucide-vue-next'
import { computed, ref, shallowRef, useTemplateRef } from 'vue'
import { api } from '@/api'
import { useAction } from '@/shared/async'
import ErrorNote from '@/shared/ErrorNote.vue'
import { formatRelative } from '@/shared/format'
import { t } from '@/shared/i18n'
import { personName } from '@/shared/names'
import { myId } from '@/shared/session'
import ApproverChoices from '../form/ApproverChoices.vue'
import { useDraft } from '../form/draft'
import DraftForm from '../form/DraftForm.vue'
import DeedDialog from './DeedDialog.vue'
import { deedsOn, goesOn, isDrastic, type Deed, type Particulars } from './operations'
import type { Request, Work } from './request'

const { request, work } = defineProps<{ request: Request; work: Work }>()
const emit = defineEmits<{ done: [] }>()
const [draft, form, chosen] = [useDraft(work.form), useTemplateRef('form'), ref({})]
const task = computed(() => work.task)
const deeds = computed(() => deedsOn(work, request.instance.starter))
const asked = shallowRef<{ deed: Deed; data?: Particulars }>()

/** The return that this task is to answer. */
const sentBack = computed(() => {
  const isReturned = work.offers.some(({ operation }) => operation === 'resubmit')
  return isReturned ? request.history.timeline.findLast(({ what }) => what === 'returned') : undefined
})

const standing = computed(() => {
  const { assignee, hold, owner, delegation } = task.value
  if (hold) return t(`inbox.standing.${hold}`)
  if (delegation === 'pending' && owner) return t('inbox.standing.delegated', [personName(owner)])
  if (assignee && assignee !== myId.value)
    return t(`inbox.standing.${work.isMine ? 'deputy' : 'administrator'}`, [personName(assignee)])
  return undefined
})

function ask(deed: Deed) {
  if (goesOn(deed) && !form.value!.reportValidity()) return
  const takesData = !['transfer', 'delegate'].includes(deed.operation) && !form.value!.matches(':invalid')
  const { form: fields, variables } = draft.data()
  asked.value = { deed, data: takesData ? { form: fields, variables: { ...variables, ...chosen.value } } : undefined }
}

const claiming = useAction(async () => {
  const params = { path: { task: task.value.id } }
  await (task.value.assignee
    ? api.post('/tasks/{task}/unclaim', { params })
    : api.post('/tasks/{task}/claim', { params, body: {} }))
  emit('done')
})
const mayClaim = computed(() => work.isMine && work.isPooled && [null, myId.value].includes(task.value.assignee))
</script>

<template>
  <section class="card task" :class="{ mine: work.isMine }" :aria-label="t('inbox.yourTask')">
    <header class="card-head">
      <h2>{{ task.name || task.node }}</h2>
      <span v-if="task.due" class="badge warn">{{ t('inbox.due', [formatRelative(task.due)]) }}</span>
      <span v-if="work.isMine" class="badge info">{{ t('inbox.yourTurn') }}</span>
      <slot />
    </header>
    <form ref="form" class="card-body stack" @submit.prevent>
      <p v-if="standing" class="note"><Info />{{ standing }}</p>
      <p v-if="sentBack" class="note warn prose">
        <Info /><span
          ><strong>{{
            t('inbox.standing.returned', [sentBack.by ? personName(sentBack.by) : t('shared.timeline.engine')])
          }}</strong>
          {{ sentBack.comment }}</span
        >
      </p>
      <p v-if="task.description" class="prose">{{ task.description }}</p>
      <DraftForm :draft :form-key="work.form.key" />
      <ApproverChoices v-model="chosen" :route="request.route" :asked="draft.fields" />
      <ErrorNote :error="claiming.error" />
    </form>
    <footer class="card-foot">
      <button
        v-for="(deed, at) in deeds.main"
        :key="deed.label"
        type="button"
        class="button"
        :class="{ primary: !at, danger: isDrastic(deed) }"
        @click="ask(deed)"
      >
        {{ deed.label }}
      </button>
      <div class="rest">
        <button
          v-if="mayClaim"
          type="button"
          class="button quiet small"
          :aria-busy="claiming.busy"
          @click="claiming.run()"
        >
          {{ t(task.assignee ? 'inbox.do.unclaim' : 'inbox.do.claim') }}
        </button>
        <button
          v-for="deed in deeds.rest"
          :key="deed.label"
          type="button"
          class="button quiet small"
          @click="ask(deed)"
        >
          {{ deed.label }}
        </button>
      </div>
    </footer>
    <DeedDialog
      v-if="asked"
      v-bind="asked"
      :instance="request.instance.id"
      :definition="task.definition"
      :transitions="work.transitions"
      @done="emit('done')"
      @close="asked = undefined"
    />
  </section>
</template>

<style scoped>
.mine {
  border-color: var(--accent-line);
  box-shadow: 0 0 0 3px var(--accent-soft);
}
form:not(:has(*)) {
  display: none;
}
form:not(:has(*)) + footer {
  border-top: 0;
}
.rest {
  display: flex;
  flex: 1 1 auto;
  flex-wrap: wrap;
  justify-content: flex-end;
}
@media (width < 700px) {
  .rest {
    flex-basis: 100%;
    justify-content: center;
  }
}
</style>
