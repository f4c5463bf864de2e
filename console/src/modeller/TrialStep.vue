<!-- What comes with one choice of a trial: its form, and the variables that the next conditions read. -->
<script setup lang="ts">
import { Play, Plus } from 'lucide-vue-next'
import { reactive, ref } from 'vue'
import type { Schemas } from '@/api'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import { asTyped } from '@/shared/values'

const { opening } = defineProps<{ opening: Schemas['Opening']; busy: boolean }>()
const emit = defineEmits<{ take: [choice: Omit<Schemas['In.Chosen'], 'opening'>] }>()

const fields = opening.fields.filter((field) => field.writable)
const form = reactive(
  Object.fromEntries(fields.map(({ id, type, value }) => [id, value ?? (type === 'boolean' ? 'false' : '')])),
)
const unasked = opening.reads.filter((name) => !(name in form))
const [variables, comment] = [reactive(unasked.map((name) => ({ name, text: '' }))), ref('')]

function take() {
  const given = variables.filter(({ name, text }) => name && text).map(({ name, text }) => [name, asTyped(text)])
  const filled = fields.length ? Object.fromEntries(Object.entries(form).filter(([, text]) => text)) : undefined
  emit('take', { with: { form: filled, variables: Object.fromEntries(given) }, comment: comment.value || undefined })
}
</script>

<template>
  <form class="stack tight" @submit.prevent="take">
    <template v-for="{ id, label, type, required, choices, date_pattern } in fields" :key="id">
      <label v-if="type === 'boolean'" class="check">
        <input v-model="form[id]" type="checkbox" true-value="true" false-value="false" />{{ label || id }}
      </label>
      <FormField v-else v-slot="control" :label="label || id" :required>
        <select v-if="choices.length" v-bind="control" v-model="form[id]" class="input">
          <option v-for="choice in choices" :key="choice.id" :value="choice.id">{{ choice.label || choice.id }}</option>
        </select>
        <input v-else v-bind="control" v-model="form[id]" class="input" :placeholder="date_pattern ?? undefined" />
      </FormField>
    </template>
    <div v-for="(variable, at) in variables" :key="at" class="row">
      <input
        v-model.trim="variable.name"
        class="input mono grow"
        :aria-label="t('modeller.policy.variable')"
        :placeholder="t('modeller.policy.variable')"
      />
      <input
        v-model="variable.text"
        class="input mono grow"
        :aria-label="variable.name || t('modeller.handler.value')"
        :placeholder="t('operations.variables.typed')"
      />
    </div>
    <FormField
      v-if="['approve', 'reject', 'return'].includes(opening.action)"
      v-slot="control"
      :label="t('modeller.trial.comment')"
    >
      <input v-bind="control" v-model="comment" class="input" />
    </FormField>
    <div class="row between">
      <button type="button" class="link small" @click="variables.push({ name: '', text: '' })">
        <Plus /> {{ t('operations.variables.add') }}
      </button>
      <button class="button primary" :aria-busy="busy">
        <Play />{{ t(opening.action === 'start' ? 'modeller.trial.start' : 'modeller.trial.go') }}
      </button>
    </div>
  </form>
</template>
