<!-- One list of the directory: searched, and edited in a dialogue that has an address. -->
<script setup lang="ts" generic="K extends Kind">
import { Plus } from 'lucide-vue-next'
import { ref, watchEffect, type Ref } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { usePages } from '@/shared/async'
import DataTable, { type Column } from '@/shared/DataTable.vue'
import { confirm, toast, toastError } from '@/shared/feedback'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import PagedList from '@/shared/PagedList.vue'
import PageHeader from '@/shared/PageHeader.vue'
import PersonAvatar from '@/shared/PersonAvatar.vue'
import { useQuery } from '@/shared/query'
import SearchBox from '@/shared/SearchBox.vue'
import { entriesOf, type Entry, type Kind } from './directory'

const { kind, blank, prepare, saveMore } = defineProps<{
  kind: K
  /** Those after the name. Each has a slot, beside `form`. */
  columns: Record<string, Column>
  blank: () => Entry<K>
  /** Loads what the form has besides the entry. */
  prepare?: (id: string) => Promise<unknown>
  saveMore?: (entry: Entry<K>) => Promise<unknown>
}>()
defineSlots<Record<string, (slot: { row: Entry<K> }) => unknown>>()

const [route, router, search, entries] = [useRoute(), useRouter(), useQuery('search'), entriesOf(kind)]
const pages = usePages((after) => entries.list({ after, search: search.value }))
const [edited, isNew] = [ref() as Ref<Entry<K> | undefined>, ref(false)]

/** `?edit=ID`, or `?edit=` for a new one. */
const addressOf = (edit?: string) => ({ query: { ...route.query, edit } })

watchEffect((onCleanup) => {
  const id = route.query.edit
  let isCurrent = true
  onCleanup(() => (isCurrent = false))
  edited.value = undefined
  if (typeof id !== 'string') return
  Promise.all([id ? entries.find(id) : undefined, prepare?.(id)]).then(([found]) => {
    if (isCurrent) [edited.value, isNew.value] = [found ?? { ...blank(), id }, !found]
  }, toastError)
})

async function save() {
  const entry = edited.value!
  if (isNew.value && (await entries.find(entry.id))) throw new Error(t('admin.taken', [entry.id]))
  await entries.put(entry)
  isNew.value = false
  await saveMore?.(entry)
  toast(t('shared.saved'))
  await pages.reload()
}

function remove({ id, name }: Entry<K>) {
  const act = () => entries.remove(id).then(() => Promise.all([router.replace(addressOf()), pages.reload()]))
  confirm({
    title: t('admin.deleteOne', [name || id]),
    text: t(`admin.${kind}.deleteText`),
    verb: t('shared.delete'),
    act,
  })
}
</script>

<template>
  <div class="stack">
    <PageHeader :title="t(`admin.${kind}.title`)" :subtitle="t(`admin.${kind}.about`)">
      <RouterLink :to="addressOf('')" replace class="button primary"><Plus />{{ t(`admin.${kind}.add`) }}</RouterLink>
    </PageHeader>
    <section class="card">
      <div class="card-head"><SearchBox v-model="search" :label="t('admin.search')" /></div>
      <PagedList v-slot="{ items }" :pages :empty="search ? undefined : t(`admin.${kind}.none`)">
        <DataTable :rows="items" :columns="{ name: { label: t('admin.name') }, ...columns }">
          <template #name="{ row: entry }">
            <RouterLink :to="addressOf(entry.id)" replace class="entry">
              <PersonAvatar :id="entry.id" :name="entry.name || entry.id" :class="kind" />
              <span
                ><strong>{{ entry.name || entry.id }}</strong>
                <small v-if="entry.name" class="muted">{{ entry.id }}</small></span
              >
            </RouterLink>
          </template>
          <template v-for="(_, name) in columns" #[name]="{ row }"><slot :name :row /></template>
        </DataTable>
      </PagedList>
    </section>
    <ModalDialog
      v-if="edited"
      :title="t(`admin.${kind}.${isNew ? 'add' : 'edit'}`)"
      :submit="save"
      :wide="kind === 'users'"
      @close="router.replace(addressOf())"
    >
      <div class="columns">
        <FormField v-slot="control" :label="t('admin.id')" required
          ><input v-model.trim="edited.id" v-bind="control" class="input" :disabled="!isNew"
        /></FormField>
        <FormField v-slot="control" :label="t('admin.name')"
          ><input v-model.trim="edited.name" v-bind="control" class="input"
        /></FormField>
      </div>
      <slot name="form" :row="edited" />
      <template v-if="!isNew" #footer>
        <button type="button" class="button quiet danger" @click="remove(edited)">{{ t('shared.delete') }}</button>
      </template>
    </ModalDialog>
  </div>
</template>

<style scoped>
.entry {
  display: flex;
  align-items: center;
  gap: 10px;
  color: inherit;
  line-height: 1.3;
}
.entry small {
  display: block;
}
.entry :is(.groups, .departments) {
  border-radius: 8px;
}
</style>
