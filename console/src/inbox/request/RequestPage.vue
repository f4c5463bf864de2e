<script setup lang="ts">
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import { useQuery } from '@/shared/query'
import { loadRequest } from './request'
import RequestView from './RequestView.vue'

const { id } = defineProps<{ id: string }>()
const task = useQuery('task')
const request = useAsync(() => loadRequest(id, task.value))
</script>

<template>
  <AsyncView v-slot="{ data }" :state="request">
    <RequestView :key="data.instance.id" :request="data" :aria-busy="request.loading" @done="request.reload()" />
  </AsyncView>
</template>
