<script setup lang="ts">
import { UserRoundCog } from 'lucide-vue-next'
import { ref } from 'vue'
import { api } from '@/api'
import { usePages } from '@/shared/async'
import { t } from '@/shared/i18n'
import PagedList from '@/shared/PagedList.vue'
import PageHeader from '@/shared/PageHeader.vue'
import PersonTag from '@/shared/PersonTag.vue'
import TimeAgo from '@/shared/TimeAgo.vue'
import BatchBadge from './BatchBadge.vue'
import BatchProgress from './BatchProgress.vue'
import { batchPage } from './calls'
import { usePolling } from './polling'
import HandOverDialog from './repairs/HandOverDialog.vue'

const isHandingOver = ref(false)
const batches = usePages((after) => api.get('/batches', { params: { query: { after } } }))
usePolling(batches, 2000, () => Boolean(batches.data?.some((batch) => !batch.ended)))
</script>

<template>
  <PageHeader :title="t('operations.batches.title')" :subtitle="t('operations.batches.subtitle')">
    <button type="button" class="button" @click="isHandingOver = true">
      <UserRoundCog />{{ t('operations.handOver.title') }}
    </button>
  </PageHeader>
  <section class="card">
    <PagedList
      v-slot="{ items }"
      :pages="batches"
      :empty="t('operations.batches.empty')"
      :hint="t('operations.batches.hint')"
    >
      <div class="scroll">
        <table class="table">
          <thead>
            <tr>
              <th>{{ t('operations.batches.batch') }}</th>
              <th>{{ t('operations.status') }}</th>
              <th class="wide-only">{{ t('operations.batches.progress') }}</th>
              <th class="wide-only">{{ t('operations.batches.by') }}</th>
              <th class="wide-only end">{{ t('operations.started') }}</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="batch in items" :key="batch.id">
              <td>
                <RouterLink :to="batchPage(batch.id)">
                  <strong>{{ t(`operations.action.${batch.action}`) }} #{{ batch.id }}</strong>
                </RouterLink>
                <p class="small muted">{{ batch.reason }}</p>
              </td>
              <td><BatchBadge :batch /></td>
              <td class="wide-only"><BatchProgress :batch /></td>
              <td class="wide-only"><PersonTag v-if="batch.by" :id="batch.by" /></td>
              <td class="wide-only end muted"><TimeAgo :time="batch.created" /></td>
            </tr>
          </tbody>
        </table>
      </div>
    </PagedList>
  </section>
  <HandOverDialog v-if="isHandingOver" @close="isHandingOver = false" />
</template>
