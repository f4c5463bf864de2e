<!-- Who acts for a user, and for whom they act. -->
<script setup lang="ts">
import { Plus, Trash2 } from 'lucide-vue-next'
import { ref } from 'vue'
import { api, type Schemas } from '@/api'
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import { confirm } from '@/shared/feedback'
import { formatList, formatTime } from '@/shared/format'
import { t } from '@/shared/i18n'
import { personName } from '@/shared/names'
import PersonTag from '@/shared/PersonTag.vue'
import { may, myId } from '@/shared/session'
import ProxyDialog from './ProxyDialog.vue'

const { user } = defineProps<{ user: string }>()
const proxies = useAsync(async () => (await api.get('/proxies', { params: { query: { user } } })).items)
const isAdding = ref(false)

const remove = ({ id, deputy, principal }: Schemas['Proxy']) =>
  confirm({
    title: t('account.proxy.end'),
    text: t('account.proxy.endText', [personName(deputy), personName(principal)]),
    verb: t('account.proxy.end'),
    act: () => api.delete('/proxies/{proxy}', { params: { path: { proxy: id } } }).then(proxies.reload),
  })
</script>

<template>
  <section class="card">
    <header class="card-head">
      <h2>{{ t('account.proxy.title') }}</h2>
      <button type="button" class="button small" @click="isAdding = true"><Plus />{{ t('account.proxy.add') }}</button>
    </header>
    <AsyncView v-slot="{ data }" :state="proxies" :empty="t('account.proxy.none')" :hint="t('account.proxy.hint')">
      <ul class="records">
        <li v-for="proxy in data" :key="proxy.id">
          <div class="grow stack tight">
            <div class="row">
              <PersonTag :id="proxy.deputy" /><span class="muted">{{ t('account.proxy.actsFor') }}</span
              ><PersonTag :id="proxy.principal" />
            </div>
            <small class="muted"
              >{{ formatTime(proxy.from) }} – {{ proxy.until ? formatTime(proxy.until) : t('account.proxy.noEnd') }} ·
              {{ formatList(proxy.processes ?? []) || t('inbox.allProcesses') }}</small
            >
          </div>
          <button
            v-if="proxy.principal === myId || may('operate')"
            type="button"
            class="button quiet icon"
            :aria-label="t('account.proxy.end')"
            @click="remove(proxy)"
          >
            <Trash2 />
          </button>
        </li>
      </ul>
    </AsyncView>
    <ProxyDialog v-if="isAdding" :principal="user" @done="proxies.reload()" @close="isAdding = false" />
  </section>
</template>
