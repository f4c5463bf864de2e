<script setup lang="ts">
import { computed } from 'vue'
import { t } from '@/shared/i18n'
import CheckEntry from './CheckEntry.vue'
import ChoiceEntry from './ChoiceEntry.vue'
import { addField, fieldsOf } from './fields'
import ItemList from './ItemList.vue'
import PanelSection from './PanelSection.vue'
import type { Part } from './part'
import { readPolicy, writePolicy } from './policy'
import TextEntry from './TextEntry.vue'
import VendorEntry from './VendorEntry.vue'

/** An access, alone or with a label and a type. */
type Rule = string | { access?: string }

const { part } = defineProps<{ part: Part }>()
const fields = computed(() => fieldsOf(part))

const rules = computed(() => Object.entries<Rule>(readPolicy(part, 'fields') ?? {}))
const setRules = (list: [string, Rule][]) => writePolicy(part, 'fields', Object.fromEntries(list))
const accessOf = (rule: Rule) => (typeof rule === 'string' ? rule : (rule?.access ?? ''))
const withAccess = (rule: Rule, access: string) => (typeof rule === 'string' ? access : { ...rule, access })
</script>

<template>
  <PanelSection
    :title="t('modeller.form.title')"
    :closed="!fields.length && !part.attribute('formKey') && !part.is('StartEvent')"
  >
    <ItemList
      v-slot="{ item }"
      :items="fields"
      :label="t('modeller.form.field')"
      :add="t('modeller.form.add')"
      @add="addField(part)"
      @remove="$event.replace()"
    >
      <TextEntry :label="t('modeller.form.label')" :value="item.label" @set="item.setLabel" />
      <TextEntry :label="t('modeller.policy.variable')" :value="item.node.id" code @set="item.set('id', $event)" />
      <ChoiceEntry
        :label="t('modeller.form.type')"
        :value="item.node.type ?? 'string'"
        :options="['string', 'long', 'double', 'boolean', 'date', 'enum']"
        words="modeller.form.types"
        @set="item.set('type', $event)"
      />
      <CheckEntry
        class="beside"
        :label="t('modeller.form.access.required')"
        :value="item.isRequired"
        @set="item.setRequired($event)"
      />
      <TextEntry
        v-if="item.node.type === 'date'"
        class="whole"
        :label="t('modeller.form.pattern')"
        :value="item.node.datePattern"
        example="yyyy-MM-dd"
        code
        @set="item.set('datePattern', $event)"
      />
      <TextEntry
        v-if="item.node.type === 'enum'"
        class="whole"
        :label="t('modeller.form.choices')"
        :value="item.choices"
        :example="t('modeller.form.choicesExample')"
        :rows="3"
        @set="item.setChoices($event)"
      />
    </ItemList>
    <ItemList
      v-if="part.is('UserTask')"
      v-slot="{ item: [name, rule], at }"
      :items="rules"
      :label="t('modeller.form.permission')"
      :add="t('modeller.form.addPermission')"
      @add="setRules([...rules, [`variable${rules.length + 1}`, 'read']])"
      @remove="(_, at) => setRules(rules.toSpliced(at, 1))"
    >
      <TextEntry
        :label="t('modeller.policy.variable')"
        :value="name"
        code
        @set="setRules(rules.with(at, [$event, rule]))"
      />
      <ChoiceEntry
        :label="t('modeller.form.permission')"
        :value="accessOf(rule)"
        :options="['hidden', 'read', 'edit', 'required']"
        words="modeller.form.access"
        @set="setRules(rules.with(at, [name, withAccess(rule, $event)]))"
      />
    </ItemList>
    <VendorEntry :part name="formKey" />
  </PanelSection>
</template>

<style scoped>
.beside {
  align-self: end;
  padding-bottom: 6px;
}
</style>
