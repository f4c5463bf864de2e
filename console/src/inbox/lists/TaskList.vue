<script setup lang="ts">
import { api, type Schemas } from '@/api'
import { usePages } from '@/shared/async'
import { formatRelative } from '@/shared/format'
import { t } from '@/shared/i18n'
import InstanceBadge from '@/shared/InstanceBadge.vue'
import { personName } from '@/shared/names'
import { isStandalone } from '@/shared/processes'
import { useQuery } from '@/shared/query'
import { myId } from '@/shared/session'
import ListPage from './ListPage.vue'
import RequestRow from './RequestRow.vue'

const { done } = defineProps<{ done?: boolean }>()
const process = useQuery('process')
const pages = usePages((after) => {
  const query = { after, descending: true, process: process.value || undefined }
  return api.get(done ? '/me/done' : '/me/to-do', { params: { query } })
})
const isOverdue = ({ due }: Schemas['Item']) => Date.parse(due!) < Date.now()
</script>

<template>
  <ListPage v-slot="{ item }" :list="done ? 'done' : 'toDo'" :pages>
    <RequestRow
      v-if="item.request"
      :key="item.id"
      :request="item.request"
      :heading="isStandalone(item) ? item.name : undefined"
      :time="item.ended ?? item.created"
      :task="done ? undefined : item.id"
    >
      <template v-if="done">
        <small class="muted"
          >{{ item.name || item.node }}{{ item.verdict && ` · ${t(`shared.happened.${item.verdict}`)}` }}</small
        >
        <InstanceBadge :instance="item.request" />
      </template>
      <template v-else>
        <span v-if="item.due" class="badge" :class="isOverdue(item) ? 'bad' : 'warn'">{{
          t('inbox.due', [formatRelative(item.due)])
        }}</span>
        <span v-if="!item.assignee" class="badge">{{ t('inbox.unclaimed') }}</span>
        <span v-else-if="item.assignee !== myId" class="badge">{{ t('inbox.for', [personName(item.assignee)]) }}</span>
        <span class="badge info">{{ item.name || item.node }}</span>
      </template>
    </RequestRow>
  </ListPage>
</template>
