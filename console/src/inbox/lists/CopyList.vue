<script setup lang="ts">
import { api } from '@/api'
import { usePages } from '@/shared/async'
import { t } from '@/shared/i18n'
import InstanceBadge from '@/shared/InstanceBadge.vue'
import { useQuery } from '@/shared/query'
import ListPage from './ListPage.vue'
import RequestRow from './RequestRow.vue'

const [process, shown] = [useQuery('process'), useQuery('show', 'any')]
const pages = usePages((after) => {
  const query = { after, descending: true, process: process.value || undefined, unread: shown.value === 'unread' }
  return api.get('/me/copies', { params: { query } })
})
</script>

<template>
  <ListPage list="copies" :pages>
    <template #filters>
      <div class="segments">
        <button
          v-for="it in ['any', 'unread']"
          :key="it"
          type="button"
          :aria-pressed="it === shown"
          @click="shown = it"
        >
          {{ t(`inbox.state.${it}`) }}
        </button>
      </div>
    </template>
    <template #default="{ item }">
      <RequestRow :key="item.instance.id" :request="item.instance" :time="item.at" :unread="!item.read">
        <span v-if="!item.read" class="badge info">{{ t('inbox.state.unread') }}</span>
        <InstanceBadge :instance="item.instance" />
      </RequestRow>
    </template>
  </ListPage>
</template>
