<!-- Moves tokens. The plan is made anew with each choice, and nothing can be moved before it shows. -->
<script setup lang="ts">
import { CircleCheck, TriangleAlert } from 'lucide-vue-next'
import { computed, ref } from 'vue'
import { api, type Schemas } from '@/api'
import ServerWords from '@/server/ServerWords.vue'
import { ownWords } from '@/server/wording'
import { useAsync } from '@/shared/async'
import DiagramViewer from '@/shared/DiagramViewer.vue'
import ErrorNote from '@/shared/ErrorNote.vue'
import { toast } from '@/shared/feedback'
import { formatList } from '@/shared/format'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import { nodeName, personName } from '@/shared/names'
import { matching } from '@/shared/options'
import TagPicker from '@/shared/TagPicker.vue'
import { getNodes, repair } from '../calls'
import ReasonField from './ReasonField.vue'

const TONES = { sure: 'good', possible: 'warn', impossible: 'bad', 'not-proven': 'warn' }

const { instance, svg } = defineProps<{ instance: Schemas['Instance']; svg: string }>()
const emit = defineEmits<{ done: [] }>()
const [from, to, reason, isAccepted] = [ref<string[]>([]), ref<string[]>([]), ref(''), ref(false)]
const name = (node: string) => nodeName(instance.definition, node)

const occupied = useAsync(async () => {
  const { items } = await api.get('/instances/{instance}/tokens', { params: { path: { instance: instance.id } } })
  const own = items.filter((token) => token.instance === instance.id && token.node !== instance.process && !token.ended)
  return [...new Set(own.map((token) => token.node))]
})
const nodes = useAsync(() => getNodes(instance.definition))
const find = async (text: string) => matching(nodes.data ?? [], text)

const move = computed(() => ({ action: 'move' as const, from: [...from.value], to: [...to.value] }))
const plan = useAsync(async () => {
  isAccepted.value = false
  if (!from.value.length && !to.value.length) return undefined
  return api.post('/repairs/{target}/plan', { params: { path: { target: instance.id } }, body: move.value })
})
const isDoomed = computed(() => plan.data?.finish.verdict === 'impossible')

function toggle(node: string) {
  const list = occupied.data?.includes(node) ? from : to
  list.value = list.value.includes(node) ? list.value.filter((other) => other !== node) : [...list.value, node]
}

async function submit() {
  await repair(instance.id, { ...move.value, reason: reason.value })
  toast(t('operations.repair.done.move'))
  emit('done')
}
</script>

<template>
  <ModalDialog
    :title="t('operations.action.move')"
    :verb="t('operations.action.move')"
    :disabled="!plan.data || plan.loading || (isDoomed && !isAccepted)"
    :danger="isDoomed"
    :submit
    wide
  >
    <p class="muted">{{ t('operations.move.about') }}</p>
    <div class="card map"><DiagramViewer :svg :selected="[...from, ...to]" selectable @select="toggle" /></div>
    <div class="columns">
      <fieldset>
        <legend>{{ t('operations.move.from') }}</legend>
        <label v-for="node in occupied.data" :key="node" class="check">
          <input v-model="from" type="checkbox" :value="node" />{{ name(node) }}
        </label>
      </fieldset>
      <FormField v-slot="control" :label="t('operations.move.to')">
        <TagPicker v-bind="control" v-model="to" :find :name-of="name" />
      </FormField>
    </div>
    <ErrorNote :error="plan.error ?? occupied.error ?? nodes.error" />
    <section v-if="plan.data" class="stack tight plan" :aria-label="t('operations.move.plan')" aria-live="polite">
      <div class="columns">
        <div v-for="side in ['closes', 'opens'] as const" :key="side">
          <h3 class="small">{{ t(`operations.move.${side}`) }}</h3>
          <p v-for="(spot, at) in plan.data[side]" :key="at">
            {{ spot.name || spot.node }} <small class="muted">{{ formatList(spot.people.map(personName)) }}</small>
          </p>
          <p v-if="!plan.data[side].length" class="muted">{{ t('operations.move.nothing') }}</p>
        </div>
      </div>
      <p v-if="plan.data.undetermined" class="small muted">{{ ownWords('undetermined') ?? plan.data.undetermined }}</p>
      <p v-if="plan.data.ends" class="note warn"><TriangleAlert />{{ t('operations.move.ends') }}</p>
      <div v-else class="note" :class="TONES[plan.data.finish.verdict]">
        <component :is="plan.data.finish.verdict === 'sure' ? CircleCheck : TriangleAlert" />
        <div>
          <strong>{{ t(`operations.move.finish.${plan.data.finish.verdict}`) }}</strong>
          <ServerWords
            v-if="'reason' in plan.data.finish"
            :english="plan.data.finish.reason"
            :phrase="plan.data.finish.phrase"
          />
        </div>
      </div>
      <label v-if="isDoomed" class="check">
        <input v-model="isAccepted" type="checkbox" />{{ t('operations.move.anyway') }}
      </label>
    </section>
    <ReasonField v-model="reason" />
  </ModalDialog>
</template>

<style scoped>
.map {
  --diagram-height: 200px;
}
.plan {
  padding: 14px;
  border-radius: var(--radius);
  background: var(--canvas);
}
</style>
