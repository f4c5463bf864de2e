<script setup lang="ts">
import { api } from '@/api'
import { usePages } from '@/shared/async'
import { t } from '@/shared/i18n'
import InstanceBadge from '@/shared/InstanceBadge.vue'
import { useQuery } from '@/shared/query'
import SearchBox from '@/shared/SearchBox.vue'
import ListPage from './ListPage.vue'
import RequestRow from './RequestRow.vue'

const STATES = ['any', 'open', 'ended'] as const
const SERIAL = /^[a-z]*\d{4}[\w-]*$/i

const [process, search, state] = [useQuery('process'), useQuery('search'), useQuery('state', 'any')]
const pages = usePages((after) => {
  const sought = search.value && { [SERIAL.test(search.value) ? 'serial_like' : 'name_like']: `%${search.value}%` }
  const filters = { process: process.value || undefined, state: STATES.find((it) => it === state.value), ...sought }
  return api.get('/me/started', { params: { query: { after, descending: true, ...filters } } })
})
</script>

<template>
  <ListPage list="started" :pages>
    <template #filters>
      <div class="segments">
        <button v-for="it in STATES" :key="it" type="button" :aria-pressed="it === state" @click="state = it">
          {{ t(`inbox.state.${it}`) }}
        </button>
      </div>
      <SearchBox v-model="search" :label="t('inbox.searchRequests')" />
    </template>
    <template #default="{ item }">
      <RequestRow :key="item.id" :request="item" :time="item.started"><InstanceBadge :instance="item" /></RequestRow>
    </template>
  </ListPage>
</template>
