<!-- A policy's list of sources of people. -->
<script setup lang="ts">
import { computed } from 'vue'
import { t } from '@/shared/i18n'
import UserPicker from '@/shared/UserPicker.vue'
import ChoiceEntry from './ChoiceEntry.vue'
import ItemList from './ItemList.vue'
import type { Part } from './part'
import { readList, writePolicy } from './policy'
import TextEntry from './TextEntry.vue'

type Source = string | Record<string, unknown>

/** What each kind begins with. Those with nothing are written as a bare word. */
const KINDS: Record<string, unknown> = {
  manager: 1,
  managers: 2,
  starterHead: undefined,
  starter: undefined,
  users: [],
  role: '',
  post: '',
  department: '',
  head: '',
  field: '',
  chosen: { field: '' },
  expression: '',
}

const { part, name } = defineProps<{ part: Part; name: string; label: string; add: string }>()
const sources = computed(() => readList<Source>(part, name))
const items = computed(() =>
  sources.value.map((source) => {
    const [kind, value] = (typeof source === 'object' && Object.entries(source ?? {})[0]) || [String(source), undefined]
    return { kind, value }
  }),
)

const write = (list: Source[]) => writePolicy(part, name, list)
const set = (at: number, kind: string, value: unknown) =>
  write(sources.value.with(at, value === undefined ? kind : { [kind]: value }))
const isLevel = (kind: string) => typeof KINDS[kind] === 'number'
</script>

<template>
  <ItemList
    v-slot="{ item: { kind, value }, at }"
    :items
    :label
    :add
    @add="write([...sources, { manager: 1 }])"
    @remove="(_, at) => write(sources.toSpliced(at, 1))"
  >
    <ChoiceEntry
      :class="{ whole: value === undefined || kind === 'users' }"
      :label
      :value="kind"
      :options="Object.keys(KINDS)"
      words="modeller.source"
      @set="set(at, $event, KINDS[$event])"
    />
    <div v-if="kind === 'users'" class="whole">
      <UserPicker
        :aria-label="t('modeller.source.users')"
        :model-value="[value].flat().map(String)"
        @update:model-value="set(at, kind, $event)"
      />
    </div>
    <TextEntry
      v-else-if="kind === 'chosen'"
      :label="t('modeller.policy.variable')"
      :value="(value as { field?: string })?.field"
      @set="set(at, kind, { ...(value as object), field: $event })"
    />
    <TextEntry
      v-else-if="value !== undefined"
      :label="
        t(
          `modeller.policy.${isLevel(kind) ? 'level' : kind === 'field' ? 'variable' : kind === 'expression' ? 'expression' : 'id'}`,
        )
      "
      :value="String(value ?? '')"
      @set="set(at, kind, isLevel(kind) ? Number($event) || 1 : $event)"
    />
  </ItemList>
</template>
