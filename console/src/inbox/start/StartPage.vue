<script setup lang="ts">
import { api } from '@/api'
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import { t } from '@/shared/i18n'
import PageHeader from '@/shared/PageHeader.vue'
import { useQuery } from '@/shared/query'
import DiagramCard from '../DiagramCard.vue'
import StartForm from './StartForm.vue'

const { process } = defineProps<{ process: string }>()
const tenant = useQuery('tenant')
const found = useAsync(async () => {
  const [query, wanted] = [{ key: process, latest: true }, tenant.value]
  const { items } = await api.get('/definitions', { params: { query } })
  const definition = items.find((it) => (it.tenant ?? '') === wanted) ?? items[0]
  if (!definition) throw new Error(t('shared.problem.status-404'))
  const params = { path: { definition: definition.id } }
  const draw = () => api.get('/definitions/{definition}/diagram', { params, parseAs: 'text' })
  return { definition, draw, form: await api.get('/definitions/{definition}/form', { params }) }
})
</script>

<template>
  <AsyncView v-slot="{ data: { definition, form, draw } }" :state="found">
    <div :key="definition.id" class="stack">
      <PageHeader
        :title="definition.name || definition.key"
        :subtitle="definition.description ?? undefined"
        :back="{ to: '/start', label: t('inbox.start') }"
      />
      <StartForm :definition :form />
      <DiagramCard :draw />
    </div>
  </AsyncView>
</template>
