<script setup lang="ts">
import { computed } from 'vue'
import { parse, stringify } from 'yaml'
import { t } from '@/shared/i18n'
import CheckEntry from './CheckEntry.vue'
import ChoiceEntry from './ChoiceEntry.vue'
import ItemList from './ItemList.vue'
import PanelSection from './PanelSection.vue'
import type { Part } from './part'
import PeopleList from './PeopleList.vue'
import { readList, readPolicy, writePolicy } from './policy'
import PolicyChoice from './PolicyChoice.vue'
import TextEntry from './TextEntry.vue'

type Timeout = { after?: string; working?: boolean; action?: unknown }

const OPTIONAL = ['reject', 'return', 'withdraw', 'addSign', 'transfer', 'delegate']
const ACTIONS = ['remind', 'escalate', 'approve', 'reject', 'return: starter']

const { part } = defineProps<{ part: Part }>()
const isStarters = computed(() => readPolicy(part, 'starter') === true)
const raw = (key: string) => part.attribute(key, 'policy')
const setRaw = (key: string, text: string) => part.setAttributes({ [key]: text }, 'policy')

const timeouts = computed(() => readList<Timeout>(part, 'timeouts'))
const setTimeouts = (list: Timeout[]) => writePolicy(part, 'timeouts', list)
const change = (at: number, changes: Timeout) =>
  setTimeouts(timeouts.value.with(at, { ...timeouts.value[at], ...changes }))

const lists = (key: string, operation: string) => readList(part, key).includes(operation)
const list = (key: string, operation: string, isIn: boolean) =>
  writePolicy(part, key, [...readList(part, key).filter((other) => other !== operation), ...(isIn ? [operation] : [])])
</script>

<template>
  <PanelSection :title="t('modeller.policy.title')">
    <CheckEntry :label="t('modeller.policy.starter')" :value="isStarters" @set="writePolicy(part, 'starter', $event)" />
    <template v-if="!isStarters">
      <PeopleList
        :part
        name="approvers"
        :label="t('modeller.policy.approver')"
        :add="t('modeller.policy.addApprover')"
      />
      <PolicyChoice :part name="mode" :options="['all', 'sequential', 'vote']" />
      <TextEntry
        v-if="raw('mode') === 'vote' || raw('threshold')"
        :label="t('modeller.policy.threshold')"
        :value="raw('threshold')"
        example="2, 2/3, 60%"
        @set="setRaw('threshold', $event)"
      />
      <PolicyChoice :part name="reject" :options="['follow', '{return: starter}', '{return: previous}']" />
    </template>
  </PanelSection>
  <template v-if="!isStarters">
    <PanelSection :title="t('modeller.policy.rules')" closed>
      <PolicyChoice :part name="ifStarter" :options="['skip', 'manager']" />
      <PolicyChoice :part name="ifNobody" :options="['approve', 'reject']" />
      <PolicyChoice :part name="duplicates" :options="['adjacent', 'anywhere']" />
      <div class="pair">
        <TextEntry
          :label="t('modeller.policy.onApprove')"
          :value="raw('onApprove')"
          example="pass: true"
          code
          @set="setRaw('onApprove', $event)"
        />
        <TextEntry
          :label="t('modeller.policy.onReject')"
          :value="raw('onReject')"
          example="pass: false"
          code
          @set="setRaw('onReject', $event)"
        />
      </div>
      <fieldset class="pair">
        <legend>{{ t('modeller.policy.allowed') }}</legend>
        <CheckEntry
          v-for="one in OPTIONAL"
          :key="one"
          :label="t(`modeller.operation.${one}`)"
          :value="!lists('disabled', one)"
          @set="list('disabled', one, !$event)"
        />
      </fieldset>
      <fieldset class="pair">
        <legend>{{ t('modeller.policy.needsComment') }}</legend>
        <CheckEntry
          v-for="one in ['approve', 'reject', 'return']"
          :key="one"
          :label="t(`modeller.operation.${one}`)"
          :value="lists('needsComment', one)"
          @set="list('needsComment', one, $event)"
        />
      </fieldset>
      <PeopleList :part name="copy" :label="t('modeller.policy.copy')" :add="t('modeller.policy.addCopy')" />
    </PanelSection>
    <PanelSection :title="t('modeller.timeouts.title')" :closed="!timeouts.length">
      <ItemList
        v-slot="{ item, at }"
        :items="timeouts"
        :label="t('modeller.timeouts.one')"
        :add="t('modeller.timeouts.add')"
        @add="setTimeouts([...timeouts, { after: 'P1D', action: 'remind' }])"
        @remove="(_, at) => setTimeouts(timeouts.toSpliced(at, 1))"
      >
        <TextEntry
          :label="t('modeller.timeouts.after')"
          :value="item.after"
          example="PT4H"
          code
          @set="change(at, { after: $event })"
        />
        <ChoiceEntry
          :label="t('modeller.timeouts.action')"
          :value="stringify(item.action ?? '').trim()"
          :options="ACTIONS"
          words="modeller.timeouts"
          @set="change(at, { action: parse($event) })"
        />
        <CheckEntry
          class="whole"
          :label="t('modeller.timeouts.working')"
          :value="Boolean(item.working)"
          @set="change(at, { working: $event || undefined })"
        />
      </ItemList>
    </PanelSection>
  </template>
</template>
