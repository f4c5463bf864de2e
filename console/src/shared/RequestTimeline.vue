<!-- Who did what in an instance, oldest first. The slot adds items at the end. -->
<script setup lang="ts">
import { Cog, Paperclip } from 'lucide-vue-next'
import type { Schemas } from '@/api'
import { ownWords } from '@/server/wording'
import { saveAttachment } from './files'
import { formatList, formatSize, formatValue } from './format'
import { t, wordFor } from './i18n'
import { nodeName, personName } from './names'
import PersonAvatar from './PersonAvatar.vue'
import TimeAgo from './TimeAgo.vue'

export type Entry = Pick<Schemas['TimelineEntry'], 'what' | 'at'> & Partial<Schemas['TimelineEntry']>

const TONES: Record<string, string> = {
  approved: 'good',
  completed: 'good',
  rejected: 'bad',
  returned: 'warn',
  withdrawn: 'warn',
  recalled: 'warn',
  started: 'info',
  resubmitted: 'info',
}

const { definition } = defineProps<{
  entries: Entry[]
  /** Names the steps that entries lead to. */
  definition: string
  /** Names of variables. */
  labels?: Record<string, string>
}>()

function who({ by, on_behalf_of: principal }: Entry) {
  const actor = by ? personName(by) : t('shared.timeline.engine')
  return principal && principal !== by ? t('shared.timeline.onBehalf', [actor, personName(principal)]) : actor
}

function particulars({ people = [], targets = [], manner, rule }: Entry) {
  const named = [...people.map(personName), ...targets.map((node) => nodeName(definition, node))]
  const parts = [
    named.length && `→ ${formatList(named)}`,
    manner && wordFor('shared.manner', manner),
    rule && wordFor('shared.rule', rule),
  ]
  return parts.filter(Boolean).join(' · ')
}
</script>

<template>
  <ol class="timeline" :aria-label="t('shared.timeline.title')">
    <li v-for="(entry, at) in entries" :key="at" :class="{ superseded: entry.superseded }">
      <PersonAvatar v-if="entry.by" :id="entry.by" :size="28" />
      <span v-else class="marker"><Cog /></span>
      <div class="entry">
        <div class="row">
          <strong>{{ who(entry) }}</strong>
          <span class="badge what" :class="!entry.superseded && TONES[entry.what]">{{
            wordFor('shared.happened', entry.what)
          }}</span>
          <span v-if="entry.superseded" class="small muted">{{ t('shared.timeline.superseded') }}</span>
          <span v-if="entry.repair" class="badge warn">{{ t('shared.timeline.repair') }}</span>
        </div>
        <p class="small muted">
          <template v-if="entry.node">{{ entry.node_name || entry.node }} · </template><TimeAgo :time="entry.at" />
        </p>
        <p v-if="particulars(entry)" class="small">{{ particulars(entry) }}</p>
        <p v-if="entry.because" class="small">
          {{ ownWords(`replayed.${entry.what}`) ?? t('shared.timeline.replayed', [entry.because]) }}
        </p>
        <p v-if="entry.comment" class="comment prose">{{ entry.comment }}</p>
        <p v-for="change in entry.what === 'started' ? [] : entry.changes" :key="change.name" class="small muted">
          {{ labels?.[change.name] ?? change.name }}:
          <template v-if="change.old != null"
            ><del>{{ formatValue(change.old) }}</del> →
          </template>
          {{ formatValue(change.new) }}
        </p>
        <button
          v-for="file in entry.attachments"
          :key="file.id"
          type="button"
          class="link small"
          @click="saveAttachment(file)"
        >
          <Paperclip /> {{ file.name }} <span class="muted">{{ formatSize(file.size) }}</span>
        </button>
      </div>
    </li>
    <slot />
  </ol>
</template>

<style scoped>
.entry {
  display: grid;
  justify-items: start;
  gap: 2px;
  min-width: 0;
}
.entry .row {
  gap: 2px 8px;
  min-height: 24px;
}
.comment {
  margin-top: 4px;
  padding: 7px 11px;
  border-radius: 2px 10px 10px;
  background: var(--sunken);
}
.superseded .what {
  text-decoration: line-through;
}
.superseded :is(strong, .comment) {
  color: var(--muted);
}
</style>
