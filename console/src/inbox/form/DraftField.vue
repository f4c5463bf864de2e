<script setup lang="ts">
import { computed, useId } from 'vue'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import { fromInput, inputFor, toInput } from './dates'
import { labelOf, type Field } from './draft'

const props = defineProps<{
  field: Field
  /** It stands for a variable that a condition reads, and no form declares. */
  loose: boolean
}>()
const text = defineModel<string>({ required: true })
const name = useId()
const pattern = computed(() => props.field.date_pattern ?? '')
const isNumber = computed(() => ['long', 'double'].includes(props.field.type))
const typedIn = (event: Event) => (event.target as HTMLInputElement).value
</script>

<template>
  <fieldset v-if="field.type === 'boolean'">
    <legend :class="{ required: field.required || loose }">{{ labelOf(field) }}</legend>
    <div class="row answers">
      <label v-for="(word, value) in { true: 'yes', false: 'no' }" :key="value" class="check">
        <input v-model="text" type="radio" :name :value :required="field.required || loose" />{{ t(`shared.${word}`) }}
      </label>
    </div>
  </fieldset>
  <FormField
    v-else
    v-slot="control"
    :label="labelOf(field)"
    :required="field.required"
    :hint="field.type === 'any' ? t('inbox.form.anyValue') : undefined"
  >
    <select v-if="field.type === 'enum'" v-model="text" v-bind="control" class="input">
      <option value="" disabled>{{ t('inbox.form.choose') }}</option>
      <option v-for="{ id, label } in field.choices" :key="id" :value="id">{{ label || id }}</option>
    </select>
    <input
      v-else-if="inputFor(pattern)"
      v-bind="control"
      class="input"
      :type="inputFor(pattern)"
      max="9999-12-31"
      :value="toInput(text, pattern)"
      @change="text = fromInput(typedIn($event), pattern)"
    />
    <input
      v-else-if="isNumber"
      v-bind="control"
      class="input"
      type="number"
      :step="field.type === 'long' ? 1 : 'any'"
      :value="text"
      @input="text = typedIn($event)"
    />
    <textarea
      v-else-if="field.type === 'string' && !field.choices.length"
      v-model="text"
      v-bind="control"
      class="input"
      rows="1"
    />
    <template v-else>
      <input v-model="text" v-bind="control" class="input" :placeholder="pattern" :list="name" />
      <datalist :id="name"><option v-for="{ id } in field.choices" :key="id" :value="id" /></datalist>
    </template>
  </FormField>
</template>

<style scoped>
.answers {
  gap: 24px;
  min-height: var(--control);
}
textarea.input {
  field-sizing: content;
}
.field:has(textarea) {
  grid-column: 1 / -1;
}
</style>
