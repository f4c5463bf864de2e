<script setup lang="ts">
import { Plus, Trash2, Webhook } from 'lucide-vue-next'
import { ref } from 'vue'
import SecretDialog from '@/account/SecretDialog.vue'
import { api, type Schemas } from '@/api'
import { usePages } from '@/shared/async'
import EmptyState from '@/shared/EmptyState.vue'
import { confirm, toastError } from '@/shared/feedback'
import { formatList, formatRelative } from '@/shared/format'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import { matching } from '@/shared/options'
import PagedList from '@/shared/PagedList.vue'
import PageHeader from '@/shared/PageHeader.vue'
import { findProcesses } from '@/shared/processes'
import TagPicker from '@/shared/TagPicker.vue'

const TYPES: Schemas['Occurrence']['type'][] = [
  'instance-started',
  'instance-ended',
  'instance-suspended',
  'instance-resumed',
  'task-created',
  'task-assigned',
  'task-ended',
  'acted',
  'urged',
  'reminded',
  'commented',
  'node-entered',
  'node-left',
  'variable-set',
  'variable-removed',
  'job-failed',
  'incident',
]

const pages = usePages(() => api.get('/webhooks'))
const [draft, secret] = [ref<{ url: string; types: string[]; processes: string[] }>(), ref<string | null>()]
const findTypes = async (text: string) =>
  matching(
    TYPES.map((id) => ({ id })),
    text,
  )

async function add() {
  secret.value = (await api.post('/webhooks', { body: draft.value! })).secret
  await pages.reload()
}

const toggle = ({ id, paused }: Schemas['Webhook']) =>
  api
    .patch('/webhooks/{webhook}', { params: { path: { webhook: id } }, body: { paused: !paused } })
    .then(pages.reload, toastError)

function remove({ id, url }: Schemas['Webhook']) {
  const act = () => api.delete('/webhooks/{webhook}', { params: { path: { webhook: id } } }).then(pages.reload)
  confirm({ title: t('admin.webhooks.delete'), text: url, verb: t('shared.delete'), act })
}
</script>

<template>
  <div class="stack">
    <PageHeader :title="t('admin.webhooks.title')" :subtitle="t('admin.webhooks.about')">
      <button type="button" class="button primary" @click="draft = { url: '', types: [], processes: [] }">
        <Plus />{{ t('admin.webhooks.add') }}
      </button>
    </PageHeader>
    <section class="card">
      <PagedList :pages>
        <template #empty><EmptyState :icon="Webhook" :title="t('admin.webhooks.none')" /></template>
        <template #default="{ items }">
          <ul class="records">
            <li v-for="hook in items" :key="hook.id">
              <div class="grow">
                <div class="row">
                  <strong>{{ hook.url }}</strong>
                  <span v-if="hook.paused" class="badge dot warn">{{ t('admin.webhooks.paused') }}</span>
                  <span v-else class="badge dot" :class="hook.failures ? 'bad' : 'good'">{{
                    t(hook.failures ? 'admin.webhooks.failing' : 'admin.webhooks.active')
                  }}</span>
                </div>
                <p class="small muted">
                  {{ formatList(hook.types) || t('admin.webhooks.allEvents') }} ·
                  {{ formatList(hook.processes) || t('inbox.allProcesses') }}
                </p>
                <p v-if="hook.error" class="small">
                  {{ hook.error }}
                  <span v-if="hook.next_try" class="muted">{{
                    t('admin.webhooks.nextTry', [formatRelative(hook.next_try)])
                  }}</span>
                </p>
              </div>
              <button type="button" class="button small" @click="toggle(hook)">
                {{ t(hook.paused ? 'admin.webhooks.resume' : 'admin.webhooks.pause') }}
              </button>
              <button
                type="button"
                class="button quiet icon small"
                :aria-label="t('shared.delete')"
                @click="remove(hook)"
              >
                <Trash2 />
              </button>
            </li>
          </ul>
        </template>
      </PagedList>
    </section>
    <ModalDialog v-if="draft" :title="t('admin.webhooks.add')" :submit="add" @close="draft = undefined">
      <FormField v-slot="control" :label="t('admin.webhooks.url')" :hint="t('admin.webhooks.urlHint')" required
        ><input v-model.trim="draft.url" v-bind="control" class="input" type="url" placeholder="https://"
      /></FormField>
      <FormField v-slot="control" :label="t('admin.webhooks.events')" :hint="t('account.allIfEmpty')"
        ><TagPicker v-model="draft.types" v-bind="control" :find="findTypes"
      /></FormField>
      <FormField v-slot="control" :label="t('account.processes')" :hint="t('account.allIfEmpty')"
        ><TagPicker v-model="draft.processes" v-bind="control" :find="findProcesses"
      /></FormField>
    </ModalDialog>
    <SecretDialog v-else-if="secret" :title="t('admin.webhooks.signingKey')" :secret @close="secret = undefined" />
  </div>
</template>
