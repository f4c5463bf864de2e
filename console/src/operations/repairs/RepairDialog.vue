<!-- A repair that needs no plan. On an id it is done at once; on a selection it starts a batch, and goes to that. -->
<script setup lang="ts">
import { Plus, X } from 'lucide-vue-next'
import { computed, reactive, ref } from 'vue'
import { useRouter } from 'vue-router'
import { toast } from '@/shared/feedback'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import UserPicker from '@/shared/UserPicker.vue'
import { asTyped, forTyping } from '@/shared/values'
import { batchPage, repair, startBatch, type Repair, type Selection } from '../calls'
import ReasonField from './ReasonField.vue'

export type Simple = 'retry' | 'set-variables' | 'reassign' | 'suspend' | 'resume' | 'cancel'

const { action, on, values } = defineProps<{
  action: Simple
  on: string | Selection
  /** How many the selection has. */
  count?: number
  /** Variables to offer for correction. Only those that are changed are sent. */
  values?: Record<string, unknown>
}>()
const emit = defineEmits<{ done: [] }>()
const [router, reason, people] = [useRouter(), ref(''), ref<string[]>([])]
const offered = Object.entries(values ?? {}).map(([name, value]) => ({ name, text: forTyping(value) ?? '' }))
const rows = reactive<{ name: string; text: string; was?: string }[]>(offered.map((row) => ({ ...row, was: row.text })))
const addRow = () => rows.push({ name: '', text: '' })
if (action === 'set-variables' && !rows.length) addRow()

const changed = computed(() => rows.filter((row) => row.text !== row.was))
const remove = computed(() => offered.map((row) => row.name).filter((name) => !rows.some((row) => row.name === name)))

async function submit() {
  const variables = Object.fromEntries(changed.value.map((row) => [row.name, asTyped(row.text)]))
  const particulars = { reassign: { to: people.value }, 'set-variables': { remove: remove.value } }[action as string]
  const body = { action, ...particulars, variables, reason: reason.value } as Repair
  if (typeof on !== 'string') return router.push(batchPage((await startBatch(on, body)).id))
  await repair(on, body)
  toast(t(`operations.repair.done.${action}`))
  emit('done')
}
</script>

<template>
  <ModalDialog
    :title="t(`operations.action.${action}`)"
    :verb="count ? `${t(`operations.action.${action}`)} (${count})` : t(`operations.action.${action}`)"
    :danger="action === 'cancel'"
    :disabled="action === 'set-variables' && !changed.length && !remove.length"
    :submit
  >
    <p class="muted">{{ t(`operations.repair.about.${action}`) }}</p>
    <FormField v-if="action === 'reassign'" v-slot="control" :label="t('operations.repair.to')" required>
      <UserPicker v-bind="control" v-model="people" />
    </FormField>
    <div v-if="action === 'retry' || action === 'set-variables'" class="stack tight">
      <div v-for="(row, at) in rows" :key="at" class="variable">
        <input
          v-model.trim="row.name"
          class="input mono"
          required
          :disabled="row.was !== undefined"
          :placeholder="t('operations.variables.name')"
          :aria-label="t('operations.variables.name')"
        />
        <input
          v-model="row.text"
          class="input mono"
          :placeholder="t('operations.variables.typed')"
          :aria-label="row.was === undefined ? t('operations.variables.value') : row.name"
        />
        <button
          v-if="action === 'set-variables' || row.was === undefined"
          type="button"
          class="button quiet icon"
          :aria-label="t('shared.removeOne', [row.name])"
          @click="rows.splice(at, 1)"
        >
          <X />
        </button>
      </div>
      <button type="button" class="link small" @click="addRow"><Plus /> {{ t('operations.variables.add') }}</button>
    </div>
    <ReasonField v-model="reason" />
  </ModalDialog>
</template>

<style scoped>
.variable {
  display: grid;
  grid-template-columns: 2fr 3fr auto;
  gap: 8px;
}
</style>
