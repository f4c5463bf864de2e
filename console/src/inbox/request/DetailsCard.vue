<!-- What the request says, as far as the user may see it, and its files. -->
<script setup lang="ts">
import { ExternalLink, Paperclip } from 'lucide-vue-next'
import { computed } from 'vue'
import { saveAttachment } from '@/shared/files'
import { formatNumber, formatSize, formatValue } from '@/shared/format'
import { t } from '@/shared/i18n'
import { labelOf, linkOf, type Field } from '../form/draft'
import type { Request } from './request'

/** The engine's own tally, which the timeline tells better. */
const DECISIONS = 'decisions'

const { request } = defineProps<{ request: Request }>()

function textOf(value: unknown, field?: Field) {
  const choice = field?.choices.find(({ id }) => id === value)
  if (choice) return choice.label || choice.id
  // A day was typed in the engine's zone, and would be another in some browsers'.
  const submitted = field?.type === 'date' ? request.history.forms.flatMap((form) => form.values) : []
  const typed = submitted.findLast(([id]) => id === field?.id)?.[1]
  return field && typeof value === 'number' ? formatNumber(value) : formatValue(typed ?? value)
}

const facts = computed(() => {
  const { history, instance, work, fields, order } = request
  const own = work ? [...work.form.fields, ...work.form.variables] : []
  const variables = history.variables.filter(
    (it) => it.scope === 'process' && it.instance === instance.id && it.name !== DECISIONS,
  )
  const values = new Map(variables.map(({ name, value }) => [name, value]))
  for (const { id, writable, value } of own) {
    if (writable) values.delete(id)
    else if (!values.has(id) && value !== null) values.set(id, value)
  }
  const names = [...new Set([...order, ...values.keys()])].filter((name) => values.has(name))
  return names.map((name) => ({ name, field: fields.get(name), text: textOf(values.get(name), fields.get(name)) }))
})

const files = computed(() => {
  const all = [...request.history.attachments, ...request.history.timeline.flatMap((entry) => entry.attachments)]
  return [...new Map(all.map((file) => [file.id, { url: null, ...file }])).values()]
})
</script>

<template>
  <section v-if="facts.length || files.length" class="card" :aria-label="t('inbox.details')">
    <header class="card-head">
      <h2>{{ t('inbox.details') }}</h2>
    </header>
    <dl class="facts card-body">
      <template v-for="{ name, field, text } in facts" :key="name">
        <dt>{{ field ? labelOf(field) : name }}</dt>
        <dd class="prose">{{ text }}</dd>
      </template>
      <template v-if="files.length">
        <dt>{{ t('inbox.attachments') }}</dt>
        <dd class="stack tight">
          <template v-for="file in files" :key="file.id">
            <button v-if="file.url === null" type="button" class="link" @click="saveAttachment(file)">
              <Paperclip /> {{ file.name }} <small class="muted">{{ formatSize(file.size ?? 0) }}</small>
            </button>
            <a v-else :href="linkOf(file.url)" target="_blank" rel="noopener noreferrer"
              ><ExternalLink /> {{ file.name }}</a
            >
          </template>
        </dd>
      </template>
    </dl>
  </section>
</template>

<style scoped>
dt {
  min-width: 80px;
}
</style>
