<!-- Asks for what an operation needs, and performs it. -->
<script setup lang="ts">
import { ref } from 'vue'
import type { Schemas } from '@/api'
import { toast } from '@/shared/feedback'
import FormField from '@/shared/FormField.vue'
import { t, te } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import { nodeName, personName } from '@/shared/names'
import UserPicker from '@/shared/UserPicker.vue'
import { newRequestKey } from '../form/draft'
import FilePicker from '../form/FilePicker.vue'
import { isDrastic, perform, type Deed, type Particulars } from './operations'

const POSITIONS = ['before', 'parallel', 'after', 'advice'] as const
const MODES = ['all', 'any', 'sequential'] as const

const props = defineProps<{
  instance: string
  definition: string
  deed: Deed
  /** What the step's form holds. */
  data?: Particulars
  transitions?: (string | null)[]
}>()
const emit = defineEmits<{ done: [] }>()
const { operation, targets = [], people = [], node } = props.deed
const takesOne = operation === 'transfer' || operation === 'delegate'
const takesPeople = takesOne || ['addSign', 'copy', 'assign'].includes(operation)
const flows = operation === 'approve' ? (props.transitions ?? []) : []

const [comment, files, header] = [ref(''), ref<File[]>([]), newRequestKey()]
const [users, target, flow] = [ref(people.slice(0, 1)), ref(targets[0]), ref(flows[0])]
const resubmission = ref<Schemas['In.Resubmission']>()
const [position, mode] = [ref<Schemas['In.Position']>('before'), ref<Schemas['In.Mode']>('all')]

const targetName = (id: string) =>
  ['previous', 'starter'].includes(id) ? t(`inbox.target.${id}`) : nodeName(props.definition, id)

function particulars(): Particulars {
  if (operation === 'return') return { to: target.value, resubmission: resubmission.value }
  if (operation === 'addSign') return { users: users.value, position: position.value, mode: mode.value }
  return takesOne ? { to: users.value[0] } : { users: users.value, node, flow: flow.value }
}

async function submit() {
  const given = { ...props.data, ...particulars(), comment: comment.value.trim() || undefined }
  await perform(props.instance, props.deed, given, files.value, header)
  toast(t('inbox.performed', [props.deed.label]))
  emit('done')
}
</script>

<template>
  <ModalDialog :title="deed.label" :verb="deed.label" :submit :danger="isDrastic(deed)">
    <p v-if="te(`inbox.explain.${operation}`)" class="muted">
      {{ t(`inbox.explain.${operation}`, [node && nodeName(definition, node)]) }}
    </p>
    <template v-if="operation === 'return'">
      <FormField v-slot="control" :label="t('inbox.returnTo')">
        <select v-model="target" v-bind="control" class="input">
          <option v-for="id in targets" :key="id" :value="id">{{ targetName(id) }}</option>
        </select>
      </FormField>
      <FormField v-slot="control" :label="t('inbox.resubmission.label')">
        <select v-model="resubmission" v-bind="control" class="input">
          <option v-for="it in [undefined, 'replay', 'continue']" :key="String(it)" :value="it">
            {{ t(`inbox.resubmission.${it ?? 'usual'}`) }}
          </option>
        </select>
      </FormField>
    </template>
    <FormField v-if="takesPeople" v-slot="control" :label="t(takesOne ? 'inbox.person' : 'inbox.people')" required>
      <UserPicker v-model="users" v-bind="control" :single="takesOne" />
    </FormField>
    <FormField v-if="operation === 'removeSign'" v-slot="control" :label="t('inbox.person')">
      <select v-model="users[0]" v-bind="control" class="input">
        <option v-for="id in people" :key="id" :value="id">{{ personName(id) }}</option>
      </select>
    </FormField>
    <template v-if="operation === 'addSign'">
      <fieldset class="stack tight">
        <legend>{{ t('inbox.position.label') }}</legend>
        <label v-for="it in POSITIONS" :key="it" class="check">
          <input v-model="position" type="radio" name="position" :value="it" />
          <span
            >{{ t(`inbox.position.${it}`) }}<small>{{ t(`inbox.position.${it}Hint`) }}</small></span
          >
        </label>
      </fieldset>
      <FormField v-if="users.length > 1" v-slot="control" :label="t('inbox.mode.label')">
        <select v-model="mode" v-bind="control" class="input">
          <option v-for="it in MODES" :key="it" :value="it">{{ t(`inbox.mode.${it}`) }}</option>
        </select>
      </FormField>
    </template>
    <FormField v-if="flows.length > 1" v-slot="control" :label="t('inbox.transition')">
      <select v-model="flow" v-bind="control" class="input">
        <option v-for="it in flows" :key="String(it)" :value="it">{{ it || '—' }}</option>
      </select>
    </FormField>
    <FormField v-slot="control" :label="t('inbox.comment')" :required="deed.needs_comment">
      <textarea v-model="comment" v-bind="control" class="input" rows="3" />
    </FormField>
    <FilePicker v-model="files" />
  </ModalDialog>
</template>
