<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import { formatTime } from '@/shared/format'
import { t } from '@/shared/i18n'
import InstanceBadge from '@/shared/InstanceBadge.vue'
import { personName, processName } from '@/shared/names'
import PageHeader from '@/shared/PageHeader.vue'
import { useQuery } from '@/shared/query'
import RequestTimeline from '@/shared/RequestTimeline.vue'
import { may } from '@/shared/session'
import DiagramCard from '../DiagramCard.vue'
import { labelOf } from '../form/draft'
import RouteSteps from '../RouteSteps.vue'
import CommentBox from './CommentBox.vue'
import DeedDialog from './DeedDialog.vue'
import DetailsCard from './DetailsCard.vue'
import { deedOf, isDrastic, type Deed } from './operations'
import { entriesOf, type Request } from './request'
import TaskCard from './TaskCard.vue'

const LISTS: Record<string, string> = { done: 'done', started: 'started', copies: 'copies' }

const { request } = defineProps<{ request: Request }>()
const emit = defineEmits<{ done: [] }>()
const [wanted, asked] = [useQuery('task'), shallowRef<Deed>()]
const instance = computed(() => request.instance)
const labels = computed(() => Object.fromEntries([...request.fields].map(([id, field]) => [id, labelOf(field)])))

const before = String(history.state.back)
const list = /^\/inbox\/([\w-]+)/.exec(before)?.[1]
const back = computed(() => ({ to: list ? before : '/inbox', label: t(`inbox.${LISTS[list ?? ''] ?? 'toDo'}`) }))

const subtitle = computed(() => {
  const { name, starter, serial, business_key: key, started } = instance.value
  const parts = [
    name && processName(instance.value),
    serial ?? key,
    starter && personName(starter),
    formatTime(started),
  ]
  return parts.filter(Boolean)
})
</script>

<template>
  <div class="stack">
    <PageHeader :title="instance.name || processName(instance)" :back>
      <template #subtitle
        ><span v-for="(part, at) in subtitle" :key="at" class="part">{{ part }}</span></template
      >
      <template #badges><InstanceBadge :instance /></template>
      <template v-if="request.offers.length || may('operate')" #default>
        <RouterLink v-if="may('operate')" :to="`/operations/instances/${instance.id}`" class="button quiet small">{{
          t('inbox.inOperations')
        }}</RouterLink>
        <button
          v-for="(deed, at) in request.offers.map(deedOf)"
          :key="at"
          type="button"
          class="button small"
          :class="{ danger: isDrastic(deed) }"
          @click="asked = deed"
        >
          {{ deed.label }}
        </button>
      </template>
    </PageHeader>
    <div class="split">
      <div class="stack summary">
        <DetailsCard :request />
        <TaskCard v-if="request.work" :key="request.work.task.id" :request :work="request.work" @done="emit('done')">
          <select
            v-if="request.tasks.length > 1"
            class="input seats"
            :aria-label="t('inbox.whichTask')"
            :value="request.work.task.id"
            @change="wanted = ($event.target as HTMLSelectElement).value"
          >
            <option v-for="{ id, name, node, assignee } in request.tasks" :key="id" :value="id">
              {{ name || node }} · {{ assignee ? personName(assignee) : t('inbox.unclaimed') }}
            </option>
          </select>
        </TaskCard>
      </div>
      <section class="card story">
        <header class="card-head">
          <h2>{{ t('shared.timeline.title') }}</h2>
        </header>
        <RequestTimeline
          :entries="entriesOf(request.history)"
          :definition="instance.definition"
          :labels
          class="card-body"
        >
          <RouteSteps :steps="request.route" :history="request.history" />
        </RequestTimeline>
        <CommentBox v-if="!instance.ended" :instance="instance.id" @done="emit('done')" />
      </section>
      <DiagramCard :draw="request.draw" />
    </div>
    <DeedDialog
      v-if="asked"
      :deed="asked"
      :instance="instance.id"
      :definition="instance.definition"
      @done="emit('done')"
      @close="asked = undefined"
    />
  </div>
</template>

<style scoped>
.part {
  display: inline-block;
}
.part:not(:last-child)::after {
  content: '·';
  margin-inline: 6px;
}
.summary:not(:has(*)) {
  display: none;
}
@media (width >= 1100px) {
  .split {
    grid-template-rows: auto 1fr;
  }
  .story {
    grid-area: 1 / 2 / 3;
  }
}
.seats {
  width: auto;
  max-width: 100%;
}
</style>
